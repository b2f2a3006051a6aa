"""Commands that work on a shop folder."""
