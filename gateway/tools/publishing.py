"""Publishing a shop folder to the store, from outside a worker."""

from collections.abc import Sequence
from typing import NamedTuple

from blackboard.opening import open_store
from gateway.settings import Settings
from shop.clock import system_clock
from shop.files.folder import FolderReading
from shop.ledger import Ledger
from shop.live import AnotherShop, LiveShop, NothingPublished, PublicationStatus
from shop.live.describe import paused_offers
from shop.model.shop import Shop
from shop.orders import Orders
from shop.promotions.identity import Answers


class CannotResume(Exception):
    pass


class Consent(NamedTuple):
    """What the merchant has agreed to, of the changes that would otherwise be held."""

    confirmed: bool
    same_as: Answers
    resume: Sequence[str]


class Publication(NamedTuple):
    shop: Shop
    status: PublicationStatus
    store: str  # its description


async def publish_folder(
    settings: Settings, reading: FolderReading, consent: Consent
) -> Publication | None:
    """Publish the shop and import its orders. If it has errors, record them and return None."""
    async with await open_store(settings.data_folder, settings.store_url) as store:
        shops = LiveShop(store)
        if reading.shop is None:
            await shops.record_errors([*map(str, reading.errors)])
            return None
        try:
            await shops.publish(reading.shop, confirmed=consent.confirmed, same_as=consent.same_as)
        except AnotherShop as error:
            await shops.record_errors([str(error)])
            raise
        await _resume(shops, consent)
        if reading.orders:  # only they need the shop's keys
            keys = settings.keyring(system_clock)
            await keys.bind(store)
            orders = Orders(store, shops, Ledger(store, keys.pseudonym), keys, system_clock)
            await orders.import_orders(reading.orders)
        return Publication(shops.current, await shops.status(), store.description)


async def keep_last_good(settings: Settings, reading: FolderReading) -> PublicationStatus | None:
    """Record a broken folder's errors. Return None unless the store holds the same shop."""
    if reading.shop_id is None:
        return None
    try:
        async with await open_store(settings.data_folder, settings.store_url) as store:
            shops = LiveShop(store)
            if (await shops.fresh()).profile.id != reading.shop_id:
                return None
            if reading.promotions:
                await shops.recheck(reading.promotions)
            return await shops.record_errors([*map(str, reading.errors)])
    except NothingPublished:
        return None


async def _resume(shops: LiveShop, consent: Consent) -> None:
    """Resume the offers that are named, and with `confirmed` those that are now read otherwise."""
    paused = {each.offer_id: each for each in paused_offers(shops.current, await shops.status())}
    for offer_id in consent.resume:
        if offer_id in paused and paused[offer_id].id is None:
            raise CannotResume(paused[offer_id].message)
        if offer_id not in paused and offer_id not in shops.current.promotions.by_id:
            raise CannotResume(f"no offer {offer_id!r} is paused")
    for offer_id, each in paused.items():
        if each.id and (
            offer_id in consent.resume or (consent.confirmed and each.reason == "reread")
        ):
            await shops.confirm(each.id)
