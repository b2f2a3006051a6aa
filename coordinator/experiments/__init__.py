"""A/B experiments: assignment to arms, recorded outcomes and reports."""
