"""Stored conversations: their models, repository, indexes and timers."""
