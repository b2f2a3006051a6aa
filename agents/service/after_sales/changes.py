"""Cancellations, addresses, returns and exchanges: the change asked for, and the policy's word."""

import re
from collections.abc import Sequence
from typing import cast, get_args

from agents.after_sales import FiledRequest
from agents.commands import OrderRequest
from agents.responses import Utterance, day, money
from agents.service.after_sales.forms import kind_of, request_of
from agents.service.after_sales.goods import (
    ALL,
    NamedGoods,
    describe,
    find_goods,
    is_list,
    product_of,
    units_in,
)
from agents.service.after_sales.questions import slot_for
from agents.service.after_sales.status import status_lines, status_of
from agents.service.answers.context import Answer, offering_staff, quick_reply, say
from agents.service.understanding.local.cues import has_cue
from agents.service.understanding.local.entities.options import next_size
from agents.service.variants import having
from language.normal import normal
from shop.after_sales import ChangeRequest, Item, Kind, Verdict
from shop.model.shop import Shop
from shop.orders import Order

SENDS_BACK = ("return", "exchange")
_CANCEL = re.compile("取[消销]|撤|canc|^$", re.IGNORECASE)  # as against "I don't want it"
_AND = re.compile(r"[和跟、]| and the\b")
_BOTH = re.compile(r"\b(?:both|two)\b|[两俩都]")


def suited_to(request: OrderRequest, order: Order) -> OrderRequest:
    """Return the request that gets the shopper their wish at this stage of the order.

    Before shipping, a return is a cancellation and an exchange is a change. After it, a change of
    goods is an exchange, and goods that are no longer wanted go back.
    """
    kind, details = kind_of(request), request.details
    unshipped = order.status in ("pending", "paid")
    if unshipped and kind in ("return", "cancel") and _is_of_a_part(request, order):
        kind, details = "change", {"change": request.words}
    elif unshipped and kind == "return":
        kind, details = "cancel", {}
    elif unshipped and kind == "exchange":
        kind, details = "change", {"change": request.words} if "wanted" in details else {}
    elif kind == "cancel" and order.status == "delivered" and not _CANCEL.search(request.words):
        kind = "return"
    elif kind == "change" and order.status == "delivered":
        kind = "exchange"
    else:
        return request
    return request_of(kind, order=request.order, words=request.words, details=details)


def _is_of_a_part(request: OrderRequest, order: Order) -> bool:
    """Return whether only some of the order's goods or units are unwanted."""
    if len(order.lines) != 1:
        return "only" in request.details and bool(order.lines)
    units = request.details.get("units", "")
    return units.isdecimal() and 0 < int(units) < order.lines[0].quantity


def items_of(request: OrderRequest, order: Order, shop: Shop) -> tuple[Item, ...] | None:
    """Return the lines that go back, or None if that has to be asked."""
    text, kept = (
        request.details.get("items", ""),
        [n for n in order.lines if n.returned < n.quantity],
    )
    if text == ALL or not kept:
        left_out = find_goods(request.details.get("except", ""), [order], shop)
        ids = {line.id for each in left_out for _, line in each.lines}
        rest = (line for line in kept if ids and line.id not in ids)
        return tuple(Item(line_id=line.id, quantity=line.quantity) for line in rest)
    if by_id := [line for line in kept if text == f"#{line.id}"]:  # a button's
        return (Item(line_id=by_id[0].id, quantity=by_id[0].quantity),)
    named = find_goods(text, [order], shop)
    if not named and len(kept) == 1:
        return (Item(line_id=kept[0].id, quantity=units_in(text) or kept[0].quantity),)
    plain, asked = normal(text), slot_for("items") in request.asked
    joins = {at for n in named for at in (n.start - 1, n.end) if _AND.match(plain, max(at, 0))}
    unknown = len(joins) >= len(named)  # an "and" joins goods that were not recognised
    if not named or (not asked and (unknown or not _is_one_list(plain, named))):
        return None
    certain = {each.lines[0][1].id for each in named if not each.lines[1:]}
    items: dict[str, int] = {}
    for each in reversed(named):
        lines = [line for _, line in each.lines if not (each.lines[1:] and line.id in certain)]
        if lines[1:] and not (len(lines) == 2 and _BOTH.search(plain)):
            return None
        said = each.quantity or (None if named[1:] else units_in(request.words))
        items |= {n.id: n.quantity if lines[1:] else said or n.quantity for n in lines}
    return tuple(Item(line_id=id_, quantity=units) for id_, units in sorted(items.items()))


def _is_one_list(plain: str, named: Sequence[NamedGoods]) -> bool:
    return len({each.lines for each in named}) == 1 or is_list(plain, named)


def change_of(request: OrderRequest, order: Order, shop: Shop) -> ChangeRequest | None:
    """Return the change as far as it is known, or None if the request is of another kind."""
    kind, details = kind_of(request), request.details
    if kind not in get_args(Kind):
        return None
    back = kind in SENDS_BACK
    items = (items_of(request, order, shop) or ()) if back else ()
    return ChangeRequest(
        kind=cast(Kind, kind),
        order_id=order.id,
        items=items,
        address=details.get("address", "") if kind == "address" else "",
        wanted=_wanted(details.get("wanted", ""), items, order, shop) if kind == "exchange" else "",
        reason=details.get("reason", ""),
        faulty=back and "faulty" in details,
    )


def _wanted(words: str, items: tuple[Item, ...], order: Order, shop: Shop) -> str:
    """Return what is wanted in exchange, with the size that "one size up" comes to."""
    lines = [line for line in order.lines if any(line.id == item.line_id for item in items)]
    step = has_cue("larger", normal(words)) - has_cue("smaller", normal(words))
    if not step or len(lines) != 1:
        return words
    product = product_of(lines[0], shop)
    variant = product.variant(lines[0].variant_id or "")
    size = next_size(product, variant.options, step) if variant else None
    return f"{words} ({' / '.join(size.values())})" if size and having(product, size) else words


def joined(change: ChangeRequest, earlier: FiledRequest | None) -> ChangeRequest:
    """Return the change with the other goods of the request that it amends, if it names none."""
    before = earlier.change.items if earlier and earlier.change else ()
    ids = {item.line_id for item in change.items}
    if not ids or any(item.line_id in ids for item in before):
        return change
    return change.model_copy(update={"items": (*before, *change.items)})


def refusal(change: ChangeRequest, verdict: Verdict, order: Order, shop: Shop) -> Answer | None:
    """Return the answer if the order's stage or the policy rules the change out."""
    if verdict.reason in ("cancelled", "returned") or status_of(order) == "refunded":
        again = [] if status_of(order) in ("cancelled", "refunded") else [say("refused.returned")]
        return Answer(again or status_lines(order, shop))
    if verdict.reason == "shipped" and verdict.decision == "staff":
        return Answer([say("already_shipped", order=order.label)], handoff="beyond_policy")
    if verdict.decision != "refused":
        return None
    key = "past_the_period" if verdict.reason == "past_window" else f"refused.{verdict.reason}"
    answer = offering_staff(
        say(
            key,
            order=order.label,
            kind=change.kind,
            delivered=order.status == "delivered",
            days=verdict.days,
            titles=verdict.titles,
        )
    )
    if change.sends_back:
        answer.says.insert(1, say("refused.unless_faulty"))
    elif change.kind == "cancel" and order.status == "delivered":
        returning = request_of("return", order=order.label)
        answer.quick_replies.insert(0, quick_reply("return", returning))
    return answer


def read_back(
    change: ChangeRequest, verdict: Verdict, order: Order, shop: Shop, theirs: dict[str, str | None]
) -> list[Utterance]:
    """Return the change in words, with only those terms that the policy or settlement gives.

    `theirs` holds the address and what is wanted, as they may be repeated.
    """
    says = [
        say(
            f"confirm.{change.kind}",
            order=order.label,
            goods=[describe(line, units, shop) for line, units in change.units(order)],
            **theirs,
        )
    ]
    if verdict.refund:
        says.append(say("confirm.refund", amount=money(verdict.refund)))
    if change.sends_back:
        last_day = day(verdict.last_day) if verdict.within and verdict.last_day else None
        terms = {"within": verdict.within, "days": verdict.days, "postage": verdict.postage}
        says.append(say("confirm.terms", **terms, last_day=last_day))
    return says
