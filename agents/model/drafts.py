"""Caches the model's drafts that hold no price and no shopper's words, and so can be shared."""

import asyncio
import time
from collections.abc import Callable
from datetime import datetime, timedelta
from hashlib import sha256

from agents.agent import Turn
from agents.model.model import HARD_TIMEOUT, Model, waiting
from agents.model.provider import ModelFailed, Prompt
from blackboard.changes import Changes
from blackboard.keys import Key, tag_of
from blackboard.store import Store

_MAX_LOCAL = 2000  # drafts that a worker keeps at hand...
_LOCAL_TTL = timedelta(minutes=5)  # ...before it asks the store again


class DraftCache:
    def __init__(self, model: Model, store: Store, lifetime: timedelta) -> None:
        self.model = model
        self._store = store
        self._lifetime = lifetime
        self._local: dict[Prompt, tuple[str, datetime]] = {}
        self._calls: dict[Prompt, tuple[asyncio.Task[str], float]] = {}

    async def get(self, turn: Turn, prompt: Prompt, is_valid: Callable[[str], bool]) -> str | None:
        """Return a cached draft, or a new one if it comes in time. Only a valid one is cached."""
        text, until = self._local.get(prompt, ("", turn.now))
        if turn.now < until:
            return text
        with waiting(turn):
            if self.model.breaker.open:
                raise ModelFailed("breaker_open")
            if prompt not in self._calls:
                task = asyncio.create_task(self._fetch(turn, prompt, is_valid))
                self._calls[prompt] = task, time.monotonic()
                task.add_done_callback(lambda _: self._forget(prompt))
            task, started = self._calls[prompt]
            # A call that is already late gets no fresh deadline from the next shopper.
            remaining = turn.pitch_timeout - (time.monotonic() - started)
            if not (await asyncio.wait([task], timeout=max(0, remaining)))[0]:
                raise ModelFailed("deadline")
            return task.result()
        return None

    async def _fetch(self, turn: Turn, prompt: Prompt, is_valid: Callable[[str], bool]) -> str:
        digest = sha256(repr(tuple(prompt)).encode()).hexdigest()
        key = Key(tag_of(digest), f"draft/{digest}")
        text = (await self._store.get(key)).value
        if text is None or not is_valid(text):
            text = await self.model.call(prompt, turn, max(HARD_TIMEOUT, turn.model_seconds))
            if not is_valid(text):
                return text  # the send path refuses it, and records why
            changes = Changes(key.tag)
            changes.put(key, text, self._lifetime)
            await self._store.commit(changes)
        if len(self._local) >= _MAX_LOCAL:
            self._local.clear()
        self._local[prompt] = text, turn.now + min(_LOCAL_TTL, self._lifetime)
        return text

    def _forget(self, prompt: Prompt) -> None:
        task, _ = self._calls.pop(prompt)
        if not task.cancelled():
            task.exception()  # already reported; this keeps asyncio from warning of it

    async def close(self) -> None:
        tasks = [task for task, _ in self._calls.values()]
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
        await self.model.close()
