"""Whether a scenario has earned its next stage: four gates, read from the claims' own archives."""

from collections import Counter
from datetime import datetime, timedelta
from typing import Literal, get_args

from pydantic import Field

from blackboard.changes import Changes, Record, milliseconds
from blackboard.keys import Key
from claims.claim import Claim, Irreversible, Kind
from claims.drills.faults import DRILLS, play
from claims.errors import BadDecision
from claims.repository import ClaimRepository
from shop.frozen import Frozen
from shop.ledger import LEDGER
from shop.model.claim_rules import Stage

WEEKS = 4
MIN_A_WEEK, MIN_SUCCESS, MAX_TAKEOVER = 5, 0.8, 0.2


class Week(Frozen):
    """A week's results, over its claims that had money at stake and are closed or with staff."""

    start: datetime
    claims: int
    succeeded: int  # paid with no takeover; in shadow, planned as staff then decided
    taken_over: int
    success_rate: float | None
    takeover_rate: float | None


class Gate(Frozen):
    name: Literal["rates", "traced", "confirmed", "drills"]
    met: int
    of: int
    passed: bool


class Drill(Frozen):
    """The latest run of a drill. A record with no `checks` was never run, and passes no gate."""

    name: str
    passed: bool | None = None  # None: never recorded
    by: str | None = None
    at: datetime | None = None
    checks: dict[str, bool] = Field({}, description="Each expectation, and whether it was met.")
    events: list[str] = Field([], description="What the drill's claim did, in order.")


class StepUp(Frozen):
    """A rise in a scenario's stage."""

    previous: Stage
    stage: Stage
    at: datetime
    by: str | None = Field(description="Who overrode the gates. Null if they passed.")
    reason: str | None
    unmet: list[str] = Field(description="The gates that had not passed.")


class Readiness(Frozen):
    kind: Kind
    stage: Stage = Field(description="The one in force.")
    requested_stage: Stage | None = Field(description="A step up in claims.yaml that waits.")
    unmet: list[str] = Field(description="The gates that have not passed.")
    history: list[StepUp]
    opened: int
    counts: dict[str, int]  # by outcome, so `accepted` is never added to `paid`
    amounts: dict[str, int]
    replans_per_100: float | None
    weeks: list[Week]
    drills: list[Drill]
    gates: list[Gate]


def _drill_key(kind: Kind, name: str) -> Key:
    return Key(LEDGER, f"claims-drill:{kind}:{name}")


def history_key(kind: Kind) -> Key:
    return Key(LEDGER, f"claims-stages:{kind}")


def history_from(record: Record) -> list[StepUp]:
    return [StepUp.model_validate_json(line) for line in (record.value or "").split("\n") if line]


async def run_drill(
    repository: ClaimRepository, kind: Kind, name: str, by: str, *, vetoed: bool = False
) -> Drill:
    """Run a drill and record what happened. `vetoed` fails it, whatever the run shows."""
    if name not in DRILLS[kind]:
        raise BadDecision(f"the drills are: {', '.join(DRILLS[kind])}")
    now = repository.clock()
    checks, events = await play(await repository.shops.fresh(), kind, name, now)
    if vetoed:
        checks["no_failure_reported_by_staff"] = False
    passed = all(checks.values())
    drill = Drill(name=name, passed=passed, by=by, at=now, checks=checks, events=events)
    changes = Changes(LEDGER)
    changes.put(_drill_key(kind, name), drill.model_dump_json())
    await repository.store.commit(changes)
    return drill


async def readiness(repository: ClaimRepository) -> list[Readiness]:
    since = repository.clock() - timedelta(weeks=WEEKS)
    claims = [claim async for claim in repository.opened_since(milliseconds(since))]
    return [
        await _of(repository, kind, [c for c in claims if c.kind == kind], since) for kind in DRILLS
    ]


async def _of(
    repository: ClaimRepository, kind: Kind, claims: list[Claim], since: datetime
) -> Readiness:
    shop = await repository.shops.fresh()
    stage = shop.claims.of(kind).stage
    at_stage = [claim for claim in claims if claim.intent.stage == stage]
    weeks = [_week(at_stage, since + timedelta(weeks=n)) for n in range(WEEKS)]
    records = await repository.store.read(*(_drill_key(kind, name) for name in DRILLS[kind]))
    drills = [
        Drill.model_validate_json(record.value) if record.value else Drill(name=name)
        for name, record in zip(DRILLS[kind], records, strict=True)
    ]
    amounts = Counter[str]()
    for claim in claims:
        amounts[claim.outcome] += claim.amount
    replans = sum(link.event == "replanned" for claim in claims for link in claim.archive.links)
    checks = {
        "rates": list(map(_is_good, weeks)),
        "traced": [each for claim in claims for each in _traced(claim)],
        "confirmed": [each for claim in claims for each in _confirmed(claim)],
        "drills": [bool(drill.passed and drill.checks) for drill in drills],
    }
    return Readiness(
        kind=kind,
        stage=stage,
        requested_stage=shop.requested_stages().get(kind),
        unmet=[name for name, each in checks.items() if not all(each)],
        history=history_from(await repository.store.get(history_key(kind))),
        opened=len(claims),
        counts=Counter(claim.outcome for claim in claims),
        amounts=amounts,
        replans_per_100=_rate(100 * replans, len(claims)),
        weeks=weeks,
        drills=drills,
        gates=[Gate(name=n, met=sum(c), of=len(c), passed=all(c)) for n, c in checks.items()],
    )


def _week(claims: list[Claim], start: datetime) -> Week:
    opened = (c for c in claims if start < c.opened_at <= start + timedelta(weeks=1))
    judged = [verdict for verdict in map(_judged, opened) if verdict]
    succeeded, taken_over = judged.count("succeeded"), judged.count("taken_over")
    return Week(
        start=start,
        claims=len(judged),
        succeeded=succeeded,
        taken_over=taken_over,
        success_rate=_rate(succeeded, len(judged)),
        takeover_rate=_rate(taken_over, len(judged)),
    )


def _judged(claim: Claim) -> str | None:
    """Return how a claim counts in the rates, or None if it does not.

    Before the closed loop staff finish every claim, so success is a plan that equals theirs.
    """
    planned = claim.match.amount if claim.match else 0
    if not claim.intent.may("pay"):
        done = 0 if claim.outcome == "refused" else claim.amount
        if claim.closed_at is None or claim.reason not in ("staff", None):
            return None
        return "succeeded" if done == planned else "taken_over"
    if claim.reason == "staff" or any(link.event == "escalated" for link in claim.archive.links):
        return "taken_over"
    if claim.closed_at is None or not planned or claim.reason == "lapsed":
        return None
    return "succeeded" if claim.outcome == "paid" else "unpaid"


def _is_good(week: Week) -> bool:
    return (
        week.claims >= MIN_A_WEEK
        and week.succeeded >= MIN_SUCCESS * week.claims
        and week.taken_over <= MAX_TAKEOVER * week.claims
    )


def _traced(claim: Claim) -> list[bool]:
    whole, digest = claim.archive.fault() is None, claim.intent.digest
    return [
        whole and (w.claim_id, w.facts["intent"]) == (claim.id, digest) and bool(w.facts["channel"])
        for w in claim.archive.links
        if w.event == "write"
    ]


def _confirmed(claim: Claim) -> list[bool]:
    approved, checks = set(), []
    for link in claim.archive.links:
        step = link.facts.get("action"), link.facts.get("amount")
        if link.event == "decided" and link.facts["do"] == "approve" and link.by:
            approved.add(step)
        elif link.event == "write" and step[0] in get_args(Irreversible):
            checks.append(step in approved)
    return checks


def _rate(part: int, whole: int) -> float | None:
    return round(part / whole, 3) if whole else None
