"""Answers everything that is not a price, from the shop's own facts."""

from agents.service.answers.agent import AnswersAgent
from agents.service.answers.context import Records

__all__ = ["AnswersAgent", "Records"]
