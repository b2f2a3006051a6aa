"""WooCommerce, through its REST API."""

from gateway.bridges.woocommerce.platform import WooCommerce

__all__ = ["WooCommerce"]
