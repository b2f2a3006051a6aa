"""Reads what a shopper wants, and how they feel, with no language model."""

from agents.service.classifier.reading import Classifier, Emotion, Reading

__all__ = ["Classifier", "Emotion", "Reading"]
