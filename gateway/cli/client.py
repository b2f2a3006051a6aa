"""Reaching a shop that is being served, for the commands that are its clients."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Annotated

import typer

from gateway.cli.startup import fail
from gateway.settings import Settings

if TYPE_CHECKING:
    from httpx2 import Client, Response

UrlFlag = Annotated[
    str | None, typer.Option("--url", help="Where the shop is served. Default: this machine.")
]


@contextmanager
def merchant_client(settings: Settings, url: str | None) -> Iterator["Client"]:
    """Yield a client with the merchant's key. An error response ends the command with its text."""
    import httpx2

    address = f"http://127.0.0.1:{settings.port}" if url is None else url
    headers = {b"Authorization": f"Bearer {_key(settings)}".encode()}
    try:
        proxied = url is not None  # the key to a shop on this machine never leaves it
        with httpx2.Client(
            base_url=address, headers=headers, timeout=60, trust_env=proxied
        ) as client:
            yield client
    except httpx2.HTTPStatusError as error:
        fail(_complaint(error.response))
    except (httpx2.TransportError, httpx2.InvalidURL) as error:
        fail(f"cannot reach {address}: {error}. Is `zhanggui serve` running there?")


def _key(settings: Settings) -> str:
    if settings.api_key is not None:
        return settings.api_key.get_secret_value()
    kept = settings.data_folder / "api-key"
    if not kept.is_file():
        fail(f"there is no {kept}: set ZHANGGUI_API_KEY, or give the server's --shop and --data")
    return kept.read_text().strip()


def _complaint(response: "Response") -> str:
    if response.headers.get("content-type") == "application/problem+json":
        return str(response.json()["detail"])
    return f"{response.url} answered {response.status_code}"
