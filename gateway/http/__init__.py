"""The HTTP server: the application, authentication, errors, limits, streams and routes."""
