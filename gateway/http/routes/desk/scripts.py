"""The lines that `zhanggui learn` proposed, and approving them."""

from typing import Annotated, Literal

from fastapi import APIRouter, Path
from pydantic import Field, StringConstraints

from agents.memory.scripts import LONGEST, SalesScript, State, script_problems
from agents.memory.situations import Situation
from gateway.http.auth import STAFF_ONLY, CurrentStaff, ServicesDep
from shop.frozen import Frozen

router = APIRouter(prefix="/v1/desk/lines", dependencies=STAFF_ONLY)

LineId = Annotated[str, Path(pattern="^[a-z]+-[0-9a-f]{16}$")]
Words = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=LONGEST)]


class LineFault(Frozen):
    kind: str
    words: str


class LearntLine(Frozen):
    id: str
    situation: Situation
    text: str
    state: State
    by: str | None
    good: int
    failed: int
    unclear: int
    cues: list[str] = Field(description="What buyers had said before it went well, masked.")
    faults: list[LineFault] = Field(description="What must be edited out before it is approved.")


class ScriptApproval(Frozen):
    state: Literal["approved"]
    text: Words


class ScriptRejection(Frozen):
    state: Literal["rejected"]


@router.get("")
async def list_lines(services: ServicesDep, situation: Situation | None = None) -> list[LearntLine]:
    """Proposed and approved lines, the most successful first within each situation."""
    lessons = (each for each in await services.scripts.listed() if each.state != "rejected")
    return [_shown(each, services) for each in lessons if situation in (None, each.situation)]


@router.put("/{line_id}")
async def decide_line(
    line_id: LineId,
    body: Annotated[ScriptApproval | ScriptRejection, Field(discriminator="state")],
    services: ServicesDep,
    by: CurrentStaff,
) -> LearntLine:
    """Rejecting an approved line withdraws it at once."""
    if isinstance(body, ScriptApproval):
        ads = services.ads(services.shops.current)
        lesson = await services.scripts.approve(line_id, body.text, ads, by)
    else:
        lesson = await services.scripts.reject(line_id, by)
    await services.desk.activity_log.record(by, f"{body.state}_line", line_id)
    return _shown(lesson, services)


def _shown(lesson: SalesScript, services: ServicesDep) -> LearntLine:
    faults = script_problems(lesson.text, services.ads(services.shops.current))
    return LearntLine(
        **lesson.model_dump(exclude={"trials", "language"}),
        **{reaction: lesson.times(reaction) for reaction in ("good", "failed", "unclear")},
        cues=lesson.cues,
        faults=[LineFault(kind=kind, words=words) for kind, words in faults],
    )
