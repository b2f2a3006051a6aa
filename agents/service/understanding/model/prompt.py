"""Builds the model reader's prompt. It never holds floors, costs or other buyers' data."""

import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from importlib.resources import files
from itertools import islice
from typing import Any

from agents.commands import outline
from agents.model.tokens import estimate_tokens
from agents.service.after_sales.goods import goods_of
from agents.service.after_sales.status import status_of
from agents.service.understanding.state import DialogueState, ReadingContext
from agents.service.variants import chosen_in, options_of
from language.numbers.money import format_money
from shop.ledger import LedgerSnapshot
from shop.model.cart import CartLine
from shop.model.catalog import Product
from shop.model.request_forms import RequestForm, worded
from shop.model.shipping import Rate
from shop.model.shop import Shop
from shop.orders import Order
from shop.promotions.describe import OfferDescription
from shop.search import Passage, passages_of, shop_passages
from shop.search.catalog.needs import kinds_of

INSTRUCTIONS = files(__package__).joinpath("instructions.txt").read_text(encoding="utf-8")
_SHOP_TOKENS = 2000  # a FAQ and policies within this are shown whole
_RECORD_TOKENS = 1400  # of one product's facts
_MAX_FOUND = 12
_MAX_IN_VIEW = 12
_MAX_RECORDS = 3
_MAX_LISTED = 30  # categories, rates, offers, or an option's values
_MAX_PASSAGES = 10
_MAX_ORDERS = 10


@dataclass(frozen=True, slots=True)
class CitableFact:
    text: str
    review: bool = False
    quotable: str = ""  # what a shopper is told in its place, if an answer from it is refused


Facts = dict[str, CitableFact]  # by the id that the model cites


def system_prompt(shop: Shop, now: datetime) -> tuple[str, Facts]:
    """Return the system prompt, which is the same for every shopper, and the facts in it."""
    profile = shop.profile
    public = (o for o in shop.promotions.offers if o.running(now) and not (o.private or o.buyers))
    words = OfferDescription(shop.promotions, profile)
    offers = [words.offer(offer, now) for offer in islice(public, _MAX_LISTED)]
    rates = [text for rate in shop.shipping.rates[:_MAX_LISTED] if (text := _rate(rate, shop))]
    facts = {f"offer{at}": CitableFact(text) for at, text in enumerate(offers, 1)}
    facts |= {f"ship{at}": CitableFact(text) for at, text in enumerate(rates, 1)}
    articles = _facts(shop_passages(shop)[: _SHOP_TOKENS // 10], shop)
    if sum(estimate_tokens(fact.text) for fact in articles.values()) <= _SHOP_TOKENS:
        facts |= articles
    about = {
        "name": profile.name,
        "language": profile.language,
        "currency": profile.currency,
        "categories": kinds_of(shop)[:_MAX_LISTED],
        "facts": _shown(facts),
    }
    forms = {name: _form(form, profile.language) for name, form in profile.requests.items()}
    return f"{INSTRUCTIONS}\nSHOP\n{_json(about | _filled({'forms': forms}))}", facts


def candidates(
    text: str, named: Iterable[str], state: DialogueState, context: ReadingContext
) -> list[Product]:
    """Return the products in view, those that the message may name, and the best search hits."""
    index = context.index
    hits = (hit.id for hit in index.products(text, limit=_MAX_FOUND))
    pairs = zip(index.named(text, _MAX_FOUND) + [""] * _MAX_FOUND, hits, strict=False)
    found = dict.fromkeys((*named, *(id_ for pair in pairs for id_ in pair if id_)))
    in_view = state.in_view()[: _MAX_IN_VIEW + len(state.held)]
    few = context.shop.products if len(context.shop.products) <= 2 * _MAX_FOUND else ()
    ids = dict.fromkeys(
        (*in_view, *[id_ for id_ in found if id_ not in in_view][:_MAX_FOUND], *few)
    )
    return list(filter(None, map(context.on_sale, ids)))


def relevant_facts(
    text: str, subjects: Sequence[str], known: Mapping[str, CitableFact], context: ReadingContext
) -> Facts:
    """Return the facts of the products that may be asked about, and the best matching articles."""
    shop, subjects = context.shop, list(dict.fromkeys(subjects))[:_MAX_RECORDS]
    best = context.index.passages(text, subjects, _MAX_PASSAGES)
    passages = [passage for passage in best if not passage.product_ids]
    for at, product in enumerate(filter(None, map(context.on_sale, subjects))):
        record, left = passages_of(product, shop), _RECORD_TOKENS // (at + 1)
        kept = set()
        for passage in sorted(record, key=lambda each: each not in best):
            if (left := left - estimate_tokens(passage.text) - 6) > 0 or passage in best:
                kept.add(passage.id)
        passages += (passage for passage in record if passage.id in kept)
    return {id_: fact for id_, fact in _facts(passages, shop).items() if id_ not in known}


def user_prompt(
    messages: Sequence[str],
    state: DialogueState,
    context: ReadingContext,
    products: Sequence[Product],
    balances: LedgerSnapshot,
    facts: Facts,
    history: Mapping[str, Sequence[str]],
) -> str:
    """Return the user prompt. The shopper's words come last, and only as a JSON value."""
    shop = context.shop
    parts = {
        "today": f"{context.today:%A %Y-%m-%d}",
        "state": _state(state, context),
        "history": history,
        "products": [_product(product, balances, shop) for product in products],
        "facts": _shown(facts),
        "their_orders": [_order(order, shop) for order in context.orders[:_MAX_ORDERS]],
        "message": "\n".join(messages),
    }
    return _json(_filled(parts))


def _state(state: DialogueState, context: ReadingContext) -> dict[str, Any]:
    def item(line: CartLine) -> dict[str, Any]:
        product = context.shop.products.get(line.product_id)
        options = chosen_in(line, product) if product else {}
        return _filled({"product": line.product_id, "options": options, "quantity": line.quantity})

    expected, needs = state.expectation, state.plan and state.plan.needs
    waiting = expected and {
        "yes_means": [outline(command) for command in expected.yes],
        "slot": expected.slot,
        "choices": expected.choices,
        "in_order_to": [outline(command) for command in expected.resume],
    }
    search = needs and {
        "goods": needs.goods and needs.goods.label,
        "wants": [("not " * want.refused) + want.label for want in needs.wants],
        "has_budget": needs.budget is not None,
        "place": needs.address and needs.address.label,
    }
    return _filled(
        {
            "page": state.page,
            "focus": state.focus and item(state.focus),
            "cart": list(map(item, state.cart)),
            "enquiry": list(map(item, state.enquiry)),
            "cards_shown": state.shown,
            "orders_discussed": state.orders,
            "last_request": state.last_request and outline(state.last_request),
            "open_search": search and _filled(search),
            "waiting_for": waiting and _filled(waiting),
        }
    )


def _order(order: Order, shop: Shop) -> dict[str, Any]:
    placed = order.placed_at and f"{order.placed_at.astimezone(shop.profile.timezone):%Y-%m-%d}"
    goods = goods_of(order, shop)[:_MAX_LISTED]
    return _filled(
        {"order": order.label, "status": status_of(order), "placed": placed, "goods": goods}
    )


def _form(form: RequestForm, language: str) -> dict[str, Any]:
    details = {name: worded(slot.question, language) for name, slot in form.ask.items()}
    return _filled({"when": form.when[:_MAX_LISTED], "details": details})


def _product(product: Product, balances: LedgerSnapshot, shop: Shop) -> dict[str, Any]:
    gone = [v for v in product.variants if balances.stock(product.id, v.id) == 0]
    least = min(variant.price for variant in product.variants)
    whole = len(gone) == len(product.variants)
    return _filled(
        {
            "id": product.id,
            "title": product.title,
            "category": product.category,
            "list_price": _money(least, shop),
            "options": {name: of[:_MAX_LISTED] for name, of in options_of(product).items()},
            "sold_out": whole or [variant.name for variant in gone][:_MAX_LISTED],
        }
    )


def _facts(passages: Iterable[Passage], shop: Shop) -> Facts:
    facts = {}
    for passage in passages:
        article, names = passage.article, [shop.products[id_].name for id_ in passage.product_ids]
        only = (*article.products, *article.categories) if article else ()
        limit = f"(only for {', '.join(only)})" if only else ""
        parts = (*names, limit, passage.section, passage.heading, passage.text)
        review, headed = passage.kind == "review", passage.heading and not article
        quotable = f"{passage.heading}: {passage.text}" if headed else passage.text
        facts[passage.id] = CitableFact(
            ": ".join(filter(None, parts)), review, "" if review else quotable
        )
    return facts


def _shown(facts: Facts) -> dict[str, str]:
    return {id_: "(buyer's review) " * fact.review + fact.text for id_, fact in facts.items()}


def _rate(rate: Rate, shop: Shop) -> str:
    within = f"in {rate.min_days} to" if rate.min_days else "within"
    terms = [
        "" if rate.served else "not served",
        ""
        if rate.fee is None
        else f"fee {_money(rate.fee, shop)}"
        if rate.fee
        else "free shipping",
        f"free shipping from {_money(rate.free_from, shop)}" if rate.free_from else "",
        f"arrives {within} {rate.days} days" if rate.days else "",
    ]
    said = ", ".join(filter(None, terms))
    return said and f"Shipping to {rate.place('en') or 'everywhere else'}: {said}"


def _money(minor: int, shop: Shop) -> str:
    return format_money(minor, shop.profile.currency, shop.profile.language)


def _filled(fields: Mapping[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in fields.items() if value}


def _json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))
