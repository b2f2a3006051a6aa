"""The baseline: one model call that sees the shop's facts and does everything itself.

Its text is scored and dropped. Nothing here can reach a shopper.
"""

import json
from collections.abc import Iterable, Sequence
from datetime import datetime
from importlib.resources import files
from typing import Any, NamedTuple

from agents.model.provider import Prompt
from compliance import AdFilter
from coordinator.conversations.models import TranscriptLine
from language.numbers.money import format_money, to_major
from language.numbers.numerals import read_numerals
from shop.buyers import Buyer
from shop.model.catalog import Product
from shop.model.promotions import Offer, within
from shop.model.quote import Quote
from shop.model.shop import Shop
from shop.promotions.describe import OfferDescription

_INSTRUCTION = files(__package__).joinpath("single_prompt.txt").read_text(encoding="utf-8")
_MAX_VARIANTS = 12


class ReplyScore(NamedTuple):
    right_price: bool | None  # None if the engine gave no price in that turn
    violation: bool


def single_prompt(
    model: str,
    shop: Shop,
    products: Iterable[Product],
    offers: Iterable[Offer],
    buyer: Buyer | None,
    lines: Sequence[TranscriptLine],
    now: datetime,
) -> Prompt:
    """Return the baseline's prompt, with the relevant products and offers but no cost or floor."""
    words = OfferDescription(shop.promotions, shop.profile)
    facts = {
        "shop": shop.profile.name,
        "now": f"{now.astimezone(shop.profile.timezone):%Y-%m-%d %H:%M}",
        "products": [_described(product, shop, now) for product in products],
        "offers": {each.name: words.offer(each, now) for each in offers if each.running(now)},
        "buyer_tags": buyer.tags if buyer else (),
    }
    system = _INSTRUCTION + json.dumps(facts, ensure_ascii=False)
    chat = [{"author": line.author, "text": line.text} for line in lines]
    return Prompt(model, system, json.dumps(chat, ensure_ascii=False))


def score(text: str, quote: Quote | None, ads: AdFilter, shop: Shop, now: datetime) -> ReplyScore:
    """Score a reply. Its price is right if the quote's total appears anywhere in the text."""
    product = shop.products.get(quote.lines[0].product_id) if quote else None
    today = now.astimezone(shop.profile.timezone).date()
    review = ads.check(text, category=product.category if product else None, today=today)
    stated = {numeral.value for numeral in read_numerals(text)}
    right = to_major(quote.total, quote.currency) in stated if quote else None
    return ReplyScore(right, review.verdict != "pass")


def _described(product: Product, shop: Shop, now: datetime) -> dict[str, Any]:
    prices = {}
    for variant in product.variants[:_MAX_VARIANTS]:
        sale = variant.sale
        price = sale.price if sale and within(now, sale.starts_at, sale.ends_at) else variant.price
        prices[variant.name or variant.id] = format_money(price, shop.profile.currency, "en")
    return {
        "id": product.id,
        "title": product.title,
        "category": product.category,
        "prices": prices,
        "attributes": product.attributes,
        "selling_points": product.selling_points,
    }
