"""The local reading of requests about orders, made against the shopper's own orders."""

from agents.service.understanding.local.after_sales.reader import may_concern_orders, read_requests

__all__ = ["may_concern_orders", "read_requests"]
