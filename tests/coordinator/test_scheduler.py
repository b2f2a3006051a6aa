import asyncio
from graphlib import CycleError

import pytest

from agents.agent import Agent
from blackboard.board import Board, Entry, Family
from coordinator.scheduler import Scheduler

BUDGET, CITY, PICK, ROUTE = (Entry(name, str) for name in ("budget", "city", "pick", "route"))
NOTE = Family("note", str, clear_if_unwritten=True)


class Worker(Agent):
    def __init__(self, name, work, **declared):
        self.name, self.work = name, work
        vars(self).update(declared)

    async def run(self, board, turn):
        updates = self.work(board)
        return await updates if asyncio.iscoroutine(updates) else updates


class Table:
    """A board that is kept from turn to turn."""

    def __init__(self, *agents):
        self.scheduler, self.board = Scheduler(agents), Board()

    async def turn(self, inputs):
        self.board = Board(self.board.dump(), self.board.version + 1)
        for entry, value in inputs.items():
            self.board.set(entry, value)
        self.steps = await self.scheduler.run(self.board, None)
        return {step.agent: step.did for step in self.steps}


def picker(**more):
    return Worker(
        "picker", lambda b: {PICK: b.get(BUDGET)[0]}, reads=(BUDGET,), writes=(PICK,), **more
    )


def router():
    work = lambda b: {ROUTE: f"{b.get(PICK)} to {b.get(CITY)}"}  # noqa: E731
    return Worker("router", work, reads=(PICK, CITY), writes=(ROUTE,))


async def test_only_what_depends_on_a_change_runs_again():
    table = Table(router(), picker())
    assert await table.turn({BUDGET: "3000", CITY: "杭州"}) == {"picker": "ran", "router": "ran"}
    assert await table.turn({CITY: "成都"}) == {"picker": "reused", "router": "ran"}
    assert table.steps[1].read == {"pick": 1, "city": 2}
    assert await table.turn({BUDGET: "3500"}) == {"picker": "ran", "router": "reused"}  # same pick
    assert await table.turn({CITY: "成都"}) == {"picker": "reused", "router": "reused"}
    assert table.board.get(ROUTE) == "3 to 成都"


async def test_an_agent_with_nothing_to_read_stays_out_and_a_loader_always_runs():
    table = Table(picker(), Worker("loader", lambda _: {CITY: "杭州"}, writes=(CITY,), loader=True))
    assert await table.turn({}) == await table.turn({}) == {"loader": "loaded"}


async def test_independent_agents_run_at_once():
    meeting = asyncio.Barrier(2)

    async def meet(_):
        await meeting.wait()
        return {}

    table = Table(Worker("a", meet, reads=(CITY,)), Worker("b", meet, reads=(CITY,)))
    async with asyncio.timeout(20):
        assert await table.turn({CITY: "杭州"}) == {"a": "ran", "b": "ran"}


async def test_a_passing_entry_is_cleared_and_its_family_reader_told():
    writer = Worker("writer", lambda b: {NOTE[b.get(CITY)]: "x"}, reads=(CITY,), writes=(NOTE,))
    reader = Worker(
        "reader", lambda b: {PICK: ",".join(b.members(NOTE))}, reads=(NOTE,), writes=(PICK,)
    )
    table = Table(reader, writer)
    await table.turn({CITY: "a"})
    await table.turn({CITY: "b"})
    assert table.board.get(PICK) == "b"


async def test_what_is_recalled_is_the_previous_turns():
    first = picker(reads_previous=(ROUTE,))
    first.work = lambda board: {PICK: f"after {board.get(ROUTE)}"}
    table = Table(first, router())
    await table.turn({BUDGET: "1", CITY: "a"})
    await table.turn({BUDGET: "2"})
    assert table.board.get(PICK) == "after after None to a"


@pytest.mark.parametrize("work", [lambda b: {PICK: b.get(CITY)}, lambda b: {ROUTE: "x"}])
async def test_what_is_not_declared_is_out_of_reach(work):
    table = Table(Worker("nosy", work, reads=(BUDGET,), writes=(PICK,)))
    with pytest.raises(LookupError, match="without declaring"):
        await table.turn({BUDGET: "1"})


def test_wiring_refuses_two_writers_and_cycles():
    with pytest.raises(ValueError, match="write one entry"):
        Scheduler([Worker("a", None, writes=(NOTE,)), Worker("b", None, writes=(NOTE["x"],))])
    with pytest.raises(CycleError):
        Scheduler([picker(), Worker("back", None, reads=(PICK,), writes=(BUDGET,))])
