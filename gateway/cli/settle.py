"""`zhanggui settle`: price settlement documents, as a table or as JSON."""

import io
import json
from collections.abc import Iterator
from typing import Annotated, Any

import typer
from rich.console import Console

import settlement
from gateway.cli.shop.output import printable
from gateway.cli.statement import statement
from settlement import Document, InvalidDocument

MAX_FILE_MB = 32
MAX_DOCUMENT_CHARACTERS = 4_000_000


def settle(
    file: Annotated[
        typer.FileBinaryRead,
        typer.Argument(help=f"One JSON object or JSON Lines, up to {MAX_FILE_MB} MB; - is stdin."),
    ],
    as_json: Annotated[bool, typer.Option("--json", help="Print one result a line.")] = False,
) -> None:
    """Find the cheapest legal price of each settlement document."""
    all_settled = True
    try:
        for place, text in _documents(file.read(MAX_FILE_MB * 2**20 + 1)):
            all_settled &= _settle(place, text, as_json)
    except InvalidDocument as refusal:
        all_settled = False
        _refuse(str(refusal), as_json)
    raise typer.Exit(0 if all_settled else 1)


def _documents(data: bytes) -> Iterator[tuple[str, str]]:
    """Return each document's text, with its position if the file can hold several."""
    if len(data) > MAX_FILE_MB * 2**20:
        raise InvalidDocument(f"the file is larger than {MAX_FILE_MB} MB")
    with io.TextIOWrapper(io.BytesIO(data), json.detect_encoding(data)) as file:
        try:
            text = file.read()
        except UnicodeError:
            raise InvalidDocument("the file is not UTF-8 or UTF-16; save it as UTF-8") from None
        if not text or text.isspace():
            raise InvalidDocument("the file is empty")
        file.seek(0)
        if not any(line.startswith("{") and line.rstrip().endswith("}") for line in file) or (
            _is_one_value(text)
        ):
            yield "", text
            return
        file.seek(0)
        yield from (
            (f"line {n}: ", line.rstrip()) for n, line in enumerate(file, 1) if line.strip()
        )


def _is_one_value(text: str) -> bool:
    try:
        _parse(text)
    except InvalidDocument:
        return False
    return True


def _parse(text: str) -> Any:
    if len(text) > MAX_DOCUMENT_CHARACTERS:
        raise InvalidDocument(f"the document is over {MAX_DOCUMENT_CHARACTERS:,} characters")
    try:
        return json.loads(text, object_pairs_hook=_without_repeats)
    except json.JSONDecodeError as error:
        line = f"line {error.lineno}, " if "\n" in text else ""
        raise InvalidDocument(f"not JSON at {line}column {error.colno}: {error.msg}") from None
    except (ValueError, RecursionError) as error:
        raise InvalidDocument(f"not usable JSON: {error}") from None


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    for name, value in pairs:
        if name in fields:
            raise ValueError(f"the field {name!r:.60} is given twice")
        fields[name] = value
    return fields


def _settle(place: str, text: str, as_json: bool) -> bool:
    try:
        document = _parse(text)
        result = settlement.settle(document)
    except InvalidDocument as refusal:
        _refuse(f"{place}{refusal}", as_json)
        return False
    if as_json:
        typer.echo(result.model_dump_json().encode())
    else:
        Console(highlight=False).print(statement(Document.model_validate(document), result))
    return True


def _refuse(message: str, as_json: bool) -> None:
    if as_json:
        typer.echo(json.dumps({"error": message}))
    else:
        typer.echo(f"Refused: {printable(message)}", err=True)
