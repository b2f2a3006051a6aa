"""`zhanggui claims`"""

from pathlib import Path
from typing import Annotated, Any
from urllib.parse import quote

import typer
from pydantic import ValidationError
from pydantic_core import to_json

from claims.audit_log import AuditLog
from gateway.cli.client import UrlFlag, merchant_client
from gateway.cli.startup import DataFlag, ShopFlag, fail, settings_from
from language.numbers.money import format_money
from shop.files.formats.text import read_text
from shop.files.problems import BadFile
from shop.model.claim_rules import Kind, Stage

claims = typer.Typer(no_args_is_help=True, help="Price protection and claims against carriers.")

_ROUTES = "/v1/desk/claims"

JsonFlag = Annotated[bool, typer.Option("--json", help="Print it as JSON.")]
NameFlag = Annotated[str, typer.Option("--name", help="Your name, for the record.")]


@claims.command()
def scan(
    carrier: Annotated[bool, typer.Option("--carrier", help="List overdue parcels.")] = False,
    as_json: JsonFlag = False,
    url: UrlFlag = None,
    shop: ShopFlag = None,
    data: DataFlag = None,
) -> None:
    """List the orders that a price cut has made eligible."""
    kind = "carrier" if carrier else "price_protection"
    orders, currency = _get(f"eligible?kind={kind}", url, shop, data)
    if as_json:
        return typer.echo(to_json(orders))
    for order in orders:
        owed = order["clause"] if carrier else format_money(order["amount"], currency, "en")
        typer.echo(f"{order['order_label']}\t{owed}")
    return typer.echo(f"Eligible orders: {len(orders)}", err=True)


@claims.command()
def report(
    as_json: JsonFlag = False, url: UrlFlag = None, shop: ShopFlag = None, data: DataFlag = None
) -> None:
    """Show the last four weeks, and the gates to each scenario's next stage."""
    scenarios, currency = _get("report", url, shop, data)
    if as_json:
        return typer.echo(to_json(scenarios))
    for each in scenarios:
        typer.echo(f"{each['kind']}: {each['stage']}, {each['opened']} opened")
        for outcome, count in each["counts"].items():
            amount = format_money(each["amounts"][outcome], currency, "en")
            typer.echo(f"  {outcome}: {count}, {amount}")
        if each["opened"]:
            typer.echo(f"  replans per 100 claims: {each['replans_per_100']:.1f}")
        for week in each["weeks"]:
            line = (
                "  week of {start:.10}: {succeeded} succeeded, {taken_over} taken over, of {claims}"
            )
            typer.echo(line.format(**week))
        for gate in each["gates"]:
            verdict = "passed" if gate["passed"] else "not passed"
            typer.echo(f"  gate {gate['name']}: {gate['met']} of {gate['of']}, {verdict}")
        for step in each["history"]:
            how = "overridden by {by}: {reason}" if step["by"] else "the gates passed"
            typer.echo(("  {at:.10}: {previous} to {stage}, " + how).format(**step))
        if each["requested_stage"]:
            typer.echo(f"  {each['requested_stage']} waits for: {', '.join(each['unmet'])}")
    return None


@claims.command()
def drill(
    name: NameFlag,
    kind: Annotated[Kind | None, typer.Argument(help="Default: both.")] = None,
    url: UrlFlag = None,
    shop: ShopFlag = None,
    data: DataFlag = None,
) -> None:
    """Run the drills on a throw-away store, and record the results. No money moves."""
    results = []
    with merchant_client(settings_from(shop=shop, data=data), url) as api:
        for scenario in api.get(f"{_ROUTES}/report").raise_for_status().json():
            for each in scenario["drills"] if kind in (None, scenario["kind"]) else ():
                path = f"{_ROUTES}/drills/{scenario['kind']}/{each['name']}"
                result = api.put(path, params={"name": name}).raise_for_status().json()
                results.append(result["passed"])
                verdict = "passed" if result["passed"] else "FAILED"
                typer.echo(f"{scenario['kind']} {each['name']}: {verdict}")
                for check, met in result["checks"].items():
                    typer.echo(f"  {'ok' if met else 'not met'}: {check.replace('_', ' ')}")
    if not all(results):
        fail(f"{results.count(False)} of {len(results)} drills failed")


@claims.command()
def override(
    kind: Kind,
    stage: Stage,
    name: NameFlag,
    reason: Annotated[str, typer.Option("--reason", help="Why it cannot wait for its gates.")],
    url: UrlFlag = None,
    shop: ShopFlag = None,
    data: DataFlag = None,
) -> None:
    """Put the stage that claims.yaml asks for in force before its gates pass."""
    with merchant_client(settings_from(shop=shop, data=data), url) as api:
        body = {"stage": stage, "reason": reason}
        api.put(f"{_ROUTES}/stages/{kind}", params={"name": name}, json=body).raise_for_status()
    typer.echo(f"{kind} is at {stage}")


@claims.command()
def export(
    claim_id: str, url: UrlFlag = None, shop: ShopFlag = None, data: DataFlag = None
) -> None:
    """Print a claim's archive."""
    archive, _ = _get(f"{quote(claim_id, safe='')}/archive", url, shop, data)
    typer.echo(to_json(archive, indent=1))


@claims.command()
def verify(file: Path) -> None:
    """Check an exported archive's hash chain. It needs no server."""
    try:
        archive = AuditLog.model_validate_json(read_text(file).text)
    except BadFile as error:
        fail(error)
    except ValidationError as error:
        fail(f"{file.name} is no claim's archive: {error.errors()[0]['msg']}")
    if fault := archive.fault():
        fail(f"{file.name}: {fault}")
    erased = sum(link.text is not None for link in archive.links) - len(archive.texts)
    typer.echo(f"{len(archive.links)} links hold, with {erased} texts erased. Head: {archive.head}")


def _get(path: str, url: str | None, shop: Path | None, data: Path | None) -> tuple[Any, str]:
    """Return the route's answer, and the shop's currency."""
    with merchant_client(settings_from(shop=shop, data=data), url) as api:
        currency = api.get("/v1/desk").raise_for_status().json()["currency"]
        return api.get(f"{_ROUTES}/{path}").raise_for_status().json(), currency
