"""Shopify, through its Admin GraphQL API."""

from gateway.bridges.shopify.platform import Shopify

__all__ = ["Shopify"]
