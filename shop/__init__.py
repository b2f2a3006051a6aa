"""The merchant's facts, and the quotes and orders made from them."""
