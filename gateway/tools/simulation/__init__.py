"""Scripted shoppers, so that the desk and the dashboards have something to show."""
