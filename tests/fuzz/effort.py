"""Fuzzers are seeded and quick; with `FUZZ=50`, unseeded and fifty times as long."""

import asyncio
import os

from hypothesis import HealthCheck, Phase, settings

FACTOR = int(os.environ.get("FUZZ", "1"))


def tries(examples, *, shrink=True):
    return settings(
        max_examples=examples * FACTOR,
        derandomize=FACTOR == 1,
        deadline=None,
        database=None,
        suppress_health_check=list(HealthCheck),
        phases=[Phase.explicit, Phase.generate, *[Phase.shrink] * shrink],
    )


def on_this_loop():
    """Hypothesis runs in a thread, and hands its coroutines back to the test's loop with this."""
    loop = asyncio.get_running_loop()
    return lambda coroutine: asyncio.run_coroutine_threadsafe(coroutine, loop).result()
