"""`zhanggui lint`: check a merchant's own copy against advertising law."""

import asyncio
import io
import json
import sys
from collections import Counter
from dataclasses import asdict
from datetime import UTC, datetime
from functools import partial
from pathlib import Path
from typing import Annotated, NamedTuple

import typer
from rich.console import Console
from rich.progress import track
from rich.text import Text

from agents.model import Model
from agents.model.breaker import CircuitBreaker
from agents.model.budget import TokenBudget
from blackboard.opening import open_store
from compliance import AdFilter, Policy, Review
from gateway.cli.shop.output import printable
from gateway.cli.startup import DataFlag, RedisFlag, fail, plain_failures, settings_from, shop_in
from gateway.logs import configure_logs
from gateway.settings import Settings
from gateway.tools.copy_review import CopyReviewer, Listing, ModelReview
from shop.files.catalogs import catalog_layouts
from shop.files.catalogs.variants import last_category
from shop.files.context import ReadContext
from shop.files.formats.markup import plain_text
from shop.files.formats.sheets import SUFFIXES
from shop.files.formats.tables import read_table
from shop.files.formats.text import MAX_DOCUMENT_BYTES, MEGABYTE, decode, read_text
from shop.files.problems import BadFile
from shop.model.profile import Profile

_WORDED_FIELDS = ("title", "summary", "description", "selling_points", "tags")
_COLOURS = {"block": "red", "needs_evidence": "yellow"}
_SOURCES = {"rules": "", "classifier": " (by the classifier)", "model": " (by the model)"}
_FAILURES = {
    "no_model": "no model is configured. Set ZHANGGUI_MODEL; docs/models.md shows how",
    "token_cap": "the day's tokens for guests are spent. See ZHANGGUI_MODEL_GUEST_DAILY_TOKENS",
    "malformed": "its answer could not be used. Try again, or use a more capable model",
    "store_unavailable": "the store that counts its tokens could not be reached",
}
_LONG = 2_000  # texts; fewer are done before a progress bar could be read


class CopyText(NamedTuple):
    text: str
    line: int
    column: str | None = None
    category: str | None = None


def lint(
    file: Annotated[Path, typer.Argument(help="A text file or a catalogue sheet; - is stdin.")],
    as_json: Annotated[bool, typer.Option("--json", help="Print one review a line.")] = False,
    shop: Annotated[Path | None, typer.Option(help="Apply this shop folder's policy.")] = None,
    encoding: Annotated[str | None, typer.Option(help="The file's encoding, such as gbk.")] = None,
    ask_model: Annotated[
        bool, typer.Option("--review", help="Also ask the model about the lines that pass.")
    ] = False,
    data: DataFlag = None,
    redis_url: RedisFlag = None,
) -> None:
    """Find wording that is a risk under advertising law, and suggest rewrites."""
    ad_filter = AdFilter(shop_in(shop).compliance if shop else Policy())
    try:
        texts = (_cells if file.suffix.lower() in SUFFIXES else _lines)(file, encoding)
    except BadFile as bad:
        fail(bad)
    errors = Console(stderr=True)
    quiet = len(texts) < _LONG or not errors.is_terminal
    # Printing waits for the bar to finish, or the two would share a line of the terminal.
    reviews = [
        ad_filter.check(copy.text, category=copy.category)
        for copy in track(texts, "Checking", console=errors, transient=True, disable=quiet)
    ]
    reading = None
    if ask_model:
        configure_logs()
        settings = settings_from(shop=shop, data=data, redis_url=redis_url)
        listings = [Listing(r, copy.category) for copy, r in zip(texts, reviews, strict=True)]
        with plain_failures(), errors.status("Asking the model"):
            reviews, reading = asyncio.run(_ask_model(settings, ad_filter, listings))
    (_print_json if as_json else _print_report)(list(zip(texts, reviews, strict=True)))
    if reading:
        _print_reading(reading)
    raise typer.Exit(1 if any(review.findings for review in reviews) else 0)


async def _ask_model(
    settings: Settings, ad_filter: AdFilter, listings: list[Listing]
) -> tuple[list[Review], ModelReview]:
    """Have the model review the copy. Its tokens count against the server's daily cap."""
    clock = partial(datetime.now, UTC)
    if settings.model is None:
        return await CopyReviewer(None, ad_filter, clock()).review(listings)
    from agents.model.openai_provider import OpenAIProvider

    key = settings.openai_api_key.get_secret_value()
    provider = OpenAIProvider(settings.openai_base_url, key, settings.model_extra_body)
    async with await open_store(settings.data_folder, settings.store_url) as store:
        budget = TokenBudget(store, settings.model_daily_tokens, settings.model_guest_daily_tokens)
        model = Model(settings.model, provider, CircuitBreaker(clock), budget, 1, lambda *_: None)
        try:
            return await CopyReviewer(model, ad_filter, clock()).review(listings)
        finally:
            await model.close()


def _print_reading(reading: ModelReview) -> None:
    lines = f"{reading.lines:,} distinct lines that passed"
    if cause := reading.failure:
        why = _FAILURES.get(cause, f"the call failed ({cause}). Run `zhanggui model check`")
        fail(f"the model did not read {reading.unread:,} of the {lines}: {why}.")
    typer.echo(f"The model read all {lines}.", err=True)


def _lines(file: Path, encoding: str | None) -> list[CopyText]:
    if str(file) != "-":
        text = read_text(file, encoding=encoding).text
    elif len(data := sys.stdin.buffer.read(MAX_DOCUMENT_BYTES + 1)) <= MAX_DOCUMENT_BYTES:
        text = decode("stdin", data, encoding).text
    else:
        raise BadFile.at("stdin", f"the text is over {MAX_DOCUMENT_BYTES // MEGABYTE} MB")
    lines = enumerate(io.StringIO(text, newline=None), 1)
    return [CopyText(line.removesuffix("\n"), number) for number, line in lines if line.strip()]


def _cells(file: Path, encoding: str | None) -> list[CopyText]:
    # No price is read, so any currency will do, and a mistyped price stops nothing.
    anyone = Profile(id="lint", name="lint", currency="CNY")
    table = read_table(file, catalog_layouts(), anyone, ReadContext(encoding))
    return [
        CopyText(text, row.number, table.header(field), last_category(row["category"]))
        for row in table.rows
        for field in _WORDED_FIELDS
        if (text := plain_text(row[field]))
    ]


def _print_json(reviewed: list[tuple[CopyText, Review]]) -> None:
    for copy, review in reviewed:
        place = {"row": copy.line, "column": copy.column} if copy.column else {}
        typer.echo(json.dumps(asdict(review) | place, ensure_ascii=False).encode())


def _print_report(reviewed: list[tuple[CopyText, Review]]) -> None:
    console = Console(soft_wrap=True)
    for copy, review in reviewed:
        if review.findings:
            console.print(_report(copy, review))
    counts = Counter(review.verdict for _, review in reviewed)
    typer.echo(
        f"{len(reviewed):,} checked: {counts['pass']:,} passed, "
        f"{counts['needs_evidence']:,} in need of evidence, {counts['block']:,} blocked"
    )


def _report(copy: CopyText, review: Review) -> Text:
    colour = _COLOURS[review.verdict]
    place = f"row {copy.line}, {copy.column}" if copy.column else f"line {copy.line}"
    marked, notes = Text(printable(review.text)), Text()
    for finding in review.findings:
        marked.stylize(f"bold underline {colour}", finding.start, finding.end)
        notes.append(f"  {printable(review.text[finding.start : finding.end])}", colour)
        notes.append(f"  {finding.article}{_SOURCES[finding.source]}: {finding.advice}\n")
    for clause in review.omitted:
        notes.append(f"  Without {printable(clause)!r} the rest means something else. Reword it.\n")
    rewrite = printable(review.rewrite) if review.rewrite else "(delete it)"
    heading = Text.assemble((f"{printable(place)}: ", "bold"), (review.verdict, colour))
    return Text.assemble(heading, "\n  ", marked, "\n", notes, (f"  → {rewrite}\n", "green"))
