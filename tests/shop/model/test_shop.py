import asyncio
from threading import Event

from shop.model.shop import PerEdition
from tests.support.checkout import FOLDER


async def test_a_slow_build_leaves_the_loop_free_and_ends_on_the_latest_edition():
    started, finish, built = Event(), Event(), []

    def build(shop):
        started.set()
        assert finish.wait(20)
        built.append(shop.edition)
        return shop.edition

    shop, index = FOLDER, PerEdition(build)
    turns = asyncio.gather(*(index.prepare(lambda: shop) for _ in range(5)))
    await asyncio.to_thread(started.wait, 20)
    shop = FOLDER.model_copy(update={"edition": 1})
    finish.set()
    await turns

    assert built == [0, 1]
