"""Prometheus metrics. Every label has a small, fixed set of values."""

import os

from prometheus_client import CollectorRegistry, Counter, Histogram, generate_latest
from prometheus_client.multiprocess import MultiProcessCollector

from coordinator.conversations import Edit

_SECONDS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.1, 0.25, 0.5, 1, 1.6, 2.5, 5)


class Metrics:
    def __init__(self) -> None:
        self.registry = CollectorRegistry()
        self._turns = self._counter("turns", "Turns committed.", "intent", "source")
        self._fallbacks = self._counter("fallbacks", "Turns that fell back, by cause.", "cause")
        self._refusals = self._counter("findings", "What guards refused.", "guard", "category")
        self._model_calls = self._counter("model_calls", "Model calls, by outcome.", "outcome")
        self._model_tokens = self._counter("model_tokens", "Tokens spent on the model.")
        self.conflicts = self._counter("commit_conflicts", "Commits that another came before.")
        self._turn_seconds = Histogram(
            "zhanggui_turn_seconds",
            "Time from the agents' start to the guarded reply.",
            buckets=_SECONDS,
            registry=self.registry,
        )

    def _counter(self, name: str, meaning: str, *labels: str) -> Counter:
        return Counter(f"zhanggui_{name}", meaning, labels, registry=self.registry)

    def committed(self, edit: Edit) -> None:
        audit = edit.audit
        if audit is None:
            return
        self._turns.labels(audit.intent, "model" if audit.stage == "model" else "template").inc()
        self._turn_seconds.observe(audit.milliseconds / 1000)
        if audit.fallback is not None:
            self._fallbacks.labels(audit.fallback).inc()
        for refusal in audit.refusals:
            self._refusals.labels(refusal.guard, refusal.reason).inc()

    def model_called(self, outcome: str, tokens: int) -> None:
        self._model_calls.labels(outcome).inc()
        self._model_tokens.inc(tokens)

    def exposition(self) -> bytes:
        """This worker's metrics, or every worker's where they share a folder."""
        if "PROMETHEUS_MULTIPROC_DIR" not in os.environ:
            return generate_latest(self.registry)
        everyone = CollectorRegistry()
        MultiProcessCollector(everyone)  # type: ignore[no-untyped-call]
        return generate_latest(everyone)
