"""HTTP clients for the merchant's own systems."""
