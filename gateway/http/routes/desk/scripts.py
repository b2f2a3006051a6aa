"""The lines that `zhanggui learn` proposed, and approving them."""

from typing import Annotated, Literal

from fastapi import APIRouter, Path
from pydantic import Field, StringConstraints

from agents.memory.scripts import MAX_SCRIPT_LENGTH, SalesScript, State, script_problems
from agents.memory.situations import Situation
from compliance import AdFilter
from gateway.http.auth import STAFF_ONLY, CurrentStaff
from gateway.http.dependencies import AdFiltersDep, DeskDep, ScriptsDep, ShopsDep
from shop.frozen import Frozen

router = APIRouter(prefix="/v1/desk/lines", dependencies=STAFF_ONLY)

LineId = Annotated[str, Path(pattern="^[a-z]+-[0-9a-f]{16}$")]
Words = Annotated[
    str, StringConstraints(strip_whitespace=True, min_length=1, max_length=MAX_SCRIPT_LENGTH)
]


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
async def list_lines(
    ads: AdFiltersDep, shops: ShopsDep, scripts: ScriptsDep, situation: Situation | None = None
) -> list[LearntLine]:
    """Proposed and approved lines, the most successful first within each situation."""
    ad_filter = ads(shops.current)
    live = (each for each in await scripts.listed() if each.state != "rejected")
    return [_shown(each, ad_filter) for each in live if situation in (None, each.situation)]


@router.put("/{line_id}")
async def decide_line(
    line_id: LineId,
    body: Annotated[ScriptApproval | ScriptRejection, Field(discriminator="state")],
    ads: AdFiltersDep,
    shops: ShopsDep,
    scripts: ScriptsDep,
    desk: DeskDep,
    by: CurrentStaff,
) -> LearntLine:
    """Rejecting an approved line withdraws it at once."""
    ad_filter = ads(shops.current)
    if isinstance(body, ScriptApproval):
        script = await scripts.approve(line_id, body.text, ad_filter, by)
    else:
        script = await scripts.reject(line_id, by)
    await desk.activity_log.record(by, f"{body.state}_line", line_id)
    return _shown(script, ad_filter)


def _shown(script: SalesScript, ad_filter: AdFilter) -> LearntLine:
    faults = script_problems(script.text, ad_filter)
    return LearntLine(
        **script.model_dump(exclude={"trials", "language"}),
        **{reaction: script.times(reaction) for reaction in ("good", "failed", "unclear")},
        cues=script.cues,
        faults=[LineFault(kind=kind, words=words) for kind, words in faults],
    )
