"""`zhanggui rehearse`"""

import asyncio
import json
from collections import defaultdict
from pathlib import Path
from typing import Annotated

import typer
from rich.console import Console
from rich.table import Column, Table

from agents.bargaining.simulation import (
    LIMITS,
    SimulatedOutcome,
    StrategyScore,
    simulate,
    simulated_sellers,
)
from gateway.cli.startup import fail, shop_in
from language.numbers.money import format_money
from shop.clock import system_clock
from shop.files.folder import DEMO

_EVERYBODY = "all"


def rehearse_mandate(
    folder: Annotated[
        Path | None, typer.Argument(metavar="[DIR]", help="Without it, the demo shop.")
    ] = None,
    negotiations: Annotated[int, typer.Option(min=1, max=100_000)] = 1000,
    product: Annotated[list[str] | None, typer.Option(help="Only this product id.")] = None,
    tag: Annotated[list[str] | None, typer.Option(help="Every buyer has this tag.")] = None,
    limits: Annotated[
        tuple[int, int],
        typer.Option(help="Buyers' limits lie evenly between these percents of the regular price."),
    ] = LIMITS,
    seed: int = 0,
    as_json: Annotated[bool, typer.Option("--json")] = False,
) -> None:
    """Play a shop's mandate.yaml against simulated buyers. Nothing is kept."""
    shop = shop_in(DEMO if folder is None else folder)
    if not shop.mandates:
        fail(f"{folder} has no mandate; docs/bargaining.md shows how to write mandate.yaml")
    if unknown := [each for each in product or () if each not in shop.products]:
        fail(f"--product: no product has the id {unknown[0]!r}")
    if not 0 < limits[0] <= limits[1]:
        fail("--limits: give the lower percent first, and above 0")
    if not (
        stalls := asyncio.run(simulated_sellers(shop, system_clock(), product or (), tag or ()))
    ):
        fail("none of these products is on sale under a mandate")
    groups: defaultdict[tuple[str, str], list[SimulatedOutcome]] = defaultdict(list)
    for game in simulate(stalls, negotiations, seed, limits):
        groups[_EVERYBODY, game.strategy].append(game)
        groups[game.buyer, game.strategy].append(game)
    order = sorted(groups, key=lambda names: (names[0] == _EVERYBODY, names[0]))
    scores = {names: StrategyScore.of(groups[names]) for names in order}
    if as_json:
        rows = [{"buyers": b, "strategy": s} | score._asdict() for (b, s), score in scores.items()]
        typer.echo(json.dumps(rows))
        return
    Console().print(_table(scores, shop.profile.currency))
    typer.echo(f"Simulated buyers, with limits of {limits[0]}-{limits[1]}% of the regular price.")
    typer.echo("Margin is over the cost, or over the floor where the catalogue gives no cost.")
    if shop.profile.checkout_url is None:
        typer.echo("shop.yaml has no checkout_url, so in chat the price is held.")


def _table(scores: dict[tuple[str, str], StrategyScore], currency: str) -> Table:
    figures = (Column(name, justify="right") for name in ("deals", "margin", "rounds", "to staff"))
    table = Table("buyers", "strategy", *figures, box=None)
    for names, score in scores.items():
        table.add_row(
            *names,
            f"{score.deals / score.negotiations:.1%}",
            format_money(score.margin, currency, "en"),
            f"{score.rounds / score.negotiations:.1f}",
            f"{score.to_staff / score.negotiations:.1%}",
            style="bold" if names[0] == _EVERYBODY else None,
        )
    return table
