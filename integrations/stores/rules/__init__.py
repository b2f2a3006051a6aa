"""Reads a store's coupons, shipping zones and policies as the shop's own kinds of rule."""
