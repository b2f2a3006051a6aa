"""The demo's home page and product pages, at this visitor's prices."""

from contextlib import suppress
from datetime import datetime
from typing import NamedTuple

from fastapi import APIRouter, Response

from gateway.http.dependencies import ClockDep, QuotingDep, SettingsDep
from gateway.http.routes.demo.visitor import MembershipDep, Visitor, VisitorDep
from gateway.http.schemas import PathId
from shop.model.cart import Cart, CartLine
from shop.model.quote import NotQuotable, Quote
from shop.quoting import Quoting

router = APIRouter()

_RELATED = 6


class ShownPrice(NamedTuple):
    """What one unit costs, without shipping."""

    now: int
    was: int
    quote: Quote


@router.get("/")
async def home_page(
    visitor: VisitorDep,
    members: MembershipDep,
    quoting: QuotingDep,
    clock: ClockDep,
    settings: SettingsDep,
    member: bool | None = None,
) -> Response:
    if member:
        await members.sign_in(visitor)
    elif member is not None:
        visitor.sign_out()
    prices = await _prices(list(visitor.shop.products), visitor, quoting, clock())
    return visitor.page("home", prices=prices, minutes=settings.quote_minutes)


@router.get("/demo/products/{product_id}")
async def product_page(
    product_id: PathId, visitor: VisitorDep, quoting: QuotingDep, clock: ClockDep
) -> Response:
    shop, now = visitor.view, clock()
    if (product := shop.products.get(product_id)) is None or not product.listed:
        return visitor.page("missing", 404)
    variants, options = {}, dict[str, dict[str, None]]()
    for variant in product.variants:
        for name, value in variant.options.items():
            options.setdefault(name, {})[value] = None
        with suppress(NotQuotable):  # sold out
            one = Cart(lines=(CartLine(product_id=product.id, variant_id=variant.id),))
            variants[variant.id] = _price(await quoting.preview(one, visitor.member, now), visitor)
    others = [each for each in shop.products.values() if each.id != product.id]
    others.sort(key=lambda each: each.category != product.category)
    return visitor.page(
        "product",
        product=product,
        options=options,
        variants=variants,
        sizes=shop.size_charts.get(product.id, ()),
        reviews=shop.reviews.get(product.id, ()),
        prices=await _prices([each.id for each in others[:_RELATED]], visitor, quoting, now),
    )


async def _prices(
    ids: list[str], visitor: Visitor, quoting: Quoting, now: datetime
) -> dict[str, ShownPrice]:
    quotes = await quoting.cards(ids, visitor.member, now)
    return {id_: _price(quote, visitor) for id_, quote in quotes.items()}


def _price(quote: Quote, visitor: Visitor) -> ShownPrice:
    [line] = quote.lines
    return ShownPrice(line.paid, line.regular_price or line.unit_price, visitor.translated(quote))
