"""Orders: checkout from a quote, and the merchant's later updates."""

from shop.orders.errors import OrderRefused
from shop.orders.order import Order, OrderLine
from shop.orders.reports import Report
from shop.orders.service import Orders

__all__ = ["Order", "OrderLine", "OrderRefused", "Orders", "Report"]
