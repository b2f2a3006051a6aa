"""What a merchant's own site would do, played for the built-in demo shop and for no other."""

import secrets
from typing import Any

from fastapi import APIRouter, Request, Response
from fastapi.responses import RedirectResponse

from coordinator.conversations.repository import digest
from gateway.http.auth import STAFF_ONLY
from gateway.http.chat import Opened, VisitorContext
from gateway.http.dependencies import (
    BuyersDep,
    ChatDep,
    ClaimsDep,
    ClockDep,
    OrdersDep,
    QuotingDep,
    RateLimiterDep,
    SettingsDep,
    ShopsDep,
)
from gateway.http.limits import address_of
from gateway.http.schemas import PathId
from gateway.tools.demo_orders import add_member_orders
from gateway.web.pages import language_for, page
from shop.buyers import Buyer
from shop.model.catalog import Product
from shop.model.profile import Profile
from shop.orders import OrderRefused, Orders, Report
from shop.orders.errors import UnknownQuote

router = APIRouter(include_in_schema=False)


# A word in a product's aliases, and its drawing in web/storefront/goods.svg.
_DRAWINGS = {
    "top loader": "top-loader",
    "nuts": "snack",
    "hawthorn": "snack",
    "face cream": "cream",
    **{name: name for name in ("jacket", "fleece", "puffer", "tee", "socks", "boots", "washer")},
    **{name: name for name in ("warranty", "tea", "oats", "cleanser", "lipstick")},
}


@router.get("/")
async def storefront(
    shops: ShopsDep,
    quoting: QuotingDep,
    clock: ClockDep,
    settings: SettingsDep,
    member: bool = False,
    language: str | None = None,
) -> Response:
    shop = await shops.fresh()
    buyer = _new_member(shops.current.profile) if member else None
    quotes = await quoting.cards(list(shop.products), buyer, clock())
    products = [shop.products[product_id] for product_id in quotes]
    values = {
        "tiles": [(product, quotes[product.id], _drawing(product)) for product in products],
        "member": member,
        "minutes": settings.quote_minutes,
    }
    return page("storefront", shop.profile, language, 200, **values)


@router.post("/demo/member", status_code=201)
async def open_as_member(
    body: VisitorContext,
    request: Request,
    limits: RateLimiterDep,
    shops: ShopsDep,
    buyers: BuyersDep,
    chat: ChatDep,
    quoting: QuotingDep,
    orders: OrdersDep,
    clock: ClockDep,
) -> Opened:
    """Each visitor is a new member, and so sees nobody else's orders."""
    await limits.open_conversation(address_of(request))
    member = _new_member(shops.current.profile)
    buyer = await buyers.change(member.id, tags=member.tags)
    await add_member_orders(buyer, quoting, orders, clock())
    return await chat.open(body, buyer.id)


@router.get("/demo/checkout/{quote_id}")
async def checkout_page(
    quote_id: PathId, shops: ShopsDep, orders: OrdersDep, language: str | None = None
) -> Response:
    return await _checkout(shops.current.profile, orders, quote_id, language, pay=False)


@router.post("/demo/checkout/{quote_id}")
async def pay(
    quote_id: PathId, shops: ShopsDep, orders: OrdersDep, language: str | None = None
) -> Response:
    return await _checkout(shops.current.profile, orders, quote_id, language, pay=True)


@router.post("/demo/payouts/{claim_id}", status_code=204, dependencies=STAFF_ONLY)
async def pretend_to_pay_out(claim_id: PathId, claims: ClaimsDep) -> None:
    """Staff play the payment system, for an approved claim that has none to go to."""
    await claims.repository.change(claim_id, claims.protection.pretend_to_pay)


async def _checkout(
    profile: Profile, orders: Orders, quote_id: str, wanted: str | None, *, pay: bool
) -> Response:
    language = language_for(profile, wanted)
    order_id = f"D{int(digest(quote_id), 16) % 10**12:012}"  # so that paying twice is one order
    values: dict[str, Any] = {"home": f"/?language={language}", "refusal": None}
    try:
        issued = await orders.issued(quote_id)
        token, member = issued.quote.token or "", issued.buyer_id is not None
        values["home"] += f"&member={member:d}"
        if pay:
            if (await orders.redeem(order_id, token, issued.buyer_id)).status == "pending":
                await orders.update(order_id, Report(status="paid"))
            return RedirectResponse(f"?language={language}", 303)
        order = await orders.get(order_id)
        if order is None or order.status == "cancelled":
            await orders.verify(token)
    except OrderRefused as error:
        status = 404 if isinstance(error, UnknownQuote) else 409
        values["refusal"] = type(error).__name__
        return page("checkout", profile, language, status, **values)
    values |= {"quote": issued.quote, "member": member}
    values["order_id"] = order_id if order and order.is_paid else None
    return page("checkout", profile, language, 200, **values)


def _new_member(profile: Profile) -> Buyer:
    tags = tuple(profile.buyer_tags)
    return Buyer(id=f"member-{secrets.token_hex(6)}", tags=tags)


def _drawing(product: Product) -> str:
    return next((name for word, name in _DRAWINGS.items() if word in product.aliases), "parcel")
