"""How the store's keys and values are laid out in Redis."""

from datetime import timedelta
from typing import Any

from blackboard.changes import Record
from blackboard.keys import Key
from blackboard.store import StoredItem


def redis_key(tag: int, kind: str, name: str = "") -> str:
    return f"zg:{{{tag}}}:{kind}:{name}"


def parse_key(stored: str) -> tuple[Key, Any]:
    """Return the key and the kind that `redis_key` was given."""
    _, tag, kind, name = stored.split(":", 3)
    return Key(int(tag.strip("{}")), name), kind


def parse_record(key: Key, text: str | None) -> Record:
    if text is None:
        return Record(key, 0, None)
    version, _, value = text.partition(":")
    return Record(key, int(version), value)


def parse_scored(flat: list[str]) -> list[tuple[int, str]]:
    """Return the (score, member) pairs of a reply WITHSCORES."""
    return [
        (int(float(score)), member) for member, score in zip(flat[::2], flat[1::2], strict=True)
    ]


def parse_item(stored: str, reply: Any, life: int) -> StoredItem:
    """Build an item from its GET or ZRANGE, and its PTTL. One that is gone has no rows."""
    key, kind = parse_key(stored)
    if kind == "record":
        _, version, value = parse_record(key, reply)
        rows = [] if value is None else [(version, value)]
    else:
        rows = parse_scored(reply)
    return StoredItem(key, kind, rows, timedelta(milliseconds=life) if life >= 0 else None)
