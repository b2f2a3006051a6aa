"""Creates a new shop folder from starter files and the merchant's own sheets."""

import json
import secrets
import shutil
from contextlib import ExitStack
from dataclasses import replace
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from jinja2 import Environment, PackageLoader

from shop.files.context import Progress, format_list
from shop.files.folder import FolderReading, read_folder
from shop.files.formats.sheets import MAX_SHEET_BYTES, SUFFIXES
from shop.files.formats.text import read_bytes, read_text
from shop.files.problems import BadFile, Problem
from shop.model.shop import Shop
from shop.starter.market import Market, language_of, market_of

_STARTERS = ("shop", "promotions", "shipping", "compliance", "templates")


def start_shop(
    folder: Path,
    sheets: dict[str, Path],
    *,
    currency: str | None = None,
    encoding: str | None = None,
    progress: Progress | None = None,
) -> FolderReading:
    """Write a folder that can be served, or nothing at all if the reading has errors.

    `sheets` are the files to bring in, by their names in a shop folder: catalog, faq, orders.
    """
    try:
        refuse_occupied(folder, sheets)
        with TemporaryDirectory() as temporary:
            draft = Path(temporary)
            sources = {_copy(path, draft, stem, encoding): path for stem, path in sheets.items()}
            market = market_of(sheets.get("catalog"), currency, encoding)
            _write_starters(draft, folder.resolve().name, market, sample="catalog" not in sheets)
            reading = read_folder(draft, progress=progress)
            if reading.shop:
                _write_tests(draft, reading.shop, market)
                install(draft, folder, sources)
            else:
                reading = _as_given(reading, sources)
    except BadFile as bad:
        return FolderReading(None, bad.problems, (), (), language=language_of(str(bad)))
    except OSError as error:
        cause = f"the folder cannot be written: {error.strerror}"
        return FolderReading(None, (Problem(str(folder), None, cause),), (), ())
    notes = [Problem("shop.yaml", None, assumption) for assumption in market.assumptions()]
    if encoding:
        texts = (path.name for name, path in sources.items() if not name.endswith(".xlsx"))
        notes += (Problem(name, None, f"converted from {encoding} to UTF-8") for name in texts)
    return replace(reading, notes=(*notes, *reading.notes))


def refuse_occupied(folder: Path, sheets: dict[str, Path]) -> None:
    if folder.exists() and not folder.is_dir():
        raise BadFile.at(str(folder), "this is a file; name a folder to make")
    ours = {stem + suffix for stem in (*_STARTERS, "tests") for suffix in (".yaml", ".yml")}
    ours |= {stem + suffix for stem in ("catalog", *sheets) for suffix in SUFFIXES}
    given = {path.resolve() for stem, path in sheets.items() if path.stem == stem}
    there = sorted(folder.iterdir()) if folder.exists() else []
    if taken := [p.name for p in there if p.name.lower() in ours and p.resolve() not in given]:
        message = f"the folder already holds {format_list(taken)}, and nothing is overwritten"
        raise BadFile.at(str(folder), message)


def _copy(source: Path, draft: Path, stem: str, encoding: str | None) -> str:
    """Copy a sheet into the draft, converting a named encoding to UTF-8. Return its name."""
    suffix = source.suffix.lower().replace(".txt", ".tsv")
    if suffix not in SUFFIXES:
        raise BadFile.at(source.name, f"save the sheet as one of {', '.join(SUFFIXES)}")
    if encoding and suffix != ".xlsx":
        data = read_text(source, encoding=encoding, limit=MAX_SHEET_BYTES).text.encode("utf-8-sig")
    else:
        data = read_bytes(source, MAX_SHEET_BYTES)
    (draft / (stem + suffix)).write_bytes(data)
    return stem + suffix


def _write_starters(draft: Path, name: str, market: Market, *, sample: bool) -> None:
    printable = "".join(filter(str.isprintable, name)) or "shop"
    for stem in _STARTERS:
        text = _render(f"{stem}.yaml.jinja", id=secrets.token_hex(8), name=printable, market=market)
        (draft / f"{stem}.yaml").write_text(text, "utf-8")
    if sample:
        text = _render(f"catalog.{market.language}.csv")
        (draft / "catalog.csv").write_text(text, "utf-8-sig")  # without the mark, Excel garbles it


def _write_tests(draft: Path, shop: Shop, market: Market) -> None:
    """Write starter conversation tests about the first quotable product, if there is one."""
    quotable = (
        product.id
        for product in shop.products.values()
        if product.listed and all(each.price and each.stock != 0 for each in product.variants)
    )
    text = _render("tests.yaml.jinja", product=next(quotable, None), market=market)
    (draft / "tests.yaml").write_text(text, "utf-8")


def _render(file: str, **values: object) -> str:
    starters = Environment(loader=PackageLoader(__name__, "files"), keep_trailing_newline=True)
    starters.filters["quoted"] = partial(json.dumps, ensure_ascii=False)
    return starters.get_template(file).render(values)


def _as_given(failed: FolderReading, sources: dict[str, Path]) -> FolderReading:
    """Return a failed reading, with its problems under the merchant's original file names."""

    def renamed(problems: tuple[Problem, ...]) -> tuple[Problem, ...]:
        theirs = (each for each in problems if each.file in sources)
        return tuple(each._replace(file=sources[each.file].name) for each in theirs)

    others = tuple(each for each in failed.errors if each.file not in sources)
    errors = renamed(failed.errors) + others
    told = renamed(failed.warnings), renamed(failed.notes)
    return FolderReading(None, errors, *told, language=failed.language)


def install(draft: Path, folder: Path, sources: dict[str, Path]) -> None:
    """Copy all of the draft into the folder, or nothing. No file is overwritten."""
    with ExitStack() as undo:
        for parent in reversed((folder, *folder.parents)):
            if not parent.exists():
                parent.mkdir()
                undo.callback(parent.rmdir)
        for path in sorted(draft.rglob("*")):
            target = folder / path.relative_to(draft)
            if path.is_dir():
                if not target.exists():
                    target.mkdir()
                    undo.callback(target.rmdir)
                continue
            if path.name in sources and target.exists() and target.samefile(sources[path.name]):
                if target.read_bytes() != path.read_bytes():
                    raise BadFile.at(path.name, "converting it would overwrite it; rename it first")
                continue
            with path.open("rb") as written, target.open("xb") as copy:
                undo.callback(target.unlink)
                shutil.copyfileobj(written, copy)
        undo.pop_all()
