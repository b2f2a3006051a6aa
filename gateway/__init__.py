"""The ways in and out: HTTP, web pages, the command line, settings and wiring."""
