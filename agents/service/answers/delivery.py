"""Answers shipping questions before a purchase, from the shipping table and the articles."""

from contextlib import suppress

from agents.responses import Utterance, money
from agents.service.after_sales.status import order_in_view, status_lines
from agents.service.answers.context import Answer, AnswerContext, no_fact, quick_reply, say
from agents.service.answers.questions import known_facts, not_found
from agents.service.words import unknown_place
from language.places import CHINESE_REGIONS, Location, full_name
from shop.model.cart import Cart, Destination
from shop.model.promotions import FreeShipping
from shop.model.quote import NotQuotable
from shop.model.regions import display_name
from shop.model.shipping import Rate, ShippingTable
from shop.quoting.context import PricingContext
from shop.quoting.pricing import price_cart
from shop.search.knowledge.answers import CERTAIN
from shop.search.knowledge.concepts import read_text
from shop.search.knowledge.question import LIGHT, read_clause

_IN_TABLE = {"postage", "delivery", "dispatch", "abroad"}
_FEE_KEYS = ("service.fee", "service.served", "service.fee_at_checkout")
_AWAITED = ("paid", "shipped")
_MAX_OFFERS = 2
_BEYOND_TABLE = {"returns", "exchange", "refund", "warehouse", "tracking", "gift", "express"}


async def shipping(enquiry: AnswerContext) -> Answer:
    """Answer a shipping question, with any free-shipping offer unless it is free already."""
    answer = await _shipping(enquiry)
    said = {each.key: each.values for each in answer.says}
    fee = next(filter(said.__contains__, _FEE_KEYS), None)
    if fee and not said[fee].get("free") and (offers := await _free_shipping(enquiry)):
        answer.says += offers
    return answer


async def _free_shipping(enquiry: AnswerContext) -> list[Utterance]:
    """Say that an offer makes this cart's shipping free, or else which this buyer could use."""
    shop, pending, quoting = enquiry.shop, enquiry.pending, enquiry.records.quoting
    offers = [offer for offer in shop.promotions.offers if offer.rule.kind == "shipping"]
    if not offers:
        return []
    buyer_id = enquiry.turn.buyer_id
    buyer = await enquiry.records.buyers.get(buyer_id) if buyer_id else None
    index, cart = quoting.offer_index(shop), Cart(lines=pending.cart, codes=pending.codes)
    unlocked = index.unlocked(cart.codes, buyer.coupons if buyer else ())
    offers = [offer for offer in offers if not offer.private or offer.id in unlocked]
    offers.sort(key=lambda offer: not offer.private)
    ids = [line.product_id for line in cart.lines]
    relevant = [*offers, *quoting.relevant(shop, ids, cart.codes, buyer)]
    balances = await quoting.balances(shop, ids, relevant, buyer)
    pricing = PricingContext(shop, index, buyer, balances, enquiry.turn.now)
    with suppress(NotQuotable):
        if free := (await price_cart(cart, pricing)).quote.free_shipping:
            return [say("fee_waived", code=shop.promotions.by_id[free.id].code)]
    return [
        say(
            "fee_offer",
            units=rule.threshold if rule.measure == "count" else 0,
            amount=money(rule.threshold) if rule.threshold and rule.measure == "amount" else None,
            partial=bool(offer.scope.labels or offer.excluded.labels),
            code=offer.code,
        )
        for offer in offers
        if isinstance(rule := offer.rule, FreeShipping) and not pricing.ineligibility(offer)
    ][:_MAX_OFFERS]


async def _shipping(enquiry: AnswerContext) -> Answer:
    table, topic = enquiry.shop.shipping, enquiry.question.topic
    written: str = getattr(enquiry.question.command, "place", "")
    elsewhere = bool(written or unknown_place(enquiry.question.words))
    to = table.destination_in(written) if elsewhere else enquiry.pending.destination
    if topic == "time" and not written and (order := await order_in_view(enquiry, _AWAITED)):
        dispatch = enquiry.policy() if order.status == "paid" else None
        return Answer([*status_lines(order, enquiry.shop), *([dispatch] if dispatch else [])])
    if answer := _beyond_table(enquiry, written) or _which_place(enquiry, written):
        return answer
    rates = table.rates_for(to)
    place = _place_name(enquiry, written, to) if to else ""
    if to and not rates and (written or topic != "carrier"):
        return Answer([say("unserved", place=place)])
    if to and written and not table.covers(to):
        return Answer([say("regions", names=[r.place(enquiry.pending.language) for r in rates])])
    stated = table != ShippingTable()
    if elsewhere and not to and _depends_on_place(table):
        facts = known_facts(enquiry)
        answers = facts and _speaks_of_place(enquiry, facts)
        return Answer(facts if answers else [say("unknown_place", chinese=_is_in_china(table))])
    if stated and rates and (says := _from_table(topic, rates, place, located=to is not None)):
        if topic != "time" or written:
            return Answer(says)
        exact = enquiry.article(CERTAIN)  # when it leaves is not when it arrives
        if exact and not to:
            return Answer([exact])
        dispatch = enquiry.on_topic()
        return Answer([dispatch, *says] if dispatch else says)
    return _from_articles(enquiry, stated=stated)


def _which_place(enquiry: AnswerContext, written: str) -> Answer | None:
    """Ask which is meant, if a name stands for places that the table treats differently."""
    ask, meanings = enquiry.question.command, enquiry.shop.shipping.meanings(written)
    if len(meanings) < 2:
        return None
    names = {full_name(each, enquiry.pending.language): full_name(each, "en") for each in meanings}
    replies = [
        quick_reply("option", ask.model_copy(update={"place": place}), value=name)
        for name, place in names.items()
    ]
    return Answer([say("which_place", names=list(names))], quick_replies=replies)


def _depends_on_place(table: ShippingTable) -> bool:
    return any(rate.region for rate in table.rates)


def _is_in_china(table: ShippingTable) -> bool:
    return all(rate.region[:1] and rate.region[0] in CHINESE_REGIONS for rate in table.rates)


def _from_articles(enquiry: AnswerContext, *, stated: bool) -> Answer:
    topic = enquiry.question.topic
    facts = known_facts(enquiry)
    if facts and (not (stated and topic == "region") or _speaks_of_place(enquiry, facts)):
        return Answer(facts)
    if article := enquiry.on_topic():
        return Answer([article])
    if topic == "fee":
        return Answer([say("fee_at_checkout")], unanswered=True)
    if not (stated and topic == "region"):
        return no_fact()
    rates = enquiry.shop.shipping.rates
    served = [r.place(enquiry.pending.language) for r in rates if r.served and len(r.region) <= 1]
    listed = served and all(served) and all(rate.served for rate in rates)
    return Answer([say("regions", names=served) if listed else say("where_to")])


def _speaks_of_place(enquiry: AnswerContext, says: list[Utterance]) -> bool:
    """Return whether the facts have a word of the question other than those for shipping."""
    text = read_text(" ".join(fact for each in says for fact in each.facts))
    words = read_clause(enquiry.question.words).keywords
    return any(
        w.weight > LIGHT and w.concepts.isdisjoint(_IN_TABLE) and w.match(text) for w in words
    )


def _beyond_table(enquiry: AnswerContext, place: str) -> Answer | None:
    """Answer a question that only sounds like one for the table, such as who pays for a return."""
    concepts = read_text(enquiry.question.words, asking=True).concepts
    if (place or concepts & _IN_TABLE) and concepts.isdisjoint(_BEYOND_TABLE):
        return None
    if facts := known_facts(enquiry):
        return Answer(facts)
    is_shipping = place or concepts <= {*_IN_TABLE, "carrier", "payment"}
    return None if is_shipping else not_found(enquiry)


def _from_table(topic: str, rates: list[Rate], place: str, *, located: bool) -> list[Utterance]:
    rate = rates[0]
    fee = {
        "fee": None if rate.fee is None else money(rate.fee),
        "free": rate.fee == 0,
        "free_from": money(rate.free_from) if rate.free_from and rate.fee != 0 else None,
    }
    days = {"days": rate.days, "min_days": rate.min_days}
    varies = [say("fee_varies")] if len({(r.fee, r.free_from) for r in rates}) > 1 else []
    if topic == "fee" and rate.fee is not None:
        return [say("fee", place=place, usually=bool(varies), **fee), *varies]
    if topic == "time" and rate.days is not None:
        return [say("days", place=place, **days, usually=len(rates) > 1 and not located)]
    if topic == "region" and located:
        return [say("served", place=place, **days, **fee), *varies]
    return []


def _place_name(enquiry: AnswerContext, written: str, to: Destination) -> str:
    """Return the place's name.

    A state gets its country if that is unserved or the name is shared.
    """
    table, language = enquiry.shop.shipping, enquiry.pending.language
    shared = any(place.meanings[1:] for place in table.places_in(written, "address"))
    abroad = not table.rates_for(Destination(country=to.country))
    if to.country and to.country not in CHINESE_REGIONS and to.province and (shared or abroad):
        return full_name(Location(to.country, to.province), language)
    return display_name(written, to, language)
