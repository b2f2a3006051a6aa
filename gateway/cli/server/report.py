"""`zhanggui report`"""

from collections.abc import Callable
from functools import partial
from typing import Annotated, Any
from urllib.parse import quote

import typer
from rich.console import Console
from rich.table import Table

from gateway.cli.client import UrlFlag, merchant_client
from gateway.cli.startup import DataFlag, ShopFlag, fail, settings_from
from language.numbers.money import format_money


def report(
    key: Annotated[str | None, typer.Argument(help="Default: the latest experiment.")] = None,
    url: UrlFlag = None,
    shop: ShopFlag = None,
    data: DataFlag = None,
    simulated: Annotated[
        bool, typer.Option("--simulated", help="Show simulated shoppers instead of real ones.")
    ] = False,
    as_json: Annotated[bool, typer.Option("--json", help="Print the report as JSON.")] = False,
    as_csv: Annotated[bool, typer.Option("--csv", help="Print it for a spreadsheet.")] = False,
) -> None:
    """Show what an experiment has found, from a running shop."""
    if as_json and as_csv:
        raise typer.BadParameter("give --json or --csv, not both")
    with merchant_client(settings_from(shop=shop, data=data), url) as api:
        if key is None:
            experiments = api.get("/v1/experiments").raise_for_status().json()
            if not experiments:
                fail("this shop has run no experiment; start one with PUT /v1/experiments/{key}")
            key = str(experiments[0]["key"])
        path = f"/v1/experiments/{quote(key, safe='')}" + ("/report.csv" if as_csv else "")
        wanted = {"traffic": "simulated" if simulated else "real", "language": "en"}
        answer = api.get(path, params=wanted).raise_for_status()
    if as_json or as_csv:
        typer.echo(answer.content, nl=as_json)
    else:
        _show(answer.json())


def _show(report: dict[str, Any]) -> None:
    console = Console(markup=False, highlight=False, emoji=False)
    experiment, arms, shadow = report["experiment"], report["arms"], report["shadow"]
    state = f"stopped {experiment['stopped_at'][:10]}" if experiment["stopped_at"] else "running"
    console.print(f"{experiment['key']}: started {experiment['started_at'][:10]}, {state}")
    table = Table("", box=None)
    for arm in arms:
        table.add_column(arm["name"], justify="right", overflow="fold")
    for name, show in _rows(report["currency"]).items():
        values = (arm[name] for arm in arms)
        table.add_row(name.replace("_", " "), *("-" if v is None else show(v) for v in values))
    console.print(table)
    if shadow["turns"] or shadow["unanswered"]:
        console.print(
            "\nIn shadow, the single prompt answered {turns} turns and missed {unanswered}.\n"
            "Right prices: {right_prices} of {price_turns} (the team: {team_right_prices}).\n"
            "Texts that fail the filter: {violations} (the team: {team_violations}).".format(
                **shadow
            )
        )
    console.print(f"\n{report['verdict']['text']}", style="bold")


def _rows(currency: str) -> dict[str, Callable[[Any], str]]:
    money, plain = partial(format_money, currency=currency, language="en"), "{:,}".format
    return {
        "buyers": plain,
        "conversion": "{:.1%}".format,
        "conversion_difference": lambda gap: (
            f"{100 * gap['low']:+.1f} to {100 * gap['high']:+.1f} pts"
        ),
        "revenue_per_buyer": money,
        "revenue_difference": lambda g: f"{money(round(g['low']))} to {money(round(g['high']))}",
        **dict.fromkeys(_COUNTS, plain),
    }


_COUNTS = (
    "orders",
    "orders_without_total",
    "cancelled_within_24h",
    "turns",
    "handoffs",
    "fallbacks",
    "guard_refusals",
    "p50_ms",
    "p95_ms",
    "model_tokens",
)
