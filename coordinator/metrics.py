"""Prometheus metrics. Workers' counts are summed, and stored figures are read at each scrape."""

import os
from collections.abc import Iterable, Iterator
from datetime import datetime
from typing import Generic, TypeVar, get_args

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, generate_latest
from prometheus_client.core import GaugeMetricFamily, Metric
from prometheus_client.multiprocess import MultiProcessCollector

from agents.model.breaker import CircuitBreaker
from blackboard.changes import Work, milliseconds
from blackboard.store import Backlog
from coordinator.conversations.models import Audit
from coordinator.conversations.repository import ConversationEdit
from coordinator.experiments.observations import traffic_of
from coordinator.experiments.report import ExperimentReport
from shop.after_sales import Kind
from shop.live import PublicationStatus
from shop.model.shop import Shop

M = TypeVar("M", Counter, Histogram)

MAX_SERIES = 128  # of one metric in one worker
AGENTS_TIMED_EVERY = 10  # turns: timing every agent in each would cost more than some agents do
_SECONDS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.1, 0.25, 0.5, 1, 1.6, 2.5, 5, 10, 30)
_CLAIM_EVENTS = ("opened", "replanned", "escalated", "paid", "accepted", "refused")
_ORDER_EVENTS = ("created", "paid", "cancelled", "lapsed", "flagged")


class _Series(dict[tuple[str, ...], M], Generic[M]):
    """A metric's children by their labels. Past `MAX_SERIES`, new labels count as "other"."""

    def __init__(self, metric: M, *from_the_start: tuple[str, ...]) -> None:
        # A series that is born at 1 shows no increase, so those that alerts watch are born at 0.
        self._metric: M = metric
        for labels in from_the_start:
            self.__missing__(labels)

    def __missing__(self, labels: tuple[str, ...]) -> M:
        if len(self) >= MAX_SERIES:
            return self._metric.labels(*("other" for _ in labels))
        return self.setdefault(labels, self._metric.labels(*labels))


class Metrics:
    def __init__(self) -> None:
        self.registry = CollectorRegistry()
        self._turns = _Series(
            self._counter("turns", "Turns committed.", "intent", "source", "traffic")
        )
        self._turn_seconds = self._histogram("turn", "From the agents' start to the guarded reply.")
        self._agent_seconds = _Series(
            self._histogram("agent", "An agent's run, in one turn out of ten.", "agent")
        )
        self._fallbacks = _Series(
            self._counter("fallbacks", "Turns that fell back, by cause.", "cause"),
            ("agent_error",),
            ("guard",),
        )
        self._findings = _Series(
            self._counter("findings", "What guards refused.", "guard", "category", "text"),
        )
        self._stages = _Series(
            self._counter("stand_ins", "Replies whose template could not be sent.", "stage"),
            ("rewrite",),
            ("last_resort",),
        )
        self._events = _Series(
            self._counter("agent_events", "What agents count: plans, failed look-ups.", "event")
        )
        self._handoffs = _Series(self._counter("handoffs", "Handoffs to staff.", "reason"))
        self._ratings = _Series(
            self._counter("ratings", "Shoppers' thumbs on replies.", "rating"), ("up",), ("down",)
        )
        self._edits = _Series(self._counter("edits", "Edits saved in the console.", "subject"))
        self._quotes = _Series(self._counter("quotes", "Quotes signed.", "via", "traffic"))
        self._bargains = _Series(
            self._counter("bargain_rounds", "Rounds; `accepted` is a deal.", "verdict", "traffic")
        )
        self._orders = _Series(
            self._counter("orders", "Orders reaching a step, imports aside.", "event", "traffic"),
            *((event, "real") for event in _ORDER_EVENTS),
        )
        self._claims = _Series(
            self._counter(
                "claims", "Claims opened, replanned, escalated, closed.", "kind", "event"
            ),
            *((kind, event) for kind in ("price_protection", "carrier") for event in _CLAIM_EVENTS),
        )
        self._actions = _Series(
            self._counter("order_actions", "Automatic requests, by their end.", "kind", "ending"),
            *((kind, ending) for kind in get_args(Kind) for ending in ("done", "failed")),
        )
        self._model_calls = _Series(
            self._counter("model_calls", "Model calls, by outcome.", "purpose", "outcome")
        )
        self._model_tokens = _Series(self._counter("model_tokens", "Tokens spent.", "purpose"))
        self._channel_sends = _Series(
            self._counter("channel_sends", "What became of messages.", "channel", "outcome"),
            ("whatsapp", "alert"),
        )
        self._bridge_calls = _Series(
            self._counter("bridge_calls", "Calls to a connected store.", "call", "outcome")
        )
        # A time and not a flag, so that what a dead worker last said lapses by itself.
        self._breaker = Gauge(
            "zhanggui_model_breaker_open_until_seconds",
            "The Unix time until which some worker is not calling the model.",
            registry=self.registry,
            multiprocess_mode="max",
        )
        self.conflicts = self._counter("commit_conflicts", "Commits that another came before.")
        self._until_timed = 0

    def committed(self, edit: ConversationEdit) -> None:
        audit = edit.audit
        if audit is None:
            return
        traffic = traffic_of(edit.conversation.buyer_id)
        source = "model" if audit.stage == "model" else "template"
        self._turns[audit.intent or "unknown", source, traffic].inc()
        self._turn_seconds.observe(audit.milliseconds / 1000)
        for step in edit.changes.steps:
            if step[1].startswith("quote:"):
                self._quotes["chat", traffic].inc()
        for note in audit.notes:
            if note.startswith("bargain: "):
                self._bargains[note.removeprefix("bargain: "), traffic].inc()
        if audit.fallback or audit.handoff or audit.refusals or audit.stage == "last_resort":
            self._count_failures(audit)
        for event, count in audit.counts.items():
            self._events[event,].inc(count)
        if not self._until_timed:
            self._time_agents(audit)
        self._until_timed = (self._until_timed + 1) % AGENTS_TIMED_EVERY

    def rated(self, rating: str) -> None:
        self._ratings[rating,].inc()

    def edited(self, subject: str) -> None:
        self._edits[subject,].inc()

    def quoted(self, buyer_id: str | None) -> None:
        self._quotes["api", traffic_of(buyer_id)].inc()

    async def order_changed(self, work: Work) -> None:
        data = work.data
        if data["source"] == "import":
            return
        # An order placed elsewhere is created and paid in one report.
        steps = {data["event"], data["status"]} if data["event"] == "created" else {data["event"]}
        steps |= {"lapsed"} if data.get("lapsed") else set()
        steps |= {"flagged"} if data.get("flags") else set()
        for event in steps - {"pending", "updated"}:
            self._orders[event, traffic_of(data["buyer_id"])].inc()

    def claimed(self, kind: str, event: str) -> None:
        self._claims[kind, event].inc()

    def acted(self, kind: str, ending: str) -> None:
        self._actions[kind, ending].inc()

    def bridge_called(self, call: str, outcome: str) -> None:
        self._bridge_calls[call, outcome].inc()

    def model_called(self, breaker: CircuitBreaker, outcome: str, tokens: int) -> None:
        self._model_calls["reply", outcome].inc()
        self._model_tokens["reply",].inc(tokens)
        self._breaker.set(breaker.open_until.timestamp() if breaker.open_until else 0)

    def channel_sent(self, channel: str, outcome: str) -> None:
        self._channel_sends[channel, outcome].inc()

    def shadow_called(self, outcome: str, tokens: int) -> None:
        self._model_calls["shadow", outcome].inc()
        self._model_tokens["shadow",].inc(tokens)

    def exposition(self, readings: Iterable[Metric] = ()) -> bytes:
        """Return `readings` and this worker's metrics, or all workers' if they share a folder."""
        registry = self.registry
        if "PROMETHEUS_MULTIPROC_DIR" in os.environ:
            registry = CollectorRegistry()
            MultiProcessCollector(registry)  # type: ignore[no-untyped-call]
        return generate_latest(registry) + generate_latest(_Readings(readings))

    def _count_failures(self, audit: Audit) -> None:
        if audit.fallback is not None:
            self._fallbacks[audit.fallback,].inc()
        if audit.handoff is not None:
            self._handoffs[audit.handoff,].inc()
        if audit.stage in ("rewrite", "last_resort"):
            self._stages[audit.stage,].inc()
        for refusal in audit.refusals:
            self._findings[refusal.guard, refusal.reason, refusal.what].inc()

    def _time_agents(self, audit: Audit) -> None:
        for step in audit.steps:
            if step.did != "reused":
                self._agent_seconds[step.agent,].observe(step.milliseconds / 1000)

    def _counter(self, name: str, meaning: str, *labels: str) -> Counter:
        return Counter(f"zhanggui_{name}", meaning, labels, registry=self.registry)

    def _histogram(self, name: str, meaning: str, *labels: str) -> Histogram:
        name = f"zhanggui_{name}_seconds"
        return Histogram(name, meaning, labels, buckets=_SECONDS, registry=self.registry)


class Unmeasured(Metrics):
    """For turns that are only tried. Within a worker, a second count would overwrite the first."""

    def committed(self, edit: ConversationEdit) -> None:
        pass

    def claimed(self, kind: str, event: str) -> None:
        pass


class _Readings(CollectorRegistry):
    def __init__(self, readings: Iterable[Metric]) -> None:
        self._readings = readings

    def collect(self) -> Iterable[Metric]:
        return self._readings


def store_readings(backlog: Backlog | None, now: datetime) -> Iterator[Metric]:
    """Yield the store's gauges. `backlog` is None if the store is unreachable.

    Every machine reports the same values, so queries take their `max`.
    """
    yield GaugeMetricFamily("zhanggui_store_up", "Whether the store answers.", backlog is not None)
    if backlog is not None:
        age = 0 if backlog.oldest is None else (milliseconds(now) - backlog.oldest) / 1000
        yield GaugeMetricFamily("zhanggui_due_work", "Work that is due and unheld.", backlog.size)
        yield GaugeMetricFamily("zhanggui_due_work_age_seconds", "The oldest of it.", age)


def shop_readings(shop: Shop, status: PublicationStatus) -> Metric:
    """Return a gauge of the merchant's edits that are not live. Every machine reports the same."""
    family = GaugeMetricFamily(
        "zhanggui_shop_held_back", "What in the shop folder is not being served.", labels=("kind",)
    )
    waiting = status.waiting
    family.add_metric(("errors",), len(status.errors))
    family.add_metric(("price_cuts",), waiting.count if waiting else 0)
    family.add_metric(("renames",), len(waiting.renames) if waiting else 0)
    family.add_metric(("paused_offers",), len(shop.promotions.paused))
    return family


def experiment_readings(reports: list[ExperimentReport]) -> Iterator[Metric]:
    """Yield the running experiment's gauges. Stopped ones have none, so series do not pile up."""
    for figure in ("buyers", "converted", "revenue"):
        family = GaugeMetricFamily(
            f"zhanggui_experiment_{figure}",
            f"An arm's `{figure}`, as in the report.",
            labels=("experiment", "traffic", "arm"),
        )
        for report in reports:
            for arm in report.arms:
                labels = report.experiment.key, report.traffic, arm.name
                family.add_metric(labels, getattr(arm, figure))
        yield family
    ratios = GaugeMetricFamily(
        "zhanggui_experiment_sample_ratio_alarm",
        "1 if buyers are not split as the weights say.",
        labels=("experiment", "traffic"),
    )
    for report in reports:
        ratios.add_metric((report.experiment.key, report.traffic), report.sample_ratio.alarm)
    yield ratios
