"""Checks a model's commands against its prompt and the shopper's words."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from decimal import Decimal

from agents import commands as c
from agents.commands import Command, Item
from language.messages.references import read_contacts
from language.normal import normal
from language.numbers.bids import find_bid
from language.numbers.numerals import read_numerals
from shop.model.promotions import code_key

_MAX_WORDS_LENGTH = 500


class Unfounded(Exception):
    """A command names something that neither the prompt nor the message holds."""


@dataclass(frozen=True, slots=True)
class Grounds:
    text: str  # the shopper's words
    product_ids: Collection[str]
    fact_ids: Collection[str]
    orders: Collection[str]  # the numbers of the shopper's own


def grounded(command: Command, grounds: Grounds) -> Command:
    """Return the command with the fields that only code may set replaced. Raises `Unfounded`."""
    _verify(command, grounds)
    text, changes = grounds.text, dict[str, object]()
    match command:
        case c.Bid():
            offer = find_bid(text)
            kind = command.kind or (command.amount and "price")
            changes = {"words": text, "currency": offer and offer.currency, "kind": kind or None}
        case c.OrderRequest() | c.Detail():
            own = {"words": text, "details": {}, "asked": (), "confirm": False}
            changes = {"numbers": ()} | (own if command.do == "order" else {"value": text})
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
    contacts = [contact.value for contact in read_contacts(grounds.text)]
    written = normal(order).lstrip("#") in normal(grounds.text) and order not in contacts
    return not order or written or order in grounds.orders
