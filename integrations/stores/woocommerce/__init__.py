"""WooCommerce, through its REST API."""

from integrations.stores.woocommerce.platform import WooCommerce

__all__ = ["WooCommerce"]
