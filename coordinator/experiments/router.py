"""Starts and stops experiments, and puts each conversation in its arm."""

from collections.abc import Callable, Collection
from datetime import datetime

from agents.entries import Style
from blackboard.changes import Changes, Record, milliseconds
from blackboard.keys import Key, new_id, tag_of
from blackboard.store import Store
from coordinator.conversations.models import Conversation
from coordinator.experiments.experiment import (
    CannotRun,
    CoverageChange,
    Experiment,
    ExperimentSpec,
    ExperimentStopped,
    ExperimentUnderWay,
    UnknownArm,
    UnknownExperiment,
)
from shop.clock import Clock
from shop.files.template_cost import check_cost

_TAG = tag_of("experiments")
# "<key of the last one started> <stamp of the last change>".
LATEST = Key(_TAG, "experiments/latest")
_ALL = Key(_TAG, "experiments/all")  # scored by when each started
_ADJUSTABLE = {"coverage", "shadow"}


def _key(key: str) -> Key:
    return Key(_TAG, f"experiment/{key}")


def _parse(record: Record) -> Experiment | None:
    return None if record.value is None else Experiment.model_validate_json(record.value)


class ExperimentRouter:
    """Caches the experiments, of which one runs at a time.

    Every turn reads `LATEST` in a batch that it makes anyway, and passes it to `catch_up`.
    """

    def __init__(
        self,
        store: Store,
        clock: Clock,
        template_keys: Callable[[], Collection[str]],
        *,
        has_model: bool,
    ) -> None:
        self._store = store
        self._clock = clock
        self._template_keys = template_keys  # of the built-in templates
        self.has_model = has_model
        self._latest = Record(LATEST, 0, None)
        self._known: dict[str, Experiment] = {}
        self.running: Experiment | None = None

    async def catch_up(self, latest: Record) -> None:
        """Reload the experiments if `latest` has changed."""
        if latest == self._latest:
            return
        rows = await self._store.members(_ALL, descending=True)
        records = await self._store.read(*(_key(key) for _, key in rows)) if rows else []
        known = {each.key: each for each in map(_parse, records) if each}
        self._latest, self._known = latest, known
        self.running = next((each for each in known.values() if each.stopped_at is None), None)

    async def all(self) -> dict[str, Experiment]:
        """Return every experiment by key, newest first."""
        await self.catch_up(await self._store.get(LATEST))
        return self._known

    async def get(self, key: str) -> Experiment:
        if (experiment := (await self.all()).get(key)) is None:
            raise UnknownExperiment(key)
        return experiment

    def place(self, conversation: Conversation) -> Style | None:
        """Set the conversation's arm, and return that arm's style."""
        experiment = self.running
        if experiment is None:
            if conversation.arm is not None:
                conversation.arm, conversation.experiment, conversation.forced = None, None, False
            return None
        if conversation.forced and conversation.experiment == experiment.key:
            arm = experiment.arm(conversation.arm)
        else:
            arm = experiment.assign(conversation.buyer_id or conversation.id)
            conversation.arm = arm.name if arm else None
            conversation.experiment = experiment.key if arm else None
            conversation.forced = False
        return arm.style if arm else None

    async def force(self, arm: str | None) -> dict[str, object]:
        """Return the fields that open a conversation in the arm that the merchant names."""
        if arm is None:
            return {}
        await self.all()
        if self.running is None or self.running.arm(arm) is None:
            raise UnknownArm(arm)
        return {"arm": arm, "experiment": self.running.key, "forced": True}

    async def start(self, key: str, spec: ExperimentSpec) -> Experiment:
        """Start an experiment and stop any other, or adjust it if it is running. Safe to repeat."""
        self._check(spec)
        while True:
            latest, record = await self._store.read(LATEST, _key(key))
            changes, now = Changes(_TAG), self._clock()
            if experiment := _parse(record):
                experiment = _adjusted(experiment, spec, now)
            else:
                last = latest.value and latest.value.partition(" ")[0]
                before = last and _parse(await self._store.get(_key(last)))
                replaced = None
                if before and before.stopped_at is None:
                    replaced = self._stopped(before, changes).key
                experiment = Experiment(**dict(spec), key=key, started_at=now, replaced=replaced)
                changes.index(_ALL, key, milliseconds(now))
            changes.put(record.key, experiment.model_dump_json())
            changes.replace(latest, f"{key} {new_id()}")
            if await self._store.commit(changes):
                return experiment

    async def stop(self, key: str) -> Experiment:
        def decide(records: list[Record], changes: Changes) -> Experiment:
            if (experiment := _parse(records[1])) is None:
                raise UnknownExperiment(key)
            if experiment.stopped_at is not None:
                return experiment
            changes.put(LATEST, f"{key} {new_id()}")
            return self._stopped(experiment, changes)

        return await self._store.update([LATEST, _key(key)], decide)

    def _stopped(self, experiment: Experiment, changes: Changes) -> Experiment:
        stopped = experiment.model_copy(update={"stopped_at": self._clock()})
        changes.put(_key(stopped.key), stopped.model_dump_json())
        return stopped

    def _check(self, spec: ExperimentSpec) -> None:
        """Raise `CannotRun` if an arm's settings could not take effect in this shop."""
        if not self.has_model and (spec.shadow or any(arm.model for arm in spec.arms)):
            raise CannotRun("`shadow` and an arm's `model` need ZHANGGUI_MODEL to be set")
        keys = {key for arm in spec.arms for keys in arm.templates.values() for key in keys}
        known = self._template_keys() if keys else ()
        if unknown := sorted(key for key in keys if key.partition("@")[0] not in known):
            raise CannotRun(f"there is no template named {unknown[0][:100]!r}")
        libraries = (library for arm in spec.arms for library in arm.templates.values())
        for key, wordings in (entry for library in libraries for entry in library.items()):
            try:
                for wording in wordings:
                    check_cost(wording)
            except ValueError as error:
                raise CannotRun(f"{key[:100]}: {error}") from None


def _adjusted(experiment: Experiment, spec: ExperimentSpec, now: datetime) -> Experiment:
    if experiment.stopped_at is not None:
        raise ExperimentStopped(experiment.key)
    fixed = ExperimentSpec.model_fields.keys() - _ADJUSTABLE
    if experiment.model_dump(include=fixed) != spec.model_dump(include=fixed):
        raise ExperimentUnderWay
    update, changes = spec.model_dump(include=_ADJUSTABLE), experiment.coverage_changes
    if spec.coverage < experiment.coverage or (changes and spec.coverage > experiment.coverage):
        update["coverage_changes"] = (*changes, CoverageChange(at=now, coverage=spec.coverage))
    return experiment.model_copy(update=update)
