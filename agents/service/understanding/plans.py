"""Turns searches, and cart commands on planned goods, into instructions for the planner."""

from collections.abc import Sequence

from agents.commands import Buy, Change, Command, Move, Search, Steer
from agents.entries import Plan, PlannerInstruction
from agents.service.understanding.search import amend
from agents.service.understanding.state import DialogueState, Lines, ReadingContext
from shop.model.cart import Destination
from shop.model.regions import destination_name, display_name
from shop.search.catalog.needs import Address, Needs

_KEEP_CHOICE = ("take", "retry", "skip", "unknown_place")


def steer(state: DialogueState, command: Search | Steer, context: ReadingContext) -> DialogueState:
    plan = state.plan
    if isinstance(command, Search):
        state = _search(state, command, context)
        to = state.plan.needs.destination if state.plan else None
        return (
            state.replace(destination=to) if to and context.shop.shipping.rates_for(to) else state
        )
    if plan is None:
        return _search(state, Search(), context)
    chosen = plan.chosen if command.move in _KEEP_CHOICE else ()
    edited = chosen and _planned(state, plan)  # the cart may have changed since they chose
    return _instruct(state, command.move, plan.needs, state.quoted if edited else chosen)


def ship_to(state: DialogueState, label: str, to: Destination | None) -> DialogueState:
    """Set the destination. A place that cannot be located clears it, as its fee may not hold."""
    plan = state.plan
    if to and plan and plan.held and plan.needs.destination != to:
        address = Address(
            label=display_name(label, to, "en" if label.isascii() else "zh"), destination=to
        )
        needs = plan.needs.model_copy(update={"address": address})
        state = state.replace(plan=plan.model_copy(update={"needs": needs}))
    return state.replace(destination=to)


def after_cart(state: DialogueState, commands: Sequence[Command]) -> DialogueState:
    """Send a purchase of planned goods to the planner, which checks it and reads it back."""
    plan = state.plan
    if plan is None or not _planned(state, plan):
        return state
    revised = bool(plan.chosen) and plan.chosen != state.quoted
    if any(isinstance(each, Buy) or (revised and isinstance(each, Change)) for each in commands):
        return _instruct(state, "take", plan.needs, state.quoted)
    return state


def _search(state: DialogueState, search: Search, context: ReadingContext) -> DialogueState:
    plan = state.plan
    in_view = (state.focus.product_id,) if state.focus else state.shown
    needs, fresh = amend(plan.needs if plan else None, search, context.shop, context.index, in_view)
    to = state.destination
    if needs.deadline and not needs.address and to:
        address = Address(label=destination_name(to, context.shop.profile.language), destination=to)
        needs = needs.model_copy(update={"address": address})
    delivery = {"address": needs.address, "deadline": needs.deadline}
    moved = plan and not fresh and (search.place or search.deadline)
    same_goods = plan and moved and plan.needs.model_copy(update=delivery) == needs
    return _instruct(state, "show", needs, plan.chosen if plan and same_goods else (), fresh=fresh)


def _instruct(
    state: DialogueState, move: Move, needs: Needs, chosen: Lines, *, fresh: bool = False
) -> DialogueState:
    """Set the planner's instruction, and update the cart so that pricing quotes the same order."""
    plan, told = state.plan, state.instruction
    if chosen:
        state = state.replace(cart=chosen, enquiry=(), destination=needs.destination)
        state = state.with_focus(chosen[-1])
    else:
        held = plan.held if plan else ()
        state = state.with_focus(None).replace(
            cart=tuple(line for line in state.cart if line.product_id not in held),
            enquiry=tuple(line for line in state.enquiry if line.product_id not in held),
        )
    fresh = fresh or plan is None or bool(told and told.fresh)
    plan = (plan or Plan(needs=needs)).model_copy(update={"needs": needs, "chosen": chosen})
    return state.replace(
        plan=None if move == "stop" else plan,
        instruction=PlannerInstruction(move=move, needs=needs, chosen=chosen, fresh=fresh),
    )


def _planned(state: DialogueState, plan: Plan) -> bool:
    return any(line.product_id in plan.held for line in state.quoted)
