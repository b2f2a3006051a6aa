"""From the words of a shopper to typed commands."""
