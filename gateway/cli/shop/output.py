"""Printing the progress and the findings of reading a shop folder."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime
from typing import Annotated

import typer
from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn

from shop.clock import system_clock
from shop.files import context as intake
from shop.files.messages import translated
from shop.files.problems import Problem
from shop.model.shop import Shop
from shop.parsing.dates import parse_moment

EncodingFlag = Annotated[
    str | None, typer.Option(help="The encoding of CSV and TSV files, such as gbk, if misjudged.")
]
_MAX_PER_FILE = 50


def moment_at(written: str | None, shop: Shop) -> datetime:
    """The moment that `--at` gives, in the shop's time zone, or else now."""
    if written is None:
        return system_clock()
    try:
        return parse_moment(written, shop.profile.timezone, end=False)
    except ValueError as error:
        raise typer.BadParameter(str(error), param_hint="--at") from None


@contextmanager
def progress_bar() -> Iterator[intake.Progress]:
    """One bar on a terminal's standard error, which pulses until the first rows are counted."""
    console = Console(stderr=True)
    columns = TextColumn("{task.description}", markup=False), BarColumn(), MofNCompleteColumn()
    with Progress(
        *columns, console=console, transient=True, disable=not console.is_terminal
    ) as bar:
        task = bar.add_task("Opening the files", total=None)
        yield lambda doing, done, of: bar.update(task, description=doing, completed=done, total=of)


def print_findings(
    notes: Sequence[Problem],
    warnings: Sequence[Problem],
    errors: Sequence[Problem],
    language: str = "en",
) -> None:
    for note in notes:
        typer.echo(printable(note.worded(language)))
    _print_problems(warnings, "Warning", "yellow", language)
    _print_problems(errors, "Error", "red", language)


def _print_problems(problems: Sequence[Problem], kind: str, colour: str, language: str) -> None:
    label = typer.style(f"{translated(kind, language)}: ", fg=colour)
    seen: Counter[str] = Counter()
    for problem in problems:
        seen[problem.file] += 1
        if seen[problem.file] <= _MAX_PER_FILE:
            typer.echo(label + printable(problem.worded(language)))
    for file, count in seen.items():
        if count > _MAX_PER_FILE:
            more = Problem(
                file, None, f"{count - _MAX_PER_FILE:,} more, which `check --json` lists"
            )
            typer.echo(label + printable(more.worded(language)))


def in_language(lines: Iterable[str], language: str) -> str:
    """Return the lines, translated and safe to print. Each keeps its indentation."""
    return "\n".join(
        printable(line.removesuffix(line.lstrip()) + translated(line.lstrip(), language))
        for line in lines
    )


def printable(text: str) -> str:
    """Replace control codes with spaces, which keeps offsets and protects the terminal."""
    return "".join(char if char.isprintable() else " " for char in text)
