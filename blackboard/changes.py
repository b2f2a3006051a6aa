"""What one commit checks and writes."""

from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import Any, NamedTuple

from pydantic_core import from_json, to_json

from blackboard.keys import Key


class Record(NamedTuple):
    """A value as it was read. One that does not exist has version 0 and no value."""

    key: Key
    version: int
    value: str | None


class Work(NamedTuple):
    """Something for any worker to carry out, at least once. Its id is unique within its tag."""

    id: str
    kind: str
    data: dict[str, Any]
    failures: int = 0

    def dump(self) -> str:
        return to_json(self).decode()

    @classmethod
    def load(cls, text: str) -> "Work":
        return cls(*from_json(text))


class Lease(NamedTuple):
    """One worker's hold on a piece of work, which falls due again at `until` (milliseconds)."""

    tag: int
    work: Work
    until: int


def milliseconds(moment: datetime | timedelta) -> int:
    seconds = moment.timestamp() if isinstance(moment, datetime) else moment.total_seconds()
    return round(seconds * 1000)


def _lifetime(ttl: timedelta | None) -> int:
    return 0 if ttl is None else max(1, milliseconds(ttl))


@dataclass
class Changes:
    """Writes within one tag that happen together, in order, if no expected record has changed.

    Records are compared by version and value: a store that loses writes uses a version again.

    A `ttl` restarts the life of the whole record, log or index; without one it is kept for good.
    """

    tag: int
    expected: dict[str, Record] = field(default_factory=dict)
    steps: list[tuple[Any, ...]] = field(default_factory=list)  # (verb, name, *arguments)

    def expect(self, record: Record) -> None:
        self.expected[self._name(record.key)] = record

    def put(self, key: Key, value: str, ttl: timedelta | None = None) -> None:
        self.steps.append(("put", self._name(key), value, _lifetime(ttl)))

    def replace(self, record: Record, value: str, ttl: timedelta | None = None) -> None:
        """Writes over a record, provided that it is still as it was read."""
        self.expect(record)
        self.put(record.key, value, ttl)

    def create(self, key: Key, value: str, ttl: timedelta | None = None) -> None:
        self.replace(Record(key, 0, None), value, ttl)

    def restore(self, key: Key, version: int, value: str, ttl: timedelta | None = None) -> None:
        """Writes a record with the version that it had, so that later ones are not used twice."""
        self.steps.append(("restore", self._name(key), version, value, _lifetime(ttl)))

    def delete(self, key: Key) -> None:
        """Removes the record, log or index of that name."""
        self.steps.append(("delete", self._name(key)))

    def index(self, key: Key, member: str, score: int, ttl: timedelta | None = None) -> None:
        """Adds a member to an index, or moves it. Scores are exact up to 2**53."""
        self.steps.append(("index", self._name(key), member, score, _lifetime(ttl)))

    def unindex(self, key: Key, member: str) -> None:
        self.steps.append(("unindex", self._name(key), member))

    def append(self, key: Key, position: int, text: str, ttl: timedelta | None = None) -> None:
        """Writes a log's entry. The writer numbers them, so that a repeat lands on itself."""
        self.trim(key, position, position)
        self.index(key, f"{position}:{text}", position, ttl)

    def trim(self, key: Key, first: int, last: int) -> None:
        """Removes what a log or index holds from `first` to `last`, both included."""
        self.steps.append(("trim", self._name(key), first, last))

    def schedule(self, work: Work, at: datetime) -> None:
        """Makes work due, in place of any with the same id."""
        self.steps.append(("schedule", work.id, work.dump(), milliseconds(at)))

    def cancel(self, work_id: str) -> None:
        self.steps.append(("cancel", work_id))

    def finish(self, lease: Lease) -> None:
        """Removes leased work, unless it has been scheduled or leased again meanwhile."""
        self.steps.append(("finish", lease.work.id, lease.until))

    def postpone(self, lease: Lease, at: datetime) -> None:
        """Counts a failure and sets the next try, on the same condition as `finish`."""
        work = lease.work._replace(failures=lease.work.failures + 1)
        self.steps.append(("postpone", work.id, lease.until, work.dump(), milliseconds(at)))

    def notify(self, topic: str) -> None:
        """Wakes those who watch a topic, on every worker."""
        self.steps.append(("notify", topic))

    def _name(self, key: Key) -> str:
        if key.tag != self.tag:
            raise ValueError(f"{key.name} is outside this commit's tag; write it from an effect")
        return key.name
