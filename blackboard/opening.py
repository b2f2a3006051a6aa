"""Choosing a store, and making sure that its data is in a format that this version reads."""

from pathlib import Path

from blackboard.changes import Changes, Record
from blackboard.keys import Key, tag_of
from blackboard.redis_store import RedisStore
from blackboard.sqlite_store import SqliteStore
from blackboard.store import Store

FORMAT = 1
FORMAT_KEY = Key(tag_of("format"), "format")
RESTORING = Key(FORMAT_KEY.tag, "restoring")


class HalfRestored(Exception):
    def __init__(self) -> None:
        super().__init__("a restore into this store was cut short: run it again")


class NewerFormat(Exception):
    """The data was written by a later version, which this one could damage."""


async def open_store(data: Path, redis_url: str | None, *, restoring: bool = False) -> Store:
    """Redis if a URL is given, and then never SQLite; otherwise SQLite in the data folder."""
    store: Store
    if redis_url is None:
        data.mkdir(mode=0o700, parents=True, exist_ok=True)
        store = await SqliteStore.open(data / "store.sqlite")
    else:
        store = await RedisStore.open(redis_url)
    try:
        await store.update([FORMAT_KEY], _stamp)
        if not restoring and (await store.get(RESTORING)).value is not None:
            raise HalfRestored
    except Exception:
        await store.close()
        raise
    return store


def check_format(found: int, what: str) -> None:
    if found > FORMAT:
        raise NewerFormat(
            f"{what} is in format {found}, and this version reads up to {FORMAT}: upgrade Zhanggui"
        )


def _stamp(records: list[Record], changes: Changes) -> None:
    if records[0].value is None:
        changes.put(FORMAT_KEY, str(FORMAT))
    else:
        check_format(int(records[0].value), "the store")
