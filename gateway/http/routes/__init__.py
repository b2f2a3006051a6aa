"""HTTP routes, a module per noun. A route parses, calls one function and formats."""
