import asyncio

import pytest

from shop.files.folder import read_folder
from tests.stand_ins.stores.connected import Connected, connect, make_folder, stocked
from tests.stand_ins.stores.shopify import Shopify
from tests.stand_ins.stores.woocommerce import WooCommerce


@pytest.fixture(params=[Shopify, WooCommerce], ids=lambda kind: kind.name)
def hosted(request, clock):
    with request.param(clock).serving() as store:
        yield stocked(store)


@pytest.fixture
def link(hosted, tmp_path, wire, clock):
    """`await link(**files)` runs `zhanggui connect`, and serves what it made."""

    async def linked(settings=None, **files):
        folder = make_folder(tmp_path, **files)
        result = await asyncio.to_thread(connect, hosted, tmp_path)
        assert result.exit_code == 0, result.output
        settings = hosted.settings() | (settings or {})
        return Connected(hosted, await wire(read_folder(folder).shop, **settings), clock)

    return linked


@pytest.fixture
async def shop(link):
    return await link()
