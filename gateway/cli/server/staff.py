"""`zhanggui staff`"""

import asyncio
from collections.abc import Awaitable, Callable
from typing import TypeVar

import typer
from pydantic import ValidationError

from blackboard.opening import open_store
from coordinator.desk.staff import NameTaken, Staff, UnknownStaff
from gateway.cli.startup import DataFlag, RedisFlag, ShopFlag, fail, plain_failures, settings_from
from gateway.settings import Settings
from shop.clock import system_clock
from shop.live import HEAD

T = TypeVar("T")

staff = typer.Typer(no_args_is_help=True, help="The keys with which staff sign in at the desk.")


@staff.command()
def add(
    name: str, shop: ShopFlag = None, data: DataFlag = None, redis_url: RedisFlag = None
) -> None:
    """Make a key for one person, and print it."""
    settings = settings_from(shop=shop, data=data, redis_url=redis_url)
    key = _with_staff(settings, lambda roster: roster.add(name))
    typer.echo(f"{name} signs in at /desk with this key. It is shown only now.", err=True)
    typer.echo(key)


@staff.command()
def revoke(
    name: str, shop: ShopFlag = None, data: DataFlag = None, redis_url: RedisFlag = None
) -> None:
    """End a person's key at once."""
    settings = settings_from(shop=shop, data=data, redis_url=redis_url)
    _with_staff(settings, lambda roster: roster.revoke(name))
    typer.echo(f"{name} can no longer sign in.")


@staff.command("list")
def list_members(shop: ShopFlag = None, data: DataFlag = None, redis_url: RedisFlag = None) -> None:
    """Show who holds a key, and since when."""
    settings = settings_from(shop=shop, data=data, redis_url=redis_url)
    for member in _with_staff(settings, Staff.members):
        typer.echo(f"{member.since:%Y-%m-%d}  {member.name}")


def _with_staff(settings: Settings, act: Callable[[Staff], Awaitable[T]]) -> T:
    async def run() -> T:
        async with await open_store(settings.data_folder, settings.store_url) as store:
            if (await store.get(HEAD)).value is None:
                fail(f"{store.description} holds no shop: give the same flags as to `serve`")
            return await act(Staff(store, system_clock))

    with plain_failures():
        try:
            return asyncio.run(run())
        except (NameTaken, UnknownStaff) as error:
            fail(error)
        except ValidationError:
            fail("a name is 1 to 40 printable characters")
