"""The model reader: one call that turns a message into commands, and answers its questions."""

from agents.service.understanding.model.reader import ModelReader

__all__ = ["ModelReader"]
