"""The reply after a product is chosen: its delivery check, the summary and the confirmation."""

from datetime import date

from agents.commands import Search
from agents.planner.entries import CHECKS, IMPOSSIBLE, PRICE_INPUTS, DeliveryStatus, OrderSummary
from agents.planner.prices import line_of
from agents.planner.turn import PlanTurn
from agents.responses import day, money
from shop.model.cart import Cart
from shop.model.quote import NotQuotable, Quote, UnservedRegion
from shop.quoting import Quoting
from shop.quoting.pricing import price_cart
from shop.search.catalog.needs import Want

_WORST_FIRST: tuple[DeliveryStatus, ...] = (*IMPOSSIBLE, "unavailable", "no_data", "ok")


async def confirm(plan_turn: PlanTurn, quoting: Quoting) -> None:
    """Check and summarise the order. Once it is confirmed, release it to checkout."""
    instruction, asked = plan_turn.instruction, plan_turn.progress.summary
    cart = Cart(
        lines=instruction.chosen, codes=instruction.codes, destination=plan_turn.needs.destination
    )
    plan_turn.stage = "delivery"
    plan_turn.update_progress(summary=None)
    try:
        quote = await _repriced(plan_turn, cart, quoting)
    except NotQuotable as refusal:
        plan_turn.turn.notes.append(f"no quote: {refusal.kind}")
        plan_turn.delivery = "unserved" if isinstance(refusal, UnservedRegion) else "out_of_stock"
        _say_impossible(plan_turn, None, most=refusal.most)
        return
    plan_turn.delivery, arrives_by = _delivery_status(plan_turn, quote)
    if plan_turn.delivery in IMPOSSIBLE:
        _say_impossible(plan_turn, arrives_by)
    elif _may_go_on(plan_turn):
        summary = OrderSummary(cart=cart, total=quote.total, verified=plan_turn.delivery == "ok")
        plan_turn.update_progress(summary=summary)
        same = asked and (asked.cart, asked.verified) == (cart, summary.verified)
        if asked and same and instruction.move == "take" and quote.total <= asked.total:
            _release_to_checkout(plan_turn, summary)
            return
        if asked and same and quote.total > asked.total:
            plan_turn.say("price_rose", was=money(asked.total), now=money(quote.total))
        _summarise(plan_turn, quote, arrives_by)


async def _repriced(plan_turn: PlanTurn, cart: Cart, quoting: Quoting) -> Quote:
    buyer, now, within = (
        plan_turn.board.need(PRICE_INPUTS).buyer,
        plan_turn.turn.now,
        plan_turn.turn.conversation_id,
    )
    pricing = await quoting.context(plan_turn.shop, cart, buyer, now, conversation_id=within)
    return (await price_cart(cart, pricing)).quote


def _delivery_status(plan_turn: PlanTurn, quote: Quote) -> tuple[DeliveryStatus, date | None]:
    """Return the delivery status of the order's worst line, and its latest arrival date."""
    checks = plan_turn.board.get(CHECKS)
    if checks is None:
        return ("unasked" if plan_turn.can_check else "no_data"), None
    found = [
        checks.delivery_status(line_of(line), plan_turn.needs.deadline) for line in quote.lines
    ]
    worst = min((status for status, _ in found), key=_WORST_FIRST.index)
    dates = [by for _, by in found if by]
    return worst, max(dates) if dates and (worst == "late" or len(dates) == len(found)) else None


def _may_go_on(plan_turn: PlanTurn) -> bool:
    if plan_turn.delivery == "ok" or plan_turn.progress.skipped:
        return True
    if not (plan_turn.can_check or plan_turn.needs.address or plan_turn.needs.deadline):
        return True  # nothing was asked and nothing can be checked: the summary says so
    if plan_turn.delivery == "unasked":
        plan_turn.ask_address("where_to_check")
        plan_turn.quick_reply("skip")
    else:
        plan_turn.report_doubt()
    return False


def _say_impossible(plan_turn: PlanTurn, arrives_by: date | None, most: int = 0) -> None:
    by = arrives_by and day(arrives_by)
    plan_turn.say(f"impossible.{plan_turn.delivery}", place=plan_turn.place, by=by, most=most)
    if plan_turn.delivery == "late":
        plan_turn.quick_reply(
            "relax", Search(deadline=arrives_by), suggested=True, budget=None, until=by, wants=[]
        )
    plan_turn.update_plan(awaits_address=plan_turn.delivery == "unserved")
    plan_turn.quick_reply("current")
    plan_turn.quick_reply("staff")


def _summarise(plan_turn: PlanTurn, quote: Quote, arrives_by: date | None) -> None:
    verified, budget = plan_turn.delivery == "ok", plan_turn.needs.budget
    plan_turn.stage = "confirmation"
    plan_turn.quote = quote if verified else quote.model_copy(update={"unverified": ("delivery",)})
    plan_turn.say(
        "summary",
        lines=[{"title": plan_turn.title(line_of(n)), "quantity": n.quantity} for n in quote.lines],
        total=money(quote.total),
        final=quote.tax_included and quote.shipping_status == "included",
        fee=money(quote.shipping) if quote.shipping else None,
        place=plan_turn.place if plan_turn.needs.destination else "",
        by=arrives_by and day(arrives_by),
        without=[want.label for want in plan_turn.needs.wants if _left_out(want, quote)],
    )
    if budget and budget.most is not None and quote.total > budget.most:
        plan_turn.say("over_budget", budget=money(budget.most))
    if not verified:
        plan_turn.say("unverified")
    plan_turn.say("confirm")
    plan_turn.quick_reply("confirm", suggested=True)
    plan_turn.quick_reply("current")


def _left_out(want: Want, quote: Quote) -> bool:
    return want.kind == "product" and all(line.product_id not in want.terms for line in quote.lines)


def _release_to_checkout(plan_turn: PlanTurn, summary: OrderSummary) -> None:
    plan_turn.stage = "checkout"
    plan_turn.update_plan(
        cleared=summary.cart, unverified=() if summary.verified else ("delivery",)
    )
    if not summary.verified:
        plan_turn.say("unverified")
    if plan_turn.first_time("checkout"):
        plan_turn.turn.counts["plan_checkouts"] += 1
