"""Text normalisation, and parsers for numbers, dates, places and languages."""
