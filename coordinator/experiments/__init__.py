"""A/B experiments: who meets which arm, what they then did, and what that proves."""
