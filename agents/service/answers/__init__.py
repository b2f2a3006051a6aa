"""Answers everything that is not a price, from the shop's own facts."""
