"""Turns the settings into the plain configuration that each integration takes."""
