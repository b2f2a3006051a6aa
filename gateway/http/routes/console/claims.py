"""Claims, with what a person should see before confirming a payout."""

from fastapi import APIRouter

from claims.claim import Claim
from claims.payout_facts import ClaimedGoods, approver_of, failed_payouts, failure_of, goods_of
from claims.repository import Shelf
from gateway.http.dependencies import ClaimsDep, OrdersDep, ShopsDep
from gateway.http.routes.claims import ClaimsOverview, summary_of

router = APIRouter()


class ClaimCard(ClaimsOverview):
    goods: list[ClaimedGoods]
    approved_by: str | None
    failure: str | None


@router.get("/claims")
async def list_claim_cards(
    claims: ClaimsDep, orders: OrdersDep, shops: ShopsDep, shelf: Shelf = "staff"
) -> list[ClaimCard]:
    """Staff's shelf begins with the payouts that are failing, even while they are retried."""

    async def card(claim: Claim) -> ClaimCard:
        order = await orders.get(claim.order_id)
        return ClaimCard(
            **dict(summary_of(claim)),
            goods=goods_of(claim, order, shops.current) if order else [],
            approved_by=approver_of(claim),
            failure=failure_of(claim),
        )

    listed = await claims.listed(shelf)
    failing = await failed_payouts(claims.repository) if shelf == "staff" else []
    return [await card(claim) for claim in {each.id: each for each in failing + listed}.values()]
