"""Restores the dialogue state from the board at the start of a turn."""

from collections.abc import Sequence
from datetime import datetime

from pydantic import BaseModel

from agents.agent import View
from agents.entries import CART, FOCUS, PLAN, VISIT, LastVisit, Message
from agents.responses import LAST_RESPONSE
from agents.service.entries import DISCUSSED
from agents.service.understanding.state import DialogueState, Lines
from blackboard.board import Entry
from language.messages.last_time import read_last_time
from shop.model.cart import Cart, CartLine


class _Format1Thread(BaseModel):
    page: str | None = None
    before: CartLine | None = None
    built: bool = False
    aside: Lines = ()
    aside_built: bool = False


DIALOGUE = Entry("dialogue", DialogueState)
FORMAT_1_THREAD = Entry("service.thread", _Format1Thread)


def restore_state(board: View) -> DialogueState:
    """Return the stored state, with what the last reply showed and asked, and the open plan."""
    state, shown, plan = (
        board.get(DIALOGUE) or _first_state(board),
        board.get(LAST_RESPONSE),
        board.get(PLAN),
    )
    if shown is None:
        return state
    state = state.replace(
        shown=shown.product_ids,
        totals=shown.totals,
        buttons=shown.buttons,
        expectation=shown.expectation,
        plan=plan,
        orders=board.get(DISCUSSED) or (),
    )
    if len(shown.totals) == 1 and state.focus is None and not shown.focus:
        return state.with_focus(state.line_for(shown.product_ids[0]))
    return state.with_focus(shown.focus) if shown.focus else state


def returning(
    state: DialogueState, messages: Sequence[Message], last_visit: LastVisit | None, now: datetime
) -> DialogueState:
    """Focus on the last visit's product, if the buyer refers to it or has nothing in view."""
    if last_visit is None or last_visit.focus is None:
        return state
    pointers = filter(None, (read_last_time(message.text) for message in messages))
    if any(not (pointer.vague and state.last) for pointer in pointers):
        state = state.with_focus(last_visit.focus)
        return state.replace(destination=state.destination or last_visit.destination)
    if last_visit.is_old(now) and not (state.page or state.last or state.focus):
        return state.with_focus(CartLine(product_id=last_visit.focus.product_id))
    return state


def _first_state(board: View) -> DialogueState:
    """Return the state of a new conversation, or of one that was stored in format 1."""
    if (thread := board.get(FORMAT_1_THREAD)) is None:
        page = board.need(VISIT).product_id
        return DialogueState(page=page, focus=CartLine(product_id=page) if page else None)
    cart = board.get(CART) or Cart()
    chosen = thread.built and not thread.aside_built
    return DialogueState(
        page=thread.page,
        focus=board.get(FOCUS),
        recent=(thread.before,) if thread.before else (),
        cart=cart.lines if chosen else thread.aside if thread.aside_built else (),
        enquiry=() if chosen else cart.lines,
        codes=cart.codes,
        destination=cart.destination,
    )
