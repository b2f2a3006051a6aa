"""What the merchant tells us about a buyer."""

from typing import Annotated

from fastapi import APIRouter, Path
from pydantic import Field

from gateway.access import MERCHANT_ONLY, Wired
from shop.buyers import Buyer
from shop.frozen import Frozen

router = APIRouter(prefix="/v1/buyers", tags=["buyers"], dependencies=MERCHANT_ONLY)

BuyerId = Annotated[str, Path(min_length=1, max_length=255)]
Name = Annotated[str, Field(min_length=1, max_length=255)]


class Standing(Frozen):
    """A field that is left out stays as it was."""

    tags: tuple[Name, ...] = Field((), max_length=100)
    coupons: tuple[Name, ...] = Field((), max_length=100)
    personalised: bool = True


@router.put("/{buyer_id:path}")
async def put_buyer(buyer_id: BuyerId, body: Standing, services: Wired) -> Buyer:
    return await services.buyers.change(buyer_id, **body.model_dump(exclude_unset=True))


@router.get("/{buyer_id:path}")
async def get_buyer(buyer_id: BuyerId, services: Wired) -> Buyer:
    return await services.buyers.get(buyer_id)
