"""What the merchant tells us about a buyer, all that we hold on them, and its erasure."""

from typing import Annotated, Self

from fastapi import APIRouter
from pydantic import ConfigDict, Field, model_validator

from blackboard.keys import new_id
from coordinator.privacy import personal_data as privacy
from gateway.http.auth import MERCHANT_ONLY
from gateway.http.dependencies import (
    BuyersDep,
    GuestDataDep,
    MemoriesDep,
    PersonalDataDep,
    QuotingDep,
    ShopsDep,
)
from gateway.http.schemas import NULL_IS_ABSENT, PathId
from gateway.web.pages import language_for, words_in
from shop.buyers import Buyer
from shop.frozen import Frozen
from shop.orders.contacts import contacts_in
from shop.orders.reports import Id
from shop.parsing.fields import tag_key

router = APIRouter(prefix="/v1/buyers", tags=["buyers"], dependencies=MERCHANT_ONLY)
guests_router = APIRouter(prefix="/v1/guests", tags=["buyers"], dependencies=MERCHANT_ONLY)


class BuyerUpdate(Frozen):
    """A field that is left out stays as it was."""

    tags: tuple[Id, ...] = Field((), max_length=100)
    coupons: tuple[Id, ...] = Field((), max_length=100)
    personalised: bool = True


class BuyerResponse(Buyer):
    """What the shop does not know is kept all the same: its promotion may be published later."""

    unknown_tags: list[str] = Field(description="Neither shop.yaml nor a promotion names these.")
    unknown_coupons: list[str] = Field(description="No coupon or code goes by these.")


class BuyerExport(Buyer):
    """A buyer's standing, and a further field for each part of the system that holds their data."""

    model_config = ConfigDict(extra="allow")

    notice: str = Field(description="Says that the assistant's messages are AI-generated.")
    AIGC: dict[str, str] = Field(description="The same, as GB 45438-2025 labels a file.")


class Guest(Frozen):
    """Sent in the body, so that no access log holds it."""

    email: str | None = Field(None, max_length=320)
    phone: str | None = Field(None, max_length=255)

    @model_validator(mode="after")
    def _readable(self) -> Self:
        given = {name for name, text in self if text is not None}
        if not given or given != contacts_in(self.email, self.phone).keys():
            raise ValueError("give a whole email address, a whole phone number, or both")
        return self


@router.put("/{buyer_id:path}")
async def put_buyer(
    buyer_id: PathId,
    body: Annotated[BuyerUpdate, NULL_IS_ABSENT],
    buyers: BuyersDep,
    memories: MemoriesDep,
    shops: ShopsDep,
    quoting: QuotingDep,
) -> BuyerResponse:
    buyer = await buyers.change(buyer_id, **body.model_dump(exclude_unset=True))
    if not buyer.personalised:
        await memories.forget(buyer_id)
    shop = await shops.fresh()
    offers = quoting.offer_index(shop)
    known = {*shop.profile.buyer_tags, *shop.promotions.buyer_tags}
    return BuyerResponse(
        **dict(buyer),
        unknown_tags=[tag for tag in buyer.tags if tag_key(tag) not in known],
        unknown_coupons=[each for each in buyer.coupons if not offers.unlocked((), [each])],
    )


@router.get("/{buyer_id:path}")
async def get_buyer(
    buyer_id: PathId, buyers: BuyersDep, shops: ShopsDep, personal_data: PersonalDataDep
) -> BuyerExport:
    """All that is held on a buyer."""
    buyer = await buyers.get(buyer_id)
    shop = shops.current.profile
    return BuyerExport(
        **dict(buyer),
        notice=words_in(language_for(shop, None))["notice"],
        AIGC={"Label": "1", "ContentProducer": shop.name, "ProduceID": new_id()},
        **await privacy.export(personal_data, buyer_id),
    )


@router.delete("/{buyer_id:path}", status_code=204)
async def erase_buyer(buyer_id: PathId, personal_data: PersonalDataDep, buyers: BuyersDep) -> None:
    """Orders stay, without the person. If this fails part of the way, repeat it."""
    await privacy.erase(personal_data, buyer_id)
    await buyers.forget(buyer_id)


@guests_router.post("/erase", status_code=204)
async def erase_guest(body: Guest, guest_data: GuestDataDep) -> None:
    """Erases whoever has this email or phone on an order. If it fails, repeat it."""
    await guest_data.forget(contacts_in(body.email, body.phone))
