"""Readers of text, YAML and spreadsheet files, which report each error with its line."""
