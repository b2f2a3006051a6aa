"""The command line. A command parses, calls one function and formats."""

import gc

# Imports make no garbage, and a turn frees its own. By default both are walked again and again.
gc.set_threshold(20_000)
