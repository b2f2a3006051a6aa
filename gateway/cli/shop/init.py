"""`zhanggui init`: make a shop folder that can be served at once."""

import shlex
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from gateway.cli.shop.output import EncodingFlag, print_findings, printable, progress_bar
from shop.files.context import format_count
from shop.files.messages import translated
from shop.model.profile import check_currency
from shop.starter import start_shop


def _currency(code: str | None) -> str | None:
    try:
        return None if code is None else check_currency(code)
    except ValueError as error:
        raise typer.BadParameter(str(error)) from None


def init(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="The folder to make.")],
    catalog: Annotated[
        Path | None,
        typer.Option(help="A Shopify or WooCommerce export, or a plain sheet: CSV, TSV or xlsx."),
    ] = None,
    currency: Annotated[
        str | None,
        typer.Option(help="Default: CNY for Chinese headers, else USD.", callback=_currency),
    ] = None,
    faq: Annotated[Path | None, typer.Option(help="A sheet of questions and answers.")] = None,
    orders: Annotated[Path | None, typer.Option(help="An export of past orders.")] = None,
    encoding: EncodingFlag = None,
) -> None:
    """Make a shop folder around your catalogue, or around a tiny sample."""
    given = {"catalog": catalog, "faq": faq, "orders": orders}
    sheets = {name: path for name, path in given.items() if path is not None}
    with progress_bar() as progress:
        reading = start_shop(
            folder, sheets, currency=currency, encoding=encoding, progress=progress
        )
    say = partial(translated, language=reading.language)
    print_findings(reading.notes, reading.warnings, reading.errors, reading.language)
    if reading.shop is None:
        typer.echo(f"\n{say('Nothing was written.')}")
        raise typer.Exit(1)
    place = printable(shlex.quote(str(folder)))
    goods = format_count(reading.products, "product" if catalog else "sample product")
    typer.echo(
        f"\n{say(f'Made {place} with {goods}. Look over its shop.yaml, then:')}\n"
        f"  zhanggui chat --shop {place}     {say('try it in the terminal')}\n"
        f"  zhanggui serve --shop {place}    {say('serve it')}\n"
        f"  zhanggui check {place}           {say('after each edit')}\n"
        f"  zhanggui test {place}            {say('play the conversations in its tests.yaml')}"
    )
