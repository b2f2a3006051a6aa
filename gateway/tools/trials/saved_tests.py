"""Trials that were saved as tests. They are kept in the store, in the form of tests.yaml."""

from dataclasses import dataclass
from typing import Any

import yaml
from pydantic_core import from_json, to_json

from blackboard.changes import Changes, Record
from blackboard.store import Store
from coordinator.desk.keys import desk_key
from gateway.tools.trials.trials import Trial

MAX_TESTS = 200
_KEY = desk_key("tests")


class TooManyTests(Exception):
    def __init__(self) -> None:
        super().__init__(f"{MAX_TESTS} tests are saved; remove one first")


def _tests(record: Record) -> dict[str, dict[str, Any]]:
    return dict(from_json(record.value or "{}"))


@dataclass(frozen=True)
class SavedTests:
    store: Store

    async def all(self) -> dict[str, dict[str, Any]]:
        """Return them by their trial's id, oldest first."""
        return _tests(await self.store.get(_KEY))

    async def as_yaml(self) -> str:
        """Return them as the entries of a tests.yaml, or nothing if there are none."""
        tests = list((await self.all()).values())
        return yaml.safe_dump(tests, allow_unicode=True, sort_keys=False) if tests else ""

    async def save(self, trial_id: str, trial: Trial) -> None:
        """Save a trial as far as it has come, in place of any earlier save of it."""
        messages, setup = list(trial.expected.values()), trial.setup
        name = " ".join(" / ".join(each["say"] for each in messages[:3]).split())[:60]
        at = setup.at and f"{setup.at:%Y-%m-%d %H:%M}"
        fields = {"name": name, **dict(setup), "at": at, "messages": messages}
        test = {key: value for key, value in fields.items() if value is not None}

        def decide(records: list[Record], changes: Changes) -> None:
            if len(tests := _tests(records[0]) | {trial_id: test}) > MAX_TESTS:
                raise TooManyTests
            changes.put(_KEY, to_json(tests).decode())

        await self.store.update([_KEY], decide)

    async def remove(self, trial_id: str) -> None:
        def decide(records: list[Record], changes: Changes) -> None:
            tests = _tests(records[0])
            if tests.pop(trial_id, None):
                changes.put(_KEY, to_json(tests).decode())

        await self.store.update([_KEY], decide)
