"""Messaging apps. `channel.py` is all that one has to implement; the rest is shared."""
