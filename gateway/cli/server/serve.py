"""`zhanggui serve`"""

import asyncio
import importlib
import multiprocessing
import os
import signal
import socket
import sys
from contextlib import ExitStack, suppress
from functools import partial
from tempfile import TemporaryDirectory
from typing import Annotated

import typer
import uvicorn
from uvicorn.supervisors import Multiprocess

from gateway.cli.shop.publish import pause_notices, publish, waiting_notice
from gateway.cli.startup import (
    DataFlag,
    RedisFlag,
    ShopFlag,
    errors_in,
    fail,
    plain_failures,
    settings_from,
)
from gateway.logs import configure_logs
from gateway.settings import Settings, merchant_key, misspelt_settings
from gateway.tools.demo_orders import add_guest_orders
from gateway.tools.publishing import keep_last_good
from gateway.wiring import open_services
from shop.files.folder import FolderReading, read_folder
from shop.files.folder_watcher import FolderWatcher, publish_in_subprocess
from shop.files.messages import translated

_LISTENERS = 64
# It gets the settings from the environment.
_PUBLISH = (sys.executable, "-P", "-X", "utf8", "-m", publish.__module__)


def serve(
    shop: ShopFlag = None,
    data: DataFlag = None,
    redis_url: RedisFlag = None,
    host: Annotated[str | None, typer.Option(help="Default: 127.0.0.1")] = None,
    port: Annotated[int | None, typer.Option(help="Default: 8000")] = None,
    workers: Annotated[int | None, typer.Option(help="Processes. Default: 1")] = None,
) -> None:
    """Serve a shop over HTTP."""
    flags = {"shop": shop, "data": data, "redis_url": redis_url, "workers": workers}
    settings = settings_from(**flags, host=host, port=port)
    check_port(settings)
    configure_logs()
    watcher = FolderWatcher(settings.shop, partial(publish_in_subprocess, _PUBLISH))
    # Reading files takes memory that a process never gives back, so one that ends does it.
    opening = multiprocessing.Process(target=_open_shop, args=(settings,))
    opening.start()
    importlib.import_module("gateway.http.app")  # meanwhile, on another core
    if settings.model and settings.workers == 1:
        importlib.import_module("agents.model.openai_provider")
    opening.join()
    if opening.exitcode:
        raise typer.Exit(1)
    os.environ.update({f"ZHANGGUI_{k.upper()}": str(v) for k, v in flags.items() if v is not None})
    # uvicorn stops gracefully and then raises the signal again; exiting lets the folder be removed.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
    with ExitStack() as stack, watcher.running():
        if settings.workers > 1:  # they are new processes, which read this as they start
            metrics = stack.enter_context(TemporaryDirectory(prefix="zhanggui-metrics-"))
            os.environ["PROMETHEUS_MULTIPROC_DIR"] = metrics
        config = uvicorn.Config(
            "gateway.http.app:worker",
            factory=True,
            host=settings.host,
            port=settings.port,
            workers=settings.workers,
            log_level="warning",
            access_log=False,
            proxy_headers=bool(settings.trusted_proxies),
            forwarded_allow_ips=list(map(str, settings.trusted_proxies)),
            server_header=False,
            ws="none",
            timeout_graceful_shutdown=10,
            timeout_worker_healthcheck=30,
        )
        _run(config)


def _run(config: uvicorn.Config) -> None:
    # uvloop accepts one connection a socket on each pass. Through a single socket, a surge would
    # wait unseen in the kernel's queue, where it can be neither answered nor shed.
    listener = config.bind_socket()
    sockets = [listener.dup() for _ in range(_LISTENERS)]
    listener.close()
    if config.workers > 1:
        return Multiprocess(config, sockets).run()
    server = uvicorn.Server(config)
    with suppress(KeyboardInterrupt):
        server.run(sockets)
    raise typer.Exit(0 if server.started else 1)


def check_port(settings: Settings) -> None:
    family = socket.AF_INET6 if ":" in settings.host else socket.AF_INET
    try:
        socket.create_server((settings.host, settings.port), family=family).close()
    except OSError as error:
        fail(f"cannot listen on {settings.host}:{settings.port}: {error.strerror}")


def _open_shop(settings: Settings) -> None:
    try:
        with plain_failures():
            asyncio.run(_prepare(settings))
    except typer.Exit as failure:
        sys.exit(failure.exit_code)


async def _fall_back(settings: Settings, reading: FolderReading) -> None:
    errors = errors_in(settings.shop, reading)
    if (status := await keep_last_good(settings, reading)) is None:
        fail(errors)
    kept = f"Version {status.version}, the last good one, is served until it is mended."
    _warn(f"{errors}\n{translated(kept, reading.language)}")


def _warn(warning: str) -> None:
    typer.secho(f"Warning: {warning}", fg="yellow", err=True)


async def _prepare(settings: Settings) -> None:
    """Publish the folder once, before any worker starts, and print what is being served."""
    reading = read_folder(settings.shop)
    if reading.shop is None:
        await _fall_back(settings, reading)
    key, made = merchant_key(settings)
    if made:
        typer.echo(
            f"Your merchant key is {key}\n(shown once; kept in {settings.data_folder}/api-key)"
        )
    modelless = settings.model_copy(update={"model": None})
    async with open_services(modelless, publish=reading.shop) as services:
        shop, store = services.shops.current, services.store
        if reading.shop:
            await services.orders.import_orders(reading.orders)
        if settings.serves_demo:
            await add_guest_orders(services.quoting, services.orders, services.clock())
        if shop.profile.after_sales.automatic and not services.actions.executors:
            _warn("`automatic` requests go to staff until ZHANGGUI_ACTION_URL or a store is set")
        status = await services.shops.status()
        for notice in pause_notices(shop, status):
            _warn(notice)
        if status.waiting:
            _warn(waiting_notice(status.waiting, shop))
        for risk in (*await store.risks(), *misspelt_settings()):
            _warn(risk)
    url = f"http://{settings.host}:{settings.port}"
    typer.echo(
        f"Shop   {shop.profile.name}, {len(shop.products):,} products\n"
        f"Store  {store.description}\n"
        f"Model  {settings.model or 'none: templates answer'}\n"
        f"Try it at {url}"
    )
