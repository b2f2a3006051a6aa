"""The offer parser. It accepts a wording only if it has exactly one meaning."""
