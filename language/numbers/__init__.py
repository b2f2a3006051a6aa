"""Numbers in text, and what they stand for: sums, bids, quantities, measures and dates."""
