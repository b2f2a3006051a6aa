"""Shipping, before buying: from the shop's table, and from its articles."""

from agents.service.answers.enquiry import Answer, Enquiry, no_fact, say
from agents.service.answers.orders import awaited_order, standing
from agents.service.answers.questions import known, not_found
from agents.speech import Say, money
from language.normal import normal
from shop.cart import Destination
from shop.search.answers import CERTAIN
from shop.search.concepts import read_text
from shop.search.question import LIGHT, read_clause
from shop.shipping import Rate, ShippingTable, destination_in

_IN_TABLE = {"postage", "delivery", "dispatch", "abroad"}
_BEYOND_TABLE = {"returns", "exchange", "refund", "warehouse", "tracking", "gift", "express"}


async def shipping(enquiry: Enquiry) -> Answer:
    table, to = enquiry.shop.shipping, enquiry.heard.destination
    topic = enquiry.question.topic
    place: str = getattr(enquiry.question.command, "place", "")
    to = destination_in(place) or _state_named(table, place) or to
    if topic == "time" and not place and (order := await awaited_order(enquiry)):
        dispatch = enquiry.policy() if order.status == "paid" else None
        return Answer([standing(order), dispatch] if dispatch else [standing(order)])
    if answer := _beyond_table(enquiry, place):
        return answer
    rates = table.rates_for(to)
    if to and not rates and (place or topic != "carrier"):
        return Answer([say("unserved", place=_shown(place, to.city or to.province))])
    place_asked = bool(place)
    stated = table != ShippingTable()
    place = _shown(place, to.city or to.province) if to else ""
    if stated and rates and (says := _from_table(topic, rates, place, located=to is not None)):
        if topic != "time" or place_asked:
            return Answer(says)
        exact = enquiry.article(CERTAIN)  # when it leaves is not when it arrives
        if exact and not to:
            return Answer([exact])
        dispatch = enquiry.on_topic()
        return Answer([dispatch, *says] if dispatch else says)
    return _from_articles(enquiry, stated=stated)


def _from_articles(enquiry: Enquiry, *, stated: bool) -> Answer:
    topic = enquiry.question.topic
    facts = known(enquiry)
    if facts and (not (stated and topic == "region") or _speaks_of_place(enquiry, facts)):
        return Answer(facts)
    if article := enquiry.on_topic():
        return Answer([article])
    if topic == "fee":
        return Answer([say("fee_at_checkout")], unanswered=True)
    if not (stated and topic == "region"):
        return no_fact()
    rates = enquiry.shop.shipping.rates
    served = [rate.name for rate in rates if rate.served and len(rate.region) <= 1]
    listed = served and all(served) and all(rate.served for rate in rates)
    return Answer([say("regions", names=served) if listed else say("where_to")])


def _speaks_of_place(enquiry: Enquiry, says: list[Say]) -> bool:
    """Whether the facts have a word of the question other than those for shipping."""
    text = read_text(" ".join(fact for each in says for fact in each.facts))
    words = read_clause(enquiry.question.words).keywords
    return any(
        w.weight > LIGHT and w.concepts.isdisjoint(_IN_TABLE) and w.match(text) for w in words
    )


def _state_named(table: ShippingTable, place: str) -> Destination | None:
    """Return the state outside China that has a row of its own under this name."""
    rows = (rate.region for rate in table.rates if rate.region[1:] == (normal(place),))
    return next((Destination(country=country, province=place) for country, _ in rows), None)


def _beyond_table(enquiry: Enquiry, place: str) -> Answer | None:
    """Answer a question that only sounds like one for the table, such as who pays for a return."""
    concepts = read_text(enquiry.question.words, asking=True).concepts
    if (place or concepts & _IN_TABLE) and concepts.isdisjoint(_BEYOND_TABLE):
        return None
    if facts := known(enquiry):
        return Answer(facts)
    is_shipping = place or concepts <= {*_IN_TABLE, "carrier", "payment"}
    return None if is_shipping else not_found(enquiry)


def _from_table(topic: str, rates: list[Rate], place: str, *, located: bool) -> list[Say]:
    rate = rates[0]
    fee = {
        "fee": None if rate.fee is None else money(rate.fee),
        "free": rate.fee == 0,
        "free_from": money(rate.free_from) if rate.free_from and rate.fee != 0 else None,
    }
    varies = [say("fee_varies")] if len({(r.fee, r.free_from) for r in rates}) > 1 else []
    if topic == "fee" and rate.fee is not None:
        return [say("fee", place=place, usually=bool(varies), **fee), *varies]
    if topic == "time" and rate.days is not None:
        return [say("days", place=place, days=rate.days, usually=len(rates) > 1 and not located)]
    if topic == "region" and located:
        return [say("served", place=place, days=rate.days, **fee)]
    return []


def _shown(typed: str, remembered: str | None) -> str:
    return typed.title() if typed.islower() else typed or remembered or ""
