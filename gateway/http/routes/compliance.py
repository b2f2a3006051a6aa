"""Checking a merchant's own copy."""

from fastapi import APIRouter
from pydantic import Field

from compliance import Review
from gateway.http.auth import MERCHANT_ONLY
from gateway.http.dependencies import AdFiltersDep, ClockDep, ShopsDep
from shop.frozen import Frozen

router = APIRouter(prefix="/v1/compliance", tags=["compliance"], dependencies=MERCHANT_ONLY)


class CopyCheckRequest(Frozen):
    text: str = Field(max_length=20_000)
    category: str | None = Field(None, max_length=255)


@router.post("/check")
async def check_copy(
    body: CopyCheckRequest, shops: ShopsDep, clock: ClockDep, ads: AdFiltersDep
) -> Review:
    shop = await shops.fresh()
    today = clock().astimezone(shop.profile.timezone).date()
    return ads(shop).check(body.text, category=body.category, today=today)
