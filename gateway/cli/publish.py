"""`zhanggui publish`"""

import asyncio
from functools import partial
from typing import Annotated

import typer

from blackboard.opening import open_store
from blackboard.store import StoreUnavailable
from gateway.cli.starting import DataFlag, RedisFlag, ShopFlag, fail, plain_failures, settings_from
from gateway.settings import Settings
from gateway.watching import TRY_AGAIN, fingerprint
from language.money import format_money
from shop.clock import system_clock
from shop.folder import Reading, read_folder
from shop.ledger import Ledger
from shop.live import AnotherShop, LiveShop, Status, Waiting
from shop.orders import Orders
from shop.profile import Profile

_SHOWN = 20


def publish(
    shop: ShopFlag = None,
    data: DataFlag = None,
    redis_url: RedisFlag = None,
    confirm: Annotated[
        bool, typer.Option("--confirm", help="Publish even if a price is cut by over half.")
    ] = False,
) -> None:
    """Validate a shop folder and serve it from every worker."""
    settings = settings_from(shop=shop, data=data, redis_url=redis_url)
    before = fingerprint(settings.shop)
    reading = read_folder(settings.shop)
    if fingerprint(settings.shop) != before:
        fail("the folder changed while it was being read", TRY_AGAIN)
    with plain_failures():
        try:
            status, place = asyncio.run(_publish(settings, reading, confirm))
        except StoreUnavailable as error:
            fail(error, TRY_AGAIN)
    if reading.shop is None:
        errors = map(str, reading.errors[:_SHOWN])
        fail("\n  ".join([f"{settings.shop} has errors, so nothing was published:", *errors]))
    if status.waiting:
        fail(waiting_notice(status.waiting, reading.shop.profile))
    typer.echo(f"Version {status.version} of {reading.shop.profile.name} is published to {place}")


async def _publish(settings: Settings, reading: Reading, confirmed: bool) -> tuple[Status, str]:
    async with await open_store(settings.data_folder, settings.store_url) as store:
        shops = LiveShop(store)
        if reading.shop is None:
            return await shops.refuse([*map(str, reading.errors)]), store.description
        try:
            status = await shops.publish(reading.shop, confirmed=confirmed)
        except AnotherShop as error:
            await shops.refuse([str(error)])
            raise
        if reading.orders:  # only they need the shop's keys
            keys = settings.keyring(system_clock)
            await keys.bind(store)
            orders = Orders(store, shops, Ledger(store, keys.pseudonym), keys, system_clock)
            await orders.take_in(reading.orders)
        return status, store.description


def waiting_notice(waiting: Waiting, profile: Profile) -> str:
    money = partial(format_money, currency=profile.currency, language=profile.language)
    cuts = [
        f"  {cut.product_id} {cut.variant_id}: {money(cut.before)} -> {money(cut.after)}"
        for cut in waiting.cuts[:_SHOWN]
    ]
    return "\n".join(
        [
            f"the folder cuts {waiting.count:,} of its prices by over half, so it is not served:",
            *cuts,
            "Mend it, or run `zhanggui publish --confirm`, "
            f'or POST /v1/shop/confirm with {{"id": "{waiting.id}"}}.',
        ]
    )
