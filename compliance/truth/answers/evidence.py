"""What an answer cites, and how one of its assertions is matched with a fact's."""

from dataclasses import dataclass, replace
from functools import lru_cache

from compliance.truth.answers.assertions import AROUND, FAR, NEAR, Assertion, ParsedText, Subject
from compliance.truth.answers.clauses import AssertedClause
from compliance.truth.answers.quantities import COUNT, FREE, Quantity
from compliance.truth.answers.terms import GOODS, SHIPPING_TERMS, Key, opposites
from compliance.truth.facts import Facts

_GROUPS = ("service", "promise", "quality", "measure", "thing", "condition", "place", "size")
_MIN_EVIDENCE = 2.5
_FURTHER_EVIDENCE = 0.2


@dataclass(frozen=True)
class Fact:
    """One cited statement: "product: heading: text", or "question: answer"."""

    title: set[Key]
    heading: set[Key]
    keys: set[Key]
    clauses: list[AssertedClause]
    labels: int  # how many of the clauses are the title's and the heading's
    assertions: list[Assertion]
    plain: str


@lru_cache(maxsize=256)
def read_fact(statement: str) -> Fact:
    *names, text = statement.split(": ", 2)
    labels = [ParsedText(name) for name in names]
    named = {key for label in labels for key in label.keys if key[0] != "grammar"}
    if len(labels) == 2:  # a product's name measures nothing
        named -= {key for key in labels[0].keys - labels[1].keys if key[0] == "measure"}
    body = ParsedText(text, named)
    assertions = body.assertions + [
        replace(each, key=other, denied=True)
        for each in body.assertions
        if not each.denied
        for other in opposites({each.key})
    ]
    # "Dishwasher safe: no" denies its heading. A heading gives way to what the text says of it.
    opening = [term for term in body.terms if term.group != "grammar" or term.name == "not"]
    refused = bool(opening) and opening[0].name == "not"
    said = {each.key for each in assertions}
    for label in labels:
        heading = label is labels[-1]
        subject = dict.fromkeys(named, AROUND)
        assertions += [
            replace(each, denied=each.denied or (refused and heading), subject=subject)
            for each in label.assertions
            if not heading or each.key not in said
        ]
    texts = [*labels, body]
    return Fact(
        title=labels[0].keys if len(labels) == 2 else set(),
        heading=labels[-1].keys if labels else set(),
        keys=set().union(*(each.keys for each in texts)),
        clauses=[clause for each in texts for clause in each.clauses],
        labels=sum(len(each.clauses) for each in labels),
        assertions=assertions,
        plain=" ".join(each.plain for each in texts),
    )


class CitedEvidence:
    def __init__(self, answer: str, facts: Facts) -> None:
        self.answer = ParsedText(answer)
        self.question = ParsedText(facts.question)
        self.facts = [read_fact(statement) for statement in facts.statements]
        self.reviews = [ParsedText(review) for review in facts.reviews]
        self.stated = [each for fact in self.facts for each in fact.assertions]
        self.keys: set[Key] = set().union(*(fact.keys for fact in self.facts))
        self.asked = self.question.keys | {
            each.key for each in self.stated if each.quantity and self._is_asked(each.quantity)
        }
        chinese = _is_chinese(answer)
        self.translated = all(_is_chinese(fact.plain) != chinese for fact in self.facts)

    def repeats(self, stated: Assertion) -> bool:
        """Return whether the answer says this too, somewhere."""
        if stated.quantity:
            return any(each.equals(stated.quantity) for each in self.answer.quantities)
        return any((a.key, a.denied) == (stated.key, stated.denied) for a in self.answer.assertions)

    def keeps_threshold(self, stated: list[Assertion]) -> bool:
        """Return whether the answer names a sum that an order must reach for these, if there is
        one.
        """
        sums = {name for each in stated for _, name in each.names("threshold", least=AROUND)}
        return not sums or any(name in sums for _, name in self.answer.keys)

    def is_outmatched(
        self, claim: Assertion, own: list[Assertion], rivals: list[Assertion]
    ) -> bool:
        """Return whether the claim's words point to a fact that differs more than to any that
        agrees.
        """
        # A question of several parts does not tell which of them this claim answers.
        single = len(self.question.clauses) == 1 and not self.question.says("and")
        asked = [key for key in self.asked if single or key[0] not in ("service", "measure")]
        near = {key: close for key, close in claim.subject.items() if close == NEAR}
        wider = dict.fromkeys(asked, FAR) | claim.subject

        def beats(rival: Assertion, mine: Assertion) -> bool:
            """Return whether the claim fits `rival` better, by its clause and then its context."""
            ignored = {claim.key, rival.key, mine.key}
            if (
                claim.key == FREE and SHIPPING_TERMS & rival.subject.keys()
            ):  # its own terms prove nothing
                ignored |= SHIPPING_TERMS | mine.names("threshold")
            if self.repeats(rival):  # then the words around the claim may be the rival's
                against = _evidence_for(near, rival, mine, ignored | rival.trailing)
                return against > _evidence_for(near, mine, rival, ignored) + _MIN_EVIDENCE
            if claim.key == FREE and _evidence_for(near, rival, mine, ignored) > _MIN_EVIDENCE:
                return True
            for words in (near, wider):
                against = _evidence_for(words, rival, mine, ignored)
                support = _evidence_for(words, mine, rival, ignored)
                if abs(against - support) > _MIN_EVIDENCE:
                    break
            # In translation, words that the glossary lacks may name the rival.
            return against > support or bool(
                self.translated and not support and claim.names("word")
            )

        contrary = opposites(claim.names("condition", least=AROUND))
        return all(
            (contrary - wider.keys()) & mine.names("condition", least=AROUND) - mine.trailing
            or any(beats(rival, mine) for rival in rivals)
            for mine in own
        )

    def _is_asked(self, stated: Quantity) -> bool:
        """Return whether the question has a figure inside this stated range."""
        return any(
            stated.spans(each) and (each.unit == stated.unit or COUNT in (each.unit, stated.unit))
            for each in self.question.quantities
        )


def _evidence_for(subject: Subject, one: Assertion, other: Assertion, ignored: set[Key]) -> float:
    """Return how strongly these terms point to one assertion and not to the other."""
    signs = [0.0]
    for key, close in subject.items():
        mine, theirs = (c if (c := a.subject.get(key, 0)) > FAR else 0 for a in (one, other))
        if key not in ignored and mine - theirs > (key[0] not in _GROUPS):
            signs.append(close * _weight(key) * (mine - theirs))
    return max(signs) + (sum(signs) - max(signs)) * _FURTHER_EVIDENCE


def _weight(key: Key) -> float:
    """Return a term's weight as evidence. Glossary terms weigh more than other words."""
    if key[0] in _GROUPS and key != GOODS:
        return 1
    if key[0] == "word":
        return 0.3 if len(key[1]) == 1 else 0.6
    return 0.9 if "-" in key[1] else 0.6  # a range is the row of a chart


def _is_chinese(text: str) -> bool:
    return any("一" <= char <= "鿿" for char in text)
