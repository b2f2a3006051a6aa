"""Home: the last thirty days' figures, and what needs attention."""

from datetime import date, datetime, time
from typing import Annotated

from fastapi import APIRouter, Depends, Request

from coordinator.desk.ratings import DislikedReply
from gateway.http.dependencies import (
    ClaimsDep,
    DeskDep,
    ModelDep,
    QuoteControlsDep,
    ShopsDep,
)
from gateway.http.routes.editing.common import Language
from shop.frozen import Frozen

router = APIRouter()

_LISTED = 5


class Question(Frozen):
    text: str
    count: int


class Home(Frozen):
    days: dict[date, dict[str, int]]  # oldest first
    behind: bool  # the latest conversations are still being counted
    ratings: dict[str, dict[str, int]]  # up and down, for `today` and the `month`
    disliked: list[DislikedReply]
    unanswered: list[Question]
    model: str | None
    store_problems: list[str]
    attention: dict[str, int]  # beyond the counts of `GET /v1/desk`


async def _store_problems(request: Request, language: Language) -> list[str]:
    """Return the week's latest orders that a connected store refused, or that need a look."""
    if (bridge := request.state.services.bridge) is None:
        return []
    from integrations.stores.rules.wording import explain_notice

    notices = await bridge.notices.recent()
    return [f"{each.order_id}: {explain_notice(each, language)}" for each in notices[:_LISTED]]


@router.get("/home")
async def get_home(
    desk: DeskDep,
    shops: ShopsDep,
    claims: ClaimsDep,
    controls: QuoteControlsDep,
    model: ModelDep,
    problems: Annotated[list[str], Depends(_store_problems)],
) -> Home:
    shop, status, paused = await shops.fresh(), await shops.status(), await controls.get()
    behind, days = await desk.history.catch_up(), await desk.figures.recent()
    ratings = {
        period: await desk.ratings.summary(datetime.combine(day, time(), shop.profile.timezone))
        for period, day in {"today": max(days), "month": min(days)}.items()
    }
    questions = await desk.questions.listed()
    return Home(
        days={day: dict(figures) for day, figures in days.items()},
        behind=behind,
        ratings={period: {"up": each.up, "down": each.down} for period, each in ratings.items()},
        disliked=ratings["month"].disliked[:_LISTED],
        unanswered=[Question(text=q.wordings[0].text, count=q.count) for q in questions[:_LISTED]],
        model=model.name if model else None,
        store_problems=problems,
        attention={
            "failed_payouts": await claims.repository.count_failing(),
            "file_errors": len(status.errors),
            "waiting_change": bool(status.waiting),
            "paused_offers": len(shop.promotions.paused),
            "paused_shop": paused.paused,
            "paused_products": len(paused.paused_products),
            "store_rules": shop.store.awaits_confirmation,
            "questions": len(questions),
        },
    )
