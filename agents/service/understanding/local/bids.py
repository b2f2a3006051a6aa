"""Reads a message that bargains, whatever it sounds like by itself."""

from collections.abc import Sequence
from datetime import date

from agents.commands import Bid, Item, Price
from agents.service.classifier import Guess
from agents.service.understanding.local.cues import says
from agents.service.understanding.local.entities import Entities
from agents.service.understanding.local.parts import Part
from agents.service.understanding.state import Context, DialogueState
from language.measures import read_body
from language.offers import Offer, read_offer
from language.spans import blank
from language.terms import NO_TERMS, read_deadline, read_terms

_MAY_HOLD_A_BID = ("total", "buy", "okay", "yes", "time", "other", "aside")
_LIKELY, _PLAIN, _CERTAIN = 0.5, 0.75, 0.85
_LONGEST_WAIT = 1000
_LEAST_BARE = 65  # a smaller number that stands alone is rather a size or a count


def is_bid(found: Entities, parts: Sequence[Part], whole: Guess, state: DialogueState) -> bool:
    haggling = state.expectation is not None and state.expectation.slot == "bid"
    offer = None if read_body(found.text) else _offer(blank(found.text, found.mentions))
    if found.codes or all(part.explained and part.named for part in parts):
        return False
    if offer and offer.kind != "price" and whole.intent == "bargain":
        return True
    pleas = [
        part.guess
        for part in parts
        if not part.edits
        and (part.act not in ("question", "search") or part.guess.probability > _PLAIN)
    ]
    edited = any(part.edits and part.phrases for part in parts)
    if any(
        guess.intent == "bargain" and guess.probability >= (_CERTAIN if edited else _LIKELY)
        for guess in pleas
    ):
        return True
    if whole.intent == "bargain" and (haggling or (whole.sure and not edited and pleas)):
        return True
    if (
        whole.intent == "bargain"
        and whole.probability >= _CERTAIN
        and not any(p.explained for p in parts if p.edits)
    ) and (not any(part.named and part.edits for part in parts) or _is_large(offer)):
        return not any(p.options for part in parts for p in part.phrases) or _is_large(offer)
    if whole.label == "human.exception" and isinstance(state.last, Bid | Price):
        return not says("after_sales", found.plain)
    if not (haggling or state.haggled or says("proposal", found.plain)):
        return False
    if (haggling or state.haggled) and not found.mentions:
        terms = read_terms(found.text)
        if terms != NO_TERMS and (haggling or False in (terms.waits, terms.prepays)):
            return True
    if offer is None or whole.intent == "human":
        return False
    if says("proposal", found.plain):
        return True
    unasked = any(part.question and part.explained for part in parts) and not offer.currency
    large = _is_large(offer)
    may = whole.topic in _MAY_HOLD_A_BID or not whole.sure
    return may and not found.mentions and bool(large or (haggling and not unasked))


def read_bid(
    found: Entities, parts: Sequence[Part], gift: bool, state: DialogueState, context: Context
) -> Bid:
    """The figure that is bid is neither a size nor a quantity of the goods."""
    bid = bid_in(blank(found.text, found.mentions), context.today)
    figure = f"{bid.amount.normalize():f}" if bid.amount else None
    items = []
    for phrase in (phrase for part in parts for phrase in part.phrases):
        name = phrase.mention
        if name and (
            not name.fit or (gift and state.focus and says("giving", found.plain[: name.start]))
        ):
            continue
        quantity = None if gift or str(phrase.quantity) == figure else phrase.quantity
        options = {k: v for k, v in phrase.options.items() if not (figure and figure in v)}
        if name or options or quantity:
            items.append(
                phrase.item().model_copy(update={"options": options, "quantity": quantity})
            )
    news = {"items": _one_each(items), "gift": gift, "words": found.text}
    return bid.model_copy(update=news)


def bid_in(text: str, today: date) -> Bid:
    """The figure and the terms that a text bids."""
    offer, terms = _offer(text), read_terms(text)
    figure = offer and {
        "kind": offer.kind,
        "amount": offer.value,
        "currency": offer.currency,
        "each": offer.each,
        "units": offer.quantity or None,
    }
    return Bid(
        prepays=terms.prepays,
        waits=terms.waits,
        wait_days=terms.wait_days and min(terms.wait_days, _LONGEST_WAIT),
        deadline=read_deadline(text, today),
    ).model_copy(update=figure if isinstance(figure, dict) else {})


def _is_large(offer: Offer | None) -> bool:
    """Whether it is plainly money, and neither a size nor a count."""
    if offer is None:
        return False
    return offer.kind != "price" or bool(offer.currency) or (offer.value or 0) >= _LEAST_BARE


def _offer(text: str) -> Offer | None:
    """A figure that is called a size is no offer."""
    offer = read_offer(text)
    return None if offer and text[: offer.start].lower().endswith("size ") else offer


def _one_each(items: list[Item]) -> tuple[Item, ...]:
    """A bid's clauses say more and more about the same goods."""
    merged: dict[object, Item] = {}
    for item in items:
        old = merged.get(key := (item.product, item.candidates), item)
        news = {"options": old.options | item.options, "quantity": old.quantity or item.quantity}
        merged[key] = item.model_copy(update=news)
    return tuple(merged.values())
