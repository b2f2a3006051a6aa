"""A buyer's profile. Adding the same lines twice changes nothing."""

from collections.abc import Sequence
from datetime import datetime
from functools import cache
from importlib.resources import files
from typing import Literal, NamedTuple, get_args

from pydantic import BaseModel

from agents.entries import LastVisit
from agents.memory.situations import Classify, Situation, SituationReading, says, situation_in
from agents.memory.summary import QuotedTerms
from agents.transcripts import PastLine
from compliance.truth import Facts, judge
from language.messages.last_time import read_last_time
from language.messages.masks import mask_private
from shop.frozen import Frozen
from shop.model.cart import CartLine, Destination

Stage = Literal["browsing", "considering", "negotiating", "ready", "customer"]
_STAGES: tuple[Stage, ...] = get_args(Stage)
_STAGE_OF: dict[str, Stage] = {
    "price": "considering",
    "bargain": "negotiating",
    "purchase": "ready",
}
_SHOPPING = ("price", "purchase", "recommend", "product", "shipping", "smalltalk", "unknown")
_MAX_ITEMS = 12  # of each kind of thing
_REMARK_LENGTHS = range(8, 201)  # a remark's length
_MAX_QUOTED_LENGTH = 120
_HARMLESS_FAULTS = ("persona", "figure", "urgency")  # 我, 身高175, 下个月


class Remark(Frozen):
    """The buyer's own words, verbatim."""

    at: datetime
    text: str
    situation: Situation | None = None
    product_id: str | None = None  # what that sitting ended on


class Episode(NamedTuple):
    """A conversation's channel, language, focus and destination."""

    channel: str
    language: str | None
    focus: CartLine | None
    destination: Destination | None


class BuyerProfile(BaseModel):
    last_seen: datetime | None = None
    language: str | None = None
    country: str | None = None
    timezone: str | None = None
    hours_utc: list[int] = []  # in which they have written
    channels: list[str] = []
    stage: Stage = "browsing"
    interests: dict[str, datetime] = {}  # product ids
    focus: CartLine | None = None
    destination: Destination | None = None
    last_quote: QuotedTerms | None = None
    objections: list[Remark] = []
    key_quotes: list[Remark] = []

    def add_lines(self, lines: Sequence[PastLine], episode: Episode, read: Classify) -> None:
        theirs = [past_line for past_line in lines if past_line.author == "shopper"]
        product_id = episode.focus.product_id if episode.focus else None
        for past_line in theirs:
            self._add_remark(past_line, read(past_line.text), product_id)
        self.hours_utc = sorted({*self.hours_utc, *(each.at.utctimetuple()[3] for each in theirs)})
        self.channels = sorted({*self.channels, episode.channel})
        quoted = [
            QuotedTerms.of(past_line.quote, past_line.at) for past_line in lines if past_line.quote
        ]
        if quoted and not (self.last_quote and self.last_quote.at > quoted[-1].at):
            self.last_quote = quoted[-1]
        looked_at = {line.product_id: s.at for s in lines if s.quote for line in s.quote.lines}
        if theirs and product_id:
            looked_at[product_id] = theirs[-1].at
        seen = sorted([*self.interests.items(), *looked_at.items()], key=lambda pair: pair[1])
        self.interests = dict(sorted(dict(seen).items(), key=lambda pair: pair[1])[-_MAX_ITEMS:])
        if theirs and not (self.last_seen and self.last_seen > theirs[-1].at):
            self._set_last_seen(episode, theirs[-1].at)

    def advance_to(self, stage: Stage) -> None:
        self.stage = max(self.stage, stage, key=_STAGES.index)

    def forget_before(self, moment: datetime) -> None:
        self.objections = [each for each in self.objections if each.at >= moment]
        self.key_quotes = [each for each in self.key_quotes if each.at >= moment]
        self.interests = {name: at for name, at in self.interests.items() if at >= moment}
        if self.last_quote and self.last_quote.at < moment:
            self.last_quote = None
        if self.focus and self.focus.product_id not in self.interests:
            self.focus = None

    def last_visit(self) -> LastVisit | None:
        if self.last_seen is None:
            return None
        product_id = self.focus.product_id if self.focus else None
        remarks = (each for each in reversed([*self.objections, *self.key_quotes]))
        fitting = (each.text for each in remarks if each.product_id == product_id)
        return LastVisit(
            at=self.last_seen,
            language=self.language,
            focus=self.focus,
            destination=self.destination,
            words=next(filter(_may_be_quoted, fitting), ""),
        )

    def _add_remark(
        self, past_line: PastLine, reading: SituationReading, product_id: str | None
    ) -> None:
        intent = reading.intent if reading.sure else "unknown"
        self.advance_to(_STAGE_OF.get(intent, "browsing"))
        situation = situation_in(past_line.text, reading)
        text = past_line.text[: _REMARK_LENGTHS.stop]
        remark = Remark(at=past_line.at, text=text, situation=situation, product_id=product_id)
        if situation in ("haggling", "doubt"):
            self.objections = _with_remark(self.objections, remark)
        elif (
            intent in _SHOPPING
            and reading.emotion != "angry"
            and _is_key_quote(past_line.text, intent)
        ):
            self.key_quotes = _with_remark(self.key_quotes, remark)

    def _set_last_seen(self, episode: Episode, at: datetime) -> None:
        self.last_seen = at
        self.language = episode.language or self.language
        self.focus = episode.focus or self.focus
        self.destination = episode.destination or self.destination
        if self.destination and self.destination.country:
            self.country = self.destination.country
            self.timezone = _time_zones().get(self.country)


def _is_key_quote(text: str, intent: str) -> bool:
    if len(text) not in _REMARK_LENGTHS or read_last_time(text):
        return False
    return intent == "recommend" or says("personal", text)


def _with_remark(remarks: list[Remark], new: Remark) -> list[Remark]:
    latest = {each.text: each for each in sorted([*remarks, new], key=lambda each: each.at)}
    return sorted(latest.values(), key=lambda each: each.at)[-_MAX_ITEMS:]


def _may_be_quoted(text: str) -> bool:
    """Return whether a remark is safe to repeat: it has no amount, contact or promise."""
    if len(text) > _MAX_QUOTED_LENGTH or "\n" in text or mask_private(text) != text:
        return False
    return all(fault.kind in _HARMLESS_FAULTS for fault in judge(text, Facts()))


@cache
def _time_zones() -> dict[str, str]:
    """Return the time zone of each country that has only one. China counts as one."""
    zones: dict[str, list[str]] = {}
    for row in files("tzdata").joinpath("zoneinfo/zone.tab").read_text("utf-8").splitlines():
        if not row.startswith("#"):
            country, _, zone, *_ = row.split("\t")
            zones.setdefault(country, []).append(zone)
    return {c: names[0] for c, names in zones.items() if len(names) == 1 or c == "CN"}
