import pytest

from blackboard.opening import open_store
from tests.support.checkout import FOLDER, Till


@pytest.fixture
async def till(store, tmp_path, clock):
    """One worker, serving the small shop."""
    worker = Till(store, tmp_path / "data", clock)
    await worker.shops.publish(FOLDER)
    return worker


@pytest.fixture
async def other_till(till, store_url, tmp_path, clock):
    """A second worker, with a connection of its own."""
    store = await open_store(tmp_path / "data", store_url)
    yield Till(store, tmp_path / "data", clock)
    await store.close()
