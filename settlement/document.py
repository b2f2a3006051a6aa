"""What is to be settled: a cart and the promotions on offer. Amounts are in minor units."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sized
from functools import cache
from typing import Annotated, Any, Literal

from babel.numbers import get_currency_precision, is_currency
from pydantic import (
    AfterValidator,
    AwareDatetime,
    BaseModel,
    ConfigDict,
    FailFast,
    Field,
    StrictBool,
    ValidationError,
    model_validator,
)

from settlement.formula import compile_formula

AMOUNT_LIMIT = 10**13
SIZE_LIMITS = {"lines": 500, "promotions": 500, "layers": 1_000}
WHOLE = 10_000  # 100%, in basis points

Amount = Annotated[int, Field(strict=True, ge=0, lt=AMOUNT_LIMIT)]
Units = Annotated[int, Field(strict=True, ge=1, le=100_000)]
Name = Annotated[str, Field(strict=True, min_length=1, max_length=1_000)]
Tags = Annotated[tuple[Name, ...], Field(max_length=10_000, fail_fast=True)]
Kind = Literal["off", "percent", "every", "nth", "bundle", "buy_get", "formula"]

KIND_FIELDS: Mapping[Kind, tuple[str, ...]] = {
    "off": ("tiers",),
    "percent": ("tiers",),
    "every": ("tiers",),
    "nth": ("n", "value"),
    "bundle": ("n", "value"),
    "buy_get": ("n", "reward"),
    "formula": ("formula",),
}


class InvalidDocument(ValueError):
    """The document breaks a rule or a limit. The message names the field and the cause."""


@cache
def major_unit(currency: str) -> int:
    """Return how many minor units make one yuan, yen or dinar."""
    if not is_currency(currency):
        raise ValueError("must be an ISO 4217 code, such as CNY or USD")
    return int(10 ** get_currency_precision(currency))


def _known(currency: str) -> str:
    major_unit(currency)
    return currency


def _allowed(formula: str) -> str:
    compile_formula(formula)
    return formula


class DocumentModel(BaseModel):
    """The base of a document's models.

    Cross-field checks go in `model_post_init`, which does not run again for a reused instance.
    """

    model_config = ConfigDict(
        frozen=True, extra="forbid", populate_by_name=True, serialize_by_alias=True
    )


class Line(DocumentModel):
    id: Name
    unit_price: Amount
    quantity: Units = 1
    tags: Tags = ()
    instant_off_bp: Annotated[int, Field(strict=True, ge=0, le=WHOLE)] = 0
    deposit: Amount = 0
    deposit_credit: Amount | None = None

    def model_post_init(self, _: object) -> None:
        if self.unit_price * self.quantity >= AMOUNT_LIMIT:
            raise ValueError("unit_price times quantity must be below 10^13")
        if self.deposit_credit is not None and self.deposit_credit < self.deposit:
            raise ValueError("deposit_credit must be at least the deposit")

    @property
    def deposit_bonus(self) -> int:
        """How much more than itself one unit's deposit counts for."""
        return 0 if self.deposit_credit is None else self.deposit_credit - self.deposit

    def unit_base(self, currency: str) -> int:
        """Return one unit's price after the instant discount and the deposit's bonus."""
        major = major_unit(currency)
        instant = -(-self.unit_price * self.instant_off_bp // (WHOLE * major)) * major
        return max(self.unit_price - instant, 0) - self.deposit_bonus


class Layer(DocumentModel):
    id: Name
    basis: Literal["base", "remaining"] = "base"
    limit: Annotated[int, Field(strict=True, ge=0)] | None = None

    def model_post_init(self, _: object) -> None:
        if self.basis == "remaining" and self.limit not in (None, 1):
            raise ValueError("the limit of a remaining layer is always 1")


class Tier(DocumentModel):
    from_: Amount = Field(validation_alias="from", serialization_alias="from")
    value: Amount


class Reward(DocumentModel):
    """What a `buy_get` promotion gives: `value` is a rate, an amount off or a price, per unit."""

    kind: Literal["percent", "off", "price"] = "percent"
    value: Amount
    units: Units = 1
    scope: Tags | None = None  # the lines that can be rewarded
    earned_by: Tags | None = None  # the lines whose units count toward `n`

    def model_post_init(self, _: object) -> None:
        if self.kind == "percent" and self.value > WHOLE:
            raise ValueError("value is in basis points, so at most 10000")


class Promotion(DocumentModel):
    id: Name
    layer: Name
    kind: Kind
    tiers: Annotated[tuple[Tier, ...], Field(max_length=100, fail_fast=True)] = ()
    measure: Literal["amount", "count"] = "amount"
    n: Units | None = None
    value: Amount | None = None
    formula: Annotated[str, AfterValidator(_allowed)] | None = None
    scope: Tags | None = None
    except_: Tags = Field(default=(), validation_alias="except", serialization_alias="except")
    cap: Amount | None = None
    requires: Tags = ()
    starts_at: AwareDatetime | None = None
    ends_at: AwareDatetime | None = None
    exclusive: StrictBool = False
    reward: Reward | None = None
    half_down: StrictBool = Field(default=False, exclude_if=lambda value: not value)

    def model_post_init(self, _: object) -> None:
        for field in ("tiers", "n", "value", "reward", "formula"):
            given = getattr(self, field) not in (None, ())
            if given != (field in KIND_FIELDS[self.kind]):
                raise ValueError(f"kind {self.kind} {'takes no' if given else 'needs'} {field}")
        if self.starts_at and self.ends_at and self.ends_at < self.starts_at:
            raise ValueError("ends_at is before starts_at")
        if self.half_down and self.kind != "percent":
            raise ValueError(f"kind {self.kind} takes no half_down")
        self._check_values()

    def _check_values(self) -> None:
        if len({tier.from_ for tier in self.tiers}) < len(self.tiers):
            raise ValueError("two tiers have the same from")
        if self.kind == "every" and (len(self.tiers) > 1 or self.tiers[0].from_ == 0):
            raise ValueError("kind every needs exactly one tier, with from above 0")
        values = [tier.value for tier in self.tiers] if self.value is None else [self.value]
        if self.kind in ("percent", "nth") and max(values) > WHOLE:
            raise ValueError("value is in basis points, so at most 10000")


class Shipping(DocumentModel):
    fee: Amount
    free_from: Amount | None = None


class Document(DocumentModel):
    currency: Annotated[str, AfterValidator(_known)]
    lines: Annotated[tuple[Line, ...], FailFast()]
    layers: Annotated[tuple[Layer, ...], FailFast()] = ()
    promotions: Annotated[tuple[Promotion, ...], FailFast()] = ()
    buyer_tags: Tags = ()
    shipping: Shipping | None = None
    at: AwareDatetime | None = None

    @model_validator(mode="before")
    @classmethod
    def _refuse_oversized(cls, given: Any) -> Any:
        """Check the size limits first, so that no formula is compiled for a refused document."""
        for field, limit in SIZE_LIMITS.items() if isinstance(given, Mapping) else ():
            if isinstance(parts := given.get(field), Sized) and len(parts) > limit:
                raise ValueError(f"{field}: at most {limit} are allowed")
        return given

    def model_post_init(self, _: object) -> None:
        _check_unique("lines", [line.id for line in self.lines])
        _check_unique("layers", [layer.id for layer in self.layers])
        _check_unique("promotions", [promotion.id for promotion in self.promotions])
        self._check_lines()
        self._check_layers()
        if self.at is None and any(p.starts_at or p.ends_at for p in self.promotions):
            raise ValueError("at: needed, because a promotion has dates")

    def _check_lines(self) -> None:
        total = 0
        for index, line in enumerate(self.lines):
            total += line.unit_price * line.quantity
            if line.unit_base(self.currency) < line.deposit:
                raise ValueError(f"lines[{index}]: the base price is under the deposit")
        if total >= AMOUNT_LIMIT:
            raise ValueError("lines: their sum must be below 10^13")

    def _check_layers(self) -> None:
        basis = {layer.id: layer.basis for layer in self.layers}
        if list(basis.values()) != sorted(basis.values()):
            raise ValueError("layers: base layers must come before remaining layers")
        for index, promotion in enumerate(self.promotions):
            if promotion.layer not in basis:
                raise ValueError(f"promotions[{index}].layer: no layer is {promotion.layer!r}")
            if basis[promotion.layer] == "remaining" and promotion.half_down:
                raise ValueError("a remaining layer takes no half_down")
            if basis[promotion.layer] == "remaining" and promotion.kind not in ("off", "percent"):
                raise ValueError(
                    f"promotions[{index}].kind: a remaining layer takes only off and percent"
                )


def _check_unique(field: str, ids: list[str]) -> None:
    if len(set(ids)) < len(ids):
        [(repeated, _)] = Counter(ids).most_common(1)
        raise ValueError(f"{field}: the id {repeated!r} is used more than once")


def read_document(document: Document | Mapping[str, Any]) -> Document:
    if isinstance(document, Document):
        return document
    if not isinstance(document, Mapping):
        raise InvalidDocument(f"a document is one object, not a {type(document).__name__}")
    try:
        return Document.model_validate(document)
    except ValidationError as error:
        first = error.errors(include_url=False, include_input=False)[0]
        cause = first["msg"].removeprefix("Value error, ")
        if first["type"] == "too_long":
            cause = f"at most {first['ctx']['max_length']} are allowed"
        path = _path(first["loc"])
        raise InvalidDocument(f"{path}: {cause}" if path else cause) from None


def _path(steps: Iterable[int | str]) -> str:
    return "".join(f"[{s}]" if isinstance(s, int) else f".{s:.60}" for s in steps).lstrip(".")
