"""The memory role: conversation summaries, buyer profiles and approved sales scripts."""
