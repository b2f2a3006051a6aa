"""The bargaining role: concessions within the merchant's mandate, decided by code alone."""

from agents.bargaining.agent import BargainingAgent
from agents.bargaining.repository import NegotiationRepository

__all__ = ["BargainingAgent", "NegotiationRepository"]
