"""The plan as data for a storefront to draw: its constraints, stages and checks."""

from typing import Any

from agents.entries import PLAN
from agents.planner.entries import IMPOSSIBLE
from agents.planner.turn import PlanTurn
from agents.responses import day, money
from shop.search.catalog.needs import Needs

STAGES = ("needs", "search", "delivery", "choice", "confirmation")


def constraints_of(needs: Needs) -> list[dict[str, Any]]:
    found: list[dict[str, Any]] = []
    if needs.goods and needs.goods.label:
        found.append({"kind": "goods", "label": needs.goods.label})
    if needs.budget:
        found.append({"kind": "budget", **needs.budget.model_dump()})
    found += ({"kind": "without" if w.refused else "want", "label": w.label} for w in needs.wants)
    if needs.address:
        found.append({"kind": "address", "label": needs.address.label})
    if needs.deadline:
        found.append({"kind": "deadline", "date": needs.deadline.isoformat()})
    return found


def printable(constraint: dict[str, Any], needs: Needs) -> dict[str, Any]:
    """Return a constraint with values that a template can print."""
    sums = {end: money(constraint[end]) for end in ("least", "most") if constraint.get(end)}
    return constraint | sums | {"date": needs.deadline and day(needs.deadline)}


def panel_of(plan_turn: PlanTurn) -> dict[str, Any] | None:
    """Return the plan's panel: {} to clear it, or None to leave it.

    A simple search shows only its constraints, and only while it has a limit.
    """
    if plan_turn.simple and not _has_limits(plan_turn.needs):
        last = plan_turn.board.get(PLAN)
        return {} if last and (_has_limits(last.needs) or last.needs.involves_delivery) else None
    detail = "chips" if plan_turn.simple else plan_turn.instruction.detail
    panel: dict[str, Any] = {
        "version": plan_turn.progress.version,
        "currency": plan_turn.shop.profile.currency,
        "constraints": constraints_of(plan_turn.needs),
        "stages": [] if detail == "chips" else _stages(plan_turn),
    }
    if detail == "full" or plan_turn.stage == "confirmation":
        panel["checks"] = _checks(plan_turn)
    return panel


def _has_limits(needs: Needs) -> bool:
    return needs.budget is not None or any(want.filters for want in needs.wants)


def _stages(plan_turn: PlanTurn) -> list[dict[str, str]]:
    at = STAGES.index(plan_turn.stage) if plan_turn.stage in STAGES else len(STAGES)
    states = {name: "done" if n < at else "waiting" for n, name in enumerate(STAGES)}
    if at < len(STAGES):
        states[plan_turn.stage] = "current"
    if plan_turn.delivery in IMPOSSIBLE:
        states["delivery"] = "blocked"
    elif plan_turn.delivery != "ok" and states["delivery"] == "done":
        states["delivery"] = "unverified"
    return [{"name": name, "state": state} for name, state in states.items()]


def _checks(plan_turn: PlanTurn) -> dict[str, str]:
    """Return each check's result: `ok`, `unverified`, or `none` if there was nothing to check."""
    ids = [line.product_id for line in plan_turn.instruction.chosen or plan_turn.plan.offered]
    if not ids or plan_turn.stage == "needs":
        return {}
    return {
        "price": "ok"
        if plan_turn.quote or plan_turn.cards or plan_turn.stage == "checkout"
        else "unverified",
        "reviews": "ok" if any(plan_turn.shop.reviews.get(id_) for id_ in ids) else "none",
        "delivery": "ok" if plan_turn.delivery == "ok" else "unverified",
    }
