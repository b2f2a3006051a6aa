"""The one way that a text of the assistant's reaches a shopper."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date, datetime
from functools import cache, lru_cache
from importlib.resources import files
from typing import Any, Literal, NamedTuple

import structlog
import yaml

from agents.draft import FALLBACK_LANGUAGE, PLACEHOLDER, Draft, Proposal
from agents.responses import Card
from compliance import AdFilter, Review
from compliance.truth import judge
from coordinator.links import ShopLinks
from language.numbers.money import format_money
from language.phrasebook import phrasebooks
from shop.live import LiveShop
from shop.model.quote import AppliedOffer, Quote, ShippingOffer, UnusedOffer
from shop.model.shop import PerEdition, Shop
from shop.model.translation import Translator

log = structlog.get_logger()

_REVIEWS_KEPT = 1024

Stage = Literal["model", "approved", "template", "rewrite", "last_resort"]


@dataclass(frozen=True)
class Refusal:
    what: str  # a stage, or "label" for a card's or a button's text
    guard: Literal["truth", "ads", "error"]
    reason: str  # a fault's kind or a finding's category
    words: str = ""


class CheckedReply(NamedTuple):
    """A reply that may be sent."""

    text: str
    stage: Stage
    quote: Quote | None
    cards: tuple[Card, ...]
    quick_replies: tuple[str, ...]
    refusals: list[Refusal]
    fell_back: bool  # some proposal was not sent
    short_text: str | None = None  # with the cards and `notes`, it says all that `text` does
    notes: tuple[str, ...] = ()
    links: tuple[str, ...] = ()  # the addresses in the texts that may be clicked
    orders: tuple[dict[str, Any], ...] = ()  # the panel, with lawful titles


class SendPath:
    def __init__(self, shops: LiveShop, ads: Callable[[Shop], AdFilter]) -> None:
        self._shops = shops
        # On a sale day thousands get the same titles, buttons and price, word for word.
        self._checks = PerEdition(lambda shop: lru_cache(_REVIEWS_KEPT)(ads(shop).check))
        self._links = PerEdition(ShopLinks)
        self._last_resort = _last_resorts()

    def clear(self, draft: Draft, now: datetime) -> CheckedReply:
        """Return the first to pass of: the model's text, the template, its rewrite, a built-in."""
        shop = self._shops.current
        today = now.astimezone(shop.profile.timezone).date()
        lines = self._last_resort.get(draft.language, self._last_resort[FALLBACK_LANGUAGE])
        translate = shop.translator(draft.language)
        guard = _Guard(self._checks, shop, draft.category, today, lines["withheld"], translate)
        text, stage = guard.choose(draft) or (
            _built_in(draft, lines, guard.withheld),
            "last_resort",
        )
        buttons = list(filter(None, map(guard.label, draft.quick_replies)))
        if guard.withheld and not draft.handoff and (staff := lines.get("staff")):
            buttons.append(staff)
        short = guard.short_form(draft) if stage != "last_resort" else None
        short_text, notes, cards = short or (None, (), tuple(map(_bare, draft.cards)))
        return CheckedReply(
            text,
            stage,
            draft.quote and guard.quote(draft.quote, draft.language),
            tuple(map(guard.card, cards)),
            tuple(dict.fromkeys(buttons)),
            guard.refusals,
            len(guard.sent) < len(draft.proposals),
            short_text,
            notes,
            self._links(shop).clickable(f"{text}\n{short_text or ''}"),
            tuple(map(guard.order, draft.panels.get("orders", ()))),
        )

    def disclosed(self, cleared: str, language: str) -> str:
        """A cleared text, ending with the notice that an AI wrote it."""
        lines = self._last_resort.get(language, self._last_resort[FALLBACK_LANGUAGE])
        return f"{cleared}\n\n— {lines['notice']}"


def _built_in(draft: Draft, lines: Mapping[str, str], withheld: bool) -> str:
    parts = []
    if quote := draft.quote:
        total = format_money(quote.total, quote.currency, draft.language)
        final = quote.tax_included and quote.shipping_status == "included"
        parts.append(lines["price" if final else "partial_price"].format(total=total))
    if draft.handoff:
        parts.append(lines["handoff"])
    elif withheld:
        parts.append(lines["withheld"])
    return "\n".join(parts) or lines["other"]


@cache
def _last_resorts() -> Mapping[str, Mapping[str, str]]:
    written = yaml.safe_load(files("coordinator").joinpath("last_resort.yaml").read_bytes())
    further = {language: _last_resort(book.replies) for language, book in phrasebooks().items()}
    return {**written, **further}


def _last_resort(says: Mapping[str, str]) -> dict[str, str]:
    return {
        **says,
        "partial_price": f"{says['price']} {says['extras']}",
        "withheld": says["hint"],
        "other": f"{says['unclear']} {says['hint']}",
    }


def _bare(card: Card) -> Card:
    """A card without what only the short text needs."""
    return card.model_copy(update={"detail": "", "facts": ()})


def _joined(lines: Iterable[str]) -> str:
    """Two refused answers may fall back to the same template. The shopper reads it once."""
    return "\n".join(dict.fromkeys(filter(None, lines)))


@dataclass
class _Guard:
    checks: Callable[[Shop], Callable[..., Review]]
    shop: Shop
    category: str | None
    today: date
    offer_of_staff: str  # stands in for a line that is withheld
    translate: Translator
    refusals: list[Refusal] = field(default_factory=list)
    sent: dict[int, str] = field(default_factory=dict)  # the proposals in the chosen text, by line
    withheld: bool = False

    def choose(self, draft: Draft) -> tuple[str, Stage] | None:
        """Each proposal that passes takes the place of its line. The rest keep their templates."""
        passed = {each.line: line for each in draft.proposals if (line := self._passed(each))}
        if passed:
            lines = [passed.get(at, line) for at, line in enumerate(draft.lines)]
            if lawful := self._whole(lines, (*draft.amounts, *passed.values())):
                self.sent = passed
                stages = {each.stage for each in draft.proposals if each.line in passed}
                return lawful, "model" if "model" in stages else "approved"
        if lawful := self._whole(draft.lines, draft.amounts):
            return lawful, "template" if lawful == _joined(draft.lines) else "rewrite"
        return None

    def short_form(self, draft: Draft) -> tuple[str, tuple[str, ...], tuple[Card, ...]] | None:
        """Return the short text, the notes and the cards, or None if any part cannot be sent."""
        guard = replace(self, refusals=[], withheld=False)  # the full text has counted its findings

        def cleared(*lines: str) -> str:
            lawful = guard._whole(lines, (*draft.amounts, *self.sent.values()))
            guard.withheld |= any(lines) and not lawful
            return lawful

        def detailed(card: Card) -> Card:
            facts = tuple((cleared(name), cleared(value)) for name, value in card.facts)
            return card.model_copy(update={"detail": cleared(card.detail), "facts": facts})

        text = cleared(*(self.sent.get(at, line) for at, line in enumerate(draft.short_lines)))
        notes, cards = tuple(map(cleared, draft.notes)), tuple(map(detailed, draft.cards))
        return (text, notes, cards) if text and not (guard.withheld or self.withheld) else None

    def label(self, text: str, product_id: str = "") -> str:
        """A short text beside the reply, translated, or its lawful rewrite, or nothing."""
        text, product = self.translate(text), self.shop.products.get(product_id)
        category = product.category if product else self.category
        lawful = self._lawful(text, "label", category)
        return lawful if lawful == text or self._lawful(lawful, "label", category) == lawful else ""

    def card(self, card: Card) -> Card:
        title = self.label(card.title, card.product_id) or self._kind(card.product_id)
        note = self.label(card.note, card.product_id)
        return card.model_copy(update={"title": title, "note": note})

    def order(self, card: dict[str, Any]) -> dict[str, Any]:
        def lawful(item: dict[str, Any]) -> dict[str, Any]:
            id_ = item["product_id"]
            title = self.label(item["title"], id_) or self._kind(id_)
            return item | {"title": title, "variant": self.label(item["variant"], id_)}

        items = list(map(lawful, card["items"]))
        return card | {"items": items, "carrier": self.translate(card["carrier"])}

    def quote(self, quote: Quote, language: str) -> Quote:
        """Return the quote without its private offers, and with lawful titles and names.

        An offer goes by its name in `language`, if it has one.
        """
        offers = self.shop.promotions.by_id
        free = (quote.free_shipping,) if quote.free_shipping else ()
        named: tuple[AppliedOffer | UnusedOffer | ShippingOffer, ...]
        named = (*quote.applied, *quote.unused, *free)
        names = {x.name: offers[x.id].names.get(language, x.name) for x in named if x.id in offers}

        def label(text: str, product_id: str) -> str:
            return self.label(text if product_id else names.get(text, text), product_id)

        return quote.for_shopper().relabelled(label, self.translate)

    def _kind(self, product_id: str) -> str:
        """What to call a product when nothing of its title is lawful."""
        product = self.shop.products.get(product_id)
        return self.label((product and product.category) or "", product_id) or product_id

    def _whole(self, lines: Sequence[str], kept: Iterable[str]) -> str:
        """The text if it is lawful, else a lawful rewrite that loses none of `kept`, else ""."""
        text = _joined(lines)
        if not text or not (review := self._review(text, "template", self.category)):
            return ""
        if review.verdict == "pass":
            return text
        self._refuse(review, "template")
        lawful = _joined(map(self._rewritten, filter(None, lines)))
        whole = all(part in lawful for part in kept if part in text)
        return lawful if whole and self._lawful(lawful, "rewrite", self.category) == lawful else ""

    def _rewritten(self, line: str) -> str:
        """The line's rewrite, or an offer of staff if that is empty or means something else."""
        if not (review := self._review(line, "rewrite", self.category)):
            return ""
        if review.rewrite and not review.omitted:
            return review.rewrite
        self.withheld = True
        self.refusals += [Refusal("rewrite", "ads", "meaning", each) for each in review.omitted]
        return self.offer_of_staff

    def _passed(self, proposal: Proposal) -> str | None:
        line = self._filled(proposal)
        return line if line and self._lawful(line, proposal.stage, self.category) == line else None

    def _filled(self, proposal: Proposal) -> str | None:
        try:
            faults = judge(proposal.text, proposal.facts)
            for fault in faults:
                words = proposal.text[fault.start : fault.end]
                self.refusals.append(Refusal(proposal.stage, "truth", fault.kind, words))
            if not faults:
                return PLACEHOLDER.sub(lambda slot: proposal.slots[slot[1]], proposal.text)
        except Exception as error:
            self._broke(proposal.stage, error)
        return None

    def _lawful(self, text: str, what: str, category: str | None) -> str:
        """The text itself if it passes the filter, else its rewrite, which may be empty."""
        if not text or not (review := self._review(text, what, category)):
            return ""
        if review.verdict == "pass":
            return text
        self._refuse(review, what)
        return "" if review.rewrite == text else review.rewrite

    def _review(self, text: str, what: str, category: str | None) -> Review | None:
        try:
            return self.checks(self.shop)(text, category=category, today=self.today)
        except Exception as error:
            self._broke(what, error)
            return None

    def _refuse(self, review: Review, what: str) -> None:
        for finding in review.findings:
            words = review.text[finding.start : finding.end]
            self.refusals.append(Refusal(what, "ads", finding.category, words))

    def _broke(self, what: str, error: Exception) -> None:
        log.error("a check raised, and so has failed", exc_info=error)
        self.refusals.append(Refusal(what, "error", type(error).__name__))
