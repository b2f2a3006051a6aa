"""Negotiated prices, and the terms that come with them."""

from datetime import datetime, timedelta
from typing import Self

from blackboard.changes import Record
from shop.frozen import Frozen

_SPENT_KEPT = 50


class AgreementTerms(Frozen):
    prepaid: bool = False  # the whole price is paid before anything ships
    ships_within_days: int | None = None  # the buyer will wait this long
    gift: str | None = None


class Agreed(Frozen):
    """An agreement as a quote shows it. Every offer of one negotiation has the same `id`."""

    id: str
    product_id: str
    name: str  # of its row among the savings
    price: int  # for all the units, without shipping
    terms: AgreementTerms = AgreementTerms()
    expires_at: datetime


class Agreement(Frozen):
    agreed: Agreed
    units: tuple[tuple[str, int], ...]  # by variant id, sorted
    basis: str  # a digest of the mandate, prices and floors under which it was made


class Agreements(Frozen):
    """The open and recently spent agreements of one buyer or guest conversation."""

    open: dict[str, Agreement] = {}  # by product id
    spent: tuple[str, ...] = ()  # the latest ids
    kept_until: datetime | None = None  # as long as the negotiations behind them

    @classmethod
    def of(cls, record: Record) -> "Agreements":
        return _NONE if record.value is None else cls.model_validate_json(record.value)

    def kept_for(self, now: datetime) -> timedelta:
        return max(self.kept_until - now, timedelta(days=1)) if self.kept_until else timedelta(1)

    def spending(self, ids: list[str]) -> Self:
        left = {name: each for name, each in self.open.items() if each.agreed.id not in ids}
        return self.model_copy(update={"open": left, "spent": (*self.spent, *ids)[-_SPENT_KEPT:]})


_NONE = Agreements()
