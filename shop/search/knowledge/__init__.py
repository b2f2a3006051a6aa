"""Passage retrieval over the FAQ, the policies and products' records."""
