"""What is said about a quote. Every amount here is copied from it."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from agents.pricing.offer_lines import OfferDescriber
from agents.quote_items import page_of
from agents.responses import Utterance, money
from language.numbers.amounts import read_amounts
from shop.model.cart import Cart
from shop.model.quote import Quote, QuoteLine
from shop.model.shop import Shop

_MAX_FACTS = 16
_MAX_PLACES = 3
MAX_CHOICES = 20  # named in one sentence


def label(title: str, variant: str, quantity: int) -> str:
    variant = "" if variant == title else variant
    return title + (f" ({variant})" if variant else "") + (f" ×{quantity}" if quantity > 1 else "")


def _name(line: QuoteLine, describer: OfferDescriber) -> str:
    return describer.context.shop.products[line.product_id].name


def summary(key: str, quote: Quote, describer: OfferDescriber) -> Utterance:
    products = [label(_name(line, describer), line.variant, line.quantity) for line in quote.lines]
    return Utterance(key=key, values=_total(quote) | {"products": products})


def _total(quote: Quote) -> dict[str, Any]:
    """A total may be called final only when checkout will add nothing to it."""
    final = quote.tax_included and quote.shipping_status == "included"
    return {"total": money(quote.total), "extent": "final" if final else "partial"}


def headline(quote: Quote, cart: Cart, describer: OfferDescriber) -> Utterance:
    """For one product, a pitch that a model may word; for several, a plain list."""
    if len(quote.lines) > 1:
        return summary("price.cart", quote, describer)
    [line], context = quote.lines, describer.context
    shop, buyer = context.shop.in_language(describer.language), context.buyer
    profile, product = shop.profile, shop.products[line.product_id]
    tags = buyer.tag_keys if buyer and buyer.personalised else ()
    tag = next((profile.buyer_tags[tag] for tag in tags if tag in profile.buyer_tags), None)
    chosen = cart.lines[0].variant_id is not None
    points = list(filter(_has_no_amount, product.selling_points))
    values = _total(quote) | {
        "product": label(_name(line, describer), line.variant if chosen else "", line.quantity),
        "points": [point.rstrip("。.!！") for point in points[:3] if describer.reads(point)],
        "member": tag.name if tag and describer.reads(tag.name) else "",
        "angle": tag.angle if tag else "",
    }
    attributes = (f"{name}: {value}" for name, value in product.attributes.items())
    facts = (product.title, *points, *filter(_has_no_amount, attributes))[:_MAX_FACTS]
    return Utterance(key="price.total", values=values, facts=facts)


@lru_cache(maxsize=4096)
def _has_no_amount(text: str) -> bool:
    """A sum in the catalogue's prose may be stale, and must not stand beside a signed one."""
    return not any(amount.currency for amount in read_amounts(text))


def savings(quote: Quote, describer: OfferDescriber) -> list[dict[str, Any]]:
    """Everything that came off the shelf prices, in the order in which it did."""
    instant = sum(line.instant_off for line in quote.lines)
    bonus = sum(line.deposit_bonus for line in quote.lines)
    taken = [("instant", "", instant), ("deposit", "", bonus)]
    taken += [("offer", describer.name(a.id, a.name), a.discount) for a in quote.applied]
    return [{"kind": kind, "name": name, "amount": money(off)} for kind, name, off in taken if off]


def made_of(quote: Quote, describer: OfferDescriber) -> Iterator[Utterance]:
    on_sale = any(line.regular_price for line in quote.lines)
    if (taken := savings(quote, describer)) or on_sale:
        shelf = money(sum(line.unit_price * line.quantity for line in quote.lines))
        yield Utterance(
            key="price.made_of", values={"shelf": shelf, "savings": taken, "sale": on_sale}
        )


def breakdown(quote: Quote, describer: OfferDescriber) -> Iterator[Utterance]:
    for line in quote.lines:
        values = {
            "product": label(_name(line, describer), line.variant, 1),
            "price": money(line.unit_price),
            "quantity": line.quantity,
            "sum": money(line.unit_price * line.quantity),
            "sale": line.regular_price is not None,
        }
        yield Utterance(key="price.explain.line", values=values)
    for saving in savings(quote, describer):
        yield Utterance(key="price.explain.saving", values=saving)
    if quote.shipping:
        yield Utterance(key="price.explain.shipping", values={"fee": money(quote.shipping)})
    if free := quote.free_shipping:
        values = {
            "name": describer.shipping_name(free),
            "waived": money(free.waived) if free.waived else None,
        }
        yield Utterance(key="price.explain.free_shipping", values=values)
    yield Utterance(key="price.explain.total", values=_total(quote))


def terms(
    quote: Quote, cart: Cart, describer: OfferDescriber, *, name_variant: bool, buying: bool
) -> Iterator[Utterance]:
    """What the total leaves out, and what comes with it."""
    assumed = name_variant and len(quote.lines) == 1 and cart.lines[0].variant_id is None
    assumed = (
        assumed and len(describer.context.shop.products[cart.lines[0].product_id].variants) > 1
    )
    values: dict[str, Any] = {
        "variant": quote.lines[0].variant if assumed else "",
        "options": _options(quote.lines[0], describer) if assumed else [],
        "shipping": quote.shipping_status,
        "fee": money(quote.shipping) if quote.shipping else None,
        "tax_included": quote.tax_included,
    }
    if free := quote.free_shipping:
        values["offer"] = describer.shipping_name(free)
    if quote.shipping_status == "needs_destination":
        values |= _usual_shipping(quote, cart, describer.context.shop, describer.language)
        yield Utterance(key="price.terms.no_address", values=values)
    else:
        yield Utterance(key="price.terms", values=values)
    if presale := quote.presale:
        values = {
            "deposit": money(presale.deposit),
            "due_now": money(presale.due_now) if presale.due_now > presale.deposit else None,
            "balance": money(presale.balance),
            "since": describer.start(presale.balance_from),
            "until": describer.end(presale.balance_until),
        }
        yield Utterance(key="price.presale", values=values)
    for agreed in quote.agreements:
        values = agreed.terms.model_dump() | {"until": describer.start(agreed.expires_at)}
        values["dated"] = not (buying and quote.checkout_url)  # or the link's own expiry follows
        yield Utterance(key="price.agreed", values=values)
    for gift in quote.gifts:
        values = {"gift": gift.name, "quantity": gift.quantity, "until": describer.end(gift.until)}
        yield Utterance(key="price.gift", values=values)


def _options(line: QuoteLine, describer: OfferDescriber) -> list[list[str]]:
    """A line's [name, value] pairs, or none if the shopper could not read their names."""
    variant = describer.context.shop.products[line.product_id].variant(line.variant_id)
    options = variant.options if variant else {}
    return list(map(list, options.items())) if all(map(describer.reads, options)) else []


def _usual_shipping(quote: Quote, cart: Cart, shop: Shop, language: str) -> dict[str, Any]:
    """The fee of the widest row, and the places that differ from it."""
    goods = sum(line.base for line in quote.lines)
    rates = shop.shipping.rates_for(cart.destination)
    if not rates or (usual := rates[0].fee_for(goods)) is None:
        return {}
    others = [rate.place(language) for rate in rates if rate.fee_for(goods) != usual]
    return {
        "usual_fee": money(usual) if usual else None,
        "other_places": others[:_MAX_PLACES],
        "more_places": len(others) > _MAX_PLACES,
    }


def which_value(quote: Quote, describer: OfferDescriber) -> Utterance:
    """The question about the first unchosen option."""
    unchosen, shop = quote.unchosen[0], describer.context.shop
    line = next(line for line in quote.lines if line.id == unchosen.line_id)
    values = {
        "product": shop.products[unchosen.product_id].name if len(quote.lines) > 1 else "",
        "option": unchosen.option if describer.reads(unchosen.option) else "",
        "variant": line.variant,
        "options": _options(line, describer),
        "choices": list(unchosen.values[:MAX_CHOICES]),
        "more": len(unchosen.values) > MAX_CHOICES,
    }
    return Utterance(key="price.choose", values=values)


def way_to_pay(quote: Quote, describer: OfferDescriber) -> Utterance:
    if quote.checkout_url:
        values = {"link": quote.checkout_url, "until": describer.start(quote.expires_at)}
        return Utterance(key="price.checkout", values=values)
    shop = describer.context.shop
    pages = dict.fromkeys(page_of(shop.products[line.product_id], shop) for line in quote.lines)
    return Utterance(key="price.product_page", values={"links": [page for page in pages if page]})
