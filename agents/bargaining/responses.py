"""A round's reply to the shopper, and its ticket and webhook.

The reply holds no amount: pricing states the price, from the quote that it signs.
"""

from importlib.resources import files

import yaml

from agents.agent import Turn
from agents.bargaining.goods import NegotiatedGoods
from agents.bargaining.repository import Negotiation, NegotiationRound
from agents.commands import Bid, Buy, Expectation, Item
from agents.handoff import hand_over
from agents.responses import Response, Utterance
from language.numbers.money import format_money
from shop.model.profile import Profile

_RANK = 35  # just before the price
_WORDS = yaml.load(files(__package__).joinpath("words.yaml").read_bytes(), yaml.CBaseLoader)
_OFFERS = ("conceded", "gift", "held", "no_gift")
_OFFERED = Expectation(yes=(Buy(),), no=(Bid(),), slot="bid")
_STALLS = ("out_of_rounds", "deal_breaker")


def row_name(language: str) -> str:
    """Return the name of an agreement's row in a quote."""
    return str(_WORDS.get(language, _WORDS["en"])["row"])


def before_price(
    round_: NegotiationRound, goods: NegotiatedGoods, *, ordering: bool
) -> Response | None:
    """Return what is said before the price: the verdict, and any terms that were withdrawn."""
    says = [Utterance(key=f"bargain.withdrawn.{kind}") for kind in round_.withdrawn]
    confirms = ordering and round_.verdict == "accepted"  # which pricing does
    only_withdraws = says and round_.verdict == "held" and round_.bid is None
    if not (confirms or only_withdraws):
        says.append(_verdict(round_, goods))
    if not says:
        return None
    expectation = _OFFERED if round_.verdict in _OFFERS else Expectation(slot="bid")
    return Response(
        says=tuple(says), rank=_RANK, product_id=goods.product.id, expectation=expectation
    )


def _verdict(round_: NegotiationRound, goods: NegotiatedGoods) -> Utterance:
    mandate, verdict = goods.context.mandate, str(round_.verdict)
    if verdict == "conceded":
        verdict = "opening" if round_.position.state == "opening" else "counter"
    elif verdict == "held" and round_.ask:
        verdict = "held_unless"
    elif verdict == "accepted" and round_.bid is not None and round_.bid > round_.price:
        verdict = "already_lower"
    values = {"units": mandate.min_quantity, "days": mandate.earliest_delivery_days}
    values["days"] = max(values["days"], round_.position.terms.ships_within_days or 0)
    return Utterance(key=f"bargain.{verdict}", values=values if verdict.startswith("too_") else {})


def after_price(round_: NegotiationRound, profile: Profile, turn: Turn) -> Response | None:
    """Return what is said after the price: a handoff, or a term that would earn more off."""
    if round_.verdict in _STALLS:
        return hand_over(profile, turn.now, f"bargain_{round_.verdict}")
    if round_.ask is None:
        return None
    kind, values = round_.ask.kind, {"number": round_.ask.number}
    bids = {
        "prepayment": Bid(prepays=True),
        "slower_delivery": Bid(waits=True, wait_days=round_.ask.number),
        "quantity": Bid(items=(Item(quantity=round_.ask.number),)),
    }
    return Response(
        says=(Utterance(key=f"bargain.ask.{kind}", values=values),),
        quick_replies=(
            Utterance(key=f"bargain.reply.{kind}", values=values, commands=(bids[kind],)),
        ),
    )


def report(
    negotiation: Negotiation,
    round_: NegotiationRound,
    goods: NegotiatedGoods,
    profile: Profile,
    turn: Turn,
) -> None:
    """Add the round to the audit notes, and schedule its webhook and any ticket."""
    verdict = round_.verdict
    if verdict != "accepted" or round_.news:
        turn.notes.append(f"bargain: {verdict}")
    if not (round_.news or verdict in _STALLS):
        return
    data = round_.model_dump(include={"mandate_version", "quantity", "regular", "bid", "price"})
    data |= {
        "agreement_id": negotiation.id,
        "product_id": goods.product.id,
        "variants": dict(goods.units),
        "currency": profile.currency,
        "round": round_.position.rounds,
        "state": round_.position.state,
    }
    if verdict in _STALLS:
        data |= {"reason": verdict, "deal_breaker": round_.deal_breaker}
        summary = _summary(negotiation, goods, profile)
        turn.effect("ticket", {"topic": "bargain", "summary": summary, "details": data})
    elif round_.agreement:
        data |= round_.agreement.agreed.model_dump(mode="json", include={"terms", "expires_at"})
    event = "stalled" if verdict in _STALLS else "agreed" if verdict == "accepted" else "offered"
    turn.effect("webhook", {"type": f"bargain.{event}", "data": data})


def _summary(negotiation: Negotiation, goods: NegotiatedGoods, profile: Profile) -> str:
    words = _WORDS.get(profile.language, _WORDS["en"])

    def shown(minor: int | None) -> str:
        return "—" if minor is None else format_money(minor, profile.currency, profile.language)

    context = goods.context
    opening = words["summary"].format(
        title=goods.product.title,
        quantity=context.units,
        regular=shown(context.regular),
        version=context.mandate.version,
    )
    rounds = (
        words["round"].format(
            number=each.position.rounds,
            bid=shown(each.bid),
            price=shown(each.price),
            verdict=words["verdicts"][each.verdict].format(what=each.deal_breaker),
        )
        for each in negotiation.rounds
    )
    return "\n".join((opening, *rounds))
