"""Applies commands to the dialogue state. Everything here is pure."""

from collections.abc import Iterator, Sequence

from agents import commands as c
from agents.commands import CartCommand, Command, Expectation, Item
from agents.entries import Message
from agents.service.entries import CommandOutcome
from agents.service.understanding import cart, plans
from agents.service.understanding.check import CommandBlocked, check, check_item, implied
from agents.service.understanding.order_requests import resumed
from agents.service.understanding.state import DialogueState, Lines, ReadingContext
from shop.model.shop import Shop
from shop.promotions import find_codes

_MAX_CODES = 20
_NOTHING = Expectation()


def with_storefront(state: DialogueState, message: Message) -> DialogueState:
    """Return the state with the storefront's cart, its page, and any product pointed at."""
    if message.cart is not None:
        on_page = state.focus is not None and state.focus.product_id == state.page
        in_cart = [line for line in message.cart if line.product_id == state.page]
        focus = next(iter(in_cart), state.focus if on_page else next(iter(message.cart), None))
        state = state.replace(cart=message.cart, enquiry=(), previous_cart=None, focus=focus)
    if message.product_id and message.product_id != state.page:
        state = state.with_focus(state.line_for(message.product_id))
        state = state.replace(page=message.product_id, expectation=None)
    if message.action and message.action.do == "about":
        line = state.line_for(message.action.lines[0].product_id)
        state = state.with_focus(line).replace(expectation=None)
    return state


def run(
    state: DialogueState, commands: Sequence[Command], context: ReadingContext
) -> tuple[DialogueState, list[CommandOutcome]]:
    """Checks and applies one message's commands in order, and lists what is to be replied to.

    After a cart command that is blocked, the later ones wait with it.
    """
    expected = state.expectation or _NOTHING
    commands = resumed(commands, expected) if state.waiting else [*_resolved(commands, expected)]
    outcomes: list[CommandOutcome] = []
    blocked = False
    for at, command in enumerate(commands):
        edits = isinstance(command, CartCommand | c.Clarify)
        if edits and blocked:
            continue
        try:
            state = _require_on_sale(state, context) if edits else state
            command = check(command, state, context)
            seen, state = state.in_view(), apply(state, command, context)
            outcomes.append(_outcome(command, seen, state, context))
        except CommandBlocked as block:
            later = [each for each in commands[at + 1 :] if edits and isinstance(each, CartCommand)]
            outcomes.append(
                CommandOutcome(command=command, resume=(command, *later), **vars(block))
            )
            blocked = edits and block.problem != "not_in_cart"
            state = _after_block(state, command, block)
        if not isinstance(command, c.Chat | c.Yes | c.No | c.Unclear | c.ShipTo):
            state = state.replace(last=_for_storing(command), expectation=None, buttons={})
    if state.previous_cart is not None and not (blocked or state.enquiry):
        state, outcomes = _read_back(state, outcomes, context)
    if state.plan and not blocked and state.previous_cart is None:
        state = plans.after_cart(state, [each.command for each in outcomes])
    return state, outcomes


def apply(state: DialogueState, command: Command, context: ReadingContext) -> DialogueState:
    """Return the next state. Raises `CommandBlocked` if the shopper must say more first."""
    if isinstance(command, CartCommand):
        state = _edit(state, command, context)
        needs_goods = not isinstance(command, c.Code | c.Remove | c.SetCart)
        if needs_goods and not state.quoted and getattr(command, "topic", "") != "offers":
            raise CommandBlocked("which", candidates=implied(state, context))
        return state
    match command:
        case c.ShipTo():
            to = context.shop.shipping.destination_in(command.place)
            return plans.ship_to(state, command.place, to)
        case c.Ask():
            return _apply_question(state, command, context)
        case c.Search() | c.Steer():
            return plans.steer(state, command, context)
        case c.OrderRequest():
            return _focus_on(state, command.items, context)
        case c.Clarify():
            best, *_ = [_as_cart(state, items, command, context) for items in command.carts]
            return cart.set_unconfirmed(state, best)
    return state


def _edit(state: DialogueState, command: CartCommand, context: ReadingContext) -> DialogueState:
    shop = context.shop
    match command:
        case c.Price():
            return cart.price(state, command.items, shop)
        case c.Bid():
            return cart.price(state.replace(haggled=True), command.items, shop)
        case c.Total():
            return cart.total(state if state.quoted else cart.price(state, (), shop))
        case c.Add():
            return cart.add(state, command.items, shop)
        case c.Change():
            old = command.old and check_item(command.old, state, context, command)
            return cart.change(state, command.items, old, shop) if command.items else state
        case c.Remove():
            return cart.remove(state, command.items, shop)
        case c.SetCart():
            return cart.keep(state, command.items, shop).replace(previous_cart=None)
        case c.Buy():
            return cart.choose(state, command.items, shop)
        case c.Code():
            return _with_code(state, command, shop)


def _with_code(state: DialogueState, command: c.Code, shop: Shop) -> DialogueState:
    named = find_codes(shop, command.code)
    codes = tuple(dict.fromkeys((*state.codes, *named)))[-_MAX_CODES:]
    if command.remove:
        codes = tuple(code for code in codes if named and code not in named)
    return cart.price(state.replace(codes=codes), (), shop)


def _apply_question(state: DialogueState, ask: c.Ask, context: ReadingContext) -> DialogueState:
    """Move the focus and destination to those asked about.

    A place that is not served is not adopted. One that cannot be located clears the destination,
    whose fee may not hold there.
    """
    to = context.shop.shipping.destination_in(ask.place) if ask.place else None
    if ask.place and (to is None or context.shop.shipping.rates_for(to)):
        state = state.replace(destination=to)
    listing = ask.topic == "product.show" and len(ask.items) > 1
    return state.with_focus(None) if listing else _focus_on(state, ask.items, context)


def _focus_on(
    state: DialogueState, items: Sequence[Item], context: ReadingContext
) -> DialogueState:
    for item in items if len(items) == 1 else ():
        if item.product and context.on_sale(item.product):
            state = state.with_focus(state.line_for(item.product))
    return state


def _read_back(
    state: DialogueState, outcomes: list[CommandOutcome], context: ReadingContext
) -> tuple[DialogueState, list[CommandOutcome]]:
    """Replace the quotes for an unconfirmed cart with one question that reads it back."""
    edits = [each for each in outcomes if isinstance(each.command, CartCommand | c.Clarify)]
    if not (edits and state.cart):
        return state if state.cart else state.replace(previous_cart=None), outcomes
    last = edits[-1].command
    rivals = (_as_cart(state, items, last, context) for items in getattr(last, "carts", ())[1:])
    carts, undo = (state.cart, *rivals), state.previous_cart
    asking = CommandOutcome(
        command=last, problem="which_cart", carts=carts, undo=undo, resume=(last,)
    )
    return state, [
        asking if each is edits[-1] else each for each in outcomes if each not in edits[:-1]
    ]


def _as_cart(
    state: DialogueState, items: Sequence[Item], command: Command, context: ReadingContext
) -> Lines:
    checked = [check_item(item, state, context, command) for item in items]
    return cart.keep(state, checked, context.shop).cart


def _outcome(
    command: Command, seen: Sequence[str], state: DialogueState, context: ReadingContext
) -> CommandOutcome:
    if isinstance(command, c.Remove | c.SetCart) and not state.quoted:
        return CommandOutcome(command=command, problem="emptied")
    if isinstance(command, CartCommand):
        return CommandOutcome(command=command)
    items: Sequence[Item] = getattr(command, "items", ())
    lines = [state.line_for(item.product) for item in items if item.product]
    if not lines and state.focus and not isinstance(command, c.NotSold):
        lines = [state.focus]
    turned = any(line.product_id not in seen for line in lines)
    candidates = () if lines else implied(state, context)
    return CommandOutcome(command=command, lines=tuple(lines), candidates=candidates, turned=turned)


def _resolved(commands: Sequence[Command], expected: Expectation) -> Iterator[Command]:
    """Yield the commands, with each reply to the expectation replaced by what it stands for."""
    for command in commands:
        match command, expected.resume:
            case c.Yes(), _ if expected.yes:
                yield from _resolved(expected.yes, expected.model_copy(update={"yes": ()}))
            case c.No(), _ if expected.no:
                yield from expected.no
            case c.Choose(item=item), resume:
                yield from _chosen(item, resume)
            case c.Price(items=(), topic="total") | c.Buy(items=()) | c.Total(), (waiting, *_) if (
                expected.slot in ("product", "cart")
                and len(commands) == 1
                and not isinstance(waiting, c.Ask)
            ):  # the goods are still in doubt, so the question is put again
                yield from expected.resume
            case c.Add(), (c.Add() | c.Change() | c.Buy() as waiting,) if (
                expected.slot == "product" and _is_beside(command, waiting, expected)
            ):  # more goods do not settle which goods were meant before
                yield from (waiting, command)
            case c.Detail(), _:
                yield c.Unclear(words=command.value)
            case _:
                yield command


def _chosen(item: Item, resume: Sequence[Command]) -> Sequence[Command]:
    """Return the waiting commands with the choice filled in.

    A quantity makes a outcome a quote.
    """
    waiting = resume[0] if resume else None
    if not isinstance(waiting, c.ItemCommand) or (isinstance(waiting, c.Ask) and item.quantity):
        return [c.Price(items=(item,))]
    return [_with_choice(waiting, item), *resume[1:]]


def _is_beside(add: c.Add, waiting: c.ItemCommand, expected: Expectation) -> bool:
    named = all(item.product and item.product not in expected.choices for item in add.items)
    return bool(add.items and named and any(item.candidates for item in waiting.items))


def _with_choice(command: c.ItemCommand, choice: Item) -> Command:
    items = list(command.items) or [Item()]
    open_ = (at for at, item in enumerate(items) if item.product is None)
    same = (at for at, item in enumerate(items) if item.product == choice.product)
    at = next(open_, next(same, 0))
    items[at] = Item(
        product=choice.product,
        candidates=choice.candidates,
        options=items[at].options | choice.options,
        quantity=choice.quantity or items[at].quantity,
    )
    return command.model_copy(update={"items": tuple(items)})


def _for_storing(command: Command) -> Command:
    """Return the last request without a model's answer, a contact or a yes."""
    if isinstance(command, c.OrderRequest):
        return command.replace(contact="", confirm=False, words="")
    if isinstance(command, c.Ask):
        return command.model_copy(update={"answer": "", "facts": None})
    return command


def _require_on_sale(state: DialogueState, context: ReadingContext) -> DialogueState:
    """Return the state, or raise `CommandBlocked` if goods in it are no longer sold."""
    focus = (state.focus.product_id,) if state.focus and not state.held else ()
    gone = tuple(id_ for id_ in (*state.held, *focus) if not context.on_sale(id_))
    if gone and (state.held or not state.page):
        raise CommandBlocked("gone", candidates=gone)
    return state


def _after_block(state: DialogueState, command: Command, block: CommandBlocked) -> DialogueState:
    """Drop goods that are no longer sold, or the focus if other goods were asked about."""
    if block.problem == "gone":
        return _forgetting(state, block.candidates)
    turned = block.problem == "which" and isinstance(command, c.Price) and block.candidates[1:]
    return state.with_focus(None) if turned else state


def _forgetting(state: DialogueState, product_ids: Sequence[str]) -> DialogueState:
    def kept(lines: Lines) -> Lines:
        return tuple(line for line in lines if line.product_id not in product_ids)

    focus = next(iter(kept((state.focus,) if state.focus else ())), None)
    return state.replace(cart=kept(state.cart), enquiry=kept(state.enquiry), focus=focus)
