"""What the merchant lets the assistant concede, and what has been agreed with buyers."""
