"""The shop's settings, as given in shop.yaml."""

import re
from contextlib import suppress
from datetime import time, timedelta
from itertools import chain, pairwise
from typing import Annotated, Literal, Self
from urllib.parse import urlsplit
from zoneinfo import ZoneInfo

from babel import Locale, UnknownLocaleError
from babel.numbers import is_currency
from pydantic import (
    AfterValidator,
    BeforeValidator,
    Field,
    HttpUrl,
    ValidationInfo,
    field_validator,
    model_validator,
)

from language.phrasebook import phrasebooks
from shop.frozen import Frozen
from shop.model.after_sales import AfterSalesPolicy
from shop.model.request_forms import RequestForms
from shop.parsing.fields import AS_LIST, TagKey
from shop.parsing.values import header_key

Weekday = Literal["mon", "tue", "wed", "thu", "fri", "sat", "sun"]


def _time_of_day(written: object) -> object:
    """Parse 9 or 9:00 as a time, and 24:00 as midnight."""
    found = re.fullmatch(r"(\d\d?)(?:[:：](\d\d))?", str(written))
    if not found:
        return written
    return time() if found[0] in ("24", "24:00") else time(int(found[1]), int(found[2] or 0))


def check_currency(code: str) -> str:
    code = code.strip().upper()
    if not is_currency(code):
        raise ValueError(f"{code!r} is not an ISO currency code, such as CNY, USD or EUR")
    return code


TimeOfDay = Annotated[time, BeforeValidator(_time_of_day)]


def _periods(written: object) -> object:
    """Parse "9:00-12:00, 13:30-18:00", or a list of such texts, as pairs of times."""
    if not isinstance(written, str | list | tuple):
        return written
    periods: list[object] = []
    for each in [written] if isinstance(written, str) else written:
        if not isinstance(each, str):
            periods.append(each)
            continue
        for part in re.split(r"[,，、;；]|(?<=\d)\s+(?=\d)", each):
            ends = re.split(r"\s*(?:[-–—~～至到]|to)\s*", part.strip())
            if len(ends) != 2:
                raise ValueError(f"{part.strip()!r} is not a period, such as 12:00-13:30")
            periods.append(ends)
    return periods


class StaffHours(Frozen):
    """When staff are available, in the shop's time zone. Hours may run past midnight."""

    opens: TimeOfDay
    closes: TimeOfDay
    days: tuple[Weekday, ...] = Field(
        ("mon", "tue", "wed", "thu", "fri", "sat", "sun"), min_length=1
    )
    breaks: Annotated[tuple[tuple[TimeOfDay, TimeOfDay], ...], BeforeValidator(_periods)] = ()

    @model_validator(mode="before")
    @classmethod
    def _from_shifts(cls, written: object) -> object:
        """Read a day's shifts, as periods or as `{opens, closes, days}`, as hours with breaks."""
        shifts = _periods(written)
        if not (isinstance(shifts, list) and shifts):
            return written
        parts = [
            cls.model_validate(
                {"opens": each[0], "closes": each[-1]} if each and isinstance(each, list) else each
            )
            for each in shifts
        ]
        if any(each.days != parts[0].days or each.breaks for each in parts):
            raise ValueError("shifts must be on the same days, and have no breaks of their own")
        breaks = [(one.closes, after.opens) for one, after in pairwise(parts)]
        return dict(parts[0]) | {"closes": parts[-1].closes, "breaks": breaks}

    @model_validator(mode="after")
    def _breaks_lie_within(self) -> Self:
        self.shifts()
        return self

    def shifts(self) -> list[tuple[timedelta, timedelta]]:
        """Return each stretch of work, measured from the midnight before staff come in."""
        opens = _since_midnight(self.opens)
        later = map(_since_midnight, (*chain.from_iterable(self.breaks), self.closes))
        edges = [opens, *(each + timedelta(days=each <= opens) for each in later)]
        if edges != sorted(set(edges)):
            raise ValueError("breaks must lie between opens and closes, in order")
        return list(zip(edges[::2], edges[1::2], strict=True))


def _since_midnight(moment: time) -> timedelta:
    return timedelta(hours=moment.hour, minutes=moment.minute, seconds=moment.second)


class BuyerTag(Frozen):
    name: str  # as shoppers read it: 88VIP 会员
    angle: str = ""  # what copy for these buyers should stress


class Columns(Frozen):
    """Overrides of which catalogue columns and attributes shoppers may see."""

    show: tuple[str, ...] = ()
    hide: tuple[str, ...] = ()

    @model_validator(mode="after")
    def _never_both(self) -> Self:
        if both := next(filter(self.hides, self.show), None):
            raise ValueError(f"{both} is in both show and hide")
        return self

    def shows(self, name: str) -> bool:
        return any(header_key(each) == header_key(name) for each in self.show)

    def hides(self, name: str) -> bool:
        return any(header_key(each) == header_key(name) for each in self.hide)


def _origin(written: str) -> str:
    """Return a page's or a site's address as browsers send it in `Origin`."""
    with suppress(ValueError):
        url = HttpUrl(written if "://" in written else f"https://{written}")
        origin = "/".join(str(url).split("/")[:3])
        if re.fullmatch(r"https?://(?:[\w.-]+|\[[\da-f:]+\])(?::\d+)?", origin):
            return origin
    raise ValueError(f"{written!r} is not a site's address, such as https://shop.example")


Sites = Annotated[
    tuple[Annotated[str, AfterValidator(_origin)], ...], AS_LIST, Field(max_length=50)
]


class Profile(Frozen):
    id: str = Field(min_length=1)  # ties a store to this shop, whatever it is renamed to
    name: str = Field(min_length=1)
    currency: Annotated[str, AfterValidator(check_currency)]
    language: str = "zh"
    timezone: ZoneInfo = ZoneInfo("Asia/Shanghai")
    tax_included: bool = True
    checkout_url: str | None = None  # holds {quote_id}
    product_url: str | None = None  # holds {product_id}
    sites: Sites = ()  # those that may show the chat
    tone: Literal["warm", "plain", "lively"] = "warm"
    strict: bool = False  # the model only chooses among templates
    unchecked_languages: tuple[str, ...] = ()  # a model may write these, unread by the guard
    buyer_tags: dict[TagKey, BuyerTag] = {}
    staff_hours: StaffHours | None = None  # absent: no hours are promised
    price_protection_days: int = Field(0, ge=0)
    after_sales: AfterSalesPolicy = AfterSalesPolicy()
    requests: RequestForms = {}
    columns: Columns = Columns()
    demo: bool = False

    @field_validator("language")
    @classmethod
    def _known_language(cls, language: str) -> str:
        """Reduce a locale such as zh-CN to its language code."""
        try:
            return Locale.parse(language.replace("-", "_")).language
        except (UnknownLocaleError, ValueError):
            raise ValueError(f"{language!r} is not a language code, such as zh or en") from None

    @field_validator("unchecked_languages")
    @classmethod
    def _further_languages(cls, languages: tuple[str, ...]) -> tuple[str, ...]:
        for language in languages:
            if language not in phrasebooks():
                raise ValueError(f"{language!r} is not one of {', '.join(phrasebooks())}")
        return languages

    @field_validator("timezone", mode="before")
    @classmethod
    def _known_zone(cls, zone: object) -> object:
        try:
            return ZoneInfo(zone) if isinstance(zone, str) else zone
        except (KeyError, ValueError, OSError):
            raise ValueError(f"{zone!r} is not a time zone, such as Asia/Shanghai") from None

    @field_validator("checkout_url", "product_url")
    @classmethod
    def _link_template(cls, url: str | None, info: ValidationInfo) -> str | None:
        if not url:
            return None
        blank = "{quote_id}" if info.field_name == "checkout_url" else "{product_id}"
        if blank not in url or re.search(r"[{}\s]", url.replace(blank, "")):
            raise ValueError(f"the address must hold {blank}, and no other braces or spaces")
        parts = urlsplit(url)
        if not (parts.scheme in ("http", "https") if parts.netloc else url.startswith("/")):
            raise ValueError("the address must start with https://, or with / for this server")
        return url
