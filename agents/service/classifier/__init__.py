"""A small linear classifier of intent, topic and emotion."""

from agents.service.classifier.reading import Classifier, Guess

__all__ = ["Classifier", "Guess"]
