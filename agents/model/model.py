"""Calls the model within a turn's deadline. A failure is noted in the audit trail."""

import asyncio
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

import structlog

from agents.agent import Turn
from agents.model.breaker import FAILURES, CircuitBreaker
from agents.model.budget import TokenBudget
from agents.model.provider import MAX_TOKENS, ModelFailed, Prompt, Provider
from agents.model.tokens import estimate_tokens
from blackboard.store import StoreUnavailable

log = structlog.get_logger()

HARD_TIMEOUT = 20  # seconds that a call may go on, although its shopper has had an answer
# These say nothing about the provider's health, and a shopper could bring them about at will.
_NOT_PROVIDER_FAULTS = ("rejected", "cut_short")


@dataclass
class Model:
    name: str
    provider: Provider
    breaker: CircuitBreaker
    budget: TokenBudget
    concurrency: int
    report: Callable[[str, int], None]  # each attempt's outcome and tokens, for the metrics
    _calls: int = field(default=0, init=False)
    _tasks: set[asyncio.Task[str]] = field(default_factory=set, init=False)
    # Calls still under way that outlasted a whole turn, since the server last answered.
    _overdue: set[asyncio.Task[str]] = field(default_factory=set, init=False)

    async def ask(
        self,
        turn: Turn,
        system: str,
        user: str,
        *,
        json: bool = False,
        model: str | None = None,
        max_tokens: int = MAX_TOKENS,
    ) -> str | None:
        """Return the model's text, or None if it fails or is late.

        A reading (`json`) may wait for all the turn's remaining time, and a rewording only for
        `Turn.pitch_timeout`.
        """
        prompt = Prompt(self.name if model is None else model, system, user, json, max_tokens)
        seconds = turn.model_seconds if json else turn.pitch_timeout
        with waiting(turn, reading=json):
            if seconds <= 0:
                raise ModelFailed("deadline")
            # A late call goes on, since only its end tells a slow server from a dead one.
            task = asyncio.create_task(self.call(prompt, turn, max(HARD_TIMEOUT, seconds)))
            self._tasks.add(task)
            task.add_done_callback(self._forget)
            if (await asyncio.wait([task], timeout=seconds))[0]:
                return task.result()
            if seconds >= turn.model_seconds:
                self._overdue.add(task)
            raise ModelFailed("deadline")
        return None

    async def call(self, prompt: Prompt, turn: Turn, seconds: float) -> str:
        """Make one call, and count its tokens against the turn. Raises `ModelFailed`."""
        try:
            if self._calls >= self.concurrency:
                raise ModelFailed("busy")
            if len(self._overdue) >= FAILURES:
                raise ModelFailed("stalled")
            if not self.breaker.admit():
                raise ModelFailed("breaker_open")
            self._calls += 1
            try:
                text, tokens = await self._call_within_budget(
                    prompt, turn, time.monotonic() + seconds
                )
            finally:
                self._calls -= 1
        except ModelFailed as failure:
            self.report(failure.cause, 0)
            if failure.reason:
                facts = {"cause": failure.cause, "status": failure.status, "reason": failure.reason}
                log.warning("a call to the model failed", model=prompt.model, **facts)
            raise
        self.report("ok", tokens)
        turn.model_tokens += tokens
        return text

    async def close(self) -> None:
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)
        await self.provider.close()

    def _forget(self, task: asyncio.Task[str]) -> None:
        self._tasks.discard(task)
        self._overdue.discard(task)
        if not task.cancelled():
            task.exception()  # already reported; this keeps asyncio from warning of it

    async def _call_within_budget(
        self, prompt: Prompt, turn: Turn, deadline: float
    ) -> tuple[str, int]:
        day, guest = turn.now.date(), turn.buyer_id is None
        reserved = estimate_tokens(prompt.system + prompt.user) + prompt.max_tokens
        if not await self.budget.reserve(reserved, day, guest=guest, origin=turn.origin):
            raise ModelFailed("token_cap")
        spent = reserved  # a call that we gave up on may still be billed
        try:
            # The client's own timeout is per read, so a dripping reply would outlive it.
            async with asyncio.timeout(deadline - time.monotonic()):
                text, tokens, _ = await self.provider.complete(prompt)
        except TimeoutError as error:
            self.breaker.failed()
            raise ModelFailed("deadline", "the server never finished its reply") from error
        except ModelFailed as failure:
            if failure.cause not in ("blank", "malformed", "cut_short"):
                spent = 0
            if failure.cause not in _NOT_PROVIDER_FAULTS:
                self.breaker.failed(failure.retry_after)
            raise
        else:
            self.breaker.succeeded()
            self._overdue.clear()
            spent = reserved if tokens is None else tokens
            return text, spent
        finally:
            if spent != reserved:
                await self.budget.add(spent - reserved, day, guest=guest, origin=turn.origin)


@contextmanager
def waiting(turn: Turn, *, reading: bool = False) -> Iterator[None]:
    """Subtract the time spent from the turn's allowance, and turn a failure into an audit note."""
    started = time.monotonic()
    try:
        yield
    except ModelFailed as failure:
        turn.fallback = turn.fallback or failure.cause
        turn.notes.append(f"model: {failure.cause}")
    except StoreUnavailable:
        turn.notes.append("model: the store could not count its tokens")
    finally:
        waited = time.monotonic() - started
        turn.model_seconds -= waited
        if not reading:
            turn.pitch_seconds -= waited
