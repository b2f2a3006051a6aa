"""The pricing role: a signed quote for the cart, and the words that go with it."""

from agents.pricing.agent import PricingAgent
from agents.pricing.facts import PriceFactsLoader

__all__ = ["PriceFactsLoader", "PricingAgent"]
