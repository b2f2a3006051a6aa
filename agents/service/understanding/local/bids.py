"""Detects a message that bargains, and reads its bid."""

from collections.abc import Sequence
from datetime import date

from agents.commands import Bid, Item, Price
from agents.service.classifier import Prediction
from agents.service.understanding.local.cues import has_cue
from agents.service.understanding.local.entities.extraction import Entities
from agents.service.understanding.local.parser import ParsedClause
from agents.service.understanding.state import DialogueState, ReadingContext
from language.messages.bargaining_terms import NO_TERMS, read_deadline, read_terms
from language.numbers.bids import BidMention, find_bid
from language.numbers.measures import read_body
from language.spans import blank

_MAY_HOLD_A_BID = ("total", "buy", "okay", "yes", "time", "other", "aside")
_LIKELY, _PLAIN, _CERTAIN = 0.5, 0.75, 0.85
_MAX_WAIT_DAYS = 1000
_MIN_BARE = 65  # a smaller number that stands alone is rather a size or a count


def is_bid(
    entities: Entities, parts: Sequence[ParsedClause], whole: Prediction, state: DialogueState
) -> bool:
    if entities.codes or all(part.explained and part.named for part in parts):
        return False
    offer = None if read_body(entities.text) else _offer(blank(entities.text, entities.mentions))
    awaited = state.expectation is not None and state.expectation.slot == "bid"
    if _moves_on(parts, offer, state) or (not awaited and _is_of_goods(offer, parts, state)):
        return False
    if _sounds_like_bargaining(parts, whole, offer, awaited=awaited):
        return True
    if whole.label == "human.exception" and isinstance(state.last, Bid | Price):
        return not has_cue("after_sales", entities.plain)
    if offer and has_cue("proposal", entities.plain):
        return whole.intent != "human"
    if entities.mentions or not (awaited or state.haggled):
        return False
    terms = read_terms(entities.text)
    if terms != NO_TERMS and (awaited or False in (terms.waits, terms.prepays)):
        return True
    if offer is None or whole.intent == "human":
        return False
    asks_price = any(part.question and part.explained for part in parts) and not offer.currency
    may = whole.topic in _MAY_HOLD_A_BID or not whole.sure
    return may and (_is_clearly_money(offer) or (awaited and not asks_price))


def _is_of_goods(
    offer: BidMention | None, parts: Sequence[ParsedClause], state: DialogueState
) -> bool:
    """Return whether a figure with no currency is a size or a quantity rather than a price."""
    if (
        offer is None
        or offer.value is None
        or offer.currency
        or offer.kind not in ("price", "less")
    ):
        return False
    figure, phrases = f"{offer.value.normalize():f}", [p for part in parts for p in part.phrases]
    if offer.kind == "less":
        held = state.focus.quantity if state.focus in state.cart and state.focus else 0
        return offer.value < held and all(part.explained and part.edits for part in parts)
    return any(figure in value.split() for phrase in phrases for value in phrase.options.values())


def _moves_on(
    parts: Sequence[ParsedClause], offer: BidMention | None, state: DialogueState
) -> bool:
    """Return whether the message turns to other goods or quantities, with price as its reason."""
    if _is_clearly_money(offer) or any(
        p.question and not p.edits and p.guess.intent == "bargain" for p in parts
    ):
        return False
    focus = (state.focus.product_id,) if state.focus else None
    if (
        any(part.edits and part.cue == "remove" and state.cart for part in parts)
        and not state.haggled
    ):
        return True
    return any(
        (phrase.mention and focus and phrase.product_ids != focus)
        or (phrase.detailed and part.cue in ("add", "change"))
        or (phrase.mention and part.cue == "remove")
        for part in parts
        if part.edits
        for phrase in part.phrases
    )


def _sounds_like_bargaining(
    parts: Sequence[ParsedClause], whole: Prediction, offer: BidMention | None, *, awaited: bool
) -> bool:
    """Return whether the classifier hears bargaining. Beside a cart edit, it must be surer."""
    edited = any(part.edits and part.phrases for part in parts)
    pleas = [
        part.guess
        for part in parts
        if not part.edits
        and (part.act not in ("question", "search") or part.guess.probability > _PLAIN)
    ]
    least = _CERTAIN if edited and not _is_clearly_money(offer) else _LIKELY
    if any(guess.intent == "bargain" and guess.probability >= least for guess in pleas):
        return True
    if whole.intent != "bargain":
        return False
    if awaited or (offer and offer.kind != "price") or (whole.sure and pleas and not edited):
        return True
    if whole.probability < _CERTAIN or any(part.edits and part.explained for part in parts):
        return False
    goods = any((p.named and p.edits) or any(x.options for x in p.phrases) for p in parts)
    return _is_clearly_money(offer) or not goods


def read_bid(
    entities: Entities,
    parts: Sequence[ParsedClause],
    gift: bool,
    state: DialogueState,
    context: ReadingContext,
) -> Bid:
    """Return the bid and its goods. The bid's figure is not also read as a size or a quantity."""
    bid = bid_in(blank(entities.text, entities.mentions), context.today)
    figure = f"{bid.amount.normalize():f}" if bid.amount else None
    items = []
    for phrase in (phrase for part in parts for phrase in part.phrases):
        name = phrase.mention
        if name and (
            not name.fit
            or (gift and state.focus and has_cue("giving", entities.plain[: name.start]))
        ):
            continue
        quantity = None if gift or str(phrase.quantity) == figure else phrase.quantity
        options = {k: v for k, v in phrase.options.items() if not (figure and figure in v)}
        if name or options or quantity:
            items.append(
                phrase.item().model_copy(update={"options": options, "quantity": quantity})
            )
    changes = {"items": _merge_items(items), "gift": gift, "words": entities.text}
    return bid.model_copy(update=changes)


def bid_in(text: str, today: date) -> Bid:
    """Return the figure and the terms that a text bids."""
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
        wait_days=terms.wait_days and min(terms.wait_days, _MAX_WAIT_DAYS),
        deadline=read_deadline(text, today),
    ).model_copy(update=figure if isinstance(figure, dict) else {})


def _is_clearly_money(offer: BidMention | None) -> bool:
    """Return whether the figure is clearly money, and neither a size nor a count."""
    if offer is None:
        return False
    return offer.kind != "price" or bool(offer.currency) or (offer.value or 0) >= _MIN_BARE


def _offer(text: str) -> BidMention | None:
    """Return the offer in the text, unless its figure is called a size."""
    offer = find_bid(text)
    return None if offer and text[: offer.start].lower().endswith("size ") else offer


def _merge_items(items: list[Item]) -> tuple[Item, ...]:
    """Merge the items that refer to the same product."""
    merged: dict[object, Item] = {}
    for item in items:
        old = merged.get(key := (item.product, item.candidates), item)
        changes = {"options": old.options | item.options, "quantity": old.quantity or item.quantity}
        merged[key] = item.model_copy(update=changes)
    return tuple(merged.values())
