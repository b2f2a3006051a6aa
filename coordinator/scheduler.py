"""Runs the agents whose inputs have changed, each after those upstream of it."""

import asyncio
import time
from collections.abc import Sequence
from dataclasses import dataclass
from graphlib import TopologicalSorter
from itertools import combinations
from typing import Literal

from agents.agent import Agent, Declared, Turn, View
from blackboard.board import Board, Entry


@dataclass(slots=True)
class Step:
    """One agent's part in a turn, for the audit trail."""

    agent: str
    did: Literal["loaded", "ran", "reused"]
    read: dict[str, int]  # entry -> the version that last changed it
    milliseconds: float = 0


def _overlap(these: Declared, those: Declared) -> bool:
    return any(a.covers(b.name) or b.covers(a.name) for a in these for b in those)


class Scheduler:
    """Agents form no cycle (wiring refuses one), so each runs at most once and a turn ends."""

    def __init__(self, agents: Sequence[Agent]) -> None:
        for one, other in combinations(agents, 2):
            if one.name == other.name or _overlap(one.writes, other.writes):
                raise ValueError(f"{one.name} and {other.name} share a name or write one entry")
        order = TopologicalSorter(
            {a: [b for b in agents if b is not a and _overlap(a.reads, b.writes)] for a in agents}
        )
        order.prepare()
        self._waves: list[list[Agent]] = []
        while order.is_active():
            self._waves.append(sorted(order.get_ready(), key=agents.index))
            order.done(*self._waves[-1])
        self._reads = {agent: _Names(agent.reads) for agent in agents}
        self._passing = {a: _Names(tuple(e for e in a.writes if e.passing)) for a in agents}

    async def run(
        self, board: Board, previous: Board, last_runs: dict[str, int], turn: Turn
    ) -> list[Step]:
        """Changes `board`, and `last_runs`: the version at which each agent last ran."""
        steps: list[Step] = []
        for wave in self._waves:
            due = []
            for agent in wave:
                if agent.cue and agent.cue.name not in board.cells:
                    continue
                read = {name: board.cells[name][0] for name in self._reads[agent].on(board)}
                if agent.loader or max(read.values(), default=0) > last_runs.get(agent.name, 0):
                    due.append(self._run(agent, read, board, previous, turn))
                    last_runs[agent.name] = board.version
                elif agent.name in last_runs:
                    steps.append(Step(agent.name, "reused", read))
            if len(due) == 1:
                steps.append(await due[0])
            elif due:
                for outcome in await asyncio.gather(*due, return_exceptions=True):
                    if isinstance(outcome, BaseException):
                        raise outcome
                    steps.append(outcome)
        return steps

    async def _run(
        self, agent: Agent, read: dict[str, int], board: Board, previous: Board, turn: Turn
    ) -> Step:
        started = time.perf_counter()
        updates = await agent.run(View(agent, board, previous), turn)
        earlier = set(self._passing[agent].on(board))
        for entry, value in updates.items():
            if entry not in agent.writes and not _overlap((entry,), agent.writes):
                raise LookupError(f"{agent.name} writes {entry.name} without declaring it")
            board.set(entry, value)
        for name in earlier.difference(entry.name for entry in updates):
            board.clear(name)
        taken = round((time.perf_counter() - started) * 1000, 2)
        return Step(agent.name, "loaded" if agent.loader else "ran", read, taken)


class _Names:
    """Finds declared entries on a board, with no search unless a family is among them."""

    def __init__(self, declared: Declared) -> None:
        self._exact = [each.name for each in declared if isinstance(each, Entry)]
        self._families = tuple(each.name for each in declared if not isinstance(each, Entry))

    def on(self, board: Board) -> list[str]:
        names = [name for name in self._exact if name in board.cells]
        if self._families:
            names += [name for name in board.cells if name.startswith(self._families)]
        return names
