"""The inbox, and one conversation as staff see it."""

from typing import Annotated

from fastapi import APIRouter, Path

from agents.entries import CART
from blackboard.board import Board
from coordinator.conversations.models import Audit, TranscriptLine
from coordinator.conversations.repository import key_of
from coordinator.desk.activity_log import Action
from coordinator.desk.handoff_state import HandoffState
from coordinator.desk.inbox import InboxListing, State, state_of
from coordinator.desk.suggestion import suggest
from coordinator.desk.tickets import Ticket
from gateway.http.auth import STAFF_ONLY, CurrentStaff, ServicesDep
from gateway.http.routes.conversations import MessageText, Ownership, Position
from shop.buyers import Buyer
from shop.frozen import Frozen
from shop.model.cart import CartLine
from shop.model.shop import Shop
from shop.orders.order import OrderView

router = APIRouter(prefix="/v1/desk/conversations", dependencies=STAFF_ONLY)

_ORDERS_SHOWN = 5


class InboxItem(CartLine):
    title: str
    variant: str


class DeskConversation(HandoffState):
    id: str
    state: State
    channel: str
    messages: list[TranscriptLine]
    actions: list[Action]
    buyer: Buyer | None
    cart: list[InboxItem]
    orders: list[OrderView]
    tickets: list[Ticket]


class Suggestion(Frozen):
    text: str | None


@router.get("")
async def get_inbox(services: ServicesDep) -> InboxListing:
    return await services.desk.inbox.listing()


@router.get("/{conversation_id}")
async def get_case(
    conversation_id: str, services: ServicesDep, after: Position = None, before: Position = None
) -> DeskConversation:
    conversation = await services.conversations.get(conversation_id)
    buyer_id = conversation.buyer_id
    orders = await services.orders.of_buyer(buyer_id, _ORDERS_SHOWN) if buyer_id else []
    cart = Board((await services.store.get(key_of(conversation_id, "board"))).value).get(CART)
    return DeskConversation(
        **dict(conversation.desk or HandoffState()),
        id=conversation.id,
        state=state_of(conversation),
        channel=conversation.visit.channel,
        messages=await services.conversations.lines(conversation, after=after, before=before),
        actions=await services.desk.handoffs.actions(conversation_id),
        buyer=await services.buyers.get(buyer_id) if buyer_id else None,
        cart=[_item(line, services.shops.current) for line in cart.lines] if cart else [],
        orders=[order.model_copy(update={"quote": None}) for order in orders],
        tickets=await services.desk.tickets.of_conversation(conversation_id),
    )


@router.put("/{conversation_id}/owner")
async def take_or_return(
    conversation_id: str, body: Ownership, services: ServicesDep, by: CurrentStaff
) -> Ownership:
    await services.desk.handoffs.set_owner(conversation_id, body.owner, by)
    return body


@router.post("/{conversation_id}/replies")
async def reply(
    conversation_id: str, body: MessageText, services: ServicesDep, by: CurrentStaff
) -> TranscriptLine:
    """Takes the conversation over. The same `message_id` again returns the first line."""
    return await services.desk.handoffs.reply(conversation_id, body.message_id, body.text, by)


@router.post("/{conversation_id}/suggestion")
async def suggest_reply(conversation_id: str, services: ServicesDep) -> Suggestion:
    """What the assistant would answer to the waiting messages. Nothing is sent or kept."""
    return Suggestion(text=await suggest(services.turns, conversation_id))


@router.get("/{conversation_id}/audit/{version}")
async def explain_answer(
    conversation_id: str, version: Annotated[int, Path(ge=0, lt=2**52)], services: ServicesDep
) -> Audit | None:
    """The trail of the turn that wrote a line of this `version`; null if it is no longer kept."""
    await services.conversations.get(conversation_id)
    key = key_of(conversation_id, "audit")
    rows = await services.store.entries(key, after=version - 1, before=version + 1)
    return Audit.model_validate_json(rows[0][1]) if rows else None


def _item(line: CartLine, shop: Shop) -> InboxItem:
    product = shop.products.get(line.product_id)
    variant = product.variant(line.variant_id) if product and line.variant_id else None
    title = product.title if product else line.product_id
    return InboxItem(**dict(line), title=title, variant=variant.name if variant else "")
