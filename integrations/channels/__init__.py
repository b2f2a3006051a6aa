"""Messaging apps. Each has a `Channel` to send with, and a reader for its webhook."""
