"""Writes a shop's rules as its YAML files would give them."""

from contextlib import suppress
from datetime import datetime
from decimal import Decimal
from itertools import groupby
from typing import Any

from language.numbers.money import to_major
from shop.editing.forms import Form, as_written
from shop.model.mandate import Concession, Mandate, UtilityWeights
from shop.model.profile import Profile
from shop.model.promotions import Deposit, Discount, Offer, Promotions
from shop.model.shipping import Rate, ShippingTable
from shop.parsing.dates import parse_moment
from shop.promotions.grammar.parser import read_rule
from shop.promotions.identity import all_offers, id_in_file


def money(amount: int | None, profile: Profile) -> str | None:
    return None if amount is None else f"{to_major(amount, profile.currency):f}"


def moment(at: datetime | None, profile: Profile) -> str | None:
    """Return a time in the shop's zone, with its offset only if the clocks make it ambiguous."""
    if at is None:
        return None
    local = at.astimezone(profile.timezone)
    plain = f"{local:%Y-%m-%d %H:%M:%S}".removesuffix(":00")
    exact = parse_moment(plain, profile.timezone, end=False) == at
    return plain if exact else local.isoformat(timespec="seconds")


def settings(profile: Profile) -> Form:
    form = profile.model_dump(mode="json", exclude={"after_sales"})
    form["after_sales"] = profile.after_sales.model_dump(mode="json", exclude_defaults=True)
    for name in ("cancel", "address"):
        if cutoff := getattr(profile.after_sales, name):
            form["after_sales"][name] = cutoff.model_dump()
    if hours := profile.staff_hours:
        form["staff_hours"] = {
            "opens": f"{hours.opens:%H:%M}",
            "closes": f"{hours.closes:%H:%M}",
            "days": hours.days,
            "breaks": ", ".join(f"{start:%H:%M}-{end:%H:%M}" for start, end in hours.breaks),
        }
    return dict(as_written(form))


def offer(each: Offer, profile: Profile) -> Form:
    """Return an offer's entry, without its id and without what its wording or a default says."""
    rule = each.rule
    formula = rule.formula if isinstance(rule, Discount) else None
    wording = each.wording or each.name
    usual = "coupon" if each.private else "offer"
    if not each.private and each.buyers and rule.kind == "percent":
        usual = "member"
    entry: dict[str, Any] = {
        "name": None if each.unnamed else each.name,
        "names": each.names,
        **({"formula": formula} if formula else {"offer": wording}),
        **each.scope.model_dump(),
        "except": each.excluded.model_dump(),
        "get": each.rewarded.model_dump(),
        "from": moment(each.starts_at, profile),
        "until": moment(each.ends_at, profile),
        **each.model_dump(include={"buyers", "code", "per_buyer", "total"}),
        "held": each.held or None,
        "exclusive": each.exclusive or None,
    }
    if isinstance(rule, Discount):
        entry["group"] = None if each.group == usual else each.group
        if rule.cap is not None and not _states_cap(wording, profile):
            entry["cap"] = money(rule.cap, profile)
    if isinstance(rule, Deposit):
        entry["balance_from"] = moment(rule.balance_from, profile)
        entry["balance_until"] = moment(rule.balance_until, profile)
    return dict(as_written(entry))


def _states_cap(wording: str, profile: Profile) -> bool:
    with suppress(ValueError):
        return getattr(read_rule(wording, profile.currency), "cap", None) is not None
    return False


def groups(promotions: Promotions) -> Form:
    return {
        each.id: as_written({"basis": each.basis, "per_order": each.limit})
        for each in promotions.groups
    }


def promotions(shop_offers: Promotions, profile: Profile) -> Form:
    entries = []
    for each in all_offers(shop_offers):
        implied = id_in_file(each) == (each.code or each.name)
        entries.append(({} if implied else {"id": id_in_file(each)}) | offer(each, profile))
    return {"groups": groups(shop_offers), "promotions": entries}


def shipping(table: ShippingTable, profile: Profile) -> list[Form]:
    """Return a row for each run of places with the same terms."""

    def terms(rate: Rate) -> tuple[bool, Form]:
        days = rate.days if rate.min_days is None else f"{rate.min_days}-{rate.days}"
        fees = {"fee": money(rate.fee, profile), "free_from": money(rate.free_from, profile)}
        return bool(rate.region), {"served": rate.served, **fees, "days": days}

    rows = groupby(() if table == ShippingTable() else table.rates, terms)
    return [as_written({"to": [each.name for each in run], **row}) for (_, row), run in rows]


def mandate(each: Mandate, profile: Profile) -> Form:
    def cut(concession: Concession) -> str | None:
        if concession.is_rate:
            return f"{Decimal(concession.value) / 100:f}%"
        return money(concession.value or None, profile)

    trades: dict[str, Any] = {"quantity": []}
    for trade in each.trades:
        if trade.kind == "quantity":
            trades["quantity"].append({"units": trade.number, "worth": cut(trade.worth)})
        else:
            trades[trade.kind] = {"days": trade.number or None, "worth": cut(trade.worth)}
    if each.gift:
        trades["gift"] = {"name": each.gift.name, "cost": money(each.gift.cost, profile)}
    weights = dict(each.weights) | {"round": money(each.weights.round, profile)}
    plain = {"concessions", "rounds", "deal_breakers", "deal_breaker_words"}
    entry = {
        **each.scope.model_dump(),
        "must": {
            "floor": money(each.floor, profile),
            **each.model_dump(include={"min_quantity", "earliest_delivery_days"}),
        },
        "opening": cut(each.opening),
        "step": cut(each.step),
        **each.model_dump(include=plain | {"offer_hours", "remember_days"}),
        "trades": trades,
        "weights": None if each.weights == UtilityWeights() else weights,
    }
    return dict(as_written(entry))


def mandates(listed: tuple[Mandate, ...], profile: Profile) -> Form:
    entries = [mandate(each, profile) for each in listed]
    return {"version": listed[0].version, "mandates": entries} if listed else {}
