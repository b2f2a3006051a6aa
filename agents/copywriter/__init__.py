"""The role that puts what the others say into words."""
