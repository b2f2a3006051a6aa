"""Running workers, whose store loses its last writes or all of them."""

import asyncio
import sqlite3
from contextlib import aclosing, closing, contextmanager
from dataclasses import replace

import pytest

from agents.entries import Message
from blackboard.changes import Changes
from blackboard.store import ANCHOR, StoreEmptied, StoreUnavailable
from coordinator.experiments.experiment import ExperimentSpec
from gateway.tools.backups import back_up, restore
from gateway.tools.sandbox import Shopper
from shop.live import HEAD
from shop.model.cart import Cart

JACKET = "SKU_88921"
CART = Cart(lines=[{"product_id": JACKET}])
on_redis = pytest.mark.parametrize("store_url", ["redis"], indirect=True)


@pytest.fixture
async def workers(wire, store_url):
    return await wire(redis_url=store_url), await wire(None, redis_url=store_url)


@pytest.fixture
def losing(store_url, shared_redis, tmp_path):
    """`with losing():` the writes inside are acknowledged, and then lost."""

    @contextmanager
    def from_redis():
        client = shared_redis.client
        saved = {key: client.dump(key) for key in client.scan_iter(count=1000)}
        yield
        pipeline = client.pipeline().flushall()
        for key, value in saved.items():
            pipeline.restore(key, 0, value)
        pipeline.execute()

    @contextmanager
    def from_sqlite():
        path = tmp_path / "data/store.sqlite"
        with closing(sqlite3.connect(path)) as live, closing(sqlite3.connect(":memory:")) as saved:
            live.backup(saved)
            yield
            saved.backup(live)

    return from_redis if store_url else from_sqlite


@pytest.fixture
def empty(store_url, shared_redis, tmp_path):
    def delete_files():
        for path in (tmp_path / "data").glob("store.sqlite*"):
            path.unlink()

    return shared_redis.client.flushall if store_url else delete_files


async def total(worker):
    return (await worker.quoting.issue_now(CART, None, worker.clock())).total


async def test_a_lost_price_is_never_signed(workers, losing):
    one, other = workers
    changes = Changes(HEAD.tag)
    changes.put(HEAD, "1")  # as released, without a stamp
    await one.store.commit(changes)
    shopper = await Shopper.arrive(other, product_id=JACKET)
    with losing():
        await one.shops.patch_product(JACKET, price=30000)
        lost, version = await total(other), other.shops.current.version
    await one.shops.patch_product(JACKET, price=45000)
    assert (await shopper.say("多少钱")).quote.total == await total(one) != lost
    assert other.shops.current.version == version


@on_redis
async def test_a_conversation_that_outlives_a_lost_price_is_priced_again(workers):
    """On a cluster the shop's master can lose a write that the conversation's has seen."""
    one, _ = workers
    shopper = await Shopper.arrive(one, product_id=JACKET)
    saved = [item async for item in one.store.scan("shop:")]
    await one.shops.patch_product(JACKET, price=30000)
    lost = (await shopper.say("多少钱")).quote.total
    changes = Changes(HEAD.tag)
    for item in saved:
        changes.restore(item.key, *item.rows[0])
    await one.store.commit(changes)
    await one.shops.patch_product(JACKET, price=45000)
    assert (await shopper.say("多少钱")).quote.total == await total(one) != lost


@on_redis
async def test_lost_words_leave_the_search_index(workers, losing):
    one, other = workers
    jacket = one.shops.current.products[JACKET]

    async def add(title):
        await one.shops.put_product(replace(jacket, id="new", title=title, aliases=()))
        await other.shops.fresh()
        await other.index.prepare(lambda: other.shops.current)

    with losing():
        await add("Trombone")
    await add("Xylophone")
    assert (other.index.named("trombone"), other.index.named("xylophone")) == ([], ["new"])


@on_redis
async def test_a_lost_change_to_an_experiment_is_forgotten(workers, losing):
    one, other = workers
    arms = [{"name": "a", "kind": "templates"}, {"name": "b", "kind": "templates"}]
    await one.experiment_router.start("trial", ExperimentSpec(arms=arms))
    with losing():
        await one.experiment_router.start("trial", ExperimentSpec(arms=arms, coverage=0.5))
        await other.experiment_router.all()
    await one.experiment_router.stop("trial")
    assert (await other.experiment_router.get("trial")).stopped_at


@on_redis
async def test_a_turn_whose_message_is_lost_fails_and_can_be_sent_again(workers, losing):
    one, _ = workers
    shopper = await Shopper.arrive(one, product_id=JACKET)
    message, commit, loss = Message(id="m", text="多少钱"), one.store.commit_and_read, losing()

    async def commit_and_lose(*arguments):
        with loss:
            return await commit(*arguments)

    one.store.commit_and_read = commit_and_lose
    with pytest.raises(StoreUnavailable, match="lost a message"):
        await one.turns.take(shopper.conversation_id, message)
    one.store.commit_and_read = commit
    assert (await one.turns.take(shopper.conversation_id, message)).quote


async def test_a_feed_sends_the_lines_that_take_the_place_of_lost_ones(workers, losing, clock):
    one, other = workers
    shopper = await Shopper.arrive(one)
    await shopper.say("你好")

    async def heard():
        async with asyncio.timeout(10):
            while not (lines := (await anext(feed)).lines):
                pass
        return lines[0].id, lines[0].text

    async with aclosing(other.feeds.follow(shopper.conversation_id, 2, "")) as feed:
        assert (await anext(feed)).lines == []
        with losing():
            clock.advance(seconds=1)
            await shopper.say("在吗")
            assert await heard() == (3, "在吗")
        clock.advance(seconds=1)
        await shopper.say("谢谢")
        assert await heard() == (3, "谢谢")


async def test_an_emptied_store_is_refused_until_it_is_restored(workers, empty, wire, tmp_path):
    one, other = workers
    assert ANCHOR == HEAD
    quote = await one.quoting.issue_now(CART, None, one.clock())
    await one.orders.redeem("first", quote.token)
    await back_up(one.settings, tmp_path / "shop.backup")
    empty()
    for attempt in (
        total(one),
        other.orders.redeem("second", quote.token),
        Shopper.arrive(other),
        one.shops.publish(one.shops.current),
        wire(redis_url=one.settings.redis_url),
    ):
        with pytest.raises(StoreEmptied, match="zhanggui restore"):
            await attempt
    await restore(one.settings, tmp_path / "shop.backup")
    assert await total(one) == (await other.orders.get("first")).total


async def test_a_shop_starts_afresh_only_when_its_marker_is_deleted(workers, empty, wire, tmp_path):
    one, _ = workers
    original = await total(one)
    await one.shops.patch_product(JACKET, price=30000)
    empty()
    [marker] = (tmp_path / "data").glob("store-in-use-*")
    with pytest.raises(StoreEmptied, match=marker.name):
        await total(one)
    marker.unlink()
    await wire(redis_url=one.settings.redis_url)
    assert await total(one) == original
    assert marker.exists()
