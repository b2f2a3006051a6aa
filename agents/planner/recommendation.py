"""The reply before a product is chosen: a question, the shortlist, or a constraint to relax."""

from collections.abc import Sequence
from datetime import date
from decimal import Decimal
from typing import Any

from agents.commands import Ask, Buy, Item, Search
from agents.planner.entries import (
    CHECKS,
    IMPOSSIBLE,
    OPTIONS,
    PRICES,
    SEARCH_RESULTS,
    Candidate,
    Option,
    line_key,
)
from agents.planner.reviews import reviewed
from agents.planner.turn import PlanTurn
from agents.responses import Card, day, money
from settlement.document import major_unit
from shop.model.cart import CartLine
from shop.search.catalog.needs import Budget, Needs, kinds_of

_MAX_SHOWN = 3
_MAX_SHORTLISTS = 5
_MAX_KINDS = 6
_CLOSE_SHARE = 0.5  # of the best relevance, that a product needs to be shown beside the best
_RIVAL_SHARE = 0.65  # or that it needs, if it is of another category
_CLOSE_GAP = 1.0  # a smaller difference in relevance is chance


def recommend(reply: PlanTurn) -> None:
    """Write the reply for a plan that has no chosen product yet."""
    if _ask_for_goods(reply) or _ask_for_address(reply):
        reply.stage = "needs"
        return
    options = reply.board.need(OPTIONS)
    fitting = [option for option in options if not option.faults]
    if reply.instruction.move == "earlier" and len(reply.progress.shortlists) > 1:
        _show_earlier(reply, reply.progress.shortlists[-2], fitting)
    elif fitting and reply.instruction.move == "others":
        _show_others(reply, fitting)
    elif fitting and not _needs_relaxing(reply, options):
        _name_sold_out(reply, fitting[0])
        _shortlist(reply, _closest(reply, fitting), _lead_in(reply, fitting[0]))
        if reply.simple and len(fitting) > len(reply.cards) == _MAX_SHOWN:
            reply.quick_reply("others")
    else:
        reply.stage = "search"
        reply.update_plan(offered=())
        if reply.board.need(SEARCH_RESULTS).candidates and not (
            reply.needs.goods and reply.needs.goods.missing
        ):
            _suggest_relaxing(reply, options)
        else:
            _not_found(reply)


def _closest(reply: PlanTurn, options: list[Option]) -> list[Option]:
    """Return the first few, without any that match much less well than the first.

    Where no kind was asked for, one of another category must match about as well.
    """
    best, products = options[0], reply.shop.products
    close = [option for option in options if not _outclasses(best, option)]
    if reply.needs.goods is None:
        category, least = products[best.line.product_id].category, best.relevance * _RIVAL_SHARE
        close = [
            option
            for option in close
            if option.relevance >= least or products[option.line.product_id].category == category
        ]
    return close[:_MAX_SHOWN]


def _outclasses(best: Candidate | Option, other: Option) -> bool:
    if len(best.lacks) != len(other.lacks):
        return len(best.lacks) < len(other.lacks)
    return other.relevance < min(best.relevance * _CLOSE_SHARE, best.relevance - _CLOSE_GAP)


def _name_sold_out(reply: PlanTurn, best: Option | None) -> None:
    """Say so if a much better match than any on sale cannot be bought."""
    priced = reply.board.need(PRICES).prices
    gone = [
        each
        for each in reply.board.need(SEARCH_RESULTS).candidates
        if each.product_id not in priced
        and not each.misses
        and (not best or _outclasses(each, best))
    ]
    if gone and reply.first_time("sold_out"):
        first = min(gone, key=lambda each: (len(each.lacks), -each.relevance))
        reply.say("sold_out", title=reply.title(CartLine(product_id=first.product_id)))


def _lead_in(reply: PlanTurn, best: Option) -> str:
    """Return the template that opens a shortlist. Only a full match is said to fit."""
    goods = reply.needs.goods
    if best.lacks or (goods and goods.missing):
        return "nearest"
    return "related" if goods is None and _is_described(reply.needs) else "shortlist"


def _is_described(needs: Needs) -> bool:
    return bool(needs.keywords) or any(not (w.refused or w.by_price) for w in needs.wants)


def _not_found(reply: PlanTurn) -> None:
    needs = reply.needs
    if needs.goods and needs.goods.unlike:
        reply.say("no_alternative", cheaper=any(want.prefers_cheap for want in needs.wants))
        return
    kinds = kinds_of(reply.shop)[:_MAX_KINDS]
    reply.say("not_found", goods=needs.goods.label if needs.goods else "", kinds=kinds)
    for kind in kinds[:_MAX_SHOWN]:
        reply.quick_reply("kind", Search(words=kind), kind=kind)
    reply.quick_reply("staff")
    _report_unanswered(reply)


def _report_unanswered(reply: PlanTurn) -> None:
    if reply.needs.words and (reply.before is None or reply.before.words != reply.needs.words):
        reply.turn.effect("unanswered", {"text": reply.needs.words, "product_id": None})


def _ask_for_goods(reply: PlanTurn) -> bool:
    """Ask what kind of goods are wanted if that is unknown, and return whether it did."""
    needs = reply.needs
    by_price = needs.budget or any(want.by_price for want in needs.wants)
    if needs.goods or _is_described(needs) or (by_price and reply.simple):
        return False
    if not reply.first_time("goods") and (needs.budget or needs.wants):
        return False
    kinds = kinds_of(reply.shop)[:_MAX_KINDS]
    reply.say("what_kind", kinds=kinds)
    for kind in kinds:
        reply.quick_reply("kind", Search(words=kind), kind=kind)
    return True


def _ask_for_address(reply: PlanTurn) -> bool:
    """Ask for an address, once, if the shopper spoke of delivery. Return whether it did."""
    needs = reply.needs
    if needs.destination or not (needs.address or needs.deadline) or not reply.can_check:
        return False
    if not reply.first_time("address"):
        return False
    reply.ask_address()
    return True


def _shortlist(reply: PlanTurn, shown: list[Option], key: str = "shortlist") -> None:
    ids, kept = tuple(option.line.product_id for option in shown), reply.progress.shortlists
    same = kept[-1:] == (ids,)
    if kept and reply.before != reply.needs and not reply.simple:
        _say_reused_checks(reply, shown)
    goods = reply.needs.goods
    values: dict[str, Any] = {"same": same, "order": _order(reply.needs)}
    if key == "nearest":
        values |= {"goods": goods.label if goods and goods.missing else "", "lacks": shown[0].lacks}
    if goods.missing if goods else shown[0].lacks:
        _report_unanswered(reply)
    _present(reply, key, shown, **values)
    if not same:
        reply.update_progress(shortlists=(*kept, ids)[-_MAX_SHORTLISTS:])


def _order(needs: Needs) -> str:
    """Return what a shortlist is sorted by, as far as the shopper asked."""
    if price := next((want for want in needs.wants if want.by_price), None):
        return "cheapest" if price.prefers_cheap else "dearest"
    return "match" if _is_described(needs) else ""


def _show_others(reply: PlanTurn, fitting: list[Option]) -> None:
    seen = {id_ for ids in reply.progress.shortlists for id_ in ids}
    if unseen := [option for option in fitting if option.line.product_id not in seen]:
        nearest = _lead_in(reply, unseen[0]) == "nearest"
        _shortlist(reply, _closest(reply, unseen), "nearest" if nearest else "others")
    else:
        reply.say("no_others")
        reply.quick_reply("current")


def _show_earlier(reply: PlanTurn, ids: tuple[str, ...], fitting: list[Option]) -> None:
    """Show an earlier shortlist at today's prices.

    One that no longer fits is named, with no card.
    """
    still = {option.line.product_id: option for option in fitting}
    products = reply.shop.products
    if gone := [products[id_].name for id_ in ids if id_ not in still and id_ in products]:
        reply.say("no_longer", titles=gone)
    if shown := [still[id_] for id_ in ids if id_ in still]:
        _present(reply, "earlier", shown, whole=not gone)
    elif not gone:
        reply.say("none_in_stock")
    reply.quick_reply("current")


def _say_reused_checks(reply: PlanTurn, shown: list[Option]) -> None:
    now, checks = reply.turn.message_id, reply.board.get(CHECKS)
    answers = [checks.answers.get(line_key(option.line)) for option in shown] if checks else []
    holding = {
        "prices": reply.board.need(PRICES).message_id != now,
        "reviews": any(each.evidence.count and each.evidence.message_id != now for each in shown),
        "delivery": any(a and a.status == "available" and a.message_id != now for a in answers),
    }
    if kept := [check for check, holds in holding.items() if holds]:
        redone = any(answer and answer.message_id == now for answer in answers)
        reply.say("holding", kept=kept, redone=redone and not holding["delivery"])


def _present(reply: PlanTurn, key: str, shown: list[Option], **values: Any) -> None:
    unjudged = reply.board.need(SEARCH_RESULTS).unjudged
    wishes = [wish.label for wish in reviewed(reply.needs.wants)]
    dates = {option.arrives_by for option in shown}
    together = dates.pop() if len(dates) == 1 else None
    reply.say(key, count=len(shown), title=_title(reply, shown[0]), **values)
    for number, option in enumerate(shown, 1):
        arrives = None if together else option.arrives_by
        reply.say("option", number=number, wishes=wishes, **_described(reply, option, arrives))
    if unjudged:
        reply.say("unjudged", wants=unjudged)
    products, currency = reply.shop.products, reply.shop.profile.currency
    reply.cards = [Card.of(products[each.line.product_id], each.total, currency) for each in shown]
    reply.offer([option.line for option in shown])
    if not reply.simple:
        _delivery(reply, shown, together)
    sure = len(shown) == 1 and key not in (
        "nearest",
        "related",
    )  # so that "OK" means "I'll take it"
    first = Buy(items=(Item(product=shown[0].line.product_id),))
    reply.quick_reply(
        "take", first, only=len(shown) == 1, suggested=sure and not reply.quick_replies
    )
    if len(shown) > 1:
        items = tuple(Item(product=card.product_id) for card in reply.cards)
        reply.quick_reply("compare", Ask(topic="product.difference", items=items))


def _delivery(reply: PlanTurn, shown: list[Option], together: date | None) -> None:
    statuses = {option.delivery for option in shown}
    reply.delivery = next(s for s in ("unavailable", "no_data", "unasked", "ok") if s in statuses)
    if reply.delivery == "ok":
        deadline = reply.needs.deadline is not None
        arrives = together and day(together)
        reply.say("deliverable", place=reply.place, by=arrives, timely=deadline, count=len(shown))
    elif reply.delivery == "unasked" and not reply.progress.skipped:
        if reply.can_check and reply.first_time("address_later"):
            reply.say("address_later")
        elif reply.needs.deadline:
            reply.say("unverified")
        reply.update_plan(awaits_address=reply.can_check)
    else:
        reply.report_doubt()


def _described(reply: PlanTurn, option: Option, arrives: date | None) -> dict[str, Any]:
    evidence = option.evidence
    return {
        "title": _title(reply, option),
        "total": money(option.total),
        "final": option.final,
        "facts": option.facts,
        "reviews": evidence.count,
        "stars": str(evidence.stars),
        "praise": evidence.praise,
        "complaints": evidence.complaints,
        "by": arrives and day(arrives),
    }


def _title(reply: PlanTurn, option: Option) -> str:
    """Return the product's name, with its size and colour only if they were asked for."""
    if any(want.kind in ("size", "colour") for want in reply.needs.wants):
        return reply.title(option.line)
    return reply.shop.products[option.line.product_id].name


def _suggest_relaxing(reply: PlanTurn, options: tuple[Option, ...]) -> None:
    """Suggest the smallest change of constraints that would give a result, and show that result."""
    stocked = [option for option in options if option.delivery != "out_of_stock"]
    served = [option for option in stocked if option.delivery != "unserved"]
    if not served:
        if not options:
            _name_sold_out(reply, None)
        reply.delivery = "unserved" if stocked else "out_of_stock"
        reply.say("unserved" if stocked else "none_in_stock", place=reply.place)
        reply.update_plan(awaits_address=bool(stocked))
        reply.quick_reply("staff")
        return
    budget = reply.needs.budget or Budget()
    newest = _with_newest(reply, served)
    best = min(newest or served, key=lambda option: _relaxing_cost(option, budget))
    wants = [reply.needs.wants[at] for at in best.misses]
    late = best.arrives_by if best.delivery == "late" else None
    changes = {
        "budget": None if best.affordable else money(best.total),
        "until": late and day(late),
        "wants": [{"label": want.label, "refused": want.refused} for want in wants],
    }
    reply.delivery = best.delivery if best.delivery in IMPOSSIBLE else "unasked"
    reply.say("relax", place=reply.place, **changes, **_described(reply, best, None))
    most = (
        None if best.affordable else Decimal(best.total) / major_unit(reply.shop.profile.currency)
    )
    relaxed = Search(max_price=most, deadline=late, drop=tuple(want.label for want in wants))
    reply.quick_reply("relax", relaxed, suggested=True, **changes)
    reply.offer([best.line])
    if newest:
        product = reply.shop.products[best.line.product_id]
        reply.cards = [Card.of(product, best.total, reply.shop.profile.currency)]


def _with_newest(reply: PlanTurn, options: Sequence[Option]) -> list[Option]:
    """Return those that have what this turn added to a simple search, if it added anything."""
    needs, before = reply.needs, reply.before
    if before is None or not reply.simple:
        return []
    wants = {at for at, want in enumerate(needs.wants) if want.filters and want not in before.wants}
    words = {word.text for word in needs.keywords if word.stated and word not in before.keywords}
    having = (o for o in options if wants.isdisjoint(o.misses) and words.isdisjoint(o.lacks))
    return [each for each in having if each.delivery != "out_of_stock"] if wants or words else []


def _needs_relaxing(reply: PlanTurn, options: Sequence[Option]) -> bool:
    """Return whether the newest want can be met only by giving up an earlier constraint."""
    newest = _with_newest(reply, options)
    return bool(newest) and all(option.faults for option in newest)


def _relaxing_cost(option: Option, budget: Budget) -> tuple[object, ...]:
    """Return a sort key: waiting costs least, then a little money, then a want, then much money."""
    limit = budget.least if option.total < budget.least else budget.most or 0
    gap = 0 if option.affordable else abs(option.total - limit)
    wait = option.arrives_by if option.delivery == "late" else date.min
    return option.faults, len(option.lacks), 4 * gap > limit, len(option.misses), gap, wait
