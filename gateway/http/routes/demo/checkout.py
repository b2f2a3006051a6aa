"""The demo's checkout. No money moves, but the quote is really redeemed."""

from fastapi import APIRouter, Response
from fastapi.responses import RedirectResponse

from blackboard.changes import Work
from coordinator.conversations.placed_orders import PlacedOrders
from coordinator.conversations.repository import digest
from gateway.http.auth import STAFF_ONLY
from gateway.http.dependencies import ClaimsDep, ConversationsDep, OrdersDep
from gateway.http.routes.demo.visitor import Visitor, VisitorDep
from gateway.http.schemas import PathId
from shop.orders import OrderRefused, Report
from shop.orders.errors import UnknownQuote

router = APIRouter(prefix="/demo")


@router.get("/checkout/{quote_id}")
async def checkout_page(quote_id: PathId, visitor: VisitorDep, orders: OrdersDep) -> Response:
    """The quote to pay or, once it is ordered, the order."""
    if order := await orders.get(_order_id(quote_id)):
        return visitor.page(
            "order", order=order, quote=order.quote and visitor.translated(order.quote)
        )
    try:
        quote = await orders.verify((await orders.issued(quote_id)).quote.token or "")
    except OrderRefused as error:
        return _refused(error, visitor)
    return visitor.page("checkout", quote=visitor.translated(quote))


@router.post("/checkout/{quote_id}")
async def pay(
    quote_id: PathId,
    visitor: VisitorDep,
    orders: OrdersDep,
    conversations: ConversationsDep,
    balance: bool = False,  # pays the rest of a presale
) -> Response:
    order_id = _order_id(quote_id)
    try:
        if (order := await orders.get(order_id)) is None:
            issued = await orders.issued(quote_id)
            buyer_id = issued.buyer_id or (visitor.member.id if visitor.member else None)
            order = await orders.redeem(order_id, issued.quote.token or "", buyer_id)
        if order.status == "pending" and (balance or not order.pay_later):
            await orders.update(order_id, Report(status="paid"))
    except OrderRefused as error:
        return _refused(error, visitor)
    # The order's event would tell the chat too, but the next page invites a question at once.
    placed = Work(
        order_id, "order", {"order_id": order_id, "conversation_id": order.conversation_id}
    )
    await PlacedOrders(conversations, orders).order_changed(placed)
    return visitor.remembered(RedirectResponse(visitor.request.url.path, 303))


@router.post("/payouts/{claim_id}", status_code=204, dependencies=STAFF_ONLY)
async def pretend_to_pay_out(claim_id: PathId, claims: ClaimsDep) -> None:
    """Staff play the payment system, for an approved claim that has none to go to."""
    await claims.repository.change(claim_id, claims.protection.pretend_to_pay)


def _order_id(quote_id: str) -> str:
    """The same for each try, so that paying twice is one order."""
    return f"D{int(digest(quote_id), 16) % 10**12:012}"


def _refused(error: OrderRefused, visitor: Visitor) -> Response:
    status = 404 if isinstance(error, UnknownQuote) else 409
    return visitor.page("refused", status, refusal=type(error).__name__)
