"""What 2,000 idle event streams cost one worker on Redis, beside the same worker without them."""

import resource
import socket
import time
from contextlib import ExitStack
from statistics import median
from typing import Any

import psutil

from benchmarks.support.rig import cpu_seconds, scratch_redis
from tests.support.servers import COMMAND, Api, serving

STREAMS, IDLE_SECONDS, SAMPLES = 2000, 15, 20  # every stream pings once in that time


def read_until(stream: socket.socket, marker: bytes) -> None:
    heard, deadline = b"", time.monotonic() + 30
    while marker not in heard:
        assert time.monotonic() < deadline, f"the stream never said {marker!r}"
        part = stream.recv(65_536)
        assert part, "the stream ended early"
        heard += part


def open_stream(api: Api, chat: dict[str, str]) -> socket.socket:
    stream = socket.create_connection((api.base_url.host, api.base_url.port), timeout=30)
    stream.sendall(
        f"GET /v1/conversations/{chat['id']}/events HTTP/1.1\r\n"
        f"Host: localhost\r\nAuthorization: Bearer {chat['token']}\r\n\r\n".encode()
    )
    read_until(stream, b"event: owner")
    return stream


def report(label: str, pid: int, redis: Any) -> int:
    before = cpu_seconds(pid)
    time.sleep(IDLE_SECONDS)
    busy = (cpu_seconds(pid) - before) / IDLE_SECONDS
    memory: int = psutil.Process(pid).memory_info().rss
    connections = len(redis.client.client_list()) - 1
    print(f"{label:14} {memory / 1e6:4.0f} MB  {connections} Redis connections  {busy:.1%} CPU")
    return memory


def seconds_to_hear(api: Api, chat: dict[str, str], stream: socket.socket) -> float:
    started = time.perf_counter()
    api.say(chat, "你好").raise_for_status()
    read_until(stream, b'"author":"ai"')
    return time.perf_counter() - started


def main() -> None:
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most_files, 2 * STREAMS), most_files))
    with (
        scratch_redis() as (folder, redis),
        serving(folder, redis_url=redis.url, command=COMMAND) as api,
        ExitStack() as stack,
    ):
        chats = [api.open_chat() for _ in range(STREAMS)]
        without = report("no streams", api.process.pid, redis)
        streams = [stack.enter_context(open_stream(api, chat)) for chat in chats]
        added = report(f"{STREAMS:,} streams", api.process.pid, redis) - without
        print(f"each stream    {added / STREAMS / 1e3:4.0f} KB")
        waits = [seconds_to_hear(api, chats[n], streams[n]) for n in range(SAMPLES)]
        print(f"message to reply on its stream, median {median(waits) * 1e3:.0f} ms")

        started = time.perf_counter()
        api.process.terminate()
        for stream in streams:
            read_until(stream, b"0\r\n\r\n")  # the last chunk
        print(f"all ended cleanly {time.perf_counter() - started:.1f} s after SIGTERM")


if __name__ == "__main__":
    main()
