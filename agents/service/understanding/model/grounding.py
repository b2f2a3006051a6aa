"""Checks a model's commands against its prompt and the shopper's words."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from decimal import Decimal

from agents import commands as c
from agents.commands import Command, Item
from agents.service.understanding.model.contacts import HiddenContacts
from agents.service.understanding.state import ReadingContext
from agents.service.words import stems
from language.normal import normal
from language.numbers.bids import find_bid
from language.numbers.numerals import read_numerals
from shop.model.promotions import code_key

_MAX_WORDS_LENGTH = 500
_UNTOUCHED = {"numbers": (), "asked": (), "confirm": False, "declined": False, "unproven": False}
# Details that code checks against the order or a list, and never shows as they are.
_IN_ITS_OWN_WORDS = ("items", "remedy", "faulty", "only", "request", "vague", "all")


class Unfounded(Exception):
    """A command names something that neither the prompt nor the message holds."""


@dataclass(frozen=True, slots=True)
class Grounds:
    text: str  # the shopper's words
    product_ids: Collection[str]
    fact_ids: Collection[str]
    context: ReadingContext
    hidden: HiddenContacts


def grounded(command: Command, grounds: Grounds) -> Command:
    """Return the command with the fields that only code may set replaced. Raises `Unfounded`."""
    _verify(command, grounds)
    text, changes = grounds.text, dict[str, object]()
    match command:
        case c.Bid():
            offer = find_bid(text)
            kind = command.kind or (command.amount and "price")
            changes = {"words": text, "currency": offer and offer.currency, "kind": kind or None}
        case c.OrderRequest():
            changes = _of_an_order(command, grounds) | _UNTOUCHED | {"words": text}
        case c.Detail():
            value = _as_written(command.value, grounds) or (text if command.value else "")
            changes = _of_an_order(command, grounds) | {"value": value}
        case c.Ask():
            cited = tuple(id_ for id_ in command.facts or () if id_ in grounds.fact_ids)
            words = command.words[:_MAX_WORDS_LENGTH] or text
            changes = {"facts": cited, "answer": command.answer if cited else "", "words": words}
        case c.Steer(move="take" | "unknown_place"):
            return c.Buy() if command.move == "take" else c.Unclear(words=text)
        case c.Search():
            changes = {"words": command.words[:_MAX_WORDS_LENGTH]}
        case c.Unclear():
            return c.Unclear(words=text)
        case c.Chat() | c.Handoff() | c.NotSold():
            changes = {"words": text}
    return command.model_copy(update=changes)


def _of_an_order(command: c.OrderRequest | c.Detail, grounds: Grounds) -> dict[str, object]:
    """Return the contact, their own orders among those named, and the details that they gave."""
    own = {order.label for order in grounds.context.orders}
    details = {
        name: value if name in _IN_ITS_OWN_WORDS else _as_written(value, grounds)
        for name, value in command.details.items()
        if name != "ticket"
    }
    return {
        "contact": grounds.hidden.contact,
        "among": tuple(label for label in command.among if label in own),
        "details": {name: text[:_MAX_WORDS_LENGTH] for name, text in details.items() if text},
    }


def _as_written(value: str, grounds: Grounds) -> str:
    """Return the value if every word of it is the shopper's, and otherwise ""."""
    value = grounds.hidden.restore(value)
    return value if set(stems(normal(value))) <= set(stems(normal(grounds.text))) else ""


def _verify(command: Command, grounds: Grounds) -> None:
    if not _products_in(command) <= set(grounds.product_ids):
        raise Unfounded("a product")
    match command:
        case c.Bid() if command.amount is not None and not _is_said(command, grounds.text):
            raise Unfounded("a bid")
        case c.Code() if code_key(command.code) not in code_key(grounds.text):
            raise Unfounded("a code")
        case c.OrderRequest() | c.Detail() if not _is_their_order(command.order, grounds):
            raise Unfounded("an order number")
        case c.OrderRequest(topic="human.request") if (
            command.form not in grounds.context.shop.profile.requests
        ):
            raise Unfounded("a form")


def _products_in(command: Command) -> set[str]:
    items: list[Item | None] = [*getattr(command, "items", ())]
    items += (getattr(command, name, None) for name in ("old", "item"))
    items += (item for cart in getattr(command, "carts", ()) for item in cart)
    ids = {id_ for item in items if item for id_ in (item.product, *item.candidates)}
    return {id_ for id_ in (*ids, getattr(command, "like", None)) if id_ is not None}


def _is_said(bid: c.Bid, text: str) -> bool:
    offer, digits = find_bid(text), re.findall(r"\d{1,12}", text)
    said = {numeral.value for numeral in read_numerals(text)} | set(map(Decimal, digits))
    if bid.kind == "rate":
        said = {share for n in said for share in (n / 10, n / 100, 1 - n / 100) if share < 1}
    return bid.amount in said or bool(offer and (offer.kind, offer.value) == (bid.kind, bid.amount))


def _is_their_order(order: str, grounds: Grounds) -> bool:
    written = normal(order).lstrip("#") in normal(grounds.hidden.text) and "[" not in order
    known = written and not grounds.context.index.by_code(normal(order))
    return not order or known or any(order == each.label for each in grounds.context.orders)
