"""What the commands that run a shop have in common: their flags, and failing in plain words."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, Any, NoReturn

import typer
from pydantic import ValidationError
from pydantic_settings import SettingsError

from blackboard.archive import StoreInUse
from blackboard.opening import HalfRestored, NewerFormat
from blackboard.store import StoreUnavailable
from gateway.settings import Settings
from gateway.tools.backups import BadBackup
from shop.files.folder import FolderReading, read_folder
from shop.files.messages import translated
from shop.keys.keyring import WrongKeys
from shop.live import AnotherShop, NothingPublished
from shop.model.shop import Shop
from shop.orders import Order

ShopFlag = Annotated[
    Path | None, typer.Option("--shop", help="The shop folder. Without it, the demo shop.")
]
DataFlag = Annotated[
    Path | None, typer.Option("--data", help="Where keys and the SQLite store are kept.")
]
RedisFlag = Annotated[
    str | None, typer.Option("--redis-url", help="Keep state in this Redis instead of SQLite.")
]


def fail(message: object, status: int = 1) -> NoReturn:
    typer.secho(f"Error: {message}", fg="red", err=True)
    raise typer.Exit(status)


def settings_from(**flags: Any) -> Settings:
    try:
        return Settings(**{name: value for name, value in flags.items() if value is not None})
    except ValidationError as error:
        fail("; ".join(f"setting {each['loc'][0]}: {each['msg']}" for each in error.errors()))
    except SettingsError as error:
        fail(f"{error}: it must be JSON")
    except UnicodeDecodeError:
        fail(".env is not UTF-8 text; save it as UTF-8")


def shop_in(folder: Path) -> Shop:
    return shop_and_orders_in(folder)[0]


def shop_and_orders_in(folder: Path) -> tuple[Shop, tuple[Order, ...]]:
    reading = read_folder(folder)
    if reading.shop is None:
        fail(errors_in(folder, reading))
    return reading.shop, reading.orders


def errors_in(folder: Path, reading: FolderReading) -> str:
    opening = translated(f"{folder} cannot be served:", reading.language)
    return "\n  ".join([opening, *(each.worded(reading.language) for each in reading.errors)])


@contextmanager
def plain_failures() -> Iterator[None]:
    try:
        yield
    except (
        AnotherShop,
        BadBackup,
        HalfRestored,
        NewerFormat,
        StoreInUse,
        NothingPublished,
        OSError,
        StoreUnavailable,
        WrongKeys,
    ) as error:
        fail(error)
