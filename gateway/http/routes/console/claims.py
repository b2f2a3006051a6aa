"""Claims, with what a person should see before confirming a payout."""

from fastapi import APIRouter

from claims.claim import Claim
from claims.payout_facts import ClaimedGoods, approver_of, failure_of, goods_of
from claims.repository import Shelf
from gateway.http.dependencies import ClaimsDep, OrdersDep, ShopsDep
from gateway.http.paging import Page, Paging
from gateway.http.routes.claims import ClaimsOverview, summary_of

router = APIRouter()


class ClaimCard(ClaimsOverview):
    goods: list[ClaimedGoods]
    approved_by: str | None
    failure: str | None


@router.get("/claims")
async def list_claim_cards(
    claims: ClaimsDep, orders: OrdersDep, shops: ShopsDep, paging: Paging, shelf: Shelf = "staff"
) -> Page[ClaimCard]:
    """Staff's shelf begins with the payouts that are failing, even while they are retried."""

    async def card(claim: Claim) -> ClaimCard:
        order = await orders.get(claim.order_id)
        return ClaimCard(
            **dict(summary_of(claim)),
            goods=goods_of(claim, order, shops.current) if order else [],
            approved_by=approver_of(claim),
            failure=failure_of(claim),
        )

    failing = await claims.repository.ids("failing") if shelf == "staff" else []
    ids = list(dict.fromkeys(failing + await claims.repository.ids(shelf)))
    listed = await claims.listed(list(paging.of(ids)))
    return Page(items=[await card(claim) for claim in listed], total=len(ids))
