"""Parsers of single values as merchants type them: amounts, counts, dates, flags and lists."""
