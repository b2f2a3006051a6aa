"""Reads a file as text, detecting its encoding."""

import re
import zlib
from pathlib import Path
from typing import NamedTuple
from zipfile import BadZipFile

from shop.files.problems import BadFile

MEGABYTE = 1_000_000
MAX_DOCUMENT_BYTES = 5 * MEGABYTE
DAMAGED_ZIP = (BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError)
_ENCODINGS = ["ascii", "utf-8", "utf-8-sig", "utf-16", "gb18030", "big5", "cp1252"]
_UNICODE = _ENCODINGS[:4]
_LOCAL_ENCODINGS = {"CNY": "gb18030", "TWD": "big5", "HKD": "big5", "MOP": "big5"}
_HIGH_BYTES = bytes(range(128, 256))
_ENOUGH_TO_DETECT = 20  # such bytes
_CHINESE_WORD = re.compile(rb"[\xa1-\xfe]{3,}")
# Two common characters of GBK, not inside a Western word, and not a row of one sign such as °°°°.
_SURELY_CHINESE = re.compile(rb"(?<![a-z\x80-\xff])(?!(.)\1{3})(?:[\xb0-\xf7][\xa1-\xfe]){2}")


class TextFile(NamedTuple):
    text: str
    encoding: str


def read_bytes(path: Path, limit: int) -> bytes:
    try:
        if not path.is_file():
            raise BadFile.at(path.name, f"there is no file at {path}")
        if path.stat().st_size > limit:
            raise BadFile.at(path.name, f"the file is over the limit of {limit // MEGABYTE} MB")
        return path.read_bytes()
    except OSError as error:
        raise BadFile.at(path.name, f"the file cannot be read: {error.strerror}") from None


def read_text(
    path: Path, *, encoding: str | None = None, limit: int = MAX_DOCUMENT_BYTES, currency: str = ""
) -> TextFile:
    return decode(path.name, read_bytes(path, limit), encoding, currency)


def decode(file: str, data: bytes, encoding: str | None = None, currency: str = "") -> TextFile:
    import chardet  # here, because a worker reads no files and has little memory to spare

    if encoding is None:
        candidates = _candidates(data, currency)
        found = chardet.detect(data, include_encodings=candidates, max_bytes=len(data) + 1)
        if (encoding := found["encoding"]) is None:
            raise BadFile.at(file, "this is not a text file; save it as UTF-8")
    try:
        return TextFile(data.decode(encoding).removeprefix("\ufeff"), encoding.lower())
    except LookupError:
        raise BadFile.at(file, f"there is no encoding called {encoding!r}") from None
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        message = f"this is not {encoding}, or the file mixes encodings; save it as UTF-8"
        raise BadFile.at(file, message, line) from None


def _candidates(data: bytes, currency: str) -> list[str]:
    """Return the encodings to try.

    Chinese text that is too short for detection is taken to be in the currency's local encoding, or
    else GBK.
    """
    local = _LOCAL_ENCODINGS.get(currency)
    if not (_CHINESE_WORD if local else _SURELY_CHINESE).search(data):
        return _ENCODINGS
    if len(data) - len(data.translate(None, _HIGH_BYTES)) < _ENOUGH_TO_DETECT:
        return [*_UNICODE, local or "gb18030"]
    return [*_UNICODE, "gb18030", "big5"]
