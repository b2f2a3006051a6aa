"""A small linear classifier of intent, topic and emotion."""

from agents.service.classifier.intents import IntentClassifier, Prediction

__all__ = ["IntentClassifier", "Prediction"]
