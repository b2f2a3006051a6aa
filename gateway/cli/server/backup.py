"""`zhanggui backup` and `zhanggui restore`"""

import asyncio
from pathlib import Path
from typing import Annotated

import typer

from gateway.cli.startup import DataFlag, RedisFlag, ShopFlag, plain_failures, settings_from
from gateway.tools import backups

File = Annotated[Path, typer.Argument(metavar="FILE", help="The backup file.")]


def backup(
    file: File, shop: ShopFlag = None, data: DataFlag = None, redis_url: RedisFlag = None
) -> None:
    """Copy the store and the signing keys to a file. The shop may go on serving."""
    settings = settings_from(shop=shop, data=data, redis_url=redis_url)
    with plain_failures():
        count = asyncio.run(backups.back_up(settings, file))
    typer.echo(f"Wrote {count:,} items to {file}. It holds the signing keys: keep it secret.")


def restore(
    file: File, shop: ShopFlag = None, data: DataFlag = None, redis_url: RedisFlag = None
) -> None:
    """Fill an empty store, SQLite or Redis, from a backup."""
    settings = settings_from(shop=shop, data=data, redis_url=redis_url)
    with plain_failures():
        count = asyncio.run(backups.restore(settings, file))
    typer.echo(f"Restored {count:,} items. Serve with the same --shop, --data and --redis-url.")
