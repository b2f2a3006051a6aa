"""Baselines and rigs that the benchmarks share."""
