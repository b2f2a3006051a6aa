from datetime import UTC, datetime, timedelta

import pytest

from blackboard.opening import open_store
from tests.programs import redis_server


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
