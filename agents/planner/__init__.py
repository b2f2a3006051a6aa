"""The planner role: from a shopper's constraints to a checked and confirmed purchase."""

from agents.agent import Agent
from agents.planner.adviser import Adviser
from agents.planner.brief import Brief
from agents.planner.delivery import Delivery
from agents.planner.prices import MarketLoader, Prices
from agents.planner.reviews import Reviews
from agents.planner.search import Search
from agents.planner.shortlist import Shortlist
from shop.buyers import Buyers
from shop.delivery import DeliveryEndpoint
from shop.live import LiveShop
from shop.quoting import Quoting
from shop.search import ShopIndex


def planner(
    shops: LiveShop,
    index: ShopIndex,
    buyers: Buyers,
    quoting: Quoting,
    endpoint: DeliveryEndpoint | None,
) -> list[Agent]:
    """None of them reads an entry that a turn without a plan changes."""
    return [
        Brief(shops),
        Search(shops, index),
        MarketLoader(shops, buyers, quoting),
        Prices(shops, quoting),
        Reviews(shops),
        Delivery(shops, endpoint),
        Shortlist(shops),
        Adviser(shops, quoting, has_endpoint=endpoint is not None),
    ]
