"""The result of settling: totals, each line's share, and why promotions went unused."""

from typing import Literal

from pydantic import BaseModel, ConfigDict, Field

Reason = Literal[
    "not_started", "expired", "not_eligible", "out_of_scope", "below_threshold", "beaten"
]


class ResultModel(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class SettledLine(ResultModel):
    id: str
    base: int
    paid: int


class Applied(ResultModel):
    id: str
    discount: int
    shares: dict[str, int]


class Unused(ResultModel):
    """A promotion that was not applied. `short_by` is in minor units or units of goods."""

    id: str
    reason: Reason
    short_by: int | None = Field(default=None, exclude_if=lambda value: value is None)


class Result(ResultModel):
    """A settled cart. `lines` and `unused` are sorted by id, and `applied` is in plan order."""

    currency: str
    total: int
    shipping: int
    status: Literal["optimal", "best_found"]
    lines: tuple[SettledLine, ...]
    applied: tuple[Applied, ...]
    unused: tuple[Unused, ...]


def refund(paid: int, quantity: int, returned: int) -> int:
    """Return the total refund once `returned` of a line's `quantity` units have come back."""
    if paid < 0 or quantity < 1 or not 0 <= returned <= quantity:
        raise ValueError(f"cannot refund {returned} of {quantity} units that cost {paid}")
    return paid * returned // quantity
