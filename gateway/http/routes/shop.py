"""The shop as a whole: what is published, and pausing or revoking quotes."""

from collections.abc import Collection
from typing import Self

from fastapi import APIRouter
from pydantic import Field, model_validator

from gateway.http.auth import MERCHANT_ONLY
from gateway.http.dependencies import QuoteControlsDep, ShopsDep
from shop.frozen import Frozen
from shop.live.describe import PausedOffer, paused_offers
from shop.live.listing import Name
from shop.live.manifest import HeldChanges
from shop.model.shop import Shop
from shop.promotions.identity import with_present_ids
from shop.quote_controls import ControlState

router = APIRouter(prefix="/v1/shop", tags=["shop"], dependencies=MERCHANT_ONLY)


class ShopState(Frozen):
    id: str
    name: str
    version: int
    errors: tuple[str, ...] = Field(description="Why the folder, as it now stands, is not served.")
    waiting: HeldChanges | None
    paused_offers: list[PausedOffer]
    products: int
    brakes: ControlState


class Confirmation(Frozen):
    id: Name = Field(
        description="`waiting.id` or a paused offer's `id`: only what was seen is confirmed."
    )
    same_as: dict[str, str | None] = Field(
        {},
        max_length=1000,
        description="For each of `waiting.renames`, the candidate that it is; null if it is new.",
    )


class ProductSelection(Frozen):
    product_ids: tuple[Name, ...] | None = Field(None, min_length=1, max_length=1000)


class Revocation(Frozen):
    product_ids: tuple[Name, ...] = Field((), max_length=1000)
    promotion_ids: tuple[Name, ...] = Field((), max_length=1000)
    everything: bool = False

    @model_validator(mode="after")
    def _names_something(self) -> Self:
        if not (self.product_ids or self.promotion_ids or self.everything):
            raise ValueError("give product_ids, promotion_ids or everything")
        return self


class QuoteControlState(Frozen):
    brakes: ControlState
    unknown: list[str] = Field(description="Ids that the shop lacks now: removed, or mistyped.")


@router.get("")
async def get_shop(shops: ShopsDep, quote_controls: QuoteControlsDep) -> ShopState:
    """The version being served, and why the folder is not, if it is broken or waiting."""
    shop, status = await shops.fresh(), await shops.status()
    return ShopState(
        id=shop.profile.id,
        name=shop.profile.name,
        version=status.version,
        errors=status.errors,
        waiting=status.waiting,
        paused_offers=paused_offers(shop, status),
        products=len(shop.products),
        brakes=await quote_controls.get(),
    )


@router.post("/confirm")
async def confirm_publication(
    body: Confirmation, shops: ShopsDep, quote_controls: QuoteControlsDep
) -> ShopState:
    """Publishes the changes that are waiting, or resumes a paused offer."""
    await shops.confirm(body.id, body.same_as)
    return await get_shop(shops, quote_controls)


@router.post("/pause")
async def pause_quoting(
    body: ProductSelection, quote_controls: QuoteControlsDep, shops: ShopsDep
) -> QuoteControlState:
    """Stops quoting these products, or all. Live quotes stay good until they are revoked."""
    controls = await quote_controls.pause(body.product_ids)
    return _control_state(controls, await shops.fresh(), body.product_ids or ())


@router.post("/resume")
async def resume_quoting(
    body: ProductSelection, quote_controls: QuoteControlsDep, shops: ShopsDep
) -> QuoteControlState:
    """Lifts the pause on these products, or every pause."""
    controls = await quote_controls.resume(body.product_ids)
    return _control_state(controls, await shops.fresh(), body.product_ids or ())


@router.post("/revoke")
async def revoke_quotes(
    body: Revocation, shops: ShopsDep, quote_controls: QuoteControlsDep
) -> QuoteControlState:
    """Voids the quotes issued so far that hold one of these products or promotions."""
    shop = await shops.fresh()
    named = with_present_ids(body.promotion_ids, shop.promotions)
    controls = await quote_controls.revoke(body.product_ids, named, everything=body.everything)
    return _control_state(controls, shop, body.product_ids, body.promotion_ids)


def _control_state(
    controls: ControlState, shop: Shop, products: Collection[str], promotions: Collection[str] = ()
) -> QuoteControlState:
    unknown = [each for each in products if each not in shop.products]
    unknown += (each for each in promotions if each not in shop.promotions.by_id)
    return QuoteControlState(brakes=controls, unknown=unknown)
