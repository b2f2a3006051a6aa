"""Claims get money back, and count as done only on proof."""
