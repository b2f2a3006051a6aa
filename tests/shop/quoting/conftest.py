import pytest

from tests.support.small_shop import small_shop


@pytest.fixture
def open_shop(wire, tmp_path, clock):
    async def opened(**files):
        services = await wire(small_shop(tmp_path / "shop", **files))

        async def quote(cart, buyer=None):
            return await services.quoting.issue_now(cart, buyer, clock())

        return quote, services

    return opened
