"""Hearing what a shopper needs of a purchase, for the planner to act on."""

from agents.service.planning.listener import Listener
from agents.service.planning.wants import Wishes

__all__ = ["Listener", "Wishes"]
