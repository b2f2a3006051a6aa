"""Choosing a store, and making sure that its data is in a format that this version reads."""

from pathlib import Path

from blackboard.changes import Changes, Record
from blackboard.keys import Key, tag_of
from blackboard.redis_store import RedisStore
from blackboard.sqlite_store import SqliteStore
from blackboard.store import Store

FORMAT = 1
FORMAT_KEY = Key(tag_of("format"), "format")


class NewerFormat(Exception):
    """The data was written by a later version, which this one could damage."""


async def open_store(data: Path, redis_url: str | None) -> Store:
    """Redis if a URL is given, and then never SQLite; otherwise SQLite in the data folder."""
    store: Store
    if redis_url is None:
        data.mkdir(mode=0o700, parents=True, exist_ok=True)
        store = await SqliteStore.open(data / "store.sqlite")
    else:
        store = await RedisStore.open(redis_url)
    try:
        await store.update([FORMAT_KEY], _check_format)
    except Exception:
        await store.close()
        raise
    return store


def _check_format(records: list[Record], changes: Changes) -> None:
    found = records[0].value
    if found is None:
        changes.put(FORMAT_KEY, str(FORMAT))
    elif int(found) > FORMAT:
        raise NewerFormat(
            f"the store is in format {found}, and this version reads up to {FORMAT}: "
            "upgrade Zhanggui"
        )
