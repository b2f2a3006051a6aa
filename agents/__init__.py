"""The roles, the entries that they share, and the model client."""
