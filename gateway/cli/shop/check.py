"""`zhanggui check`: validate a shop folder, and say what it holds."""

import asyncio
import json
from dataclasses import dataclass, field
from datetime import datetime
from difflib import get_close_matches
from pathlib import Path
from typing import Annotated

import typer

from agents.copywriter.templates import built_in
from gateway.cli.shop.output import EncodingFlag, moment_at, print_findings, printable, progress_bar
from shop.files.context import Progress, format_count
from shop.files.folder import FolderReading, read_folder
from shop.files.messages import translated
from shop.files.problems import Problem
from shop.files.proofreading import proofread
from shop.live.describe import describe_cut
from shop.live.price_cuts import PriceCheck
from shop.model.shop import Shop
from shop.promotions.describe import OfferDescription
from shop.quoting.preview import PricePreview


@dataclass
class Inspection:
    """What a shop that reads without error shows at one moment."""

    warnings: list[Problem] = field(default_factory=list)
    sections: dict[str, list[str]] = field(default_factory=dict)  # lines, by their key in JSON


def check(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="The shop folder.")],
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON object.")] = False,
    at: Annotated[
        str | None,
        typer.Option(metavar="MOMENT", help="Judge as at this date or time, in the shop's zone."),
    ] = None,
    encoding: EncodingFlag = None,
) -> None:
    """Validate a shop folder, and say what was read and what was left out."""
    with progress_bar() as progress:
        reading = read_folder(folder, encoding=encoding, progress=progress)
        inspection = _inspect(reading.shop, at, progress) if reading.shop else Inspection()
    inspection.warnings[:0] = reading.warnings
    (_print_json if as_json else _print_report)(reading, inspection)
    raise typer.Exit(1 if reading.errors else 0)


def _inspect(shop: Shop, at: str | None, progress: Progress) -> Inspection:
    inspection, now = Inspection(), moment_at(at, shop)
    inspection.warnings += proofread(shop, now.astimezone(shop.profile.timezone).date(), progress)
    inspection.warnings += _unused_templates(shop)
    rehearsal = PricePreview(shop, now)
    inspection.sections["promotions"] = rehearsal.promotions()
    inspection.warnings += asyncio.run(rehearsal.warnings())
    if cuts := _deep_prices(shop, now):
        inspection.sections["under_half_price_or_cost"] = cuts
    if at is not None:
        inspection.sections["final_prices"] = asyncio.run(rehearsal.final_prices())
    return inspection


def _deep_prices(shop: Shop, now: datetime) -> list[str]:
    """Return the first hundred prices under half or under cost, whatever is being served."""
    words = OfferDescription(shop.promotions, shop.profile)
    nothing = Shop(profile=shop.profile, products={})
    return [describe_cut(cut, words) for cut in PriceCheck(nothing, now).cuts(shop, 100)]


def _unused_templates(shop: Shop) -> list[Problem]:
    known = sorted({key.partition("@")[0] for keys in built_in().values() for key in keys})
    problems = []
    for key in dict.fromkeys(key for keys in shop.templates.values() for key in keys):
        if key.partition("@")[0] not in known:
            hint = "".join(f"; should it be {near}?" for near in get_close_matches(key, known, 1))
            problems.append(Problem("templates.yaml", None, f"nothing is said by {key}{hint}"))
    return problems


def _print_json(reading: FolderReading, inspection: Inspection) -> None:
    report = {
        "products": reading.products,
        "variants": reading.variants,
        "orders": len(reading.orders),
        "errors": [str(each) for each in reading.errors],
        "warnings": [str(each) for each in inspection.warnings],
        "notes": [str(each) for each in reading.notes],
        **inspection.sections,
    }
    typer.echo(json.dumps(report, ensure_ascii=False, indent=2).encode(errors="replace"))


def _print_report(reading: FolderReading, inspection: Inspection) -> None:
    language = reading.language
    print_findings(reading.notes, (), (), language)
    for key, lines in inspection.sections.items():
        if lines:
            typer.secho(f"\n{translated(key.replace('_', ' ').capitalize(), language)}", bold=True)
            for line in lines:  # an offer is read back as a list of clauses
                clauses = (translated(each, language) for each in line.split("; "))
                typer.echo(f"  {printable('; '.join(clauses))}")
    if inspection.warnings or reading.errors:
        typer.echo()
    print_findings((), inspection.warnings, reading.errors, language)
    counts = {
        "product": reading.products,
        "variant": reading.variants,
        "error": len(reading.errors),
        "warning": len(inspection.warnings),
    }
    summary = ", ".join(format_count(count, noun) for noun, count in counts.items())
    typer.echo(f"\n{translated(summary, language)}")
