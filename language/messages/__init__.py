"""Detectors of what a chat message holds: danger, system notices, references and terms."""
