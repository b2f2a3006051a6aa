"""What an agent is, and what it is given to work with."""

import math
from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from functools import lru_cache
from typing import Any, Literal, TypeVar

from blackboard.board import Board, Entry, Family
from blackboard.changes import Changes, Record, Work

T = TypeVar("T")

Reader = Literal["local", "model"]
Declared = tuple[Entry[Any] | Family[Any], ...]
Updates = Mapping[Entry[Any], Any]  # None clears an entry; one left out keeps its value


@dataclass
class Turn:
    """What the agents of one turn share, apart from the board."""

    conversation_id: str
    buyer_id: str | None
    message_id: str  # of the newest input: the key that makes a reservation safe to repeat
    now: datetime
    changes: Changes  # committed with the reply or not at all, in the conversation's tag
    model_seconds: float  # what is left of the time that this turn may wait for the model
    dry_run: bool = False  # it will never commit, so nothing may be reserved for it
    facts: Sequence[Record] = ()  # what the facts loader reads, if it came with the acceptance
    pitch_seconds: float = math.inf  # how much of `model_seconds` may go on anything but reading
    origin: str | None = None  # stands for a guest's address, which has its own share of tokens
    model_tokens: int = 0
    fallback: str | None = None  # why the model was first wanted and not used
    reader: Reader | None = None  # which one made the commands
    commands: list[dict[str, Any]] = field(default_factory=list)  # in outline, for the audit trail
    notes: list[str] = field(default_factory=list)  # for the audit trail; never a shopper's words
    counts: dict[str, int] = field(default_factory=lambda: defaultdict(int))  # for metrics

    @property
    def pitch_timeout(self) -> float:
        """Seconds left to wait for what a template or a local method could stand in for."""
        return min(self.model_seconds, self.pitch_seconds)

    def effect(self, kind: str, data: dict[str, Any], *, at: datetime | None = None) -> None:
        """Has work of this kind carried out, at least once, if the turn commits.

        Its handler also finds `conversation_id` and `buyer_id` in the data.
        """
        name = f"{kind}/{self.conversation_id}/{self.message_id}/{len(self.changes.steps)}"
        whose = {"conversation_id": self.conversation_id, "buyer_id": self.buyer_id}
        work = Work(name, kind, whose | data)
        self.changes.schedule(work, self.now if at is None else at)


class Agent(ABC):
    """Runs when an entry that it `reads` has changed since its last run, after their writers.

    It sees `reads_previous` as the previous turn left them, so they may come from downstream, and
    it sees what it `writes`. A `loader` brings in facts from outside, and so runs every turn.
    """

    name: str
    reads: Declared = ()
    reads_previous: Declared = ()
    writes: Declared = ()
    loader = False
    activated_by: Entry[Any] | None = None  # it sleeps, at no cost, until this is first written

    @abstractmethod
    async def run(self, board: "View", turn: Turn) -> Updates: ...


class View:
    """The part of the board that one agent has declared."""

    def __init__(self, agent: Agent, current: Board, previous: Board) -> None:
        self._agent = agent
        self._current = current
        self._previous = previous

    def get(self, entry: Entry[T]) -> T | None:
        return (self._previous if _reads_previous(self._agent, entry) else self._current).get(entry)

    def need(self, entry: Entry[T]) -> T:
        """An entry that is always there by the time this agent runs."""
        value = self.get(entry)
        if value is None:
            raise LookupError(f"{self._agent.name} needs {entry.name}, which nobody has written")
        return value

    def members(self, family: Family[T]) -> dict[str, T]:
        return (self._previous if _reads_previous(self._agent, family) else self._current).members(
            family
        )


def covers(declared: Declared, name: str) -> bool:
    return any(each.covers(name) for each in declared)


@lru_cache(maxsize=1024)
def _reads_previous(agent: Agent, wanted: Entry[Any] | Family[Any]) -> bool:
    """Whether the agent sees it as the previous turn left it."""
    if wanted in agent.reads or wanted in agent.writes:
        return False
    if covers(agent.reads_previous, wanted.name):
        return True
    if covers(agent.reads + agent.writes, wanted.name):
        return False
    raise LookupError(f"{agent.name} reads {wanted.name} without declaring it")
