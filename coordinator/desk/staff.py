"""Staff and their keys. Only a key's digest is kept."""

import secrets
from datetime import datetime
from typing import Annotated

from pydantic import StringConstraints, TypeAdapter

from blackboard.changes import Changes, Record, Work
from blackboard.keys import Key
from blackboard.store import Store
from coordinator.conversations.repository import digest
from coordinator.desk.activity_log import ActivityLog
from coordinator.desk.handoff_state import MERCHANT
from coordinator.desk.keys import desk_key
from shop.clock import Clock
from shop.frozen import Frozen

Name = Annotated[
    str, StringConstraints(strip_whitespace=True, min_length=1, max_length=40, pattern=r"^\P{C}+$")
]


class NameTaken(Exception):
    def __init__(self, name: str) -> None:
        super().__init__(f"the name {name!r} is in use; revoke its key first, or choose another")


class UnknownStaff(Exception):
    def __init__(self, name: str) -> None:
        super().__init__(f"nobody named {name!r} holds a key")


class Member(Frozen):
    name: Name
    since: datetime


REVOKED = "staff.revoked"  # the effect that frees a former member's conversations

_JOURNAL_SEARCHED = 1000
_ROSTER = desk_key("staff")
_BY_DIGEST = TypeAdapter(dict[str, Member])


def held_by(name: str | None) -> Key:
    """Return the index of a person's conversations, or of nobody's. Those waiting come first."""
    return desk_key(f"inbox/held/{digest(name)[:16]}" if name else "inbox/unassigned")


def _display_key(name: str) -> Key:
    return desk_key(f"staff/display-name/{digest(name)[:16]}")


def _roster(record: Record) -> dict[str, Member]:
    return {} if record.value is None else _BY_DIGEST.validate_json(record.value)


class Staff:
    def __init__(self, store: Store, clock: Clock) -> None:
        self._store = store
        self._clock = clock
        self._activity_log = ActivityLog(store, clock)

    async def add(self, name: str) -> str:
        """Add a member of staff and return their key, which cannot be shown again."""
        key, member = f"zgs_{secrets.token_urlsafe(32)}", Member(name=name, since=self._clock())

        def decide(records: list[Record], changes: Changes) -> None:
            roster = _roster(records[0])
            taken = {MERCHANT, *(each.name.casefold() for each in roster.values())}
            if member.name.casefold() in taken:
                raise NameTaken(member.name)
            changes.put(_ROSTER, _BY_DIGEST.dump_json(roster | {digest(key): member}).decode())
            self._activity_log.note(changes, MERCHANT, "added_staff", member.name)

        await self._store.update([_ROSTER], decide)
        return key

    async def revoke(self, name: str) -> None:
        def decide(records: list[Record], changes: Changes) -> None:
            roster, gone = _roster(records[0]), name.strip().casefold()
            rest = {key: each for key, each in roster.items() if each.name.casefold() != gone}
            if rest == roster:
                raise UnknownStaff(name)
            changes.put(_ROSTER, _BY_DIGEST.dump_json(rest).decode())
            self._activity_log.note(changes, MERCHANT, "revoked_staff", name)
            changes.schedule(Work(REVOKED, REVOKED, {}), self._clock())
            for key in roster.keys() - rest.keys():
                changes.delete(_display_key(roster[key].name))
                changes.delete(held_by(roster[key].name))

        await self._store.update([_ROSTER], decide)

    async def members(self) -> list[Member]:
        return list(_roster(await self._store.get(_ROSTER)).values())

    async def names(self) -> list[str]:
        """Return the name of everybody who can hold a conversation, the merchant first."""
        return [MERCHANT, *(each.name for each in await self.members())]

    async def revoked_among(self, names: set[str]) -> set[str]:
        """Return those whose key was revoked. A channel's own app, say, never had one."""
        if not (absent := names - set(await self.names())):
            return set()
        actions = await self._activity_log.latest(_JOURNAL_SEARCHED)
        revoked = {
            each.subject.strip().casefold() for each in actions if each.did == "revoked_staff"
        }
        return {name for name in absent if name.casefold() in revoked}

    async def display_names(self, *names: str) -> list[str | None]:
        """Return what shoppers see beside each person's replies: None, unless one was set."""
        return [each.value for each in await self._store.read(*map(_display_key, names))]

    async def set_display_name(self, name: str, shown: str | None) -> None:
        def decide(records: list[Record], changes: Changes) -> None:
            if name not in (MERCHANT, *(each.name for each in _roster(records[0]).values())):
                raise UnknownStaff(name)
            if shown:
                changes.put(_display_key(name), shown)
            else:
                changes.delete(_display_key(name))

        await self._store.update([_ROSTER], decide)

    async def holder(self, key_digest: str) -> Member | None:
        """Return the member whose key has this digest, if any."""
        return _roster(await self._store.get(_ROSTER)).get(key_digest)
