"""Drills: faults played through the real state machine, on a throw-away store."""
