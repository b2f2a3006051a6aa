"""Shopify, through its Admin GraphQL API."""

from integrations.stores.shopify.platform import Shopify

__all__ = ["Shopify"]
