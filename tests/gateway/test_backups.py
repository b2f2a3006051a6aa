import gzip
import json
from datetime import timedelta

import pytest

from blackboard import archive
from blackboard.changes import Changes
from blackboard.keys import Key
from blackboard.opening import HalfRestored, NewerFormat, open_store
from gateway.backups import BadBackup, back_up, restore
from gateway.fitting_room import Shopper
from gateway.settings import Settings
from gateway.wiring import open_services
from shop.orders import OrderRefused


@pytest.fixture
async def backup(talk, services, tmp_path):
    """A shop on SQLite, backed up while it is open, with one quote spent and one live."""
    shopper = await talk(product_id="SKU_88921", tags=["88vip"])
    spent = await shopper.say("多少钱", "first")
    await services.orders.redeem("order-1", spent.quote["token"])
    live = await shopper.say("两件多少钱")
    assert (await back_up(services.settings, tmp_path / "shop.backup"))[1]
    return tmp_path / "shop.backup", shopper.conversation_id, spent, live


async def contents(store):
    return {(i.kind, i.key): [text for _, text in i.rows] async for i in store.scan()}


async def test_a_backup_moves_a_shop_to_either_store(backup, services, store_url, tmp_path, clock):
    file, conversation_id, spent, live = backup
    assert file.stat().st_mode & 0o077 == 0
    settings = Settings(data=tmp_path / "new", redis_url=store_url)
    await restore(settings, file)
    async with open_services(settings, clock) as moved:
        assert await contents(moved.store) == await contents(services.store)
        assert moved.merchant_key_digest == services.merchant_key_digest
        shopper = Shopper(moved, conversation_id)
        assert await shopper.say("多少钱", "first") == spent
        assert (await shopper.say("多少钱")).quote["total"] == 77710
        assert (await moved.orders.redeem("order-2", live.quote["token"])).total == 77710
        with pytest.raises(OrderRefused):
            await moved.orders.redeem("order-3", spent.quote["token"])
    assert (await back_up(settings, tmp_path / "again.backup"))[0] > 10


async def test_nothing_is_overwritten(backup, services, tmp_path):
    before = await contents(services.store)
    with pytest.raises(archive.StoreInUse):
        await restore(services.settings, backup[0])
    with pytest.raises(BadBackup, match="never overwrites"):
        await back_up(services.settings, backup[0])
    assert await contents(services.store) == before


@pytest.mark.parametrize("spoil", [lambda b: b[:-20], lambda b: b"", lambda b: b"title,price"])
async def test_a_damaged_file_writes_nothing(backup, tmp_path, spoil):
    backup[0].write_bytes(spoil(backup[0].read_bytes()))
    with pytest.raises(BadBackup, match="damaged"):
        await restore(Settings(data=tmp_path / "new"), backup[0])
    assert not (tmp_path / "new").exists()


async def test_a_newer_backup_is_refused(backup, tmp_path):
    header = json.loads(gzip.decompress(backup[0].read_bytes()).splitlines()[0])
    backup[0].write_bytes(gzip.compress(json.dumps(header | {"format": 99}).encode()))
    with pytest.raises(NewerFormat, match="format 99"):
        await restore(Settings(data=tmp_path / "new"), backup[0])


async def test_a_restore_that_was_cut_short_is_not_served_and_can_be_repeated(backup, tmp_path):
    settings = Settings(data=tmp_path / "new")
    async with await open_store(settings.data, None) as store:
        with pytest.raises(ZeroDivisionError):
            await archive.load(store, (1 / 0 for _ in "x"), timedelta())
    with pytest.raises(HalfRestored):
        await open_store(settings.data, None)
    await restore(settings, backup[0])
    async with open_services(settings) as restored:
        assert await restored.orders.get("order-1")


async def test_a_tag_that_never_rests_is_reported(store):
    scan, changes = store.scan, Changes(5)
    changes.put(Key(5, "stock"), "1")

    async def disturbed(**filters):
        await store.commit(changes)
        async for item in scan(**filters):
            yield item

    store.scan = disturbed
    items, steady = await archive.steady_items(store, 5)
    assert ([item.key.name for item in items], steady) == (["stock"], False)
