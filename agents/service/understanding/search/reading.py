"""Extracts a search's budget, deadline, place and refusals, and leaves the rest as its words."""

import re
from datetime import date
from decimal import Decimal
from typing import Any

from agents.commands import Search
from agents.service.understanding.search.cues import (
    AFTER,
    BEFORE,
    CLAUSE,
    CUES,
    FORMS,
    content_words,
    is_filler,
    precedes,
)
from agents.service.understanding.search.wants import SIZE, wishes_of
from agents.service.words import is_blank
from language.normal import normal
from language.numbers.amounts import Amount, is_round, is_unitless, read_amounts
from language.numbers.dates import read_dates
from language.numbers.measures import read_body, read_measures
from language.numbers.numerals import read_numerals
from language.spans import Span, blank, blank_matches
from shop.model.shop import Shop
from shop.search.catalog.thesaurus import thesaurus, thesaurus_key

_ABOUT = Decimal("1.1")  # "about 3000" reaches a little over
_MIN_BARE_SUM = 10  # a smaller number picks from a list
_MAX_SUM = 10**11
_MAX_LENGTH = 400
_MAX_DATES = 6
_TAKEN = "\0"  # stands where a limit was, so that its neighbours do not join up
_NAMED = r"[一-鿿a-z0-9]{1,12}?(?=的|都|也|就|和|[^一-鿿a-z0-9]|$)"
_REFUSED = re.compile(rf"(?:[a-z0-9-]+(?: [a-z0-9-]+)?(?![一-鿿a-z0-9-])|{_NAMED})")
_MORE_REFUSED = re.compile(r" (?:or|nor) |[和或、]")
_DEGREE = re.compile(r"太|那么|很|(?:too|so|that|very) ")
# Describes goods that spare one a chore, and so refuses nothing.
_SPARES = re.compile("不(?:用|需要)[一-鿿]{1,5}(?:的|那种)")
_LAST_WORD = re.compile(r"(?:[a-z0-9-]+|[一-鿿]+)$")


def read_search(text: str, shop: Shop, today: date, *, following: bool) -> Search:
    """Return the search that a message states. `following` makes a bare sum, date or place a limit.

    Wishes, figures, sizes and colours stay in `words`, where a model would put them too.
    """
    reader = _SearchReader(text[:_MAX_LENGTH], shop, following)
    reader.read_dropped()
    reader.read_deadline(today)
    reader.read_place()
    reader.read_budget()
    reader.read_cheapest()
    reader.read_refusals()
    words = reader.words()
    cheapest = reader.found.get("cheapest") and CUES["whole_shop"].search(reader.plain)
    of_all = not words and (cheapest or FORMS["range"].search(reader.plain))
    return Search(**reader.found, words=words, new=bool(of_all))


class _SearchReader:
    """Each `read_` method fills fields of `found`, and takes its words out of `rest`."""

    def __init__(self, text: str, shop: Shop, following: bool) -> None:
        self.text, self.shop, self.following = text, shop, following
        self.plain = self.rest = normal(text)
        self.found: dict[str, Any] = {"drop": (), "without": ()}

    def words(self) -> str:
        pairs = zip(self.text, self.rest, strict=True)
        kept = "".join(_TAKEN if now == _TAKEN else typed for typed, now in pairs)
        parts = (part.strip(" ,，、;；。.!！?？") for part in kept.split(_TAKEN))
        return ", ".join(part for part in parts if self._says_something(normal(part)))

    def read_dropped(self) -> None:
        """Read the constraints that are lifted, in the shopper's words or by removing a chip."""
        for cue in CUES["drop"].finditer(self.plain):
            start, end = self._clause(cue.start()).span()
            if listed := self.plain.startswith(":", cue.end()):
                start, end = cue.start(), len(self.plain)
            words = self.plain[start:end]
            slots = [slot for slot in ("budget", "deadline") if CUES[slot].search(words)]
            named = blank_matches(CUES["drop"], words).strip(" :")
            if listed or not slots:
                slots.append(named if named else words)
            if CUES["colour"].search(cue[0]) or CUES["size"].search(cue[0]):
                slots = [cue[0]]
            self.found["drop"] += tuple(slots)
            self._take(start, end)

    def read_deadline(self, today: date) -> None:
        for days in read_dates(self.rest, today)[:_MAX_DATES]:
            clause = self._clause(days.start)[0]
            alone = self.following and is_filler(blank(self.rest, [days]))
            due = CUES["by_date"].search(clause) or AFTER["needed"].match(self.rest, days.end)
            if days.last >= today and (alone or due):
                self.found["deadline"] = days.last
                self._take(days.start, days.end)

    def read_place(self) -> None:
        """Read a place as the address, if the message sends something there."""
        places = self.shop.shipping.places_in(self.text, "reply" if self.following else "message")
        spans: list[Span] = [p for p in places if p.of(self.rest) == p.of(self.plain)]
        alone = self.following and is_filler(
            blank_matches(CUES["somewhere"], blank(self.rest, spans))
        )
        sent = [s for s in spans if alone or CUES["to_place"].search(self._clause(s.start)[0])]
        homes = [
            Span(*found.span())
            for found in CUES["somewhere"].finditer(self.rest)
            if precedes("towards", self.plain, found.start())
            or any(0 <= place.start - found.end() <= len(" in ") for place in sent)
        ]
        if named := homes[-1:] + sent[-1:]:
            self.found["place"] = " ".join(span.of(self.text) for span in named)
            for span in named:
                self._take(span.start, span.end)

    def read_budget(self) -> None:
        sizes = [Span(*found.span()) for found in SIZE.finditer(self.rest)]
        rest = blank(self.rest, [*read_measures(self.rest), *sizes, *self._wishes()])
        rest = blank(rest, [body]) if (body := read_body(self.rest)) else rest
        amounts = [a for a in read_amounts(rest) or self._bare_sum(rest) if 0 < a.value < _MAX_SUM]
        if not amounts:
            return
        last = amounts[-1]
        more = precedes("more", rest, last.start) or AFTER["more"].match(rest, last.end)
        if self.following and not last.bound and (more or precedes("less", rest, last.start)):
            self.found["budget_change"] = last.value if more else -last.value
        else:
            least = next((a.value for a in amounts if a.bound == "at_least"), None)
            most = next((_reach(a, rest) for a in reversed(amounts) if a.bound != "at_least"), None)
            self.found |= {"min_price": least, "max_price": most}
        for amount in amounts:
            self._take(amount.start, amount.end)

    def read_cheapest(self) -> None:
        for found in CUES["cheapest"].finditer(self.rest):
            self.found["cheapest"] = not precedes("refusal", self.plain, found.start())
            self._take(*found.span())

    def read_refusals(self) -> None:
        """Read what is refused. "Not too loud" is a wish, and "needn't be quiet" lifts one."""
        wishes = self._wishes()
        for cue in BEFORE["refusal"].finditer(self.rest):
            if any(wish.start <= cue.start() < wish.end for wish in wishes):
                continue
            if _SPARES.match(self.rest, cue.start()):
                continue
            degree = _DEGREE.match(self.rest, cue.end())
            at = degree.end() if degree else cue.end()
            while (named := _REFUSED.match(self.rest, at)) and (words := _trimmed(named[0])):
                self.found["drop" if degree else "without"] += (self.text[at : at + len(words)],)
                self._take(cue.start(), at + len(words))
                if not (more := _MORE_REFUSED.match(self.rest, at + len(words))):
                    break
                at = more.end()
        for field, cue_name in (("without", "refusal"), ("drop", "allowing")):
            for cue in AFTER[cue_name].finditer(self.rest):
                if named := _LAST_WORD.search(self.rest, 0, cue.start()):
                    lead = len(named[0]) - len(content_words(named[0]).lstrip())
                    start = named.start() + (lead if lead < len(named[0]) - 1 else 0)
                    self.found[field] += (self.text[start : named.end()],)
                    self._take(start, cue.end())

    def _bare_sum(self, rest: str) -> list[Amount]:
        """Return a lone number as a budget: in an open search, or if it is round and ends the
        clause.
        """
        sums = [n for n in read_numerals(rest) if n.value >= _MIN_BARE_SUM and is_unitless(n)]
        if len(sums) != 1:
            return []
        [only] = sums
        alone = self.following and is_filler(blank(rest, sums))
        ends = is_round(only) and is_filler(rest[only.end : self._clause(only.start).end()])
        return [Amount(only.start, only.end, only.value)] if alone or ends else []

    def _wishes(self) -> list[Span]:
        return [Span(*found.span()) for found in wishes_of(self.shop).pattern.finditer(self.rest)]

    def _says_something(self, plain: str) -> bool:
        kinds = thesaurus().kinds
        return (
            not is_filler(plain)
            or any(thesaurus_key(word) in kinds for word in re.findall("[a-z]+|衣服|包", plain))
            or any(p.search(plain) for p in (SIZE, CUES["alike"], wishes_of(self.shop).pattern))
        )

    def _clause(self, at: int) -> re.Match[str]:
        return next(clause for clause in CLAUSE.finditer(self.plain) if clause.end() > at)

    def _take(self, start: int, end: int) -> str:
        self.rest = self.rest[:start] + _TAKEN * (end - start) + self.rest[end:]
        return self.text[start:end].strip()


def _trimmed(named: str) -> str:
    """Return the refused words without a trailing filler, or "" if they begin with one."""
    first, _, second = named.partition(" ")
    if is_filler(first) and not SIZE.match(named):
        return ""
    return first if is_blank(content_words(second)) and not SIZE.fullmatch(named) else named


def _reach(amount: Amount, plain: str) -> Decimal:
    if amount.bound != "about":
        return amount.value
    if "多" in plain[amount.start : amount.end + 1]:  # 一千多 is anything up to 两千
        return amount.value + Decimal(10) ** int(amount.value.normalize().as_tuple().exponent)
    return amount.value * _ABOUT
