"""The bargaining role: concessions within the merchant's mandate, decided by code alone."""

from agents.bargaining.agent import Bargaining
from agents.bargaining.talks import Talks

__all__ = ["Bargaining", "Talks"]
