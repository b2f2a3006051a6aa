"""Readers of what the shop can tell shoppers: FAQ, policies, reviews, size charts and wishes."""
