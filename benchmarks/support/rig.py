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
from tests.support.servers import COMMAND, Api, bearer, clean_environment, serving

JACKET_TOTAL = 39805  # of one demo jacket, for a member
_ids = count()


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
    """The CPU seconds of one request to `benchmarks.support.bare`."""
    with (
        scratch_redis() as (_, redis),
        serving_app("benchmarks.support.bare:app", REDIS_URL=redis.url) as (client, pid),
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
    with serving(folder, redis_url=redis_url, command=COMMAND, **raised, **environment) as api:
        del api.headers["Connection"]
        api.put("/v1/buyers/member", json={"tags": ["88vip"]}).raise_for_status()
        yield api


def ask_price(client: httpx2.Client, conversation_id: str, quantity: int, **options: Any) -> int:
    """Ask what this many of the demo's jacket cost, and return the signed total."""
    text = "这件多少钱" if quantity == 1 else f"{quantity}件多少钱"
    quote = post_message(client, conversation_id, text, **options)["quote"]
    assert quote["token"]
    assert quantity > 1 or quote["total"] == JACKET_TOTAL
    return int(quote["total"])


def price_turn_cpu(api: Api, turns: int, pid: int | None = None) -> float:
    """Return the CPU seconds of a member's first turn in a conversation, which signs a quote."""
    chats = [api.open_chat(product_id="SKU_88921", buyer_id="member") for _ in range(turns)]

    def ask(number: int) -> None:
        ask_price(api, chats[number]["id"], 1, headers=bearer(chats[number]["token"]))

    return cpu_per_call(api.process.pid if pid is None else pid, ask, turns)
