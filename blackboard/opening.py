"""Choosing a store, and making sure that its data is whole and in a format that we read."""

from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from blackboard.changes import Changes, Record
from blackboard.keys import Key, tag_of
from blackboard.redis.store import RedisStore
from blackboard.sqlite_store import SqliteStore
from blackboard.store import ANCHOR, Store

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
        if not restoring:
            if (await store.get(RESTORING)).value is not None:
                raise HalfRestored
            await guard_against_emptying(store, data)
        await store.update([FORMAT_KEY], _stamp)
    except Exception:
        await store.close()
        raise
    return store


async def guard_against_emptying(store: Store, data: Path) -> None:
    """Make a store that holds a shop, or once did, raise `StoreEmptied` whenever it holds none.

    A marker file in the data folder remembers, across restarts, that the store was in use.
    """
    place = "SQLite" if isinstance(store, SqliteStore) else store.description
    marker = data / f"store-in-use-{sha256(place.encode()).hexdigest()[:8]}"
    if (await store.get(ANCHOR)).value is not None:
        with suppress(OSError):  # a read-only folder; this process is still guarded
            data.mkdir(mode=0o700, parents=True, exist_ok=True)
            marker.touch()
    elif not marker.exists():
        return
    store.emptied_message = (
        f"{store.description} was in use and has been emptied. It is not served, because sold "
        "stock and spent coupons would sell again. Bring its data back, or run `zhanggui restore "
        f"FILE`. To start afresh from the shop folder, delete {marker} and run `zhanggui publish`."
    )
    await store.read()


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
