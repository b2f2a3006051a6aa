import pytest

from tests.claims.mocks import SECRET, Merchant, mock_server
from tests.support.servers import KEY


@pytest.fixture
def server():
    with mock_server() as server:
        yield server


@pytest.fixture
def open_shop(wire, server, demo_shop):
    async def opened(shop=demo_shop, **settings):
        paying = {"payout_url": f"{server.url}/payouts", "payout_secret": SECRET}
        return Merchant(await wire(shop, api_key=KEY, **paying | settings))

    return opened


@pytest.fixture
async def merchant(open_shop):
    return await open_shop()


@pytest.fixture
async def owing(merchant):
    """A member paid ¥398.05 for the jacket, whose price then fell to ¥439."""
    assert (await merchant.sell())["total"] == 39805
    await merchant.cut()
    return merchant
