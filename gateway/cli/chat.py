"""`zhanggui chat`"""

import asyncio
import json
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Annotated

import typer

from gateway.cli.startup import ShopFlag, fail, settings_from, shop_in
from gateway.logs import configure_logs
from language.numbers.money import format_money

if TYPE_CHECKING:
    from coordinator.conversations.models import TurnOutcome


def chat(
    shop: ShopFlag = None,
    product: Annotated[str | None, typer.Option(help="Start on this product's page.")] = None,
    tag: Annotated[list[str] | None, typer.Option(help="Sign in as a buyer with this tag.")] = None,
    trace: Annotated[bool, typer.Option(help="Show the commands and the agents that ran.")] = False,
) -> None:
    """Talk to a shop's assistant in the terminal. Nothing is kept."""
    from gateway.tools.demo_orders import add_guest_orders
    from gateway.tools.sandbox import Shopper, sandbox

    configure_logs()
    settings = settings_from(shop=shop)
    folder = shop_in(settings.shop)
    if product is not None and product not in folder.products:
        fail(f"the catalogue has no product {product!r}")
    typer.secho(f"{folder.profile.name}: AI assistant. Ctrl-D ends the chat.", dim=True)
    with TemporaryDirectory() as data, asyncio.Runner() as runner:
        room = sandbox(settings, folder, Path(data))
        services = runner.run(room.__aenter__())
        try:
            if settings.serves_demo:
                runner.run(add_guest_orders(services.quoting, services.orders, services.clock()))
            shopper = runner.run(Shopper.arrive(services, product_id=product, tags=tag))
            while (text := _next_message()) is not None:
                _print(runner.run(shopper.say(text)), folder.profile.language, trace)
        finally:
            runner.run(room.__aexit__(None, None, None))


def _next_message() -> str | None:
    try:
        while not (text := input("> ").strip()):
            pass
    except EOFError:
        return None
    if not sys.stdin.isatty():
        typer.echo(text)
    return text.encode(errors="replace").decode()


def _print(outcome: "TurnOutcome", language: str, trace: bool) -> None:
    if outcome.reply is None:
        typer.secho("(with staff: the assistant stays silent)", dim=True)
        return
    typer.secho(outcome.reply.text, fg="cyan")
    for card in outcome.cards:
        price = format_money(card.total, card.currency, language)
        typer.echo(f"  ▪ {card.title}  {price}  {card.note}".rstrip())
    if outcome.quick_replies:
        typer.secho("  " + " ".join(f"[{reply}]" for reply in outcome.quick_replies), dim=True)
    if trace:
        ran, reused = ", ".join(outcome.trace.ran), ", ".join(outcome.trace.reused)
        typer.secho(
            f"  {outcome.intent}; {outcome.reply.source}; ran {ran}; reused {reused or 'none'}",
            dim=True,
        )
        for command in outcome.trace.commands:
            shown = json.dumps(command, ensure_ascii=False)
            typer.secho(f"  {outcome.trace.reader} reader: {shown}", dim=True)
