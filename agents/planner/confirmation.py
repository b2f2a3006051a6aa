"""After a product is chosen: its delivery, the summary, and the shopper's yes to that summary."""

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


async def confirm(talk: PlanTurn, quoting: Quoting) -> None:
    """Clears the cart for the pricing role, which gives the link, or says what is in the way."""
    told, asked = talk.told, talk.progress.summary
    cart = Cart(lines=told.chosen, codes=told.codes, destination=talk.needs.destination)
    talk.stage = "delivery"
    talk.note(summary=None)
    try:
        quote = await _repriced(talk, cart, quoting)
    except NotQuotable as refusal:
        talk.turn.notes.append(f"no quote: {refusal.kind}")
        talk.delivery = "unserved" if isinstance(refusal, UnservedRegion) else "out_of_stock"
        _impossible(talk, None, most=refusal.most)
        return
    talk.delivery, arrives_by = _standing(talk, quote)
    if talk.delivery in IMPOSSIBLE:
        _impossible(talk, arrives_by)
    elif _may_go_on(talk):
        summary = OrderSummary(cart=cart, total=quote.total, verified=talk.delivery == "ok")
        talk.note(summary=summary)
        same = asked and (asked.cart, asked.verified) == (cart, summary.verified)
        if asked and same and told.move == "take" and quote.total <= asked.total:
            _clear(talk, summary)
            return
        if asked and same and quote.total > asked.total:
            talk.say("price_rose", was=money(asked.total), now=money(quote.total))
        _summarise(talk, quote, arrives_by)


async def _repriced(talk: PlanTurn, cart: Cart, quoting: Quoting) -> Quote:
    buyer, now, within = (
        talk.board.need(PRICE_INPUTS).buyer,
        talk.turn.now,
        talk.turn.conversation_id,
    )
    occasion = await quoting.context(talk.shop, cart, buyer, now, conversation_id=within)
    return (await price_cart(cart, occasion)).quote


def _standing(talk: PlanTurn, quote: Quote) -> tuple[DeliveryStatus, date | None]:
    """An order is as good as its worst line."""
    checks = talk.board.get(CHECKS)
    if checks is None:
        return ("unasked" if talk.can_check else "no_data"), None
    found = [checks.standing(line_of(line), talk.needs.deadline) for line in quote.lines]
    worst = min((standing for standing, _ in found), key=_WORST_FIRST.index)
    dates = [by for _, by in found if by]
    return worst, max(dates) if dates and (worst == "late" or len(dates) == len(found)) else None


def _may_go_on(talk: PlanTurn) -> bool:
    if talk.delivery == "ok" or talk.progress.skipped:
        return True
    if not (talk.can_check or talk.needs.address or talk.needs.deadline):
        return True  # nothing was asked and nothing can be checked: the summary says so
    if talk.delivery == "unasked":
        talk.ask_address("where_to_check")
        talk.tap("skip")
    else:
        talk.report_doubt()
    return False


def _impossible(talk: PlanTurn, arrives_by: date | None, most: int = 0) -> None:
    by = arrives_by and day(arrives_by)
    talk.say(f"impossible.{talk.delivery}", place=talk.place, by=by, most=most)
    if talk.delivery == "late":
        talk.tap(
            "relax", Search(deadline=arrives_by), suggested=True, budget=None, until=by, wants=[]
        )
    talk.tell_others(awaits_address=talk.delivery == "unserved")
    talk.tap("current")
    talk.tap("staff")


def _summarise(talk: PlanTurn, quote: Quote, arrives_by: date | None) -> None:
    verified, budget = talk.delivery == "ok", talk.needs.budget
    talk.stage = "confirmation"
    talk.quote = quote if verified else quote.model_copy(update={"unverified": ("delivery",)})
    talk.say(
        "summary",
        lines=[{"title": talk.title(line_of(n)), "quantity": n.quantity} for n in quote.lines],
        total=money(quote.total),
        final=quote.tax_included and quote.shipping_status == "included",
        fee=money(quote.shipping) if quote.shipping else None,
        place=talk.place if talk.needs.destination else "",
        by=arrives_by and day(arrives_by),
        without=[want.label for want in talk.needs.wants if _left_out(want, quote)],
    )
    if budget and budget.most is not None and quote.total > budget.most:
        talk.say("over_budget", budget=money(budget.most))
    if not verified:
        talk.say("unverified")
    talk.say("confirm")
    talk.tap("confirm", suggested=True)
    talk.tap("current")


def _left_out(want: Want, quote: Quote) -> bool:
    return want.kind == "product" and all(line.product_id not in want.terms for line in quote.lines)


def _clear(talk: PlanTurn, summary: OrderSummary) -> None:
    talk.stage = "checkout"
    talk.tell_others(cleared=summary.cart, unverified=() if summary.verified else ("delivery",))
    if not summary.verified:
        talk.say("unverified")
    if talk.first_time("checkout"):
        talk.turn.counts["plan_checkouts"] += 1
