"""Builds a message's requests, each tied to the orders that its own words point to."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from agents.commands import Item, OrderRequest
from agents.service.after_sales.forms import TOPICS, form_of, kind_of, own_kind, request_of
from agents.service.after_sales.goods import ALL, units_in
from agents.service.after_sales.slots import value_for
from agents.service.classifier import IntentClassifier
from agents.service.classifier.acts import HELD
from agents.service.understanding.local.after_sales.clauses import Clause, Cue, own_cues
from agents.service.understanding.local.after_sales.cues import KINDS, has
from agents.service.understanding.local.after_sales.references import References
from agents.service.understanding.local.after_sales.targets import Target, find_targets
from agents.service.understanding.local.cues import has_cue
from agents.service.understanding.local.entities.extraction import Entities
from agents.service.understanding.local.entities.options import find_options
from agents.service.understanding.state import DialogueState, ReadingContext
from language.spans import Span, blank

# Beside one of these kinds on the same order, a kind only tells that request's story.
_ABSORBED_BY = {
    "where": (*TOPICS.keys() - {"where", "invoice", "withdraw"}, "own"),
    "change": ("address", "invoice", "exchange", "cancel", "return", "problem", "withdraw", "own"),
    "problem": ("return", "exchange", "cancel", "withdraw", "own"),
    "hurry": ("cancel", "return", "own"),
    "return": ("exchange", "progress"),
    "cancel": ("return", "exchange", "progress"),
    "exchange": ("own",),
}  # fmt: skip
REMEDIES = {"cancel", "return", "exchange"}  # an order gets one of them at a time
# The shop's own requests that the classifier knows, and what each is in a shop without it.
_USUAL_FORMS = {"installation": "other", "repair": "problem", "restock": "other"}
_BARE_VERBS = {"退": "return", "换": "exchange", "改": "address", "开": "invoice", "催": "hurry"}
_FAULTY = 0.6  # the probability from which a clause tells of a fault


def with_placeholders(plain: str, names: Sequence[Span]) -> str:
    """Return the text as the classifier knows it, with one placeholder for each name."""
    for name in (each for each in names if each.of(plain).strip()):
        plain = plain[: name.start] + "\1" * (name.end - name.start) + plain[name.end :]
    return re.sub("\1+", HELD, plain)


@dataclass(frozen=True, slots=True)
class RequestBuilder:
    entities: Entities
    references: References
    clauses: Sequence[Clause]
    state: DialogueState
    context: ReadingContext
    classifier: IntentClassifier

    def odds(self, clauses: Sequence[Clause]) -> dict[str, float]:
        """Return the probability that the clauses make each kind of request, or are `other`."""
        goods = [name for each in self.clauses for name in each.goods]
        masked = blank(self.references.masked, [c.span for c in self.clauses if c not in clauses])
        text = with_placeholders(masked, [*goods, *self.entities.mentions])
        odds = self.classifier.requests.read(text)
        for name, otherwise in _USUAL_FORMS.items():
            kind = own_kind(name) if name in self.context.shop.profile.requests else otherwise
            odds[kind] = odds.get(kind, 0) + odds.pop(name)
        return odds

    def requests(self) -> list[OrderRequest]:
        """Return what the cues ask for, in order."""
        found: list[OrderRequest] = []
        targets = [Target()]
        for clause, beside in self._with_neighbours():
            targets = self.targets(clause, beside) or targets
            for cue in clause.cues:
                found += (self._request(cue, target, clause, beside) for target in targets)
        return _merged(_without_stories(found))

    def whole(self, kind: str, clauses: Sequence[Clause] = ()) -> list[OrderRequest]:
        """Return the message, or some clauses, as a request of this kind for each order named."""
        clauses = clauses or [each for each in self.clauses if not each.keeps] or self.clauses
        pointing = [clause for clause in clauses if clause.points] or clauses[:1]
        first = (
            min(pointing, key=lambda x: self.odds([x])["other"]) if pointing[1:] else pointing[0]
        )
        beside = [clause for clause in clauses if clause is not first]
        targets = self.targets(first, beside) or [Target()]
        return [self._request(Cue(0, 0, kind), target, first, beside) for target in targets]

    def targets(self, clause: Clause, beside: Sequence[Clause] = ()) -> list[Target]:
        """Return the orders that a clause means, or else those that its neighbours name."""
        return find_targets(clause, beside, self.clauses, self.state.orders, self.context)

    def picked(self) -> list[Target]:
        """Return the orders that a reply names, leaving out those that it only rules out."""
        pointing = [each for each in self.clauses if each.points and not each.keeps]
        pointing = [each for each in pointing if not has("not", each.plain)] or pointing
        return self.targets(pointing[-1], pointing[:-1]) if pointing else []

    def details(self, kind: str, pool: Sequence[Clause]) -> dict[str, str]:
        """Return the details of this kind of request that the message gives unasked."""
        text, plain, address = self.entities.text, self.references.masked, self.references.address
        asked = [each for each in pool if not each.keeps and not any(c.negated for c in each.cues)]
        wanted = next((each.wanted for each in (*asked, *self.clauses) if each.wanted), "")
        faulty = any(map(self._tells_a_fault, pool))
        left_out = " ".join(each.text for each in self.clauses if each.keeps)
        details = {"only": "yes" * (has("only", plain) or any(each.keeps for each in self.clauses))}
        details["units"] = str(units_in(asked[0].plain) or "") if asked else ""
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
        return not has("reason", clause.plain) and self.odds([clause])["problem"] >= _FAULTY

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
        words = cue.of(self.references.masked).removeprefix("take")  # "take … back" is no return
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

    def _items(self, clauses: Sequence[Clause]) -> str:
        """Return the words that name the goods: the asking clause's, or else its neighbours'."""
        asking, *others = sorted(clauses or self.clauses, key=lambda each: not each.cues)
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
    named = [at for at, each in enumerate(requests) if each.order or each.among]
    story = {*(kind_of(requests[at]) for at in named), "problem", "where", "change"}

    def is_story(at: int, request: OrderRequest) -> bool:
        if at in named:
            later = (each for each in requests[at:] if kind_of(each) == kind_of(request))
            return any(each.order in request.among for each in later)
        kinds = story | REMEDIES if at < named[0] else story
        return kind_of(request) in kinds and not request.elsewhere

    return [each for at, each in enumerate(requests) if not (named and is_story(at, each))]


def _merged(requests: list[OrderRequest]) -> list[OrderRequest]:
    """Return one request for each thing asked of each order, with the details of them all."""
    kept: dict[tuple[str, str, tuple[str, ...]], OrderRequest] = {}
    for request in requests:
        kind = kind_of(request)
        same = [r for r in requests if (r.order, r.among) == (request.order, request.among)]
        kinds = {"own" if each.form else kind_of(each) for each in same}
        kinds -= {"withdraw"} if "wanted" in request.details else set()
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
