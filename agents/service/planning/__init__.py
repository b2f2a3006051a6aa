"""Hearing what a shopper needs of a purchase, for the planner to act on."""

from agents.service.planning.listener import Listener

__all__ = ["Listener"]
