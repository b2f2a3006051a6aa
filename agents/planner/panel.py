"""The plan as a storefront draws it: constraints and stages, with no prose and no step's name."""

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


def spoken(constraint: dict[str, Any], needs: Needs) -> dict[str, Any]:
    """The same, with values that a template can print."""
    sums = {end: money(constraint[end]) for end in ("least", "most") if constraint.get(end)}
    return constraint | sums | {"date": needs.deadline and day(needs.deadline)}


def panel_of(talk: PlanTurn) -> dict[str, Any] | None:
    """A simple search has chips alone, and only while it has a limit."""
    if talk.simple and not _has_limits(talk.needs):
        last = talk.board.get(PLAN)
        return {} if last and (_has_limits(last.needs) or last.needs.involves_delivery) else None
    detail = "chips" if talk.simple else talk.told.detail
    panel: dict[str, Any] = {
        "version": talk.progress.version,
        "currency": talk.shop.profile.currency,
        "constraints": constraints_of(talk.needs),
        "stages": [] if detail == "chips" else _stages(talk),
    }
    if detail == "full" or talk.stage == "confirmation":
        panel["checks"] = _checks(talk)
    return panel


def _has_limits(needs: Needs) -> bool:
    return needs.budget is not None or any(want.filters for want in needs.wants)


def _stages(talk: PlanTurn) -> list[dict[str, str]]:
    at = STAGES.index(talk.stage) if talk.stage in STAGES else len(STAGES)
    states = {name: "done" if n < at else "waiting" for n, name in enumerate(STAGES)}
    if at < len(STAGES):
        states[talk.stage] = "current"
    if talk.delivery in IMPOSSIBLE:
        states["delivery"] = "blocked"
    elif talk.delivery != "ok" and states["delivery"] == "done":
        states["delivery"] = "unverified"
    return [{"name": name, "state": state} for name, state in states.items()]


def _checks(talk: PlanTurn) -> dict[str, str]:
    """For each thing that is looked into: `ok`, `unverified`, or `none` if there was nothing."""
    ids = [line.product_id for line in talk.told.chosen or talk.plan.offered]
    if not ids or talk.stage == "needs":
        return {}
    return {
        "price": "ok" if talk.quote or talk.cards or talk.stage == "checkout" else "unverified",
        "reviews": "ok" if any(talk.shop.reviews.get(id_) for id_ in ids) else "none",
        "delivery": "ok" if talk.delivery == "ok" else "unverified",
    }
