"""Reads what a shopper wants, and how they feel, with no language model."""

from agents.service.classifier.reading import Classifier, Label, Reading

__all__ = ["Classifier", "Label", "Reading"]
