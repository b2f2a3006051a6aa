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


def panel_of(reply: PlanTurn) -> dict[str, Any] | None:
    """Return the plan's panel: {} to clear it, or None to leave it.

    A simple search shows only its constraints, and only while it has a limit.
    """
    if reply.simple and not _has_limits(reply.needs):
        last = reply.board.get(PLAN)
        return {} if last and (_has_limits(last.needs) or last.needs.involves_delivery) else None
    detail = "chips" if reply.simple else reply.instruction.detail
    panel: dict[str, Any] = {
        "version": reply.progress.version,
        "currency": reply.shop.profile.currency,
        "constraints": constraints_of(reply.needs),
        "stages": [] if detail == "chips" else _stages(reply),
    }
    if detail == "full" or reply.stage == "confirmation":
        panel["checks"] = _checks(reply)
    return panel


def _has_limits(needs: Needs) -> bool:
    return needs.budget is not None or any(want.filters for want in needs.wants)


def _stages(reply: PlanTurn) -> list[dict[str, str]]:
    at = STAGES.index(reply.stage) if reply.stage in STAGES else len(STAGES)
    states = {name: "done" if n < at else "waiting" for n, name in enumerate(STAGES)}
    if at < len(STAGES):
        states[reply.stage] = "current"
    if reply.delivery in IMPOSSIBLE:
        states["delivery"] = "blocked"
    elif reply.delivery != "ok" and states["delivery"] == "done":
        states["delivery"] = "unverified"
    return [{"name": name, "state": state} for name, state in states.items()]


def _checks(reply: PlanTurn) -> dict[str, str]:
    """Return each check's result: `ok`, `unverified`, or `none` if there was nothing to check."""
    ids = [line.product_id for line in reply.instruction.chosen or reply.plan.offered]
    if not ids or reply.stage == "needs":
        return {}
    return {
        "price": "ok" if reply.quote or reply.cards or reply.stage == "checkout" else "unverified",
        "reviews": "ok" if any(reply.shop.reviews.get(id_) for id_ in ids) else "none",
        "delivery": "ok" if reply.delivery == "ok" else "unverified",
    }
