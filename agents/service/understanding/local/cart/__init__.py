"""Turns the clauses that are about the cart into cart commands."""
