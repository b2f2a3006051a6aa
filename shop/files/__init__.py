"""Readers of the files in a shop folder."""
