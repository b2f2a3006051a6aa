"""The shop's own settings: shop.yaml."""

from datetime import time
from typing import Literal
from zoneinfo import ZoneInfo

from pydantic import Field

from shop.frozen import Frozen

Weekday = Literal["mon", "tue", "wed", "thu", "fri", "sat", "sun"]


class StaffHours(Frozen):
    """When people answer, in the shop's time zone. Hours may run past midnight."""

    opens: time
    closes: time
    days: tuple[Weekday, ...] = Field(
        ("mon", "tue", "wed", "thu", "fri", "sat", "sun"), min_length=1
    )


class BuyerTag(Frozen):
    name: str  # as shoppers read it: 88VIP 会员
    angle: str = ""  # what copy for these buyers should stress


class Profile(Frozen):
    id: str = Field(min_length=1)  # ties a store to this shop, whatever it is renamed to
    name: str
    currency: str
    language: str = "zh"
    timezone: ZoneInfo = ZoneInfo("Asia/Shanghai")
    tax_included: bool = True
    checkout_url: str | None = None  # holds {quote_id}
    product_url: str | None = None  # holds {product_id}
    tone: Literal["warm", "plain", "lively"] = "warm"
    strict: bool = False  # the model only chooses among templates
    buyer_tags: dict[str, BuyerTag] = {}
    staff_hours: StaffHours | None = None  # absent: no hours are promised
    price_protection_days: int = Field(0, ge=0)
    demo: bool = False
