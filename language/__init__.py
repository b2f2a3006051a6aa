"""Folding text, and reading amounts, quantities and dates from it."""
