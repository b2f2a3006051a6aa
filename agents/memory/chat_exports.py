"""Reading a chat that WhatsApp exported, in any phone's date format."""

import re
from contextlib import suppress
from datetime import datetime
from io import BytesIO
from pathlib import Path
from typing import Literal, NamedTuple
from zipfile import BadZipFile, ZipFile

from agents.memory.situations import says
from shop.files.formats.text import DAMAGED_ZIP, MEGABYTE, decode, read_bytes
from shop.files.problems import BadFile

DateOrder = Literal["dmy", "mdy", "ymd"]
MAX_BYTES = 100 * MEGABYTE

_HALF = r"[ap]\.?\s?m\.?|[上下中]午|凌晨|清晨|早上|晚上|傍晚"
_HEAD = re.compile(
    r"\s*\[?(?P<date>\d{1,4}[./年-]\s?\d{1,2}[./月-]\s?\d{1,4})[.日]?,?\s+"
    rf"(?P<before>{_HALF})?\s?(?P<hour>\d{{1,2}})[:.](?P<minute>\d\d)(?:[:.](?P<second>\d\d))?"
    rf"\s?(?P<after>{_HALF})?(?:\]\s?|\s[-–]\s)(?P<rest>.*)",
    re.IGNORECASE,
)
_SPOKEN = re.compile(r"""(?P<author>[^:："“]{1,80})[:：]\s?(?P<text>.*)""")
_INVISIBLE = re.compile("[\u200e\u200f\u202a-\u202e\u2066-\u2069\ufeff]")
_EDITED = re.compile(r"<(?:This message was edited|此消息已编辑)>$")
_AFTERNOON = ("p", "下", "中", "晚", "傍")


class ChatLine(NamedTuple):
    at: datetime
    author: str
    text: str


def read_export(path: Path, order: DateOrder | None = None) -> list[ChatLine]:
    """Return a chat's messages, without system notices, pictures and deleted messages.

    `order` settles dates whose day and month are ambiguous.
    """
    heads: list[tuple[int, re.Match[str], list[str]]] = []
    for number, row in enumerate(_INVISIBLE.sub("", _text_of(path)).splitlines(), 1):
        if head := _HEAD.match(row.rstrip()):
            heads.append((number, head, []))
        elif heads:
            heads[-1][2].append(row.rstrip())
    if not heads:
        raise BadFile.at(
            path.name, "no line starts with a date and a time, as in a WhatsApp export"
        )
    dates = {head["date"]: number for number, head, _ in reversed(heads)}
    days = _days(path.name, dict(sorted(dates.items(), key=lambda pair: pair[1])), order)
    lines = []
    for number, head, more in heads:
        if spoken := _SPOKEN.match(head["rest"]):
            text = _EDITED.sub("", "\n".join([spoken["text"], *more]).rstrip()).strip()
            if text and not says("placeholder", text):
                at = _moment(days[head["date"]], head, path.name, number)
                lines.append(ChatLine(at, " ".join(spoken["author"].split()), text))
    return lines


def _text_of(path: Path) -> str:
    data = read_bytes(path, MAX_BYTES)
    if path.suffix.lower() == ".zip":
        try:
            with ZipFile(BytesIO(data)) as archive:
                chats = [each for each in archive.infolist() if each.filename.endswith(".txt")]
                if len(chats) != 1:
                    raise BadZipFile
                if chats[0].file_size > MAX_BYTES:
                    limit = f"the limit of {MAX_BYTES // MEGABYTE} MB"
                    raise BadFile.at(path.name, f"the chat unpacks to more than {limit}")
                # Asked for no more, a file that understates its size fails its checksum.
                data = archive.open(chats[0]).read(chats[0].file_size + 1)
        except DAMAGED_ZIP:
            raise BadFile.at(path.name, "unpack this, and give the chat's .txt file") from None
    return decode(path.name, data).text


def _days(file: str, dates: dict[str, int], order: DateOrder | None) -> dict[str, datetime]:
    """Parse the dates in the one order under which all exist. Raises `BadFile` otherwise."""
    orders: tuple[DateOrder, ...] = ("dmy", "mdy") if order != "ymd" else ("ymd",)
    readings = {each: {text: _day(text, each) for text in dates} for each in orders}
    whole = {each: days for each, days in readings.items() if all(days.values())}
    if not whole:
        days = max(readings.values(), key=lambda days: sum(map(bool, days.values())))
        text = next(text for text, day in days.items() if day is None)
        raise BadFile.at(file, f"{text} is not a date in the order of the others", dates[text])
    chosen = whole.get(order) if order else None
    first, *others = whole.values()
    if chosen is None and others and others[0] != first:
        text = next(text for text in dates if first[text] != others[0][text])
        advice = "give --dates dmy or --dates mdy"
        raise BadFile.at(
            file, f"day and month cannot be told apart in {text}: {advice}", dates[text]
        )
    return {text: day for text, day in (chosen or first).items() if day}


def _day(text: str, order: DateOrder) -> datetime | None:
    numbers = re.findall(r"\d+", text)
    parts = dict(zip("ymd" if len(numbers[0]) == 4 else order, map(int, numbers), strict=True))
    with suppress(ValueError):
        year = parts["y"] + (2000 if parts["y"] < 100 else 0)
        return datetime(year, parts["m"], parts["d"])  # noqa: DTZ001  (an export names no zone)
    return None


def _moment(day: datetime, head: re.Match[str], file: str, number: int) -> datetime:
    hour = int(head["hour"])
    if half := head["before"] or head["after"]:
        hour = hour % 12 + 12 * half.lower().startswith(_AFTERNOON)
    try:
        return day.replace(hour=hour, minute=int(head["minute"]), second=int(head["second"] or 0))
    except ValueError:
        raise BadFile.at(file, "this line's time does not exist", number) from None
