"""One conversation as staff see it, with its buyer, cart, orders and tickets."""

from dataclasses import dataclass

from agents.entries import CART
from blackboard.board import Board
from coordinator.conversations.models import Audit, TranscriptLine
from coordinator.conversations.repository import ConversationRepository, key_of
from coordinator.desk.activity_log import Activity
from coordinator.desk.desk import Desk
from coordinator.desk.handoff_state import HandoffState
from coordinator.desk.inbox.listing import State, state_of
from coordinator.desk.inbox.notes import Note
from coordinator.desk.tickets import Ticket
from shop.buyers import Buyer, Buyers
from shop.live import LiveShop
from shop.model.cart import CartLine
from shop.model.shop import Shop
from shop.orders import Orders
from shop.orders.order import OrderView

_ORDERS_SHOWN = 5


class InboxItem(CartLine):
    title: str
    variant: str


class DeskConversation(HandoffState):
    id: str
    state: State
    channel: str
    messages: list[TranscriptLine]
    actions: list[Activity]
    notes: list[Note]
    ratings: dict[int, str]  # by line
    buyer: Buyer | None
    cart: list[InboxItem]
    orders: list[OrderView]
    tickets: list[Ticket]


@dataclass(frozen=True)
class ConversationViewer:
    conversations: ConversationRepository
    desk: Desk
    shops: LiveShop
    buyers: Buyers
    orders: Orders

    async def view(
        self, conversation_id: str, after: int | None, before: int | None
    ) -> DeskConversation:
        conversation = await self.conversations.get(conversation_id)
        buyer_id = conversation.buyer_id
        orders = await self.orders.of_buyer(buyer_id, _ORDERS_SHOWN) if buyer_id else []
        placed = {each.order_id for each in conversation.ordered} - {each.id for each in orders}
        orders += [order for each in sorted(placed) if (order := await self.orders.get(each))]
        cart = Board(
            (await self.conversations.store.get(key_of(conversation_id, "board"))).value
        ).get(CART)
        return DeskConversation(
            **dict(conversation.desk or HandoffState()),
            id=conversation.id,
            state=state_of(conversation),
            channel=conversation.visit.channel,
            messages=await self.conversations.lines(conversation, after=after, before=before),
            actions=await self.desk.handoffs.actions(conversation_id),
            notes=await self.desk.notes.of(conversation_id),
            ratings=dict(await self.desk.ratings.of(conversation_id)),
            buyer=await self.buyers.get(buyer_id) if buyer_id else None,
            cart=[_item(line, self.shops.current) for line in cart.lines] if cart else [],
            orders=[order.model_copy(update={"quote": None}) for order in orders],
            tickets=await self.desk.tickets.of_conversation(conversation_id),
        )

    async def audit(self, conversation_id: str, version: int) -> Audit | None:
        """Return the audit record of the turn that wrote this version, if it is still kept."""
        await self.conversations.get(conversation_id)
        key = key_of(conversation_id, "audit")
        rows = await self.conversations.store.entries(key, after=version - 1, before=version + 1)
        return Audit.model_validate_json(rows[0][1]) if rows else None


def _item(line: CartLine, shop: Shop) -> InboxItem:
    product = shop.products.get(line.product_id)
    variant = product.variant(line.variant_id) if product and line.variant_id else None
    title = product.title if product else line.product_id
    return InboxItem(**dict(line), title=title, variant=variant.name if variant else "")
