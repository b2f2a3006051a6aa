"""Checks a command against the shop and the state, whichever reader made it."""

from dataclasses import dataclass

from agents.commands import Add, Ask, Command, Item, ItemCommand, Remove, SetCart
from agents.service.entries import Problem
from agents.service.understanding.state import DialogueState, Lines, ReadingContext
from agents.service.variants import having, options_of
from language.normal import normal
from shop.model.cart import MAX_QUANTITY, CartLine
from shop.model.catalog import Product


@dataclass
class CommandBlocked(Exception):
    """The command cannot be carried out until the shopper says more."""

    problem: Problem
    lines: Lines = ()
    candidates: tuple[str, ...] = ()
    carts: tuple[Lines, ...] = ()


def check(command: Command, state: DialogueState, context: ReadingContext) -> Command:
    """Return the command with a product on sale in every item, and that product's own options.

    Raises `CommandBlocked` if the shopper must say more first.
    """
    if not isinstance(command, ItemCommand):
        return command
    items = command.items
    if not items and isinstance(command, Add | Remove):
        items = (Item(),)
    if not items:
        return command
    checked = tuple(check_item(item, state, context, command) for item in items)
    return command.model_copy(update={"items": checked})


def check_item(item: Item, state: DialogueState, context: ReadingContext, command: Command) -> Item:
    if item.quantity and item.quantity > MAX_QUANTITY:
        raise CommandBlocked("too_many")
    held = tuple(id_ for id_ in item.candidates if id_ in state.held)
    if isinstance(command, Remove) and item.candidates and not held:
        raise CommandBlocked("not_in_cart")
    if isinstance(command, Remove | SetCart) and held:
        item = item.model_copy(update={"candidates": held} if held[1:] else {"product": held[0]})
    if item.product is None and (item.candidates or state.focus is None):
        raise CommandBlocked("which", candidates=item.candidates or implied(state, context))
    product_id = item.product or (state.focus.product_id if state.focus else "")
    if (product := context.on_sale(product_id)) is None:
        raise CommandBlocked("gone", candidates=(product_id,))
    given = product.options_as_shown(item.options.items()) if item.options else {}
    options = dict(_catalog_spelling(product, name, value) for name, value in given.items())
    stated = isinstance(command, Ask) and command.topic != "product.stock"
    if options and not having(product, options):
        if not stated:
            asked = CartLine(product_id=product.id, options=tuple(options.items())[:4])
            raise CommandBlocked("no_variant", lines=(asked,))
        options = {}
    return Item(product=product.id, options=options, quantity=item.quantity)


def implied(state: DialogueState, context: ReadingContext) -> tuple[str, ...]:
    """Return the products to ask about, when a message names none and none is in focus."""
    products = context.shop.products
    ids = state.shown or state.in_view()[:1] or (tuple(products) if len(products) == 1 else ())
    return tuple(filter(context.on_sale, ids))


def _catalog_spelling(product: Product, name: str, value: str) -> tuple[str, str]:
    """Return an option as the catalogue writes it, matching by value if its name is unknown."""
    options = options_of(product)
    for option in [name] if name in options else options:
        for known in options[option]:
            if normal(known) == normal(value):
                return option, known
    return name[:64], value[:64]
