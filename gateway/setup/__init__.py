"""The first run: a page that makes a shop folder, served until that folder exists."""
