import asyncio
import gzip
import json
from datetime import timedelta
from itertools import count

import pytest

from blackboard import archive
from blackboard.opening import HalfRestored, NewerFormat, open_store
from blackboard.redis.store import RedisStore
from blackboard.store import StoreUnavailable
from gateway.settings import Settings
from gateway.tools.backups import BadBackup, back_up, restore
from gateway.tools.sandbox import Shopper
from gateway.wiring import open_services
from shop.model.cart import Cart
from shop.orders import OrderRefused

STOCK = 50_000


@pytest.fixture
async def backup(talk, services, tmp_path):
    """A shop on SQLite, backed up while it is open, with one quote spent and one live."""
    shopper = await talk(product_id="SKU_88921", tags=["88vip"])
    spent = await shopper.say("多少钱", "first")
    await services.orders.redeem("order-1", spent.quote.token)
    live = await shopper.say("两件多少钱")
    await back_up(services.settings, tmp_path / "shop.backup")
    return tmp_path / "shop.backup", shopper.conversation_id, spent, live


async def contents(store):
    return {(i.kind, i.key): i.rows async for i in store.scan()}


async def test_a_backup_moves_a_shop_to_either_store(backup, services, store_url, tmp_path, clock):
    file, conversation_id, spent, live = backup
    assert file.stat().st_mode & 0o077 == 0
    settings = Settings(data=tmp_path / "new", redis_url=store_url)
    await restore(settings, file)
    async with await open_store(settings.data, store_url) as store:
        assert await contents(store) == await contents(services.store)
    async with open_services(settings, clock) as moved:
        assert moved.merchant_key_digest == services.merchant_key_digest
        shopper = Shopper(moved, conversation_id)
        assert await shopper.say("多少钱", "first") == spent
        assert (await shopper.say("多少钱")).quote.total == 77710
        assert (await moved.orders.redeem("order-2", live.quote.token)).total == 77710
        with pytest.raises(OrderRefused):
            await moved.orders.redeem("order-3", spent.quote.token)
    assert await back_up(settings, tmp_path / "again.backup") > 10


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


async def test_a_backup_among_orders_is_of_one_moment(wire, store_url, tmp_path, clock):
    shop = await wire(redis_url=store_url)
    await shop.shops.patch_product("SKU_88921", stock=STOCK)
    cart, sold = Cart(lines=[{"product_id": "SKU_88921"}]), []

    async def sell():
        for number in count():
            quote = await shop.quoting.issue_now(cart, None, clock())
            sold.append(await shop.orders.redeem(f"order-{number}", quote.token))
            await asyncio.sleep(0.002)

    selling = asyncio.create_task(sell())
    await asyncio.sleep(0.1)
    before = len(sold)
    await back_up(shop.settings, tmp_path / "busy.backup")
    assert selling.cancel()

    settings = Settings(data=tmp_path / "new")
    await restore(settings, tmp_path / "busy.backup")
    async with open_services(settings, clock) as copy:
        orders = [i async for i in copy.store.scan("order:", kind="record")]
        spent = [i async for i in copy.store.scan("spent:")]
        balances = await copy.ledger.read(copy.shops.current, ["SKU_88921"], [], None)
    gone = sum(STOCK - left for left in balances.stocks["SKU_88921"].values())
    assert gone == len(orders) == len(spent) >= before


@pytest.mark.parametrize("mishap", ["emptied", "outrun"])
async def test_a_backup_that_cannot_be_consistent_leaves_no_file(
    wire, redis_url, shared_redis, tmp_path, monkeypatch, mishap
):
    shop, scan = await wire(redis_url=redis_url), RedisStore.scan
    monkeypatch.setattr("blackboard.redis.snapshot.BATCH", 1)
    monkeypatch.setattr("blackboard.redis.snapshot.MAX_BATCHES", 1)

    async def disturbed(store):
        async for item in scan(store):
            yield item
        await shop.shops.patch_product("SKU_88921", price=40000)
        if mishap == "emptied":
            shared_redis.client.flushall()

    monkeypatch.setattr(RedisStore, "scan", disturbed)
    (folder := tmp_path / "backups").mkdir()
    with pytest.raises(StoreUnavailable, match={"outrun": "faster"}.get(mishap, mishap)):
        await back_up(shop.settings, folder / "shop.backup")
    assert list(folder.iterdir()) == shared_redis.client.keys("*journal*") == []
