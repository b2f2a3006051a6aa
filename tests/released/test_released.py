"""What has been released keeps working. Never edit a fixture to make these pass."""

import gzip
import json
from pathlib import Path

import pytest

from blackboard.opening import FORMAT
from coordinator.desk.inbox.history import Cursor
from gateway.settings import Settings
from gateway.tools.backups import restore
from gateway.tools.sandbox import Shopper
from gateway.wiring import open_services
from shop.files.folder import read_folder
from tests.released.fixture import TALK, WHEN
from tests.released.surface import RECORD, breaks, surface

FIXTURES = [Path(__file__).with_name(f"format-{number}") for number in range(1, FORMAT + 1)]
each_format = pytest.mark.parametrize("fixture", FIXTURES, ids=lambda path: path.name)


def test_nothing_released_is_gone_or_newly_required():
    assert breaks(set(RECORD.read_text().splitlines()), surface()) == set()


def test_the_record_is_complete():
    missing = surface() - set(RECORD.read_text().splitlines())
    assert not missing, "run `python -m tests.released.surface`"


@pytest.mark.parametrize(
    ("now", "broken"),
    [
        ({"POST /a", "POST /a body.x: string", "POST /b", "POST /b body.y is required"}, set()),
        ({"POST /a", "POST /a body.x: integer"}, {"POST /a body.x: string"}),
        (
            {"POST /a", "POST /a body.x: string", "POST /a body.y is required"},
            {"POST /a body.y is required"},
        ),
    ],
)
def test_what_counts_as_a_break(now, broken):
    assert breaks({"POST /a", "POST /a body.x: string"}, now) == broken


async def goes_on_where_it_stopped(settings, fixture):
    shop = read_folder(fixture / "shop").shop
    async with open_services(settings, lambda: WHEN, publish=shop) as services:
        order = await services.orders.get("order-1")
        assert (order.status, order.total) == ("paid", 37905)
        assert services.shops.current.products["SKU_88922"].variants[0].price == 18900

        assert services.shops.current.claims == shop.claims  # its stages stay in force

        shoppers = {}
        async for item in services.store.scan("conversation/"):
            if item.key.name.endswith("/state"):
                conversation = await services.conversations.get(item.key.name.split("/")[1])
                lines = await services.conversations.lines(conversation)
                assert [line.text for line in lines[::2]] == TALK[conversation.buyer_id]
                assert await services.conversations.audits(conversation.id)
                shoppers[conversation.buyer_id] = Shopper(services, conversation.id)

        await services.desk.backfill.run()
        for view, listed in (("all", shoppers.keys()), ("unassigned", {"waiting"})):
            page = await services.desk.inbox.page(view, "merchant", Cursor())
            assert sorted(row.buyer_id for row in page.rows) == sorted(listed)

        assert (await shoppers["member"].say("多少钱")).quote.total == 39805  # the code is spent
        assert 38000 <= (await shoppers["haggler"].say("多少钱")).quote.total < 41900
        assert (await shoppers["planner"].say("预算改成3500")).cards
        assert (await shoppers["waiting"].say("在吗")).status == "with_staff"
        for holder in services.personal_data.values():
            await holder.export("member")


@each_format
async def test_a_released_store_opens(fixture, tmp_path):
    store = gzip.decompress((fixture / "store.sqlite.gz").read_bytes())
    (tmp_path / "store.sqlite").write_bytes(store)
    header = json.loads(gzip.decompress((fixture / "shop.backup").read_bytes()).splitlines()[0])
    (tmp_path / "keys.json").write_text(header["signing_keys"])
    await goes_on_where_it_stopped(Settings(data=tmp_path), fixture)


@each_format
async def test_a_released_backup_restores(fixture, tmp_path, store_url):
    settings = Settings(data=tmp_path, redis_url=store_url)
    await restore(settings, fixture / "shop.backup")
    await goes_on_where_it_stopped(settings, fixture)


@each_format
def test_a_released_shop_folder_reads_whole(fixture):
    reading = read_folder(fixture / "shop")
    assert (reading.errors, reading.warnings) == ((), ())
    assert reading.products == 23
