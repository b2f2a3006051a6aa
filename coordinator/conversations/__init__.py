"""Stored conversations, and what is remembered of them."""
