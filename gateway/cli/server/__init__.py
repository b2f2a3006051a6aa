"""Commands that run or operate a shop's server."""
