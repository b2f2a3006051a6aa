import pytest

from gateway.tools.sandbox import Shopper
from tests.agents.bargaining.helpers import CHECKOUT, JACKET, MANDATE
from tests.support.small_shop import small_shop


@pytest.fixture
async def buyer(talk):
    return await talk(product_id=JACKET, buyer_id="u1")


@pytest.fixture
def in_small_shop(wire, tmp_path):
    async def arrive(mandate=MANDATE, settings=CHECKOUT, **files):
        shop = small_shop(tmp_path / "shop", settings=settings, mandate=mandate, **files)
        return await Shopper.arrive(await wire(shop), product_id="coat", buyer_id="u1")

    return arrive
