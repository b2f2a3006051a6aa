"""After-sales requests: verifying guests, filing tickets, acting, and reporting outcomes."""
