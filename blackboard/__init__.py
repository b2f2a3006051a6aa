"""Versioned state: the only code that talks to Redis or SQLite."""
