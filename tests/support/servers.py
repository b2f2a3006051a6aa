"""`zhanggui serve` as a real process."""

import os
import signal
import subprocess
import sys
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

import httpx2

from tests.support.forked import Forked
from tests.support.programs import free_port, wait_until

KEY = "merchant-key-for-tests"
COMMAND = str(Path(sys.executable).with_name("zhanggui"))
_message_ids = count()


def clean_environment(**settings):
    kept = {k: v for k, v in os.environ.items() if not k.startswith(("ZHANGGUI_", "OPENAI_"))}
    return kept | {"ZHANGGUI_API_KEY": KEY} | settings


class Api(httpx2.Client):
    """A client that holds the merchant's key, and opens a new connection for every request."""

    def __init__(self, url):
        headers = {"Authorization": f"Bearer {KEY}", "Connection": "close"}
        # It speaks plain HTTP, and loading certificates would cost more than most requests.
        super().__init__(base_url=url, headers=headers, timeout=30, trust_env=False, verify=False)
        self.url = url

    def open_chat(self, **body):
        return self.post("/v1/conversations", json=body).raise_for_status().json()

    def say(self, chat, text, message_id=None, *, as_shopper=False):
        body = {"message_id": message_id or f"m{next(_message_ids)}", "text": text}
        headers = bearer(chat["token"]) if as_shopper else None
        return self.post(f"/v1/conversations/{chat['id']}/messages", json=body, headers=headers)

    def answers(self):
        with suppress(httpx2.TransportError):
            return self.get("/readyz").is_success


def bearer(token):
    return {"Authorization": f"Bearer {token}"}


@contextmanager
def serving(folder, *flags, redis_url=None, workers=1, command=None, **environment):
    """Serves from `folder`, with its data and its log (`api.log`) there too.

    The server is a fork, unless `command` names a program, as it must to measure memory.
    """
    port, log = free_port(), folder / "server.log"
    flags = ["serve", *map(str, flags), "--data", "data", "--port", str(port)]
    flags += ["--workers", str(workers)]
    flags += ["--redis-url", redis_url] if redis_url else []
    environment = clean_environment(**environment)
    with (
        log.open("w") as output,
        subprocess.Popen(
            [command, *flags],
            cwd=folder,
            env=environment,
            stdout=output,
            stderr=output,
            start_new_session=True,
        )
        if command
        else Forked(flags, folder, environment, log) as process,
        Api(f"http://127.0.0.1:{port}") as api,
    ):
        api.process, api.log = process, log

        def started():
            assert process.poll() is None, log.read_text()
            return log.read_text().count("worker ready") >= workers and api.answers()

        try:
            wait_until(started, seconds=120)
            yield api
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)
