"""Checks an answer against the facts that it cites.

Both are parsed into assertions, and each of the answer's must be supported by one of the facts'.
"""
