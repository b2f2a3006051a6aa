"""Parses the days that a shopper names into date ranges."""

import re
from calendar import monthrange
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, timedelta

from language.normal import normal
from language.numbers.numerals import read_numerals
from language.spans import Span

_NEAR = {
    "大前天": -3, "前天": -2, "day before yesterday": -2, "昨天": -1, "昨晚": -1, "昨日": -1,
    "yesterday": -1, "今天": 0, "今日": 0, "今晚": 0, "today": 0, "tonight": 0, "明天": 1,
    "明日": 1, "明早": 1, "明晚": 1, "tomorrow": 1, "day after tomorrow": 2, "后天": 2, "大后天": 3,
}  # fmt: skip
_FIXED = {
    "元旦": (1, 1), "情人节": (2, 14), "劳动节": (5, 1), "国庆": (10, 1), "双十一": (11, 11),
    "双11": (11, 11), "双十二": (12, 12), "双12": (12, 12), "圣诞": (12, 25), "christmas": (12, 25),
}  # fmt: skip
_SHIFTS = {"上": -1, "last": -1, "这": 0, "本": 0, "this": 0, "下": 1, "next": 1, "下下": 2}
_WEEKDAYS = ["一1 mon", "二2 tues", "三3 wednes", "四4 thurs", "五5 fri", "六6 satur", "日天7 sun"]
_MONTH = (
    "jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
    "|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?"
)
_MONTHS = [name[:3] for name in _MONTH.split("|") if name[:3] != "tem"]
_N = "(?:[0-9]{1,3}|[一二两三四五六七八九十]{1,3})"
_COUNT = "(?:[0-9]{1,3}|a|one|two|three|four|five|six|seven|eight|nine|ten)"
_SHIFT = "(?:(?<![一以晚早马线])(下下|[上这本下])个?)"
_BY_BEFORE = re.compile(r"(?:最[晚迟]|不晚于|\b(?:by|before|until|no later than)(?: the)? )$")
_BY_AFTER = re.compile("节?[之以]?[前内]")
_PERIOD = re.compile(r"(?:周末?|星期|礼拜|月|week|weekend|month)$")
_HINT = re.compile(
    rf"[天日晚早周期拜月号旦节庆双诞]|day|night|morrow|week|month|christmas|[0-9][-/.]|{_MONTH}"
)

_Span = tuple[date, date]


@dataclass(frozen=True, slots=True)
class DateRange(Span):
    first: date
    last: date


def read_dates(text: str, today: date) -> list[DateRange]:
    """Return each date range. A deadline runs from today, and weeks start on Monday.

    "Before" a weekend, week or month that has not begun ends on its eve.
    """
    plain = normal(text)
    if not _HINT.search(plain):
        return []
    days = []
    for pattern, read in _FORMS:
        for found in pattern.finditer(plain):
            with suppress(ValueError):  # 2月30日
                days.append(_with_deadline(found, *read(found, today), today))
        plain = pattern.sub(lambda found: "\0" * len(found[0]), plain)
    return sorted(days, key=lambda day: day.start)


def _with_deadline(found: re.Match[str], first: date, last: date, today: date) -> DateRange:
    start, end = found.span()
    after = _BY_AFTER.match(found.string, end)
    before = _BY_BEFORE.search(found.string[max(0, start - 20) : start])
    if last >= today and (after or before):
        ahead = (after and after[0].endswith("前")) or (before and "before" in before[0])
        if ahead and first > today and _PERIOD.search(found[0]):
            last = first - timedelta(1)
        first, end = today, after.end() if after else end
    return DateRange(start, end, first, last)


def _number(text: str) -> int:
    return 1 if text == "a" else int(read_numerals(text)[0].value)


def _nearest(today: date, month: int, day: int, year: str | None = None) -> _Span:
    """Return the date. With no year, it is the first such day from 60 days ago onward."""
    if year:
        return (date(int(year), month, day),) * 2
    earliest = today - timedelta(60)
    passed = (month, day) < (earliest.month, earliest.day)
    return (date(earliest.year + passed, month, day),) * 2


def _calendar(found: re.Match[str], today: date) -> _Span:
    name, year = found["month"], found.groupdict().get("year")
    month = _MONTHS.index(name[:3]) + 1 if name[:3] in _MONTHS else _number(name)
    return _nearest(today, month, _number(found["day"]), year)


def _month_start(today: date, shift: int) -> date:
    year, month = divmod(today.year * 12 + today.month - 1 + shift, 12)
    return date(year, month + 1, 1)


def _day_of_month(found: re.Match[str], today: date) -> _Span:
    day = _number(found[2])
    shift = _SHIFTS[found[1]] if found[1] else int(day < today.day)
    return (_month_start(today, shift).replace(day=day),) * 2


def _month(found: re.Match[str], today: date) -> _Span:
    shift = _SHIFTS.get(found[1], 0)
    first = _month_start(today, shift)
    last = first.replace(day=monthrange(first.year, first.month)[1])
    first = last - timedelta(4) if found[0].endswith("底") else first
    return first if shift else max(first, today), last


def _weekday(found: re.Match[str], today: date) -> _Span:
    day = next(day for day, names in enumerate(_WEEKDAYS) if found[2] in names)
    ahead = day - today.weekday()
    return (today + timedelta(ahead + 7 * _SHIFTS[found[1]] if found[1] else ahead % 7),) * 2


def _week(found: re.Match[str], today: date) -> _Span:
    shift = _SHIFTS.get(found[1], 0)
    monday = today + timedelta(7 * shift - today.weekday())
    first = monday + timedelta(5 if found[0].endswith(("末", "end")) else 0)
    return first if shift else max(first, today), monday + timedelta(6)


def _counted(found: re.Match[str], today: date) -> _Span:
    length = 1 if found["unit"] in ("天", "日", "day") else 7
    count = timedelta(_number(found["count"]) * length)
    if found["way"] in ("前", "ago"):
        return (today - count,) * 2
    return today + count if found["way"] == "后" else today, today + count


def _near(found: re.Match[str], today: date) -> _Span:
    return (today + timedelta(_NEAR[found[0]]),) * 2


def _festival(found: re.Match[str], today: date) -> _Span:
    return _nearest(today, *_FIXED[found[0]])


_YEAR = "(?P<year>20[0-9]{2})"
_DAY = "(?P<day>[0-9]{1,2})(?:st|nd|rd|th)?"
_NAMED_DAY = "(?:(?<=月.)[日号]|(?<=月..)[日号]|号(?=[之以]?前|能|可以|[送到发寄]))"  # not 5号电池
_DAYS_OR_WEEKS = "个?(?P<unit>[天周]|日(?!前)|星期|礼拜)"
_WEEKDAY = "(mon|tues|wednes|thurs|fri|satur|sun)day"
# The most specific come first: each form is read from what the earlier ones left.
_PATTERNS: dict[str, Callable[[re.Match[str], date], _Span]] = {
    rf"(?<![0-9]){_YEAR}[-/.](?P<month>[0-9]{{1,2}})[-/.]{_DAY}(?![0-9])": _calendar,
    rf"(?:{_YEAR}年)?(?P<month>{_N})月(?P<day>{_N})[日号]?": _calendar,
    rf"(?<![0-9.])(?P<month>[0-9]{{1,2}})[./]{_DAY}[日号]": _calendar,
    rf"\b(?P<month>{_MONTH})\.? {_DAY}\b(?:,? {_YEAR})?": _calendar,
    rf"\b{_DAY} (?:of )?(?P<month>{_MONTH})\b(?:,? {_YEAR})?": _calendar,
    rf"(?:{_SHIFT}月)?(?<![0-9])({_N}){_NAMED_DAY}": _day_of_month,
    rf"(?<![0-9第])(?P<count>{_N}){_DAYS_OR_WEEKS}[之以]?(?P<way>[内后前])": _counted,
    rf"\b(?P<way>within|in) (?P<count>{_COUNT}) (?P<unit>day|week)s?\b": _counted,
    rf"\b(?P<count>{_COUNT}) (?P<unit>day|week)s? (?P<way>ago)\b": _counted,
    rf"{_SHIFT}?(?<![一两每])(?:周|星期|礼拜)([一二三四五六日天1-7])(?![0-9])": _weekday,
    rf"\b(?:(last|this|next) )?{_WEEKDAY}\b(?<!black friday)": _weekday,
    rf"{_SHIFT}?周末": _week,
    rf"{_SHIFT}(?:周|星期|礼拜)": _week,
    r"\b(last|this|next|the) week(?:end)?\b": _week,
    rf"{_SHIFT}?月底": _month,
    rf"{_SHIFT}月": _month,
    r"\b(last|this|next) month\b": _month,
    "|".join(_NEAR): _near,
    "|".join(_FIXED): _festival,
}
_FORMS = [(re.compile(pattern), read) for pattern, read in _PATTERNS.items()]
