"""Before a product is chosen: the one question, the shortlist, or what to relax."""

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
    name_of,
)
from agents.planner.reviews import reviewed
from agents.planner.turn import PlanTurn
from agents.responses import Card, day, money
from settlement.document import major_unit
from shop.model.cart import CartLine
from shop.search.catalog.needs import Budget, Needs, kinds_of

_SHOWN = 3
_SHORTLISTS_KEPT = 5
_MAX_KINDS = 6
_CLOSE_SHARE = 0.5  # of the best relevance, that a product needs to be shown beside the best
_RIVAL_SHARE = 0.65  # or that it needs, if it is of another category
_CLOSE_GAP = 1.0  # a smaller difference in relevance is chance


def advise(talk: PlanTurn) -> None:
    if _lacks_goods(talk) or _lacks_address(talk):
        talk.stage = "needs"
        return
    options = talk.board.need(OPTIONS)
    fitting = [option for option in options if not option.faults]
    if talk.told.move == "earlier" and len(talk.progress.shortlists) > 1:
        _recall(talk, talk.progress.shortlists[-2], fitting)
    elif fitting and talk.told.move == "others":
        _others(talk, fitting)
    elif fitting and not _needs_concession(talk, options):
        _name_sold_out(talk, fitting[0])
        _shortlist(talk, _closest(talk, fitting), _lead_in(talk, fitting[0]))
        if talk.simple and len(fitting) > len(talk.cards) == _SHOWN:
            talk.tap("others")
    else:
        talk.stage = "search"
        talk.tell_others(offered=())
        if talk.board.need(SEARCH_RESULTS).candidates and not (
            talk.needs.goods and talk.needs.goods.missing
        ):
            _relax(talk, options)
        else:
            _not_found(talk)


def _closest(talk: PlanTurn, options: list[Option]) -> list[Option]:
    """Return the first few, without any that match much less well than the first.

    Where no kind was asked for, one of another category must match about as well.
    """
    best, products = options[0], talk.shop.products
    close = [option for option in options if not _outclasses(best, option)]
    if talk.needs.goods is None:
        category, least = products[best.line.product_id].category, best.relevance * _RIVAL_SHARE
        close = [
            option
            for option in close
            if option.relevance >= least or products[option.line.product_id].category == category
        ]
    return close[:_SHOWN]


def _outclasses(best: Candidate | Option, other: Option) -> bool:
    if len(best.lacks) != len(other.lacks):
        return len(best.lacks) < len(other.lacks)
    return other.relevance < min(best.relevance * _CLOSE_SHARE, best.relevance - _CLOSE_GAP)


def _name_sold_out(talk: PlanTurn, best: Option | None) -> None:
    """Say so if a much better match than any on sale cannot be bought."""
    priced = talk.board.need(PRICES).prices
    gone = [
        each
        for each in talk.board.need(SEARCH_RESULTS).candidates
        if each.product_id not in priced
        and not each.misses
        and (not best or _outclasses(each, best))
    ]
    if gone and talk.first_time("sold_out"):
        first = min(gone, key=lambda each: (len(each.lacks), -each.relevance))
        talk.say("sold_out", title=talk.title(CartLine(product_id=first.product_id)))


def _lead_in(talk: PlanTurn, best: Option) -> str:
    """Products are said to fit only if they are of the kind asked for, and lack nothing stated."""
    goods = talk.needs.goods
    if best.lacks or (goods and goods.missing):
        return "nearest"
    return "related" if goods is None and _is_described(talk.needs) else "shortlist"


def _is_described(needs: Needs) -> bool:
    return bool(needs.keywords) or any(not (w.refused or w.by_price) for w in needs.wants)


def _not_found(talk: PlanTurn) -> None:
    needs = talk.needs
    if needs.goods and needs.goods.unlike:
        talk.say("no_alternative", cheaper=any(want.prefers_cheap for want in needs.wants))
        return
    kinds = kinds_of(talk.shop)[:_MAX_KINDS]
    talk.say("not_found", goods=needs.goods.label if needs.goods else "", kinds=kinds)
    for kind in kinds[:_SHOWN]:
        talk.tap("kind", Search(words=kind), kind=kind)
    talk.tap("staff")
    _report_unanswered(talk)


def _report_unanswered(talk: PlanTurn) -> None:
    if talk.needs.words and (talk.before is None or talk.before.words != talk.needs.words):
        talk.turn.effect("unanswered", {"text": talk.needs.words, "product_id": None})


def _lacks_goods(talk: PlanTurn) -> bool:
    needs = talk.needs
    by_price = needs.budget or any(want.by_price for want in needs.wants)
    if needs.goods or _is_described(needs) or (by_price and talk.simple):
        return False
    if not talk.first_time("goods") and (needs.budget or needs.wants):
        return False
    kinds = kinds_of(talk.shop)[:_MAX_KINDS]
    talk.say("what_kind", kinds=kinds)
    for kind in kinds:
        talk.tap("kind", Search(words=kind), kind=kind)
    return True


def _lacks_address(talk: PlanTurn) -> bool:
    """Only a shopper who spoke of delivery is asked before they have seen anything."""
    needs = talk.needs
    if needs.destination or not (needs.address or needs.deadline) or not talk.can_check:
        return False
    if not talk.first_time("address"):
        return False
    talk.ask_address()
    return True


def _shortlist(talk: PlanTurn, shown: list[Option], key: str = "shortlist") -> None:
    ids, kept = tuple(option.line.product_id for option in shown), talk.progress.shortlists
    same = kept[-1:] == (ids,)
    if kept and talk.before != talk.needs and not talk.simple:
        _still_holding(talk, shown)
    goods = talk.needs.goods
    values: dict[str, Any] = {"same": same, "order": _order(talk.needs)}
    if key == "nearest":
        values |= {"goods": goods.label if goods and goods.missing else "", "lacks": shown[0].lacks}
    if goods.missing if goods else shown[0].lacks:
        _report_unanswered(talk)
    _present(talk, key, shown, **values)
    if not same:
        talk.note(shortlists=(*kept, ids)[-_SHORTLISTS_KEPT:])


def _order(needs: Needs) -> str:
    """Return what a shortlist is sorted by, as far as the shopper asked."""
    if price := next((want for want in needs.wants if want.by_price), None):
        return "cheapest" if price.prefers_cheap else "dearest"
    return "match" if _is_described(needs) else ""


def _others(talk: PlanTurn, fitting: list[Option]) -> None:
    seen = {id_ for ids in talk.progress.shortlists for id_ in ids}
    if unseen := [option for option in fitting if option.line.product_id not in seen]:
        nearest = _lead_in(talk, unseen[0]) == "nearest"
        _shortlist(talk, _closest(talk, unseen), "nearest" if nearest else "others")
    else:
        talk.say("no_others")
        talk.tap("current")


def _recall(talk: PlanTurn, ids: tuple[str, ...], fitting: list[Option]) -> None:
    """At today's prices. One that no longer fits is named, but gets no card."""
    still = {option.line.product_id: option for option in fitting}
    products = talk.shop.products
    if gone := [products[id_].name for id_ in ids if id_ not in still and id_ in products]:
        talk.say("no_longer", titles=gone)
    if shown := [still[id_] for id_ in ids if id_ in still]:
        _present(talk, "earlier", shown, whole=not gone)
    elif not gone:
        talk.say("none_in_stock")
    talk.tap("current")


def _still_holding(talk: PlanTurn, shown: list[Option]) -> None:
    now, checks = talk.turn.message_id, talk.board.get(CHECKS)
    answers = [checks.answers.get(name_of(option.line)) for option in shown] if checks else []
    holding = {
        "prices": talk.board.need(PRICES).message_id != now,
        "reviews": any(each.evidence.count and each.evidence.message_id != now for each in shown),
        "delivery": any(a and a.status == "available" and a.message_id != now for a in answers),
    }
    if kept := [check for check, holds in holding.items() if holds]:
        redone = any(answer and answer.message_id == now for answer in answers)
        talk.say("holding", kept=kept, redone=redone and not holding["delivery"])


def _present(talk: PlanTurn, key: str, shown: list[Option], **values: Any) -> None:
    unjudged = talk.board.need(SEARCH_RESULTS).unjudged
    wishes = [wish.label for wish in reviewed(talk.needs.wants)]
    dates = {option.arrives_by for option in shown}
    together = dates.pop() if len(dates) == 1 else None
    talk.say(key, count=len(shown), title=_title(talk, shown[0]), **values)
    for number, option in enumerate(shown, 1):
        arrives = None if together else option.arrives_by
        talk.say("option", number=number, wishes=wishes, **_described(talk, option, arrives))
    if unjudged:
        talk.say("unjudged", wants=unjudged)
    products, currency = talk.shop.products, talk.shop.profile.currency
    talk.cards = [Card.of(products[each.line.product_id], each.total, currency) for each in shown]
    talk.put_forward([option.line for option in shown])
    if not talk.simple:
        _delivery(talk, shown, together)
    sure = len(shown) == 1 and key not in (
        "nearest",
        "related",
    )  # so that "OK" means "I'll take it"
    first = Buy(items=(Item(product=shown[0].line.product_id),))
    talk.tap("take", first, only=len(shown) == 1, suggested=sure and not talk.taps)
    if len(shown) > 1:
        items = tuple(Item(product=card.product_id) for card in talk.cards)
        talk.tap("compare", Ask(topic="product.difference", items=items))


def _delivery(talk: PlanTurn, shown: list[Option], together: date | None) -> None:
    standings = {option.delivery for option in shown}
    talk.delivery = next(s for s in ("unavailable", "no_data", "unasked", "ok") if s in standings)
    if talk.delivery == "ok":
        deadline = talk.needs.deadline is not None
        arrives = together and day(together)
        talk.say("deliverable", place=talk.place, by=arrives, timely=deadline, count=len(shown))
    elif talk.delivery == "unasked" and not talk.progress.skipped:
        if talk.can_check and talk.first_time("address_later"):
            talk.say("address_later")
        elif talk.needs.deadline:
            talk.say("unverified")
        talk.tell_others(awaits_address=talk.can_check)
    else:
        talk.report_doubt()


def _described(talk: PlanTurn, option: Option, arrives: date | None) -> dict[str, Any]:
    evidence = option.evidence
    return {
        "title": _title(talk, option),
        "total": money(option.total),
        "final": option.final,
        "facts": option.facts,
        "reviews": evidence.count,
        "stars": str(evidence.stars),
        "praise": evidence.praise,
        "complaints": evidence.complaints,
        "by": arrives and day(arrives),
    }


def _title(talk: PlanTurn, option: Option) -> str:
    """With its size and colour only if they were asked for."""
    if any(want.kind in ("size", "colour") for want in talk.needs.wants):
        return talk.title(option.line)
    return talk.shop.products[option.line.product_id].name


def _relax(talk: PlanTurn, options: tuple[Option, ...]) -> None:
    """Names the smallest concession that would give something, and what it would give."""
    stocked = [option for option in options if option.delivery != "out_of_stock"]
    served = [option for option in stocked if option.delivery != "unserved"]
    if not served:
        if not options:
            _name_sold_out(talk, None)
        talk.delivery = "unserved" if stocked else "out_of_stock"
        talk.say("unserved" if stocked else "none_in_stock", place=talk.place)
        talk.tell_others(awaits_address=bool(stocked))
        talk.tap("staff")
        return
    budget = talk.needs.budget or Budget()
    newest = _with_newest(talk, served)
    best = min(newest or served, key=lambda option: _concession(option, budget))
    wants = [talk.needs.wants[at] for at in best.misses]
    late = best.arrives_by if best.delivery == "late" else None
    changes = {
        "budget": None if best.affordable else money(best.total),
        "until": late and day(late),
        "wants": [{"label": want.label, "refused": want.refused} for want in wants],
    }
    talk.delivery = best.delivery if best.delivery in IMPOSSIBLE else "unasked"
    talk.say("relax", place=talk.place, **changes, **_described(talk, best, None))
    most = None if best.affordable else Decimal(best.total) / major_unit(talk.shop.profile.currency)
    relaxed = Search(max_price=most, deadline=late, drop=tuple(want.label for want in wants))
    talk.tap("relax", relaxed, suggested=True, **changes)
    talk.put_forward([best.line])
    if newest:
        product = talk.shop.products[best.line.product_id]
        talk.cards = [Card.of(product, best.total, talk.shop.profile.currency)]


def _with_newest(talk: PlanTurn, options: Sequence[Option]) -> list[Option]:
    """Return those that have what this turn added to a simple search, if it added anything."""
    needs, before = talk.needs, talk.before
    if before is None or not talk.simple:
        return []
    wants = {at for at, want in enumerate(needs.wants) if want.filters and want not in before.wants}
    words = {word.text for word in needs.keywords if word.stated and word not in before.keywords}
    having = (o for o in options if wants.isdisjoint(o.misses) and words.isdisjoint(o.lacks))
    return [each for each in having if each.delivery != "out_of_stock"] if wants or words else []


def _needs_concession(talk: PlanTurn, options: Sequence[Option]) -> bool:
    """Whether what was just asked for can be had only by giving up an earlier limit."""
    newest = _with_newest(talk, options)
    return bool(newest) and all(option.faults for option in newest)


def _concession(option: Option, budget: Budget) -> tuple[object, ...]:
    """Waiting costs least, then a little more money, then a want, then a lot more money."""
    limit = budget.least if option.total < budget.least else budget.most or 0
    gap = 0 if option.affordable else abs(option.total - limit)
    wait = option.arrives_by if option.delivery == "late" else date.min
    return option.faults, len(option.lacks), 4 * gap > limit, len(option.misses), gap, wait
