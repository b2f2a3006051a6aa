"""The reader of mandate.yaml. It refuses a mandate that contradicts itself or the catalogue."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from decimal import Decimal
from typing import Annotated, Any, Self

from pydantic import BeforeValidator, Field, ValidationInfo, model_validator

from language.normal import normal
from shop.files.formats.yaml_file import YamlFile
from shop.files.problems import BadFile
from shop.frozen import Frozen
from shop.model.catalog import Product
from shop.model.mandate import (
    Concession,
    DealBreaker,
    Mandate,
    MandateGift,
    Trade,
    UtilityWeights,
    mandate_for,
)
from shop.model.profile import Profile
from shop.model.promotions import Scope, ScopeEntry, labels_of
from shop.parsing.fields import AS_LIST, Label, Money, Names
from shop.parsing.values import parse_money, parse_number


def _cut(value: object, info: ValidationInfo[Any]) -> Concession:
    text = normal(value).strip() if isinstance(value, str) else ""
    with suppress(ValueError):
        if not text.endswith("%"):
            if (amount := parse_money(text, info.context.currency)) > 0:
                return Concession(value=amount)
        elif 0 < (rate := int(parse_number(text[:-1]) * 100)) < 10_000:
            return Concession(value=rate, is_rate=True)
    raise ValueError("give an exact sum above 0, such as 10, or a rate under 100%, such as 2%")


_Cut = Annotated[Concession, BeforeValidator(_cut)]
_Days = Annotated[int, Field(ge=1, le=365)]


class _Must(Frozen):
    floor: Annotated[Money, Field(gt=0)] | None = None
    min_quantity: int = Field(1, ge=1)
    earliest_delivery_days: int = Field(0, ge=0, le=365)


class _Prepayment(Frozen):
    worth: _Cut


class _SlowerDelivery(_Prepayment):
    days: _Days


class _Quantity(_Prepayment):
    units: int = Field(ge=2)


class _Gift(Frozen):
    name: Label
    cost: Money


class _Trades(Frozen):
    prepayment: _Prepayment | None = None
    slower_delivery: _SlowerDelivery | None = None
    quantity: tuple[_Quantity, ...] = ()
    gift: _Gift | None = None

    def trades(self) -> Iterator[Trade]:
        if self.prepayment:
            yield Trade(kind="prepayment", worth=self.prepayment.worth)
        if slower := self.slower_delivery:
            yield Trade(kind="slower_delivery", worth=slower.worth, number=slower.days)
        for tier in self.quantity:
            yield Trade(kind="quantity", worth=tier.worth, number=tier.units)


class _Weights(Frozen):
    price: Decimal = Field(Decimal(1), ge=Decimal("0.01"), le=100)
    terms: Decimal = Field(Decimal(1), ge=0, le=100)
    round: Money = 0


class _MandateEntry(ScopeEntry):
    must: _Must = _Must()
    opening: _Cut | None = None
    step: _Cut | None = None
    concessions: int = Field(ge=0, le=10)
    rounds: int = Field(ge=1, le=30)
    trades: _Trades = _Trades()
    deal_breakers: Annotated[tuple[DealBreaker, ...], AS_LIST] = ()
    deal_breaker_words: Names = ()
    weights: _Weights = _Weights()
    offer_hours: int = Field(24, ge=1, le=24 * 365)
    remember_days: _Days = 30

    @model_validator(mode="after")
    def _is_consistent(self) -> Self:
        if faults := [*self._schedule_faults(), *self._trade_faults()]:
            raise ValueError("; ".join(faults))
        return self

    def _schedule_faults(self) -> Iterator[str]:
        if self.concessions > 0 and self.opening is None:
            yield "say how large the opening concession is"
        if self.concessions > 1 and self.step is None:
            yield "say how large the step after the opening is"
        if self.opening and self.step and not _grows(self.step, self.opening):
            yield "concessions shrink: step must be under opening, and both sums or both rates"
        if self.concessions > self.rounds:
            yield "there are more concessions than rounds to make them in"
        if self.offer_hours > self.remember_days * 24:
            yield "an offer would outlast remember_days"

    def _trade_faults(self) -> Iterator[str]:
        trades, slower = self.trades, self.trades.slower_delivery
        if self.concessions == 0 and trades != _Trades():
            yield "with concessions: 0 nothing can be traded"
        if slower and slower.days <= self.must.earliest_delivery_days:
            yield "slower_delivery is no slower than the earliest delivery"
        if any(tier.units <= self.must.min_quantity for tier in trades.quantity):
            yield "a quantity to trade for must be above min_quantity"
        for small, large in zip(trades.quantity, trades.quantity[1:], strict=False):
            if small.units >= large.units or not _grows(small.worth, large.worth):
                yield "each quantity must be larger than the one before, and worth more"
        if not all(normal(word).strip() for word in self.deal_breaker_words):
            yield "one of deal_breaker_words is blank"

    def mandate(self, version: str) -> Mandate:
        gift = self.trades.gift
        plain = {name: value for name, value in self if name in Mandate.model_fields}
        built = {
            "version": version,
            "scope": self.scope(),
            "trades": tuple(self.trades.trades()),
            "gift": gift and MandateGift(**dict(gift)),
            "weights": UtilityWeights(**dict(self.weights)),
        }
        fields = plain | dict(self.must) | built
        return Mandate(**{name: value for name, value in fields.items() if value is not None})


def _grows(small: Concession, large: Concession) -> bool:
    return small.is_rate == large.is_rate and small.value < large.value


class _MandateFile(Frozen):
    version: Label
    mandates: tuple[_MandateEntry, ...]


def read_mandates(
    document: YamlFile, products: dict[str, Product], profile: Profile
) -> tuple[Mandate, ...]:
    if not document.data:
        return ()
    written = document.parse(_MandateFile, profile)
    mandates = tuple(entry.mandate(written.version) for entry in written.mandates)
    if not (products and mandates):
        return mandates
    known = frozenset().union(*map(labels_of, products.values()))
    governed = defaultdict(list)
    for product in products.values():
        governed[id(mandate_for(product, mandates))].append(product)
    problems = [
        document.problem(("mandates", index), fault)
        for index, mandate in enumerate(mandates)
        for fault in _clashes(mandate, mandates[:index], known, governed[id(mandate)])
    ]
    if problems:
        raise BadFile(*problems)
    return mandates


def _clashes(
    mandate: Mandate, before: tuple[Mandate, ...], known: frozenset[str], governed: list[Product]
) -> Iterator[str]:
    for label in sorted(mandate.scope.labels - known):
        yield "the catalogue has no {} {!r}".format(*label.split(":", 1))
    for earlier in before:
        shared = sorted(earlier.scope.labels & mandate.scope.labels)
        if shared or earlier.scope == mandate.scope == Scope():
            yield f"an earlier mandate is also for {shared[0] if shared else 'the whole shop'}"
    variants = [(p.id, v) for p in governed for v in p.variants if p.listed and v.price > 0]
    if bare := [
        name for name, v in variants if mandate.floor_of(v) is None and mandate.concessions
    ]:
        yield f"{bare[0]} has no floor: give one under must, or in the catalogue's floor column"
    if dear := [name for name, v in variants if mandate.floor and mandate.floor > v.price]:
        yield f"the floor is above the price of {dear[0]}"
