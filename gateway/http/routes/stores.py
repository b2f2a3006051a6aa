"""What a connected store and its shoppers call. Served only while a store is connected."""

from contextlib import suppress
from string import punctuation
from typing import Annotated, Any
from urllib.parse import quote as quote_url

import structlog
from babel import Locale
from fastapi import APIRouter, Request, Response
from fastapi.responses import RedirectResponse
from pydantic import Field, ValidationError
from starlette.datastructures import QueryParams

from gateway.http.chat import Opened, VisitorContext
from gateway.http.dependencies import (
    BuyersDep,
    ChatDep,
    ClockDep,
    OrdersDep,
    RateLimiterDep,
    ShopsDep,
    provided,
)
from gateway.http.schemas import PathId
from gateway.web.pages import language_for, page, translated
from integrations.stores import BadSignature
from integrations.stores.address import ShippingAddress
from integrations.stores.bridge import Bridge
from integrations.stores.checkout import AttemptUnderWay, Review, order_id_for
from integrations.stores.platform import PlatformDown
from shop.model.profile import Profile
from shop.orders import Order, OrderRefused
from shop.orders.errors import UnknownQuote

log = structlog.get_logger()
router = APIRouter(include_in_schema=False)


class SignedVisitor(VisitorContext):
    identity: str = Field("", max_length=2000)


BridgeDep = Annotated[Bridge, provided(lambda s: s.bridge)]


@router.post("/bridge/webhook")
async def receive_webhook(request: Request, bridge: BridgeDep) -> None:
    if change := bridge.platform.parse_webhook(request.headers, await request.body()):
        await bridge.catalog_sync.schedule_read(change)


@router.post("/bridge/session")
async def open_as_customer(
    body: SignedVisitor,
    request: Request,
    bridge: BridgeDep,
    clock: ClockDep,
    limits: RateLimiterDep,
    buyers: BuyersDep,
    chat: ChatDep,
) -> Opened:
    """At a 401 the widget chats as a guest."""
    query, now = request.query_params.multi_items(), clock()
    customer = await bridge.platform.customer(query, body.identity, now)
    if customer is None:
        raise BadSignature
    # Counted by buyer, as all that comes through Shopify's proxy has one of a few addresses.
    await limits.open_buyers_conversation(customer.id)
    if customer.tags is not None:
        await buyers.change(customer.id, tags=customer.tags)
    return await chat.open(body, customer.id)


@router.get("/checkout/{quote_id}")
async def show_quote(
    quote_id: PathId,
    bridge: BridgeDep,
    shops: ShopsDep,
    orders: OrdersDep,
    language: str | None = None,
    confirmed: bool = False,
    country: str | None = None,
) -> Response:
    """Changes nothing, so a link's preview is harmless."""
    profile = shops.current.profile
    try:
        if order := await orders.get(order_id_for(quote_id)):
            return await _order_page(bridge, profile, order, language, confirmed)
        issued = await orders.issued(quote_id)
        await orders.verify(issued.quote.token or "")
    except OrderRefused as error:
        return _refused(bridge, profile, error, language)
    return _review_page(
        bridge, profile, await bridge.confirmation.review(issued, country), language
    )


@router.post("/checkout/{quote_id}")
async def confirm_quote(
    quote_id: PathId,
    request: Request,
    bridge: BridgeDep,
    shops: ShopsDep,
    orders: OrdersDep,
    language: str | None = None,
) -> Response:
    profile, order_id = shops.current.profile, order_id_for(quote_id)
    typed = dict(QueryParams(await request.body()))
    try:
        if (order := await orders.get(order_id)) is None:
            issued = await orders.issued(quote_id)
            await orders.verify(issued.quote.token or "")
            if isinstance(outcome := await bridge.confirmation.confirm(issued, typed), Review):
                return _review_page(bridge, profile, outcome, language, typed)
            order = outcome
        else:
            with suppress(ValidationError):  # the page asks again
                await bridge.checkout.correct_email(order, typed.get("email", ""))
    except OrderRefused as error:
        if (order := await orders.get(order_id)) is None:  # or another click has just made it
            return _refused(bridge, profile, error, language)
    try:
        with suppress(AttemptUnderWay):
            await bridge.checkout.place(order)
    except PlatformDown as error:
        log.warning("the store cannot take an order", order=order_id, cause=str(error))
    # The policy lets a form lead only to this server, so it is the next page that leaves it.
    language = language_for(profile, language)
    return RedirectResponse(f"?confirmed=1&language={language}", 303)


async def _order_page(
    bridge: Bridge, profile: Profile, order: Order, language: str | None, confirmed: bool
) -> Response:
    values: dict[str, Any] = {"quote": order.quote, "order": order}
    attempt = await bridge.checkout.attempt(order.id)
    if order.status == "cancelled":
        reason = attempt.refusal if attempt.refusal != "email" and not order.paid_at else None
        return _page(bridge, profile, "cancelled", language, reason=reason, **values)
    if order.is_paid or order.pay_later:
        return _page(bridge, profile, "paid" if order.is_paid else "accepted", language, **values)
    if attempt.refusal == "email":
        return _page(bridge, profile, "email", language, 422, wrong={"email"}, **values)
    if placed := attempt.placed:
        shown = _page(bridge, profile, "ready", language, payment_url=placed.payment_url, **values)
        if confirmed:
            shown.headers["Refresh"] = f"0; url={quote_url(placed.payment_url, safe=punctuation)}"
        return shown
    shown = _page(bridge, profile, "held", language, 503, **values)
    shown.headers["Refresh"] = shown.headers["Retry-After"] = "3"
    return shown


def _review_page(
    bridge: Bridge,
    profile: Profile,
    review: Review,
    language: str | None,
    typed: dict[str, str] | None = None,
) -> Response:
    names = Locale(language_for(profile, language)).territories.items()
    countries = [
        (code, name)
        for code, name in sorted(names, key=lambda country: country[1])
        if review.serves and ShippingAddress.is_country(code) and review.serves(code)
    ]
    values = {"quote": review.quote, "review": review, "wrong": review.wrong, "typed": typed or {}}
    status = 422 if typed is not None and review.alert != "changed" else 200
    return _page(bridge, profile, "confirm", language, status, countries=countries, **values)


def _refused(
    bridge: Bridge, profile: Profile, error: OrderRefused, language: str | None
) -> Response:
    status = 404 if isinstance(error, UnknownQuote) else 409
    return _page(bridge, profile, "refused", language, status, refusal=type(error).__name__)


def _page(
    bridge: Bridge,
    profile: Profile,
    state: str,
    wanted: str | None,
    status: int = 200,
    **values: Any,
) -> Response:
    absent = dict.fromkeys(("countries", "quote", "order", "review", "reason"))
    values = absent | {"typed": {}, "wrong": ()} | values
    minutes = bridge.config.unpaid_timeout.total_seconds() / 60
    values |= {"state": state, "home": bridge.config.store_url, "minutes": minutes}
    shop, language = bridge.checkout.shops.current, language_for(profile, wanted)
    values["quote"] = values["quote"] and translated(values["quote"], shop, language)
    return page("confirm", shop.in_language(language).profile, language, status, **values)
