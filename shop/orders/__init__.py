"""Orders: a quote redeemed once, and what the merchant reports afterwards."""

from shop.orders.order import Order, OrderLine
from shop.orders.orders import Orders
from shop.orders.refusals import OrderRefused
from shop.orders.reports import Report

__all__ = ["Order", "OrderLine", "OrderRefused", "Orders", "Report"]
