"""The language model, behind a deadline, a circuit breaker and a spending cap."""

from agents.model.model import Model

__all__ = ["Model"]
