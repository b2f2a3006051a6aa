"""Real servers on loopback, and the CPU that they spend."""

import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any

import httpx2
import psutil

from tests.support.programs import free_port, listening, redis_server, wait_until
from tests.support.servers import Api, bearer, clean_environment, serving

_ids, _quantities = count(), count(2)


@contextmanager
def scratch_redis() -> Iterator[tuple[Path, Any]]:
    with TemporaryDirectory() as folder, redis_server(folder) as redis:
        yield Path(folder), redis


@contextmanager
def serving_app(app: str, **environment: str) -> Iterator[tuple[httpx2.Client, int]]:
    """A baseline application under uvicorn, as a client and a process id."""
    port = free_port()
    command = [sys.executable, "-m", "uvicorn", app, "--port", str(port), "--log-level", "warning"]
    with (
        subprocess.Popen(command, env=clean_environment(**environment)) as process,
        httpx2.Client(base_url=f"http://127.0.0.1:{port}", trust_env=False) as client,
    ):
        try:
            wait_until(lambda: listening(port))
            yield client, process.pid
        finally:
            process.kill()


def cpu_seconds(pid: int) -> float:
    times = psutil.Process(pid).cpu_times()
    return float(times.user + times.system)


def cpu_per_call(pid: int, call: Callable[[int], object], calls: int) -> float:
    """The CPU seconds that process `pid` spends on each of `calls` calls."""
    before = cpu_seconds(pid)
    for number in range(calls):
        call(number)
    return (cpu_seconds(pid) - before) / calls


def post_message(client: httpx2.Client, conversation_id: str, text: str, **options: Any) -> Any:
    body = {"message_id": f"m{next(_ids)}", "text": text}
    path = f"/v1/conversations/{conversation_id}/messages"
    return client.post(path, json=body, **options).raise_for_status().json()


def bare_route_cpu() -> float:
    """The CPU seconds of one request to `benchmarks.bare`."""
    with (
        scratch_redis() as (_, redis),
        serving_app("benchmarks.bare:app", REDIS_URL=redis.url) as (client, pid),
    ):
        return median(
            cpu_per_call(pid, lambda n: post_message(client, str(n), "多少钱"), 1000)
            for _ in range(3)
        )


@contextmanager
def serving_members(folder: Path, redis_url: str, **environment: str) -> Iterator[Api]:
    """The demo shop on one worker, with a buyer "member", and no daily limit in a run's way."""
    limits = ("CONVERSATION_MESSAGES", "CONVERSATION_MESSAGES_PER_MINUTE")
    limits += ("ADDRESS_MESSAGES_PER_MINUTE", "ADDRESS_DAILY_MESSAGES")
    raised = {f"ZHANGGUI_{name}": "100000" for name in limits}
    with serving(folder, redis_url=redis_url, **raised, **environment) as api:
        del api.headers["Connection"]
        api.put("/v1/buyers/member", json={"tags": ["88vip"]}).raise_for_status()
        yield api


def price_turn_cpu(api: Api, turns: int, pid: int | None = None, *, novel: bool = False) -> float:
    """Each turn is a member's first in a conversation, so that a new quote is signed.

    A `novel` one asks for a quantity that nobody has, so no settlement or review is remembered.
    """
    chats = [api.open_chat(product_id="SKU_88921", buyer_id="member") for _ in range(turns)]

    def ask(number: int) -> None:
        chat, quantity = chats[number], next(_quantities) if novel else 1
        text = f"{quantity}件多少钱" if novel else "这件多少钱"
        quote = post_message(api, chat["id"], text, headers=bearer(chat["token"]))["quote"]
        assert quote["lines"][0]["quantity"] == quantity
        assert novel or quote["total"] == 39805

    return cpu_per_call(api.process.pid if pid is None else pid, ask, turns)
