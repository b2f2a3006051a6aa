"""Judging an answer against the facts that it cites.

Both are read into the same assertions, and each of the answer's must find one of the facts'.
"""
