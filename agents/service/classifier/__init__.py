"""A small linear classifier of intent, topic and emotion."""

from agents.service.classifier.intents import Classifier, Prediction

__all__ = ["Classifier", "Prediction"]
