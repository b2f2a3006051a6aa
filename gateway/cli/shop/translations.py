"""`zhanggui translations`: list a shop's texts in a sheet, to be translated."""

from pathlib import Path
from typing import Annotated

import typer

from gateway.cli.shop.output import print_findings, printable, progress_bar
from shop.files.context import format_count
from shop.files.folder import read_folder
from shop.files.formats.sheets import SUFFIXES
from shop.files.knowledge.translations import language_named, with_new_rows


def translations(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="The shop folder.")],
    language: Annotated[
        str | None, typer.Option(help="Such as en or es. Default: en, or zh for an English shop.")
    ] = None,
) -> None:
    """Add a row to translations.csv for each text that it lacks. Your translations are kept."""
    with progress_bar() as progress:
        reading = read_folder(folder, progress=progress)
    if (shop := reading.shop) is None:
        print_findings((), (), reading.errors, reading.language)
        raise typer.Exit(1)
    usual = "zh" if shop.profile.language == "en" else "en"
    if (code := language_named(language or usual)) is None:
        raise typer.BadParameter("give a code such as en, zh or es", param_hint="--language")
    names = [f"translations{suffix}" for suffix in SUFFIXES]
    path = next((p for p in folder.iterdir() if p.name.lower() in names), folder / names[0])
    if path.suffix.lower() != ".csv":
        typer.echo(f"Only CSV is written. Save {path.name} as translations.csv, and remove it.")
        raise typer.Exit(1)
    text, added = with_new_rows(path, shop, code)
    draft = path.with_name(f".{path.name}")
    try:
        draft.write_text(text, encoding="utf-8-sig", newline="")
        draft.replace(path)
    except OSError as error:
        typer.echo(printable(f"{path} cannot be written: {error.strerror}. Is it open in Excel?"))
        raise typer.Exit(1) from None
    typer.echo(printable(f"Added {format_count(added, 'row')} to {path}. Fill in the blank cells."))
