"""For each line of input, forks a worker that is killed just before or after a claim's commit."""

import asyncio
import os
import signal
import sys
from datetime import datetime

from agents.service.classifier import IntentClassifier
from gateway.settings import Settings
from gateway.wiring import open_services


async def work(when, now):
    async with open_services(Settings(), lambda: now) as services:
        commit = services.store.commit

        async def fatal(changes):
            if not any(
                verb == "put" and name.startswith("claim:") for verb, name, *_ in changes.steps
            ):
                return await commit(changes)
            if when == "after":
                await commit(changes)
            return os.kill(os.getpid(), signal.SIGKILL)

        services.store.commit = fatal
        await services.background.drain()


IntentClassifier.load()  # once, for every fork
for line in sys.stdin:
    when, now = line.split()
    if (pid := os.fork()) == 0:
        os.dup2(2, 1)
        asyncio.run(work(when, datetime.fromisoformat(now)))
        os._exit(0)
    print(os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1]), flush=True)
