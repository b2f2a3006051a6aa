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


async def confirm(reply: PlanTurn, quoting: Quoting) -> None:
    """Check and summarise the order. Once it is confirmed, release it to checkout."""
    instruction, asked = reply.instruction, reply.progress.summary
    cart = Cart(
        lines=instruction.chosen, codes=instruction.codes, destination=reply.needs.destination
    )
    reply.stage = "delivery"
    reply.update_progress(summary=None)
    try:
        quote = await _repriced(reply, cart, quoting)
    except NotQuotable as refusal:
        reply.turn.notes.append(f"no quote: {refusal.kind}")
        reply.delivery = "unserved" if isinstance(refusal, UnservedRegion) else "out_of_stock"
        _say_impossible(reply, None, most=refusal.most)
        return
    reply.delivery, arrives_by = _delivery_status(reply, quote)
    if reply.delivery in IMPOSSIBLE:
        _say_impossible(reply, arrives_by)
    elif _may_go_on(reply):
        summary = OrderSummary(cart=cart, total=quote.total, verified=reply.delivery == "ok")
        reply.update_progress(summary=summary)
        same = asked and (asked.cart, asked.verified) == (cart, summary.verified)
        if asked and same and instruction.move == "take" and quote.total <= asked.total:
            _release_to_checkout(reply, summary)
            return
        if asked and same and quote.total > asked.total:
            reply.say("price_rose", was=money(asked.total), now=money(quote.total))
        _summarise(reply, quote, arrives_by)


async def _repriced(reply: PlanTurn, cart: Cart, quoting: Quoting) -> Quote:
    buyer, now, within = (
        reply.board.need(PRICE_INPUTS).buyer,
        reply.turn.now,
        reply.turn.conversation_id,
    )
    pricing = await quoting.context(reply.shop, cart, buyer, now, conversation_id=within)
    return (await price_cart(cart, pricing)).quote


def _delivery_status(reply: PlanTurn, quote: Quote) -> tuple[DeliveryStatus, date | None]:
    """Return the delivery status of the order's worst line, and its latest arrival date."""
    checks = reply.board.get(CHECKS)
    if checks is None:
        return ("unasked" if reply.can_check else "no_data"), None
    found = [checks.delivery_status(line_of(line), reply.needs.deadline) for line in quote.lines]
    worst = min((status for status, _ in found), key=_WORST_FIRST.index)
    dates = [by for _, by in found if by]
    return worst, max(dates) if dates and (worst == "late" or len(dates) == len(found)) else None


def _may_go_on(reply: PlanTurn) -> bool:
    if reply.delivery == "ok" or reply.progress.skipped:
        return True
    if not (reply.can_check or reply.needs.address or reply.needs.deadline):
        return True  # nothing was asked and nothing can be checked: the summary says so
    if reply.delivery == "unasked":
        reply.ask_address("where_to_check")
        reply.quick_reply("skip")
    else:
        reply.report_doubt()
    return False


def _say_impossible(reply: PlanTurn, arrives_by: date | None, most: int = 0) -> None:
    by = arrives_by and day(arrives_by)
    reply.say(f"impossible.{reply.delivery}", place=reply.place, by=by, most=most)
    if reply.delivery == "late":
        reply.quick_reply(
            "relax", Search(deadline=arrives_by), suggested=True, budget=None, until=by, wants=[]
        )
    reply.update_plan(awaits_address=reply.delivery == "unserved")
    reply.quick_reply("current")
    reply.quick_reply("staff")


def _summarise(reply: PlanTurn, quote: Quote, arrives_by: date | None) -> None:
    verified, budget = reply.delivery == "ok", reply.needs.budget
    reply.stage = "confirmation"
    reply.quote = quote if verified else quote.model_copy(update={"unverified": ("delivery",)})
    reply.say(
        "summary",
        lines=[{"title": reply.title(line_of(n)), "quantity": n.quantity} for n in quote.lines],
        total=money(quote.total),
        final=quote.tax_included and quote.shipping_status == "included",
        fee=money(quote.shipping) if quote.shipping else None,
        place=reply.place if reply.needs.destination else "",
        by=arrives_by and day(arrives_by),
        without=[want.label for want in reply.needs.wants if _left_out(want, quote)],
    )
    if budget and budget.most is not None and quote.total > budget.most:
        reply.say("over_budget", budget=money(budget.most))
    if not verified:
        reply.say("unverified")
    reply.say("confirm")
    reply.quick_reply("confirm", suggested=True)
    reply.quick_reply("current")


def _left_out(want: Want, quote: Quote) -> bool:
    return want.kind == "product" and all(line.product_id not in want.terms for line in quote.lines)


def _release_to_checkout(reply: PlanTurn, summary: OrderSummary) -> None:
    reply.stage = "checkout"
    reply.update_plan(cleared=summary.cart, unverified=() if summary.verified else ("delivery",))
    if not summary.verified:
        reply.say("unverified")
    if reply.first_time("checkout"):
        reply.turn.counts["plan_checkouts"] += 1
