"""The claims role: price protection in chat, and news of a claim."""
