"""Requests to change an order: judging them by the policy, and having them carried out."""

from shop.after_sales.policy import Verdict, judge
from shop.after_sales.requests import ChangeRequest, Item
from shop.model.after_sales import Kind

__all__ = ["ChangeRequest", "Item", "Kind", "Verdict", "judge"]
