"""The set-up page and its routes. Nothing is written until the last of them."""

import asyncio
import secrets
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path
from typing import Annotated, Literal

from fastapi import APIRouter, Depends, FastAPI, Header, Query, Request, Response
from fastapi.responses import FileResponse
from fastapi.staticfiles import StaticFiles
from pydantic import AfterValidator

from gateway.http import errors
from gateway.http.auth import NotAllowed
from gateway.http.body_limits import BodyLimits
from gateway.http.headers import BrowserHeaders
from gateway.http.routes.editing.common import MAX_PROBLEMS, EditingRoute, Language, uploaded_sheet
from gateway.http.routes.editing.edits import ShallowForm
from gateway.integration_config.stores import bridge_config
from gateway.settings import Settings, merchant_key
from gateway.setup.new_shop import NewShop, checked_settings
from gateway.web.pages import WEB
from integrations.stores.connect import CannotConnect, connect_store
from integrations.stores.platform import PlatformDown, PlatformRefused
from integrations.stores.rules.wording import explain
from integrations.stores.woocommerce.platform import secret_for
from language.numbers.money import decimals
from shop.editing.forms import Form, InvalidEdit, as_written
from shop.files.messages import translated
from shop.frozen import Frozen
from shop.model.profile import check_currency

_SAMPLE = 6

router = APIRouter(route_class=EditingRoute)


@dataclass
class Setup:
    """The one set-up that this process serves."""

    settings: Settings
    scratch: Path
    finish: Callable[[], None]  # called once the folder exists
    link_key: str = field(default_factory=lambda: secrets.token_urlsafe(18))
    session_key: str | None = None  # of the browser that used the link
    new_shop: NewShop | None = None
    created: bool = False
    lock: asyncio.Lock = field(default_factory=asyncio.Lock)


def _holds(authorization: str, key: str | None) -> bool:
    return key is not None and secrets.compare_digest(
        authorization.encode(), f"Bearer {key}".encode()
    )


async def _admitted(request: Request, authorization: Annotated[str, Header()] = "") -> Setup:
    setup: Setup = request.app.state.setup
    if not _holds(authorization, setup.session_key):
        raise NotAllowed("open the link that `zhanggui setup` printed")
    return setup


SetupDep = Annotated[Setup, Depends(_admitted)]


class SampleProduct(Frozen):
    title: str
    variants: int
    lowest: int
    highest: int
    stock: int | None


class CatalogSummary(Frozen):
    """What was read, and the settings that it suggests."""

    products: int
    variants: int
    currency: str
    decimals: int
    sample: list[SampleProduct]
    notes: list[str]
    warnings: list[str]
    left_out: list[str]  # a connected store's rules that are not carried over
    store_ships: bool
    form: Form


class StoreLogin(Frozen):
    bridge: Literal["shopify", "woocommerce"]
    bridge_url: str
    public_url: str
    bridge_key: str
    bridge_secret: str


class Created(Frozen):
    merchant_key: str
    folder: str
    connected: bool
    public_url: str | None
    snippet_secret: str | None  # for WordPress


@router.get("/")
async def setup_page() -> Response:
    return FileResponse(WEB / "setup/index.html")


@router.post("/setup/session")
async def open_session(request: Request, authorization: Annotated[str, Header()] = "") -> str:
    """Exchange the link's key for this browser's own. It works once."""
    setup: Setup = request.app.state.setup
    if setup.session_key or not _holds(authorization, setup.link_key):
        raise NotAllowed("this link is wrong, or has been used")
    setup.session_key = secrets.token_urlsafe(32)
    return setup.session_key


@router.get("/setup/reading")
async def get_reading(setup: SetupDep, language: Language) -> CatalogSummary | None:
    return _reading(setup.new_shop, language) if setup.new_shop else None


@router.post("/setup/catalog")
async def read_catalog(
    request: Request,
    setup: SetupDep,
    language: Language,
    name: Annotated[str, Query(max_length=255)] = "",
    currency: Annotated[str, AfterValidator(check_currency)] | None = None,
) -> CatalogSummary:
    """The body is a sheet. With no `name`, the shop starts with sample products."""
    places = setup.settings, setup.scratch
    async with setup.lock:
        setup.new_shop = None
        if name:
            async with uploaded_sheet(request, name) as sheet:
                new = await asyncio.to_thread(NewShop.from_sheet, *places, sheet, currency)
        else:
            currency = currency or ("CNY" if language == "zh" else "USD")
            new = await asyncio.to_thread(NewShop.from_sheet, *places, None, currency)
        setup.new_shop = new
    return _reading(new, language)


@router.post("/setup/store")
async def read_store(body: StoreLogin, setup: SetupDep, language: Language) -> CatalogSummary:
    settings = checked_settings(setup.settings, **dict(body))
    async with setup.lock:
        setup.new_shop = None
        try:
            found = await connect_store(bridge_config(settings), None)
        except (CannotConnect, PlatformDown, PlatformRefused) as error:
            raise InvalidEdit(("", str(error))) from None
        setup.new_shop = await asyncio.to_thread(NewShop.from_store, settings, setup.scratch, found)
        return _reading(setup.new_shop, language)


@router.post("/setup/shop")
async def create_shop(form: ShallowForm, setup: SetupDep) -> Created:
    """Write the folder, once, and hand over to the shop's own server."""
    async with setup.lock:
        if (new := setup.new_shop) is None:
            raise InvalidEdit(("", "bring in your products first"))
        if not setup.created:
            await asyncio.to_thread(new.create, as_written(form) or {})
            setup.created = True
    settings, secret = new.settings, new.settings.bridge_secret.get_secret_value()
    created = Created(
        merchant_key=merchant_key(settings)[0],
        folder=str(settings.shop),
        connected=bool(settings.bridge),
        public_url=str(settings.public_url) if settings.public_url else None,
        snippet_secret=secret_for("identity", secret) if settings.bridge == "woocommerce" else None,
    )
    setup.finish()
    return created


def _reading(new: NewShop, language: str) -> CatalogSummary:
    shop, reading = new.shop, new.reading
    sample = []
    for product in islice(shop.products.values(), _SAMPLE):
        prices = [each.price for each in product.variants]
        stock = {each.id: each.stock for each in product.stock_holders().values()}.values()
        row = SampleProduct(
            title=product.title,
            variants=len(prices),
            lowest=min(prices, default=0),
            highest=max(prices, default=0),
            stock=None if None in stock else sum(filter(None, stock)),
        )
        sample.append(row)
    notes = [each for each in reading.notes if each.file != "shop.yaml"]
    warnings = [each for each in reading.warnings if each.file != "shop.yaml"][:MAX_PROBLEMS]
    return CatalogSummary(
        products=reading.products,
        variants=reading.variants,
        currency=shop.profile.currency,
        decimals=decimals(shop.profile.currency),
        sample=sample,
        notes=[translated(each.message, language) for each in notes],
        warnings=[each.worded(language) for each in warnings],
        left_out=[explain(each, language) for each in shop.store.left_out[:MAX_PROBLEMS]],
        store_ships=bool(shop.store.rates),
        form=new.form(),
    )


def setup_app(setup: Setup) -> FastAPI:
    app = FastAPI(openapi_url=None, telemetry={"tracing": False, "metrics": False, "logs": False})
    app.state.setup = setup
    app.include_router(router)
    app.mount("/static", StaticFiles(directory=WEB))
    errors.install(app)
    app.add_middleware(BodyLimits)
    app.add_middleware(BrowserHeaders, origins=lambda _: ())
    return app
