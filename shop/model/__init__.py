"""The shop's values. Nothing here reads a file or the store."""
