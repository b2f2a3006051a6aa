"""Builds a message's requests, each tied to the orders that its own words point to."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import timedelta
from itertools import pairwise
from typing import NamedTuple

from agents.commands import Item, OrderRequest
from agents.service.after_sales.forms import TOPICS, form_of, kind_of, request_of
from agents.service.after_sales.goods import ALL
from agents.service.after_sales.slots import value_for
from agents.service.classifier.acts import HELD, ActClassifier
from agents.service.understanding.local.after_sales.clauses import Clause, Cue, own_cues
from agents.service.understanding.local.after_sales.cues import KINDS, has
from agents.service.understanding.local.after_sales.references import References
from agents.service.understanding.local.cues import BETWEEN, has_cue
from agents.service.understanding.local.entities.extraction import Entities
from agents.service.understanding.local.entities.options import find_options
from agents.service.understanding.state import DialogueState, ReadingContext
from language.spans import Span, blank
from shop.orders import Order

# Beside one of these kinds on the same order, a kind only tells that request's story.
_ABSORBED_BY = {
    "where": (*TOPICS.keys() - {"where", "invoice", "withdraw"}, "own"),
    "change": ("address", "invoice", "exchange", "cancel", "return", "problem", "withdraw", "own"),
    "problem": ("return", "exchange", "cancel", "own"),
    "hurry": ("cancel", "return", "own"),
    "return": ("exchange", "progress"),
    "cancel": ("return", "exchange", "progress"),
    "exchange": ("own",),
}  # fmt: skip
_BARE_VERBS = {"退": "return", "换": "exchange", "改": "address", "开": "invoice", "催": "hurry"}
_STATUSES = {
    "unshipped": ("pending", "paid"), "pending": ("pending",), "shipped": ("shipped",),
    "delivered": ("delivered",),
}  # fmt: skip
_FAULTY = 0.6  # the probability from which a clause tells of a fault
_DAYS_AGO = {"today": 0, "yesterday": 1}


def with_placeholders(plain: str, names: Sequence[Span]) -> str:
    """Return the text as the classifier knows it, with one placeholder for each name."""
    for name in (each for each in names if each.of(plain).strip()):
        plain = plain[: name.start] + "\1" * (name.end - name.start) + plain[name.end :]
    return re.sub("\1+", HELD, plain)


class Target(NamedTuple):
    order: str = ""
    among: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class RequestBuilder:
    entities: Entities
    references: References
    clauses: Sequence[Clause]
    state: DialogueState
    context: ReadingContext
    kinds: ActClassifier

    def odds(self, clause: Clause | None = None) -> dict[str, float]:
        """Return the probability of each kind of request, and of `other`, by the classifier."""
        goods = [name for each in self.clauses for name in each.goods]
        masked = self.references.masked
        if clause:
            masked = blank(masked, [Span(0, clause.span.start), Span(clause.span.end, len(masked))])
        return self.kinds.read(with_placeholders(masked, [*goods, *self.entities.mentions]))

    def requests(self) -> list[OrderRequest]:
        """Return what the cues ask for, in order."""
        found: list[OrderRequest] = []
        targets = [Target()]
        for clause, beside in self._with_neighbours():
            targets = self.targets(clause, beside) or targets
            for cue in clause.cues:
                found += (self._request(cue, target, clause, beside) for target in targets)
        return _merged(_without_stories(found))

    def whole(self, kind: str) -> list[OrderRequest]:
        """Return the whole message as a request of this kind, for each order that it names."""
        clauses = [clause for clause in self.clauses if not clause.keeps] or self.clauses
        first = next((clause for clause in clauses if clause.points), clauses[0])
        beside = [clause for clause in clauses if clause is not first]
        targets = self.targets(first, beside) or [Target()]
        return [self._request(Cue(0, 0, kind), target, first, beside) for target in targets]

    def targets(self, clause: Clause, beside: Sequence[Clause] = ()) -> list[Target]:
        """Return the orders that a clause means, or else those that its neighbours name."""
        listed = [each for each in beside if not clause.numbers or each.says_only()]
        pool = sorted((clause, *listed), key=lambda each: each.span.start)
        kept = {number for each in self.clauses if each.keeps for number in each.numbers}
        numbers = [number for each in pool for number in each.numbers if number not in kept]
        if numbers and (clause.numbers or "other" not in clause.pointers):
            return [Target(number) for number in dict.fromkeys(numbers)]
        orders = list(self.context.orders)
        pointers = [name for each in pool for name in each.pointers]
        named = clause if clause.goods else next((each for each in pool if each.goods), clause)
        groups = self._holding(named) or ([orders] if pointers and orders else [])
        groups = [self._pointed(group, pointers) for group in groups]
        if "every" in pointers and len(groups) == 1 and not (named.goods and self._sends_back()):
            shown = [each for each in groups[0] if each.label in self.state.orders]
            groups = [[order] for order in (shown if shown[1:] else self._live(groups[0]))]
        labels = (tuple(order.label for order in group) for group in groups)
        return [Target(among=each) if each[1:] else Target(each[0]) for each in labels]

    def details(self, kind: str, pool: Sequence[Clause]) -> dict[str, str]:
        """Return the details of this kind of request that the message gives unasked."""
        text, plain, address = self.entities.text, self.references.masked, self.references.address
        asked = [each for each in pool if not each.keeps and not any(c.negated for c in each.cues)]
        wanted = next((each.wanted for each in (*asked, *self.clauses) if each.wanted), "")
        faulty = any(map(self._tells_a_fault, pool))
        left_out = " ".join(each.text for each in self.clauses if each.keeps)
        details = {"only": "yes" * (has("only", plain) or any(each.keeps for each in self.clauses))}
        match kind:
            case "address":
                details = {"address": address.value if address else ""}
            case "change":
                told = wanted or not all(each.says_only("owns") for each in asked)
                details = {
                    "change": text if told else "",
                    "wanted": wanted if self._is_goods(wanted) else "",
                }
            case "return" | "exchange" | "either":
                details |= {
                    "items": self._items(asked),
                    "except": left_out,
                    "wanted": wanted * (kind == "exchange"),
                    "reason": text if faulty or has("reason", plain) else "",
                    "faulty": "yes" * faulty,
                    "remedy": {"return": "refund", "exchange": "exchange"}.get(kind, ""),
                }
            case "problem":
                details = {"faulty": "yes"}
            case "cancel":
                details["only"] *= any(each.goods for each in self.clauses)
            case _:
                details = self._typed(kind)
        return {name: value for name, value in details.items() if value}

    def _tells_a_fault(self, clause: Clause) -> bool:
        if clause.cues:
            return any(cue.kind == "problem" for cue in clause.cues)
        return not has("reason", clause.plain) and self.odds(clause)["problem"] >= _FAULTY

    def _typed(self, kind: str) -> dict[str, str]:
        """Return a form's details that can be told from their shape, such as an email."""
        text, found, slots = self.entities.text, {}, form_of(kind, self.context.shop).spec.ask
        for name, slot in slots.items():
            if slot.kind == "address":
                found[name] = self.references.address.value if self.references.address else ""
            elif slot.kind == "date":
                clauses = (each.text.strip(" ,，.。") for each in self.clauses)
                found[name] = next(
                    (c for c in clauses if value_for(slot, c, self.context.today)), ""
                )
            elif slot.choices or slot.kind in ("email", "phone", "contact"):
                found[name] = value_for(slot, text, self.context.today)
        if "invoice" in slots and has("invoice_details", self.entities.plain):
            found["invoice"] = text
        return found

    def _request(
        self, cue: Cue, target: Target, clause: Clause, beside: Sequence[Clause]
    ) -> OrderRequest:
        pool, kind = (clause, *beside), cue.kind
        kind = "address" if kind == "change" and self.references.address else kind
        asks = clause.cues and clause.question and not has("polite", clause.plain)
        if asks and (kind == "withdraw" or cue.negated):
            kind, details = "progress", {}  # a question withdraws nothing
        elif cue.negated or kind == "withdraw":
            kind, details = "withdraw", {"request": self._taken_back(cue)}
            details |= {"all": "yes"} if "every" in clause.pointers else {}
        elif kind == "progress":
            details = {"request": self._taken_back(Cue(clause.span.start, clause.span.end, kind))}
        else:
            details = self.details(kind, pool)
        names = [
            name
            for name in self.entities.mentions
            if name.fit and not name.passing and not has_cue("other", name.of(self.entities.plain))
            if any(each.span.start <= name.start < each.span.end for each in pool)
            if name.of(self.entities.text) not in clause.wanted
        ]
        bought = {line.product_id for order in self.context.orders for line in order.lines}
        fitting = any(bought.intersection(name.product_ids) for name in names)
        return request_of(
            "return" if kind == "either" else kind,
            **target._asdict(),
            elsewhere=bool(names and bought) and target == Target() and not fitting,
            items=tuple(
                self._item(n.product_ids[0], clause) for n in names if len(n.product_ids) == 1
            ),
            contact=self.references.contact,
            words=self.entities.text,
            details={name: value for name, value in details.items() if value},
        )

    def _item(self, product_id: str, clause: Clause) -> Item:
        named = find_options(self.context.shop.products[product_id], clause.plain, clause.plain)
        options = {each.option: each.values[0] for each in named if len(each.values) == 1}
        return Item(product=product_id, options={k: v for k, v in options.items() if k})

    def _taken_back(self, cue: Cue) -> str:
        """Return the kind of request that a withdrawal, or a question on progress, names."""
        if cue.negated:
            return "return" if cue.kind == "either" else cue.kind
        words = cue.of(self.references.masked)
        own = [each.kind for each in own_cues(words, self.context.shop)]
        named = [
            kind
            for kind in ("invoice", "address", "exchange", "return")
            if KINDS[kind].search(words)
        ]
        verbs = [kind for verb, kind in _BARE_VERBS.items() if verb in words]
        cancels = ["cancel"] * has("cancellation", words)
        return next(iter([*own, *named, *verbs, *cancels]), "")

    def _with_neighbours(self) -> Iterator[tuple[Clause, list[Clause]]]:
        """Yield each clause that asks, with the clauses beside it that only give its background."""
        clauses = [each for each in self.clauses if not each.keeps]
        asking, used = [at for at, each in enumerate(clauses) if each.cues], 0
        for at, following in pairwise([*asking, len(clauses)]):
            before, after = clauses[used:at], clauses[at + 1 : following]
            settled = any(each.points for each in (*before, clauses[at]))
            if following < len(clauses) and settled:  # the next request may need them
                needed = (n for n, each in enumerate(after) if each.points)
                after = after[: next(needed, len(after))]
            used = at + 1 + len(after)
            yield clauses[at], [*before, *after]

    def _holding(self, clause: Clause) -> list[list[Order]]:
        """Return the orders that hold a clause's goods: a group for each in a list of goods."""
        orders, plain = self.context.orders, self.entities.plain
        groups = [[o for o in orders if o.label in dict(each.lines)] for each in clause.goods]
        if shared := [order for order in orders if groups and all(order in g for g in groups)]:
            return [shared]
        gaps = (plain[one.end : other.start] for one, other in pairwise(clause.goods))
        if all(BETWEEN["joiner"].search(gap) for gap in gaps):
            return groups
        return [[order for order in orders if any(order in group for group in groups)]]

    def _pointed(self, orders: list[Order], pointers: Sequence[str]) -> list[Order]:
        zone, today = self.context.shop.profile.timezone, self.context.today
        for name in sorted(pointers, key=lambda name: name in ("latest", "earliest")):
            if name in _STATUSES:
                kept = [order for order in orders if order.status in _STATUSES[name]]
            elif name in _DAYS_AGO:
                day = today - timedelta(_DAYS_AGO[name])
                kept = [
                    o for o in orders if o.placed_at and o.placed_at.astimezone(zone).date() == day
                ]
            elif name == "other":
                seen = self._named_orders()
                kept = [order for order in orders if order.label not in (seen or self.state.orders)]
            else:
                kept = {"latest": orders[:1], "earliest": orders[-1:]}.get(name, orders)
            orders = kept or orders
        return orders

    def _named_orders(self) -> set[str]:
        """Return the orders beside which one is "the other": those to keep, or else any named."""
        clauses = [each for each in self.clauses if "other" not in each.pointers]
        clauses = [each for each in clauses if each.keeps and each.points] or clauses
        holding = {label for each in clauses for goods in each.goods for label, _ in goods.lines}
        return holding.union(*(each.numbers for each in clauses))

    def _live(self, orders: list[Order]) -> list[Order]:
        """Return those that "all my orders" can mean in this message."""
        over = ("pending", "paid") if self._sends_back() else ("delivered",)
        return [order for order in orders if order.status not in (*over, "cancelled")] or orders

    def _sends_back(self) -> bool:
        kinds = {cue.kind for clause in self.clauses for cue in clause.cues}
        return bool(kinds & {"return", "exchange", "either", "invoice"})

    def _items(self, clauses: Sequence[Clause]) -> str:
        """Return the words that name the goods: the asking clause's, or else its neighbours'."""
        asking, *others = clauses or self.clauses
        before = [each for each in reversed(others) if each.span.start < asking.span.start]
        named = (
            each for each in (asking, *before, *others) if each.goods or self._names_goods(each)
        )
        chosen = next(named, None)
        if has("everything", asking.plain) and chosen is None:
            return ALL
        return (chosen or asking).text.replace((chosen or asking).wanted or "\0", "")

    def _names_goods(self, clause: Clause) -> bool:
        names = (
            name
            for name in self.entities.mentions
            if name.of(self.entities.text) not in clause.wanted
        )
        return any(clause.span.start <= name.start < clause.span.end for name in names)

    def _is_goods(self, wanted: str) -> bool:
        return bool(wanted) and not has("when", wanted.lower())


def _without_stories(requests: list[OrderRequest]) -> list[OrderRequest]:
    """Leave out what names no order and only tells the story of a later request that does."""
    named = {kind_of(each) for each in requests if each.order or each.among}
    story = {*named, "problem", "where", "change"} if named else set()
    return [r for r in requests if r.order or r.among or r.elsewhere or kind_of(r) not in story]


def _merged(requests: list[OrderRequest]) -> list[OrderRequest]:
    """Return one request for each thing asked of each order, with the details of them all."""
    kept: dict[tuple[str, str, tuple[str, ...]], OrderRequest] = {}
    for request in requests:
        kind = kind_of(request)
        same = [r for r in requests if (r.order, r.among) == (request.order, request.among)]
        kinds = {"own" if each.form else kind_of(each) for each in same}
        if kinds.intersection(_ABSORBED_BY.get(kind, ())) and not _is_apart(request, same):
            continue
        if kind == "withdraw" and len(requests) > 1:
            if request.details.get("request") in kinds:
                continue
            request = request.with_details(quiet="yes")
        for story in same if kind in ("return", "exchange") else ():
            if "faulty" in story.details:
                request = request.with_details(faulty="yes", reason=request.words)
        named = [
            each.details["items"]
            for each in same
            if kind_of(each) == kind and "items" in each.details
        ]
        earlier = kept.get((kind, request.order, request.among))
        details = (earlier.details if earlier else {}) | request.details
        details |= {"items": ", ".join(named)} if named[1:] and ALL not in named else {}
        kept[kind, request.order, request.among] = request.replace(details=details)
    return list(kept.values())


def _is_apart(request: OrderRequest, same: Sequence[OrderRequest]) -> bool:
    """Return whether a return is of other goods than the exchange beside it."""
    others = [each for each in same if kind_of(each) == "exchange"]
    differ = all(each.items and each.items != request.items for each in others)
    return kind_of(request) == "return" and bool(others and request.items) and differ
