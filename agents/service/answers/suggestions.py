"""A few products that fit what the shopper asked for, within their budget."""

from decimal import Decimal
from itertools import islice

from babel.numbers import get_currency_precision

from agents.service.answers.enquiry import Answer, Enquiry, say, tap
from agents.service.answers.features import mentions, wished
from agents.service.strangers import described
from agents.service.vocabulary import CHEAPER
from agents.speech import Card, money
from language.amounts import read_amounts
from language.normal import normal
from language.numerals import read_numerals
from shop.catalog import Product

_MOST_SHOWN = 3
_MOST_PRICED = 40
_MOST_BROWSED = 500
_MOST_KINDS = 6
_ABOUT = Decimal("1.1")  # 三千左右 reaches a little over


async def recommend(enquiry: Enquiry) -> Answer:
    words = enquiry.question.words
    least, most = _budget(enquiry)
    terms = wished(CHEAPER.sub(" ", words))
    products = enquiry.candidates or _alike(enquiry) or _browsed(enquiry, terms, most)
    if not products:
        return browse(enquiry)
    fits = {product.id: mentions(described(product), terms) for product in products}
    cards = await enquiry.cards(products[:_MOST_PRICED])
    if not cards:
        return Answer([say("none_in_stock"), say("offer_staff")], taps=[tap("staff")])
    within = [
        card for card in cards if least <= card.total and (most is None or card.total <= most)
    ]
    if not within:
        nearest = min(cards, key=lambda card: abs(card.total - (least if most is None else most)))
        return Answer(
            [say("over_budget", title=nearest.title, total=money(nearest.total))], [nearest]
        )
    thrifty = most is None or CHEAPER.search(words)

    def rank(card: Card) -> tuple[int, int]:
        return -fits[card.product_id], card.total if thrifty else -card.total

    shown = sorted(within, key=rank)[:_MOST_SHOWN]
    listing = say("suggestions", budget=most is not None, cards=listed(shown))
    taps = [tap("first"), tap("compare")] if len(shown) > 1 else [tap("price")]
    return Answer([listing], shown, taps)


def browse(enquiry: Enquiry) -> Answer:
    """Asks what kind of thing, naming some that the shop has."""
    kinds = list(dict.fromkeys(p.category for p in _first(enquiry) if p.category))[:_MOST_KINDS]
    return Answer([say("what_kind", kinds=kinds)], taps=[tap("kind", kind=kind) for kind in kinds])


def listed(cards: list[Card]) -> list[dict[str, object]]:
    return [{"title": card.title, "total": money(card.total)} for card in cards]


def _budget(enquiry: Enquiry) -> tuple[int, int | None]:
    """The words hold the newest message first."""
    words = enquiry.question.words
    unit = 10 ** get_currency_precision(enquiry.shop.profile.currency)
    amounts = read_amounts(words)
    opening = next(iter(read_numerals(words)), None)
    if opening and not words[: opening.start].strip() and opening.after.startswith(","):
        return 0, int(opening.value * unit)  # a number alone, when asked for a budget
    if not amounts:
        return 0, None
    first = amounts[0]
    if first.bound != "at_least":
        return 0, int(first.value * unit * (_ABOUT if first.bound == "about" else 1))
    upper = next((a for a in amounts[1:2] if a.bound == "at_most" and a.value > first.value), None)
    return int(first.value * unit), int(upper.value * unit) if upper else None


def _alike(enquiry: Enquiry) -> list[Product]:
    """The others in the category of the product that was being talked about."""
    for product in enquiry.products:
        for kind in enquiry.names.find(normal(product.category)):
            others = (enquiry.shop.products[id_] for id_ in kind.product_ids if id_ != product.id)
            return [other for other in others if other.category == product.category]
    return []


def _browsed(enquiry: Enquiry, terms: set[str], most: int | None) -> list[Product]:
    products = _first(enquiry)
    fitting = [product for product in products if terms and mentions(described(product), terms)]
    if fitting or most is None:
        return fitting
    return [product for product in products if any(v.price <= most for v in product.variants)]


def _first(enquiry: Enquiry) -> list[Product]:
    return [p for p in islice(enquiry.shop.products.values(), _MOST_BROWSED) if p.listed]
