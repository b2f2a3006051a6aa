"""Outside services: hosted stores, messaging channels and webhooks."""
