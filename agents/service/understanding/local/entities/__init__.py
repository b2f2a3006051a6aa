"""Finds the products, options, codes and places that a message names."""
