"""Puts a requested stage in force, when its gates pass or a named person overrides them."""

from datetime import timedelta

from blackboard.changes import Changes, Work
from claims.claim import Kind
from claims.errors import BadDecision
from claims.repository import ClaimRepository
from claims.rollout import Readiness, StepUp, history_from, history_key, readiness
from shop.ledger import LEDGER
from shop.live.publishing import serve_requested_stage
from shop.live.replica import ShopEdit

_CHECK_EVERY = timedelta(hours=1)


async def promote_ready(repository: ClaimRepository) -> list[Readiness]:
    """Take each waiting step up whose gates pass, and return the report as it then stands."""
    reports = await readiness(repository)
    ready = [each for each in reports if each.requested_stage and not each.unmet]
    for report in ready:
        await _step_up(repository, report)
    return await readiness(repository) if ready else reports


async def check_gates(repository: ClaimRepository, work: Work) -> None:
    """Handle the timer that a publication starts, and keep it while any step up waits."""
    if any(each.requested_stage for each in await promote_ready(repository)):
        changes = Changes(LEDGER)
        changes.schedule(work, repository.clock() + _CHECK_EVERY)
        await repository.store.commit(changes)


async def override(
    repository: ClaimRepository, kind: Kind, stage: str, by: str, reason: str
) -> Readiness:
    """Put in force the stage that claims.yaml asks for. A repeat changes nothing."""

    async def read() -> Readiness:
        return next(each for each in await readiness(repository) if each.kind == kind)

    report = await read()
    if stage == report.requested_stage:
        await _step_up(repository, report, by, reason)
        report = await read()
    if stage != report.stage:
        asked = report.requested_stage or report.stage
        raise BadDecision(f"claims.yaml asks for {kind} at {asked}: publish {stage} there first")
    return report


async def _step_up(
    repository: ClaimRepository, report: Readiness, by: str | None = None, reason: str | None = None
) -> None:
    """Change the stage and its history in one commit, unless the report is out of date."""
    kind = report.kind

    async def edit(draft: ShopEdit) -> None:
        shop = draft.published()[1]
        previous, stage = shop.claims.of(kind).stage, shop.requested_stages().get(kind)
        if stage is None or (previous, stage) != (report.stage, report.requested_stage):
            return
        now = repository.clock()
        step = StepUp(
            previous=previous, stage=stage, at=now, by=by, reason=reason, unmet=report.unmet
        )
        [record] = await draft.read(history_key(kind))
        steps = (each.model_dump_json() for each in (*history_from(record), step))
        draft.changes.replace(record, "\n".join(steps))
        await serve_requested_stage(draft, kind)

    await repository.shops.change(edit)
