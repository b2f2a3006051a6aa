"""One kind of effect, heard by several listeners."""

from blackboard.changes import Changes, Work
from blackboard.keys import tag_of
from coordinator.effects import EffectRunner, Handler


class Listeners:
    """Each gets work of its own, so that a failure neither delays nor repeats the others."""

    def __init__(self, background: EffectRunner, kind: str) -> None:
        self._background = background
        self._kind = kind
        self._kinds: list[str] = []
        background.handlers[kind] = self._tell

    def add(self, name: str, handler: Handler) -> None:
        self._kinds.append(f"{self._kind}.{name}")
        self._background.handlers[self._kinds[-1]] = handler

    async def _tell(self, work: Work) -> None:
        changes, now = Changes(tag_of(work.id)), self._background.clock()
        for kind in self._kinds:
            changes.schedule(Work(f"{work.id}/{kind}", kind, work.data), now)
        if changes.steps:
            await self._background.store.commit(changes)
