"""System programs that tests start for themselves, on free loopback ports."""

import os
import shutil
import socket
import subprocess
import threading
import time
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from http.server import ThreadingHTTPServer
from types import SimpleNamespace

import pytest
import redis


def program(name):
    """The path of a system program. Without it the test is skipped, or in CI fails."""
    if path := shutil.which(name):
        return path
    stop = pytest.fail if os.environ.get("CI") else pytest.skip
    return stop(f"install {name} to run this test")


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def wait_until(ready, seconds=60):
    """Polls until `ready` gives something true, and returns that."""
    deadline = time.monotonic() + seconds
    while not (found := ready()):
        assert time.monotonic() < deadline, f"still waiting after {seconds} s"
        time.sleep(0.02)
    return found


def listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@contextmanager
def http_server(handler):
    """A stand-in on a thread. A handler that hangs should wait for `.stopping`."""
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        server.url, server.stopping = f"http://127.0.0.1:{server.server_port}", threading.Event()
        threading.Thread(target=server.serve_forever, args=(0.005,), daemon=True).start()
        try:
            yield server
        finally:
            server.stopping.set()
            server.shutdown()


@contextmanager
def redis_server(folder, *options, port=None, config=None):
    port = free_port() if port is None else port
    command = [program("redis-server"), *([config] if config else ["--save", ""])]
    command += ["--port", str(port), "--bind", "127.0.0.1"]
    with (
        subprocess.Popen([*command, *options], cwd=folder, stdout=subprocess.DEVNULL) as process,
        redis.Redis(port=port, host="127.0.0.1") as client,
    ):
        try:
            wait_until(lambda: listening(port))
            url = f"redis://127.0.0.1:{port}"
            yield SimpleNamespace(url=url, port=port, process=process, client=client)
        finally:
            process.kill()


@contextmanager
def redis_sentinel(folder):
    """A master, its replica, and a sentinel that fails over only when it is told to."""
    with (
        redis_server(folder, "--repl-diskless-sync-delay", "0") as master,
        redis_server(folder, "--replicaof", "127.0.0.1", str(master.port)) as replica,
    ):
        wait_until(lambda: replica.client.info("replication")["master_link_status"] == "up")
        config = folder / "sentinel.conf"
        config.write_text(f"sentinel monitor shop 127.0.0.1 {master.port} 1\n")
        with redis_server(folder, "--sentinel", config=config) as sentinel:
            url = f"redis+sentinel://127.0.0.1:{sentinel.port}/shop"

            def fail_over():
                with suppress(redis.ResponseError):  # it has yet to hear from the replica
                    return sentinel.client.sentinel_failover("shop")

            yield SimpleNamespace(
                url=url, master=master, replica=replica, fail_over=partial(wait_until, fail_over)
            )


@contextmanager
def redis_cluster(folder):
    """Three masters, with a third of the slots each."""
    with ExitStack() as stack:
        nodes = []
        for number in range(3):
            bus = free_port()
            options = ["--cluster-enabled", "yes", "--cluster-port", str(bus)]
            options += ["--cluster-config-file", f"node-{number}.conf"]
            node = stack.enter_context(redis_server(folder, *options))
            slots = 16384 * number // 3, 16384 * (number + 1) // 3 - 1
            node.client.execute_command("CLUSTER", "ADDSLOTSRANGE", *slots)
            node.client.execute_command("CLUSTER", "SET-CONFIG-EPOCH", number + 1)
            for other in nodes:
                other.client.execute_command("CLUSTER", "MEET", "127.0.0.1", node.port, bus)
            nodes.append(node)
        for node in nodes:
            state = partial(node.client.execute_command, "CLUSTER", "INFO")
            wait_until(lambda state=state: b"cluster_state:ok" in state())
        yield SimpleNamespace(url=nodes[0].url, nodes=nodes)
