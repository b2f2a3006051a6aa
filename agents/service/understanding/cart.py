"""Applies each cart command to the dialogue state. Items must already have been checked."""

from collections.abc import Iterable, Sequence

from agents.commands import Item
from agents.service.understanding.check import CommandBlocked
from agents.service.understanding.state import DialogueState, Lines
from agents.service.variants import amended, chosen_in, having
from shop.model.cart import MAX_LINES, MAX_QUANTITY, CartLine
from shop.model.catalog import Product
from shop.model.shop import Shop


def price(state: DialogueState, items: Sequence[Item], shop: Shop) -> DialogueState:
    """Amend the goods so far with a new option or quantity, or price other goods by themselves."""
    named, detailed = _products(items), any(item.options or item.quantity for item in items)
    if not items:
        return _price_focus(state, shop)
    for place in ("enquiry", "cart"):
        lines: Lines = getattr(state, place)
        if named == _ids(lines) or (detailed and named <= _ids(lines)):
            lines, focus = _set(lines, items, state, shop)
            return state.replace(**{"enquiry": (), place: lines}).with_focus(focus)
    lines, focus = _set(_of(state.cart, named), items, state, shop)
    return state.replace(enquiry=lines).with_focus(focus)


def choose(state: DialogueState, items: Sequence[Item], shop: Shop) -> DialogueState:
    """Put these goods in the cart, and drop others that were only priced."""
    if not items:
        state = _price_focus(state, shop)
        if state.enquiry and _ids(state.cart) - _ids(state.enquiry) and not _within_cart(state):
            raise CommandBlocked("which_cart", carts=(total(state).cart, state.cart, state.enquiry))
        return total(state)
    named = _products(items)
    whole = named <= _ids(state.enquiry) and any(i.options or i.quantity for i in items)
    priced = state.enquiry if whole and not state.cart else _of(state.enquiry, named)
    lines, focus = _set(_joined(state.cart, priced), items, state, shop)
    return state.replace(cart=lines, enquiry=()).with_focus(focus)


def total(state: DialogueState) -> DialogueState:
    """Move the goods that were only priced into the cart."""
    return state.replace(cart=_joined(state.cart, state.enquiry), enquiry=())


def add(state: DialogueState, items: Sequence[Item], shop: Shop) -> DialogueState:
    """Add items. One that was only priced is added as priced, unless it has a quantity."""
    lines, focus = list(total(state).cart), state.focus
    for item in items:
        product = _product(item, shop)
        like = _target(lines, item, state, product) or state.line_for(product.id)
        focus = amended(like, product, item.options, item.quantity or 1)
        priced = like in state.enquiry and like not in state.cart and like in lines
        if priced and not item.quantity and not _conflicts(like, item, product):
            lines[lines.index(like)] = focus = amended(like, product, item.options, None)
        else:
            lines.append(focus)
    return _with_cart(state, lines, focus)


def change(
    state: DialogueState, items: Sequence[Item], old: Item | None, shop: Shop
) -> DialogueState:
    """Amend a line, or replace `old` with the items.

    Goods that were only priced join the cart once they have a quantity. If `old` has a quantity,
    only that many are replaced.
    """
    if state.enquiry and not state.cart and old is None and not any(i.quantity for i in items):
        return price(state, items, shop)
    touched = _products([*items, old] if old else items)
    priced = state.enquiry if touched & _ids(state.enquiry) else ()
    lines = list(_joined(state.cart, priced))
    gone = _replaced(lines, items, old, state, shop)
    if gone is None:
        changed, focus = _set(tuple(lines), items, state, shop)
        return _with_cart(state, changed, focus)
    moved = gone.model_copy(update={"quantity": (old and old.quantity) or gone.quantity})
    new = [_successor(moved, item, state, shop) for item in items]
    at, left = lines.index(gone), gone.quantity - moved.quantity
    if left > 0 and _key(new[0]) != _key(gone):
        new.insert(0, gone.model_copy(update={"quantity": left}))
    return _with_cart(state, [*lines[:at], *new, *lines[at + 1 :]], new[-1])


def remove(state: DialogueState, items: Sequence[Item], shop: Shop) -> DialogueState:
    before = state
    for item in items:
        product = _product(item, shop)
        enquiry, cart = (
            _less(lines, item, state, product) for lines in (state.enquiry, state.cart)
        )
        state = state.replace(enquiry=() if _ids(enquiry) <= _ids(cart) else enquiry, cart=cart)
    if state == before:
        raise CommandBlocked("not_in_cart")
    same = _of(state.quoted, _products(items))
    if not same and items[-1].options:  # another option may be named next, in the same quantity
        product = _product(items[-1], shop)
        old = _target(before.quoted, items[-1], before, product) or before.line_for(product.id)
        kept = tuple(o for o in chosen_in(old, product).items() if o[0] not in items[-1].options)
        unsized = CartLine(product_id=product.id, options=kept, quantity=old.quantity)
        return state.replace(focus=None if state.quoted else unsized, recent=(unsized,))
    left = same or state.quoted
    return state.replace(focus=left[-1] if left else None, recent=())


def keep(state: DialogueState, items: Sequence[Item], shop: Shop) -> DialogueState:
    """Make the cart exactly these items."""
    lines: list[CartLine] = []
    for item in items:
        product, held = _product(item, shop), total(state).cart
        fitting = [line for line in _of(held, {product.id}) if not _conflicts(line, item, product)]
        if item.quantity or not fitting:
            fitting = fitting[:1] or [state.line_for(product.id)]
        lines += (amended(line, product, item.options, item.quantity) for line in fitting)
    return _with_cart(state.replace(recent=()), lines, lines[-1] if lines else state.focus)


def set_unconfirmed(state: DialogueState, lines: Lines) -> DialogueState:
    """Take a doubtful reading as the cart. Later edits build on it, but it is not quoted."""
    previous_cart = state.cart if state.previous_cart is None else state.previous_cart
    changed = [line for line in lines if line not in state.cart]
    return _with_cart(state, lines, changed[-1] if changed else state.focus).replace(
        previous_cart=previous_cart
    )


def _price_focus(state: DialogueState, shop: Shop) -> DialogueState:
    """Return the state that prices the focus, within the goods so far if it is among them."""
    focus = state.focus
    if focus is None or focus in state.quoted or len(_of(state.quoted, {focus.product_id})) > 1:
        return state
    for place in ("enquiry", "cart"):
        lines: Lines = getattr(state, place)
        if same := _of(lines, {focus.product_id}):
            swapped = (focus if same == (line,) else line for line in lines)
            return state.replace(**{"enquiry": (), place: tuple(swapped)})
    return state.replace(enquiry=(focus,))


def _set(
    lines: Lines, items: Sequence[Item], state: DialogueState, shop: Shop
) -> tuple[Lines, CartLine]:
    """Apply each item's options and quantity. Return the lines, and the last item's line."""
    result, focus = list(lines), None
    for product in (shop.products[id_] for id_ in dict.fromkeys(i.product or "" for i in items)):
        wanted = [item for item in items if item.product == product.id]
        same = list(_of(lines, {product.id}))
        spare = same if len(wanted) >= len(same) or not wanted[0].quantity else []
        for item in wanted:
            fits = [line for line in same if not _conflicts(line, item, product)]
            old = _target(fits or [line for line in spare if line in same], item, state, product)
            like = state.focus if len(same) < 2 and state.focus not in same else None
            like = like if like and like.product_id == product.id else old
            focus = amended(
                like or state.line_for(product.id), product, item.options, item.quantity
            )
            if old and old in result:
                result[result.index(old)] = focus
                same.remove(old)
            else:
                result.append(focus)
    merged = _merged(result)
    return merged, _in(merged, focus)


def _replaced(
    lines: list[CartLine], items: Sequence[Item], old: Item | None, state: DialogueState, shop: Shop
) -> CartLine | None:
    """Return the line that a change removes, or None if it only amends the product's own lines."""
    if old is not None:
        product = _product(old, shop)
        fits = [line for line in _of(lines, {product.id}) if not _conflicts(line, old, product)]
        return _target(fits, old, state, product)
    if _products(items) & _ids(lines) or not lines:
        return None
    category = _product(items[0], shop).category
    alike = [line for line in lines if shop.products[line.product_id].category == category]
    alike = alike or lines
    if len(alike) == 1:
        return alike[0]
    swaps = (
        tuple(_successor(gone, items[0], state, shop) if x == gone else x for x in lines)
        for gone in alike[-3:]
    )
    raise CommandBlocked("which_cart", carts=tuple(swaps))


def _successor(gone: CartLine, item: Item, state: DialogueState, shop: Shop) -> CartLine:
    product = _product(item, shop)
    like = gone
    if gone.product_id != product.id:  # goods of the same kind keep the size and colour
        old, like = shop.products[gone.product_id], state.line_for(product.id)
        kept = {n: v for n, v in chosen_in(gone, old).items() if having(product, {n: v})}
        like = amended(like, product, kept if old.category == product.category else {}, None)
    return amended(like, product, item.options, item.quantity or gone.quantity)


def _less(lines: Lines, item: Item, state: DialogueState, product: Product) -> Lines:
    fits = [line for line in _of(lines, {product.id}) if not _conflicts(line, item, product)]
    if not item.quantity or (line := _target(fits, item, state, product)) is None:
        return tuple(line for line in lines if line not in fits)
    left = line.model_copy(update={"quantity": line.quantity - item.quantity})
    return tuple(x for x in (left if x == line else x for x in lines) if x.quantity > 0)


def _target(
    lines: Iterable[CartLine], item: Item, state: DialogueState, product: Product
) -> CartLine | None:
    """Return the product's line with most of the item's options, preferring the one in focus."""

    def likeness(line: CartLine) -> tuple[int, bool]:
        return len(chosen_in(line, product).items() & item.options.items()), line == state.focus

    return max(_of(lines, {product.id}), key=likeness, default=None)


def _conflicts(line: CartLine, item: Item, product: Product) -> bool:
    chosen = chosen_in(line, product)
    return any(chosen.get(name, value) != value for name, value in item.options.items())


def _with_cart(
    state: DialogueState, lines: Iterable[CartLine], focus: CartLine | None
) -> DialogueState:
    cart = _merged(lines)
    return state.replace(cart=cart, enquiry=()).with_focus(_in(cart, focus) if cart else focus)


def _merged(lines: Iterable[CartLine]) -> Lines:
    merged: dict[object, CartLine] = {}
    for line in lines:
        twin = merged.get(key := _key(line))
        merged[key] = (
            twin.model_copy(update={"quantity": twin.quantity + line.quantity}) if twin else line
        )
    if len(merged) > MAX_LINES or any(line.quantity > MAX_QUANTITY for line in merged.values()):
        raise CommandBlocked("too_many")
    return tuple(merged.values())


def _joined(cart: Lines, priced: Lines) -> Lines:
    held = _ids(cart)
    return _merged([*cart, *(line for line in priced if line.product_id not in held)])


def _within_cart(state: DialogueState) -> bool:
    return _ids(state.enquiry) <= _ids(state.cart)


def _in(lines: Lines, like: CartLine | None) -> CartLine:
    return next((line for line in lines if like and _key(line) == _key(like)), lines[-1])


def _key(line: CartLine) -> object:
    return line.product_id, line.variant_id, frozenset(line.options)


def _of(lines: Iterable[CartLine], product_ids: set[str]) -> Lines:
    return tuple(line for line in lines if line.product_id in product_ids)


def _ids(lines: Iterable[CartLine]) -> set[str]:
    return {line.product_id for line in lines}


def _products(items: Iterable[Item]) -> set[str]:
    return {item.product or "" for item in items}


def _product(item: Item, shop: Shop) -> Product:
    return shop.products[item.product or ""]
