"""Fans one kind of effect out to several listeners."""

from blackboard.changes import Changes, Work
from blackboard.keys import tag_of
from coordinator.effects import EffectRunner, Handler


class Listeners:
    """Schedules separate work for each listener, so that a failure affects no other."""

    def __init__(self, effects: EffectRunner, kind: str) -> None:
        self._effects = effects
        self._kind = kind
        self._kinds: list[str] = []
        effects.handlers[kind] = self._fan_out

    def add(self, name: str, handler: Handler) -> None:
        self._kinds.append(f"{self._kind}.{name}")
        self._effects.handlers[self._kinds[-1]] = handler

    async def _fan_out(self, work: Work) -> None:
        changes, now = Changes(tag_of(work.id)), self._effects.clock()
        for kind in self._kinds:
            changes.schedule(Work(f"{work.id}/{kind}", kind, work.data), now)
        if changes.steps:
            await self._effects.store.commit(changes)
