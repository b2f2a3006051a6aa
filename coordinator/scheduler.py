"""Runs the agents whose inputs have changed, each after those upstream of it."""

import asyncio
import time
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, lru_cache, partial
from graphlib import TopologicalSorter
from itertools import combinations
from typing import Literal

from agents.agent import Agent, Declared, Turn, View, covers
from blackboard.board import Board


@dataclass(slots=True)
class AgentRun:
    """One agent's part in a turn, for the audit trail."""

    agent: str
    did: Literal["loaded", "ran", "reused"]
    read: dict[str, int]  # entry -> the version that last changed it
    milliseconds: float = 0


@lru_cache(maxsize=2048)  # every sandbox wires the same agents again
def _overlap(these: Declared, those: Declared) -> bool:
    return any(a.covers(b.name) or b.covers(a.name) for a in these for b in those)


class _ScheduledAgent:
    """An agent, and which names it has declared. Each name is looked up once."""

    def __init__(self, agent: Agent) -> None:
        self.agent = agent
        self.reads = cache(partial(covers, agent.reads))
        self.writes = cache(partial(covers, agent.writes))
        self.clear_if_unwritten = cache(
            partial(covers, tuple(e for e in agent.writes if e.clear_if_unwritten))
        )

    async def run(
        self, read: dict[str, int], board: Board, previous: Board, turn: Turn
    ) -> AgentRun:
        agent, started = self.agent, time.perf_counter()
        updates = await agent.run(View(agent, board, previous), turn)
        left_out = set(filter(self.clear_if_unwritten, board.cells))
        for entry, value in updates.items():
            if not self.writes(entry.name):
                raise LookupError(f"{agent.name} writes {entry.name} without declaring it")
            board.set(entry, value)
            left_out.discard(entry.name)
        for name in left_out:
            board.clear(name)
        taken = round((time.perf_counter() - started) * 1000, 2)
        return AgentRun(agent.name, "loaded" if agent.loader else "ran", read, taken)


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
        self._waves: list[list[_ScheduledAgent]] = []
        while order.is_active():
            ready = sorted(order.get_ready(), key=agents.index)
            self._waves.append(list(map(_ScheduledAgent, ready)))
            order.done(*ready)

    async def run(self, board: Board, turn: Turn) -> list[AgentRun]:
        steps: list[AgentRun] = []
        previous, cells, last_runs = board.snapshot(), board.cells, board.last_runs
        for wave in self._waves:
            due = []
            for scheduled in wave:
                agent = scheduled.agent
                if agent.activated_by and agent.activated_by.name not in cells:
                    continue
                read = {name: cells[name][0] for name in filter(scheduled.reads, cells)}
                if agent.loader or max(read.values(), default=0) > last_runs.get(agent.name, 0):
                    due.append(scheduled.run(read, board, previous, turn))
                    last_runs[agent.name] = board.version
                elif agent.name in last_runs:
                    steps.append(AgentRun(agent.name, "reused", read))
            if len(due) == 1:
                steps.append(await due[0])
            elif due:
                for outcome in await asyncio.gather(*due, return_exceptions=True):
                    if isinstance(outcome, BaseException):
                        raise outcome
                    steps.append(outcome)
        return steps
