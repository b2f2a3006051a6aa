"""What the command line runs besides the server."""
