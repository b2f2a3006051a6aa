"""Edits made in the console: stored with the shop, checked like a folder's, and undoable."""
