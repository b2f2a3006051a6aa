"""What a card's buttons, and a finished checkout, do to the dialogue state. No text is read."""

from collections.abc import Sequence

from agents import commands as c
from agents.entries import CardAction, PlacedOrder
from agents.service.understanding.state import DialogueState, Lines, ReadingContext
from agents.service.variants import chosen_in, line_of
from shop.model.cart import CartLine


def read_action(
    action: CardAction, state: DialogueState, context: ReadingContext
) -> tuple[DialogueState, list[c.Command]]:
    """Return the commands that a button stands for, and the state to run them in."""
    items = tuple(_item(line, context) for line in action.lines)
    if action.do == "add":
        return state, [c.Add(items=items)]
    if action.do == "remove":
        whole = (item.model_copy(update={"quantity": None}) for item in items)
        return state, [c.Remove(items=tuple(whole))]
    if action.do == "price" and _answers_which(items[0], state):
        return state, [c.Choose(item=items[0])]
    if action.do == "price" or not all(context.on_sale(item.product) for item in items):
        return state, [c.Price(items=items)]
    lines = tuple(
        line_of(context.shop.products[line.product_id], item.options, line.quantity)
        if item.options
        else line
        for line, item in zip(action.lines, items, strict=True)
    )
    if _ids(state.cart) <= _ids(lines):
        state = state.replace(cart=lines, enquiry=(), previous_cart=None)
    else:  # the cart's other goods stay in it
        state = state.replace(enquiry=lines)
    same = (line for line in lines if state.focus and line.product_id == state.focus.product_id)
    return state.with_focus(next(same, lines[-1])), [c.Change()]


def after_orders(state: DialogueState, orders: Sequence[PlacedOrder]) -> DialogueState:
    """Return the state without the goods and codes of the orders that it has not yet seen."""
    ids = [order.order_id for order in orders]
    new = orders[ids.index(state.seen_order) + 1 :] if state.seen_order in ids else orders
    if not new:
        return state
    bought = {product_id for order in new for product_id in order.product_ids}

    def kept(lines: Lines) -> Lines:
        return tuple(line for line in lines if line.product_id not in bought)

    focus = state.focus
    if focus and focus.product_id in bought:
        focus = CartLine(product_id=state.page) if state.page else None
    return state.replace(
        cart=kept(state.cart),
        enquiry=kept(state.enquiry),
        recent=kept(state.recent),
        focus=focus,
        previous_cart=None,
        codes=(),
        seen_order=ids[-1],
    )


def _answers_which(item: c.Item, state: DialogueState) -> bool:
    """Whether a question is waiting to hear which product it is about, and this is one offered."""
    expected = state.expectation or c.Expectation()
    asking = any(isinstance(each, c.Ask | c.Price) for each in expected.resume[:1])
    return asking and item.product in expected.choices


def _item(line: CartLine, context: ReadingContext) -> c.Item:
    """A quantity of one is left unstated, so that goods that were only priced are not doubled."""
    product = context.on_sale(line.product_id)
    return c.Item(
        product=line.product_id,
        options=chosen_in(line, product) if product else {},
        quantity=line.quantity if line.quantity > 1 else None,
    )


def _ids(lines: Lines) -> set[str]:
    return {line.product_id for line in lines}
