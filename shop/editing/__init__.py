"""Editing a running shop by forms. A form's values are read by the readers of the shop's files."""
