"""`zhanggui test`"""

import asyncio
import textwrap
from datetime import datetime
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Annotated

import typer

from gateway.cli.shop.output import moment_at
from gateway.cli.startup import fail, plain_failures, settings_from, shop_and_orders_in
from gateway.logs import configure_logs
from shop.files.context import ReadContext
from shop.files.directory import Directory
from shop.files.problems import BadFile
from shop.model.shop import Shop
from shop.orders import Order

if TYPE_CHECKING:
    from gateway.tools.conversation_tests import ConversationTest, TurnResult


def play_tests(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="The shop folder.")],
    at: Annotated[
        str | None, typer.Option(help="Play at this date or time, in the shop's time zone.")
    ] = None,
    repeat: Annotated[
        int, typer.Option(min=1, max=100, help="Play each this many times; all must pass.")
    ] = 1,
    show: Annotated[bool, typer.Option(help="Print the conversations that pass, too.")] = False,
) -> None:
    """Play the example conversations in a shop's tests.yaml. Nothing is kept."""
    from gateway.tools.conversation_tests import read_scripts

    configure_logs()
    shop, orders = shop_and_orders_in(folder)
    if (path := Directory(folder, ReadContext()).find("tests")) is None:
        fail(f"{folder} has no tests.yaml; docs/answers.md shows how to write one")
    try:
        scripts = read_scripts(path, shop)
    except BadFile as error:
        fail(error)
    now = moment_at(at, shop)
    with plain_failures():
        passed = asyncio.run(_play_all(scripts, shop, orders, now, repeat, show=show))
    every = f" all {repeat} times ({passed / len(scripts):.0%})" if repeat > 1 else ""
    typer.echo(f"{passed} of {len(scripts)} conversations passed{every}.")
    raise typer.Exit(int(passed < len(scripts)))


async def _play_all(
    scripts: "tuple[ConversationTest, ...]",
    shop: Shop,
    orders: tuple[Order, ...],
    now: datetime,
    repeat: int,
    *,
    show: bool,
) -> int:
    from gateway.tools.conversation_tests import play
    from gateway.tools.sandbox import sandbox

    failed: dict[int, list[list[TurnResult]]] = {at: [] for at in range(len(scripts))}
    clock = [now]
    for round_ in range(repeat):  # each on a new store, so that none meets another's cached drafts
        with TemporaryDirectory() as data:
            async with sandbox(settings_from(), shop, Path(data), lambda: clock[0]) as services:
                await services.orders.import_orders(orders)
                for at, script in enumerate(scripts):
                    clock[0] = script.at or now
                    run = await play(script, services)
                    failed[at] += [run] if any(played.faults for played in run) else []
                    if round_ == repeat - 1:
                        _report(script, failed[at], run if show else [], repeat)
    return sum(not runs for runs in failed.values())


def _report(
    script: "ConversationTest",
    failed: "list[list[TurnResult]]",
    otherwise: "list[TurnResult]",
    repeat: int,
) -> None:
    times = f" ({len(failed)} of {repeat} times)" if failed and repeat > 1 else ""
    typer.secho(
        f"{'FAIL' if failed else 'ok  '} {script.name}{times}", fg="red" if failed else None
    )
    for played in failed[0] if failed else otherwise:
        reply = played.outcome.reply
        typer.echo(f"     > {played.exchange.say}")
        typer.secho(textwrap.indent(reply.text if reply else "(no reply)", " " * 7), dim=True)
        for fault in played.faults:
            typer.secho(f"     ! {fault}", fg="red")
