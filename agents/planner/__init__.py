"""The planner role: from a shopper's constraints to a checked and confirmed purchase."""

from agents.agent import Agent
from agents.planner.constraints import ConstraintSplitter
from agents.planner.delivery import DeliveryStep
from agents.planner.prices import PriceInputsLoader, PriceStep
from agents.planner.response import ResponseStep
from agents.planner.reviews import ReviewStep
from agents.planner.search import SearchStep
from agents.planner.shortlist import ShortlistStep
from shop.buyers import Buyers
from shop.endpoints.delivery import DeliveryEndpoint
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
    """Return the planner's agents. None of them runs in a turn that has no plan."""
    return [
        ConstraintSplitter(shops),
        SearchStep(shops, index),
        PriceInputsLoader(shops, buyers, quoting),
        PriceStep(shops, quoting),
        ReviewStep(shops),
        DeliveryStep(shops, endpoint),
        ShortlistStep(shops),
        ResponseStep(shops, quoting, has_endpoint=endpoint is not None),
    ]
