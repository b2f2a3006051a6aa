"""The parts of a plan: the indexed cart, offers on it, their arithmetic and the running bill."""
