import gc
import os
from contextlib import AsyncExitStack
from datetime import UTC, datetime, timedelta
from functools import cache, partial

import pytest
import structlog

from blackboard.opening import open_store
from gateway.settings import Settings
from gateway.tools.sandbox import Shopper
from gateway.wiring import open_services
from shop.files.folder import DEMO, read_folder
from shop.search.knowledge import passage_index
from tests.stand_ins.model import stand_in_model
from tests.support.programs import redis_server


def pytest_configure():
    # structlog's default draws every local variable of every frame, which takes seconds.
    plain = structlog.dev.ConsoleRenderer(exception_formatter=structlog.dev.plain_traceback)
    structlog.configure(processors=[*structlog.get_config()["processors"][:-1], plain])
    # It is pure, and a thousand tests index the demo's articles.
    passage_index._read_article = cache(passage_index._read_article)


def pytest_collection_finish():
    """Thousands of collected tests live to the end, so the collector need not walk them."""
    gc.freeze()


class Clock:
    """A clock that moves only when a test moves it."""

    def __init__(self):
        self.now = datetime(2027, 3, 10, 6, 0, tzinfo=UTC)  # a Wednesday, 14:00 in Shanghai

    def __call__(self):
        return self.now

    def advance(self, **by):
        self.now += timedelta(**by)


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture(scope="session")
def shared_redis(tmp_path_factory):
    with redis_server(tmp_path_factory.mktemp("redis")) as server:
        yield server


@pytest.fixture
def redis_url(shared_redis):
    """An empty Redis."""
    shared_redis.client.flushall()
    return shared_redis.url


@pytest.fixture(params=["sqlite", "redis"])
def store_url(request):
    """Runs a test on both stores: None for SQLite, else a Redis URL."""
    return request.getfixturevalue("redis_url") if request.param == "redis" else None


@pytest.fixture
async def store(store_url, tmp_path):
    opened = await open_store(tmp_path / "data", store_url)
    yield opened
    await opened.close()


@pytest.fixture(autouse=True)
def no_settings_from_outside(monkeypatch):
    """A developer's own store or model is never touched."""
    monkeypatch.setitem(Settings.model_config, "env_file", None)
    for name in os.environ:
        if name.startswith(("ZHANGGUI_", "OPENAI_")):
            monkeypatch.delenv(name)


@pytest.fixture(scope="session")
def demo_shop():
    reading = read_folder(DEMO)
    assert reading.shop, reading.errors
    return reading.shop


class GivenSettings(Settings):
    """Reads no environment, which takes longer than most tests do."""

    @classmethod
    def settings_customise_sources(cls, settings_cls, init_settings, **others):
        return (init_settings,)


@pytest.fixture
async def wire(tmp_path, clock, demo_shop):
    """`await wire(shop, **settings)` is a worker's services. Called twice, two on one store."""
    async with AsyncExitStack() as stack:

        async def worker(shop=demo_shop, **settings):
            settings = GivenSettings(data=tmp_path / "data", **settings)
            return await stack.enter_async_context(open_services(settings, clock, publish=shop))

        yield worker


@pytest.fixture
async def services(wire):
    return await wire()


@pytest.fixture
def talk(services):
    """`shopper = await talk(product_id=..., tags=[...])`, then `await shopper.say(...)`."""
    return partial(Shopper.arrive, services)


@pytest.fixture
def model_server():
    with stand_in_model() as server:
        yield server


@pytest.fixture
def wire_with_model(wire, model_server):
    """Like `wire`, with the stand-in as its model, and a deadline that a loaded machine meets."""
    return partial(wire, model="stand-in", openai_base_url=model_server.url, model_deadline=20)
