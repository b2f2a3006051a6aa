"""Dispatching work: turns, the scheduler, the send path and background work."""
