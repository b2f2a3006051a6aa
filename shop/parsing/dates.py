"""Parsers for dates and times. An ambiguous date is refused."""

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import UTC, date, datetime, time, timedelta, tzinfo
from unicodedata import normalize

_CLOCK = re.compile(
    r"(?:t|\b|(?<=日))(?P<half>上午|下午|晚上)?\s*(?P<hour>\d{1,2})[:点时]"
    r"(?:(?P<minute>\d\d)[:分]?(?:(?P<second>\d\d)(?:\.\d+|秒)?)?)?"
    r"\s*(?P<meridiem>[ap]\.?m\.?)?\s*(?P<offset>z|utc|[+-]\d\d:?\d\d)?$"
)
_YEAR_FIRST = re.compile(r"(\d{4})\s*[-/.年]\s*(\d\d?)\s*[-/.月]\s*(\d\d?)\s*[日号]?")
_YEAR_LAST = re.compile(r"(\d\d?)[-/.](\d\d?)[-/.](\d{4})")
_OTHER_DATES = ("%d %b %Y", "%d %B %Y", "%b %d %Y", "%B %d %Y")


def parse_moment(
    text: str, timezone: tzinfo, *, end: bool, day_first: bool | None = None
) -> datetime:
    """Return a time in UTC. A date alone is its first midnight or, with `end`, its last."""
    written = normalize("NFKC", text[:100]).strip().casefold()
    clock = _CLOCK.search(written)
    try:
        day = _day(written[: clock.start() if clock else None].strip(" ,"), day_first)
        since_midnight = _time_of_day(clock) if clock else timedelta(days=end)
        if clock and clock["offset"]:
            timezone = _zone(clock["offset"])
        return (datetime.combine(day, time(), timezone) + since_midnight).astimezone(UTC)
    except (ValueError, OverflowError) as error:
        raise ValueError(
            f"{text!r} cannot be read as a date ({error}); write it as 2030-11-25 20:00"
        ) from None


def day_comes_first(dates: Iterable[str]) -> bool | None:
    """Return whether these dates put the day before the month, or None if they do not show."""
    pairs = [(int(found[1]), int(found[2])) for text in dates if (found := _YEAR_LAST.match(text))]
    orders = {first > 12 for first, second in pairs if max(first, second) > 12}
    return orders.pop() if len(orders) == 1 else None


def _day(text: str, day_first: bool | None) -> date:
    if found := _YEAR_FIRST.fullmatch(text) or re.fullmatch(r"(20\d\d)(\d\d)(\d\d)", text):
        return date(*map(int, found.groups()))
    if found := _YEAR_LAST.fullmatch(text):
        first, second, year = map(int, found.groups())
        if first == second or max(first, second) > 12:
            day_first = first > 12
        if day_first is None:
            raise ValueError("either figure could be the month")
        return date(year, second, first) if day_first else date(year, first, second)
    words = " ".join(re.findall(r"[^\s,./-]+", re.sub(r"(?<=\d)(st|nd|rd|th)\b", "", text)))
    for form in _OTHER_DATES:
        with suppress(ValueError):
            return datetime.strptime(words, form).replace(tzinfo=UTC).date()
    raise ValueError("it needs a four-digit year, a month and a day")


def _time_of_day(clock: re.Match[str]) -> timedelta:
    hour, minute, second = (int(clock[part] or 0) for part in ("hour", "minute", "second"))
    if (half := clock["half"] or clock["meridiem"]) and hour <= 12:
        if half == "晚上" and hour < 5:
            raise ValueError("the small hours could be of that day or the next")
        night = half == "晚上" and hour == 12
        hour = 24 if night else hour % 12 + (0 if half[0] in "a上" else 12)
    if (hour, minute, second) != (24, 0, 0):
        time(hour, minute, second)
    return timedelta(hours=hour, minutes=minute, seconds=second)


def _zone(offset: str) -> tzinfo:
    return (time.fromisoformat(f"00:00{offset}").tzinfo if offset[0] in "+-" else None) or UTC
