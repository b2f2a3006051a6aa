"""Who edited what, with the values that undo it. It is written in the edit's own commit."""

import zlib
from base64 import b64decode, b64encode
from datetime import datetime, timedelta
from typing import Any

from pydantic import TypeAdapter
from pydantic_core import from_json, to_json

from blackboard.changes import Changes, milliseconds
from blackboard.keys import Key
from blackboard.store import Store
from shop.frozen import Frozen
from shop.ledger import LEDGER
from shop.live.edits.facts import Fact, GroupedOffer, Kind, Values
from shop.model.catalog import Product
from shop.model.knowledge import Article
from shop.model.mandate import Mandate
from shop.model.shipping import Rate

KEPT = timedelta(days=365)
MAX_LISTED = 2000
_LOG = Key(LEDGER, "shop:edits")
_AS_IT_IS: TypeAdapter[Any] = TypeAdapter(Any)
_ADAPTERS: dict[Kind, TypeAdapter[Any]] = {
    "offer": TypeAdapter(GroupedOffer | None),
    "rate": TypeAdapter(Rate | None),
    "mandate": TypeAdapter(Mandate | None),
    "article": TypeAdapter(Article | None),
    "added": TypeAdapter(Article | None),
    "product": TypeAdapter(Product | None),
    "row": TypeAdapter(Product | None),
}


class UnknownEdit(Exception):
    def __init__(self) -> None:
        super().__init__("there is no such edit, or it is over a year old")


class FieldChange(Frozen):
    """One setting, as a file would write it. None is not set."""

    field: str
    before: str | None = None
    after: str | None = None


class Edit(Frozen):
    id: str
    at: datetime
    by: str
    subject: str  # the kind of thing: product, offer, shipping...
    subject_id: str = ""
    name: str = ""
    verb: str = "changed"  # or added, or removed
    differences: tuple[FieldChange, ...] = ()  # the first few
    count: int = 0  # of all differences
    undoes: str | None = None
    confirmed: bool = False  # its risky prices were shown, and accepted


def _key(edit_id: str) -> Key:
    return Key(LEDGER, f"shop:edit:{edit_id}")


def pack(edit: Edit, before: Values, after: Values) -> str:
    def dumped(fact: Fact, value: Any) -> Any:
        return _ADAPTERS.get(fact.kind, _AS_IT_IS).dump_python(value, mode="json", round_trip=True)

    rows = [(fact, dumped(fact, before[fact]), dumped(fact, after[fact])) for fact in after]
    return f"{edit.model_dump_json()}\n{b64encode(zlib.compress(to_json(rows), 1)).decode()}"


def record(changes: Changes, edit: Edit, packed: str, latest: int) -> None:
    """Add the edit to a commit. It is listed after `latest`, whatever the workers' clocks say."""
    changes.put(_key(edit.id), packed, KEPT)
    changes.index(_LOG, edit.model_dump_json(), max(milliseconds(edit.at), latest + 1))
    changes.trim(_LOG, 0, milliseconds(edit.at - KEPT))


async def latest_position(store: Store) -> int:
    rows = await store.members(_LOG, limit=1, descending=True)
    return rows[0][0] if rows else 0


async def listed(store: Store) -> list[Edit]:
    """Return the latest edits, newest first."""
    rows = await store.members(_LOG, limit=MAX_LISTED, descending=True)
    return [Edit.model_validate_json(text) for _, text in rows]


async def packed_edit(store: Store, edit_id: str) -> str:
    if (packed := (await store.get(_key(edit_id))).value) is None:
        raise UnknownEdit
    return packed


def summary(packed: str) -> Edit:
    return Edit.model_validate_json(packed.partition("\n")[0])


def unpack(packed: str) -> tuple[Values, Values]:
    """Return an edit's values before and after."""
    rows = from_json(zlib.decompress(b64decode(packed.partition("\n")[2])))
    before, after = {}, {}
    for key, was, now in rows:
        adapter = _ADAPTERS.get((fact := Fact(*key)).kind, _AS_IT_IS)
        before[fact], after[fact] = (adapter.validate_json(to_json(each)) for each in (was, now))
    return before, after
