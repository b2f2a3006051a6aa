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


def recommend(plan_turn: PlanTurn) -> None:
    """Write the reply for a plan that has no chosen product yet."""
    if _ask_for_goods(plan_turn) or _ask_for_address(plan_turn):
        plan_turn.stage = "needs"
        return
    options = plan_turn.board.need(OPTIONS)
    fitting = [option for option in options if not option.faults]
    if plan_turn.instruction.move == "earlier" and len(plan_turn.progress.shortlists) > 1:
        _show_earlier(plan_turn, plan_turn.progress.shortlists[-2], fitting)
    elif fitting and plan_turn.instruction.move == "others":
        _show_others(plan_turn, fitting)
    elif fitting and not _needs_relaxing(plan_turn, options):
        _name_sold_out(plan_turn, fitting[0])
        _shortlist(plan_turn, _closest(plan_turn, fitting), _lead_in(plan_turn, fitting[0]))
        if plan_turn.simple and len(fitting) > len(plan_turn.cards) == _MAX_SHOWN:
            plan_turn.quick_reply("others")
    else:
        plan_turn.stage = "search"
        plan_turn.update_plan(offered=())
        if plan_turn.board.need(SEARCH_RESULTS).candidates and not (
            plan_turn.needs.goods and plan_turn.needs.goods.missing
        ):
            _suggest_relaxing(plan_turn, options)
        else:
            _not_found(plan_turn)


def _closest(plan_turn: PlanTurn, options: list[Option]) -> list[Option]:
    """Return the first few, without any that match much less well than the first.

    Where no kind was asked for, one of another category must match about as well.
    """
    best, products = options[0], plan_turn.shop.products
    close = [option for option in options if not _outclasses(best, option)]
    if plan_turn.needs.goods is None:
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


def _name_sold_out(plan_turn: PlanTurn, best: Option | None) -> None:
    """Say so if a much better match than any on sale cannot be bought."""
    priced = plan_turn.board.need(PRICES).prices
    gone = [
        each
        for each in plan_turn.board.need(SEARCH_RESULTS).candidates
        if each.product_id not in priced
        and not each.misses
        and (not best or _outclasses(each, best))
    ]
    if gone and plan_turn.first_time("sold_out"):
        first = min(gone, key=lambda each: (len(each.lacks), -each.relevance))
        plan_turn.say("sold_out", title=plan_turn.title(CartLine(product_id=first.product_id)))


def _lead_in(plan_turn: PlanTurn, best: Option) -> str:
    """Return the template that opens a shortlist. Only a full match is said to fit."""
    goods = plan_turn.needs.goods
    if best.lacks or (goods and goods.missing):
        return "nearest"
    return "related" if goods is None and _is_described(plan_turn.needs) else "shortlist"


def _is_described(needs: Needs) -> bool:
    return bool(needs.keywords) or any(not (w.refused or w.by_price) for w in needs.wants)


def _not_found(plan_turn: PlanTurn) -> None:
    needs = plan_turn.needs
    if needs.goods and needs.goods.unlike:
        plan_turn.say("no_alternative", cheaper=any(want.prefers_cheap for want in needs.wants))
        return
    kinds = kinds_of(plan_turn.shop)[:_MAX_KINDS]
    plan_turn.say("not_found", goods=needs.goods.label if needs.goods else "", kinds=kinds)
    for kind in kinds[:_MAX_SHOWN]:
        plan_turn.quick_reply("kind", Search(words=kind), kind=kind)
    plan_turn.quick_reply("staff")
    _report_unanswered(plan_turn)


def _report_unanswered(plan_turn: PlanTurn) -> None:
    if plan_turn.needs.words and (
        plan_turn.before is None or plan_turn.before.words != plan_turn.needs.words
    ):
        plan_turn.turn.effect("unanswered", {"text": plan_turn.needs.words, "product_id": None})


def _ask_for_goods(plan_turn: PlanTurn) -> bool:
    """Ask what kind of goods are wanted if that is unknown, and return whether it did."""
    needs = plan_turn.needs
    by_price = needs.budget or any(want.by_price for want in needs.wants)
    if needs.goods or _is_described(needs) or (by_price and plan_turn.simple):
        return False
    if not plan_turn.first_time("goods") and (needs.budget or needs.wants):
        return False
    kinds = kinds_of(plan_turn.shop)[:_MAX_KINDS]
    plan_turn.say("what_kind", kinds=kinds)
    for kind in kinds:
        plan_turn.quick_reply("kind", Search(words=kind), kind=kind)
    return True


def _ask_for_address(plan_turn: PlanTurn) -> bool:
    """Ask for an address, once, if the shopper spoke of delivery. Return whether it did."""
    needs = plan_turn.needs
    if needs.destination or not (needs.address or needs.deadline) or not plan_turn.can_check:
        return False
    if not plan_turn.first_time("address"):
        return False
    plan_turn.ask_address()
    return True


def _shortlist(plan_turn: PlanTurn, shown: list[Option], key: str = "shortlist") -> None:
    ids, kept = tuple(option.line.product_id for option in shown), plan_turn.progress.shortlists
    same = kept[-1:] == (ids,)
    if kept and plan_turn.before != plan_turn.needs and not plan_turn.simple:
        _say_reused_checks(plan_turn, shown)
    goods = plan_turn.needs.goods
    values: dict[str, Any] = {"same": same, "order": _order(plan_turn.needs)}
    if key == "nearest":
        values |= {"goods": goods.label if goods and goods.missing else "", "lacks": shown[0].lacks}
    if goods.missing if goods else shown[0].lacks:
        _report_unanswered(plan_turn)
    _present(plan_turn, key, shown, **values)
    if not same:
        plan_turn.update_progress(shortlists=(*kept, ids)[-_MAX_SHORTLISTS:])


def _order(needs: Needs) -> str:
    """Return what a shortlist is sorted by, as far as the shopper asked."""
    if price := next((want for want in needs.wants if want.by_price), None):
        return "cheapest" if price.prefers_cheap else "dearest"
    return "match" if _is_described(needs) else ""


def _show_others(plan_turn: PlanTurn, fitting: list[Option]) -> None:
    seen = {id_ for ids in plan_turn.progress.shortlists for id_ in ids}
    if unseen := [option for option in fitting if option.line.product_id not in seen]:
        nearest = _lead_in(plan_turn, unseen[0]) == "nearest"
        _shortlist(plan_turn, _closest(plan_turn, unseen), "nearest" if nearest else "others")
    else:
        plan_turn.say("no_others")
        plan_turn.quick_reply("current")


def _show_earlier(plan_turn: PlanTurn, ids: tuple[str, ...], fitting: list[Option]) -> None:
    """Show an earlier shortlist at today's prices.

    One that no longer fits is named, with no card.
    """
    still = {option.line.product_id: option for option in fitting}
    products = plan_turn.shop.products
    if gone := [products[id_].name for id_ in ids if id_ not in still and id_ in products]:
        plan_turn.say("no_longer", titles=gone)
    if shown := [still[id_] for id_ in ids if id_ in still]:
        _present(plan_turn, "earlier", shown, whole=not gone)
    elif not gone:
        plan_turn.say("none_in_stock")
    plan_turn.quick_reply("current")


def _say_reused_checks(plan_turn: PlanTurn, shown: list[Option]) -> None:
    now, checks = plan_turn.turn.message_id, plan_turn.board.get(CHECKS)
    answers = [checks.answers.get(line_key(option.line)) for option in shown] if checks else []
    holding = {
        "prices": plan_turn.board.need(PRICES).message_id != now,
        "reviews": any(each.evidence.count and each.evidence.message_id != now for each in shown),
        "delivery": any(a and a.status == "available" and a.message_id != now for a in answers),
    }
    if kept := [check for check, holds in holding.items() if holds]:
        redone = any(answer and answer.message_id == now for answer in answers)
        plan_turn.say("holding", kept=kept, redone=redone and not holding["delivery"])


def _present(plan_turn: PlanTurn, key: str, shown: list[Option], **values: Any) -> None:
    unjudged = plan_turn.board.need(SEARCH_RESULTS).unjudged
    wishes = [wish.label for wish in reviewed(plan_turn.needs.wants)]
    dates = {option.arrives_by for option in shown}
    together = dates.pop() if len(dates) == 1 else None
    plan_turn.say(key, count=len(shown), title=_title(plan_turn, shown[0]), **values)
    for number, option in enumerate(shown, 1):
        arrives = None if together else option.arrives_by
        described = _described(plan_turn, option, arrives)
        product = plan_turn.shop.products[option.line.product_id]
        variant = described["title"].removeprefix(product.name).strip(" ()")
        plan_turn.say(
            "option", card=product.id, number=number, wishes=wishes, variant=variant, **described
        )
    fees = [option.shipping for option in shown]
    if any(fees) and None not in fees:
        plan_turn.say("with_shipping", count=len(shown))
    if unjudged:
        plan_turn.say("unjudged", wants=unjudged)
    products, currency = plan_turn.shop.products, plan_turn.shop.profile.currency
    plan_turn.cards = [
        Card.of(products[each.line.product_id], each.total, currency) for each in shown
    ]
    plan_turn.offer([option.line for option in shown])
    if not plan_turn.simple:
        _delivery(plan_turn, shown, together)
    sure = len(shown) == 1 and key not in (
        "nearest",
        "related",
    )  # so that "OK" means "I'll take it"
    first = Buy(items=(Item(product=shown[0].line.product_id),))
    plan_turn.quick_reply(
        "take", first, only=len(shown) == 1, suggested=sure and not plan_turn.quick_replies
    )
    if len(shown) > 1:
        items = tuple(Item(product=card.product_id) for card in plan_turn.cards)
        plan_turn.quick_reply("compare", Ask(topic="product.difference", items=items))


def _delivery(plan_turn: PlanTurn, shown: list[Option], together: date | None) -> None:
    statuses = {option.delivery for option in shown}
    plan_turn.delivery = next(
        s for s in ("unavailable", "no_data", "unasked", "ok") if s in statuses
    )
    if plan_turn.delivery == "ok":
        deadline = plan_turn.needs.deadline is not None
        arrives = together and day(together)
        plan_turn.say(
            "deliverable", place=plan_turn.place, by=arrives, timely=deadline, count=len(shown)
        )
    elif plan_turn.delivery == "unasked" and not plan_turn.progress.skipped:
        if plan_turn.can_check and plan_turn.first_time("address_later"):
            plan_turn.say("address_later")
        elif plan_turn.needs.deadline:
            plan_turn.say("unverified")
        plan_turn.update_plan(awaits_address=plan_turn.can_check)
    else:
        plan_turn.report_doubt()


def _described(plan_turn: PlanTurn, option: Option, arrives: date | None) -> dict[str, Any]:
    evidence = option.evidence
    return {
        "title": _title(plan_turn, option),
        "total": money(option.total),
        "final": option.final,
        "facts": option.facts,
        "reviews": evidence.count,
        "stars": str(evidence.stars),
        "praise": evidence.praise,
        "complaints": evidence.complaints,
        "by": arrives and day(arrives),
    }


def _title(plan_turn: PlanTurn, option: Option) -> str:
    """Return the product's name, with its size and colour only if they were asked for."""
    if any(want.kind in ("size", "colour") for want in plan_turn.needs.wants):
        return plan_turn.title(option.line)
    return plan_turn.shop.products[option.line.product_id].name


def _suggest_relaxing(plan_turn: PlanTurn, options: tuple[Option, ...]) -> None:
    """Suggest the smallest change of constraints that would give a result, and show that result."""
    stocked = [option for option in options if option.delivery != "out_of_stock"]
    served = [option for option in stocked if option.delivery != "unserved"]
    if not served:
        if not options:
            _name_sold_out(plan_turn, None)
        plan_turn.delivery = "unserved" if stocked else "out_of_stock"
        plan_turn.say("unserved" if stocked else "none_in_stock", place=plan_turn.place)
        plan_turn.update_plan(awaits_address=bool(stocked))
        plan_turn.quick_reply("staff")
        return
    budget = plan_turn.needs.budget or Budget()
    newest = _with_newest(plan_turn, served)
    best = min(newest or served, key=lambda option: _relaxing_cost(option, budget))
    wants = [plan_turn.needs.wants[at] for at in best.misses]
    late = best.arrives_by if best.delivery == "late" else None
    changes: dict[str, Any] = {
        "budget": None if best.affordable else money(best.total),
        "until": late and day(late),
        "wants": [{"label": want.label, "refused": want.refused} for want in wants],
    }
    plan_turn.delivery = best.delivery if best.delivery in IMPOSSIBLE else "unasked"
    plan_turn.say("relax", place=plan_turn.place, **changes, **_described(plan_turn, best, None))
    most = (
        None
        if best.affordable
        else Decimal(best.total) / major_unit(plan_turn.shop.profile.currency)
    )
    relaxed = Search(max_price=most, deadline=late, drop=tuple(want.label for want in wants))
    plan_turn.quick_reply("relax", relaxed, suggested=True, **changes)
    plan_turn.offer([best.line])
    if newest:
        product = plan_turn.shop.products[best.line.product_id]
        plan_turn.cards = [Card.of(product, best.total, plan_turn.shop.profile.currency)]


def _with_newest(plan_turn: PlanTurn, options: Sequence[Option]) -> list[Option]:
    """Return those that have what this turn added to a simple search, if it added anything."""
    needs, before = plan_turn.needs, plan_turn.before
    if before is None or not plan_turn.simple:
        return []
    wants = {at for at, want in enumerate(needs.wants) if want.filters and want not in before.wants}
    words = {word.text for word in needs.keywords if word.stated and word not in before.keywords}
    having = (o for o in options if wants.isdisjoint(o.misses) and words.isdisjoint(o.lacks))
    return [each for each in having if each.delivery != "out_of_stock"] if wants or words else []


def _needs_relaxing(plan_turn: PlanTurn, options: Sequence[Option]) -> bool:
    """Return whether the newest want can be met only by giving up an earlier constraint."""
    newest = _with_newest(plan_turn, options)
    return bool(newest) and all(option.faults for option in newest)


def _relaxing_cost(option: Option, budget: Budget) -> tuple[object, ...]:
    """Return a sort key: waiting costs least, then a little money, then a want, then much money."""
    limit = budget.least if option.total < budget.least else budget.most or 0
    gap = 0 if option.affordable else abs(option.total - limit)
    wait = option.arrives_by if option.delivery == "late" else date.min
    return option.faults, len(option.lacks), 4 * gap > limit, len(option.misses), gap, wait
