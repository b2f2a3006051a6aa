"""Reads an offer's wording in one way only, or refuses it."""
