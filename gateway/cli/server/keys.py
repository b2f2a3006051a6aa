"""`zhanggui keys`"""

import asyncio
from datetime import timedelta
from typing import Annotated

import typer

from blackboard.opening import open_store
from gateway.cli.startup import DataFlag, RedisFlag, ShopFlag, fail, plain_failures, settings_from
from gateway.settings import Settings
from shop.clock import system_clock
from shop.keys.keyring import FILE, SETTING

keys = typer.Typer(no_args_is_help=True, help="The keys that sign quotes.")

_TIME_TO_DEPLOY = 60  # minutes


@keys.command()
def rotate(
    shop: ShopFlag = None,
    data: DataFlag = None,
    redis_url: RedisFlag = None,
    after: Annotated[
        int | None,
        typer.Option(
            min=0,
            max=30 * 24 * 60,
            help=f"Minutes until the new key signs. Default: 0, or 60 with {SETTING}.",
        ),
    ] = None,
) -> None:
    """Sign with a new key. Live quotes stay good."""
    settings = settings_from(shop=shop, data=data, redis_url=redis_url)
    if settings.signing_keys is None and not (settings.data_folder / FILE).exists():
        fail(f"{settings.data_folder} holds no keys: give the --shop and --data of `serve`")
    if after is None:
        after = 0 if settings.signing_keys is None else _TIME_TO_DEPLOY
    with plain_failures():
        keyring = settings.keyring(system_clock)
        ring = keyring.rotate(timedelta(minutes=after))
    news = f"Key {ring.keys[0].kid} signs from {ring.keys[0].signs_from:%Y-%m-%d %H:%M} UTC."
    if keyring.path:
        typer.echo(f"{news} Workers that read {keyring.path} need no restart.")
    else:
        typer.echo(f"{news} Before then, restart every machine with this {SETTING}:", err=True)
        typer.echo(ring.model_dump_json())


@keys.command()
def adopt(
    shop: ShopFlag = None,
    data: DataFlag = None,
    redis_url: RedisFlag = None,
    yes: Annotated[bool, typer.Option("--yes", help="Do not ask first.")] = False,
) -> None:
    """Tie the store to this machine's keys, after its own were lost."""
    settings = settings_from(shop=shop, data=data, redis_url=redis_url)
    if not yes:
        typer.confirm(
            "With other keys, live quotes are void, once-per-buyer limits start afresh, "
            "and earlier orders are no longer listed under their buyers. Go on?",
            abort=True,
        )
    with plain_failures():
        typer.echo(f"{asyncio.run(_adopt(settings))} now belongs to this machine's keys.")


async def _adopt(settings: Settings) -> str:
    async with await open_store(settings.data_folder, settings.store_url) as store:
        await settings.keyring(system_clock).bind(store, adopt=True)
    return store.description
