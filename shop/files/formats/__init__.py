"""Text, YAML and sheets, and the values in them, read with a line for every mistake."""
