"""Export and erasure of a buyer's data."""
