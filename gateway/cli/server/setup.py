"""`zhanggui setup`"""

import asyncio
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

import typer
import uvicorn

from blackboard.opening import open_store
from gateway.cli.server.serve import check_port, serve
from gateway.cli.startup import DataFlag, RedisFlag, fail, plain_failures, settings_from
from gateway.settings import Settings, merchant_key
from shop.files.problems import BadFile
from shop.live import HEAD
from shop.starter import refuse_occupied


def setup(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="The shop folder to make.")],
    data: DataFlag = None,
    redis_url: RedisFlag = None,
    host: Annotated[str | None, typer.Option(help="Default: 127.0.0.1")] = None,
    port: Annotated[int | None, typer.Option(help="Default: 8000")] = None,
) -> None:
    """Set a shop up in your browser, and serve it. A folder that is set up is just served."""
    if not any(folder.glob("[Ss]hop.y*ml")):
        settings = settings_from(shop=folder, data=data, redis_url=redis_url, host=host, port=port)
        check_port(settings)
        try:
            refuse_occupied(folder, {})
        except BadFile as occupied:
            fail(occupied)
        with plain_failures():
            if asyncio.run(_holds_a_shop(settings)):
                fail("the store already holds a shop; give this one its own --data or --redis-url")
            if not _made_in_browser(settings):
                raise typer.Exit(1)
        if settings.api_key is None:
            key, kept = merchant_key(settings)[0], settings.data_folder / "api-key"
            typer.echo(f"Your merchant key is {key}\n(kept in {kept})")
    serve(shop=folder, data=data, redis_url=redis_url, host=host, port=port)


async def _holds_a_shop(settings: Settings) -> bool:
    async with await open_store(settings.data_folder, settings.store_url) as store:
        return (await store.get(HEAD)).value is not None


def _made_in_browser(settings: Settings) -> bool:
    """Serve the set-up page until the folder is made, or the command is stopped."""
    from gateway.setup.app import Setup, setup_app

    with TemporaryDirectory(prefix="zhanggui-setup-") as scratch:
        state = Setup(settings, Path(scratch), lambda: setattr(server, "should_exit", True))
        config = uvicorn.Config(
            setup_app(state),
            host=settings.host,
            port=settings.port,
            log_level="warning",
            server_header=False,
            ws="none",
            timeout_graceful_shutdown=10,
        )
        server, listener = uvicorn.Server(config), config.bind_socket()
        listener.listen()  # so that the link works as soon as it is printed
        host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(settings.host, settings.host)
        address = f"[{host}]" if ":" in host else host
        typer.echo(
            "Open this link to set up your shop. It works once. 请打开这个链接开店，仅限一次："
        )
        typer.echo(f"http://{address}:{settings.port}/#key={state.link_key}")
        with suppress(KeyboardInterrupt), listener:
            server.run([listener])
    return state.created
