"""Finds the claims that rules.yaml describes, and checks that the facts support them."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache

from compliance.truth.classified_text import TOKEN, ClassifiedText, Clause, Word, fault, sentences
from compliance.truth.facts import Facts, Fault, Kind
from compliance.truth.vocabulary import load
from language.normal import normal
from language.numbers.amounts import as_amount
from language.places import read_places

_EXCEPTION = re.compile(r"[(（].*|(?:不含|不包括|except|excluding).*|除.*?外")
_ASSERTING = ("did", "we_will", "for_you", "certain")
_SHARE_OF_OBJECT = 0.7
_SHARE_OF_CLAUSE = 0.5


@dataclass(frozen=True)
class ClaimRule:
    kind: Kind
    when: list[str]
    unless: tuple[str, ...] = ()
    deniable: bool = False
    stated: tuple[str, ...] = ()
    same: tuple[str, ...] = ()
    same_object: bool = False
    quotable: bool = False
    subject: bool = False
    answers: str = ""
    pitches: bool = True


def claim_faults(reading: ClassifiedText, facts: Facts) -> list[Fault]:
    """Return a fault for each unsupported claim in a sales pitch."""
    return [
        fault(words, rule.kind)
        for rule, words in _claims(reading, lambda rule: rule.pitches)
        if not _is_supported(reading, words, rule, facts)
    ]


def conduct_faults(
    reading: ClassifiedText, facts: Facts, stated: Callable[[int, int], bool]
) -> list[Fault]:
    """Return the faults by the rules marked for answers.

    `stated` says whether a span is excused.
    """
    cited = normal("\n".join(facts.statements))
    faults = []
    for rule, words in _claims(reading, lambda rule: bool(rule.answers)):
        found = fault(words, rule.kind)
        repeated = reading.plain[found.start : found.end] in cited or (
            rule.answers == "if_stated" and stated(found.start, found.end)
        )
        if not repeated and not _is_supported(reading, words, rule, facts):
            faults.append(found)
    return faults


def _claims(
    reading: ClassifiedText, applies: Callable[[ClaimRule], bool]
) -> Iterator[tuple[ClaimRule, list[Word]]]:
    for clause in reading.clauses:
        matches = [
            (rule, classes)
            for name in clause
            for rule, classes in _rules().get(name, ())
            if clause.keys() >= classes and clause.keys().isdisjoint(rule.unless) and applies(rule)
        ]
        for rule, classes in [match for match in matches if not match[0].subject] or matches:
            if words := _asserted(reading, clause, rule, classes):
                yield rule, words


def _asserted(
    reading: ClassifiedText, clause: Clause, rule: ClaimRule, classes: set[str]
) -> list[Word]:
    """Return the words that make the claim: none if it is denied."""
    if rule.deniable and _is_left_open(reading, clause):
        return []
    found = [
        [word for word in clause[name] if not (rule.deniable and _is_denied(reading, word))]
        for name in classes
    ]
    return [word for words in found for word in words] if all(found) else []


def _is_denied(reading: ClassifiedText, word: Word) -> bool:
    """Return whether a word is negated by an adjacent denial or an earlier disclaimer."""
    clause = reading.clause_at(word.start)
    return (
        any(
            denial.start < word.start
            and (word.start < denial.end or reading.touch(denial.end, word.start))
            for denial in clause.get("denial", ())
        )
        or any(reading.touch(word.end, late.start) for late in clause.get("denial_after", ()))
        or any(doubt.end <= word.start for doubt in clause.get("disclaimer", ()))
    )


def _is_left_open(reading: ClassifiedText, clause: Clause) -> bool:
    """Return whether a clause only raises a question that the text declines to answer."""
    if "question" not in clause or not clause.keys().isdisjoint(_ASSERTING):
        return False
    at = reading.clauses.index(clause)
    return any("unanswered" in near for near in reading.clauses[at : at + 2])


def _is_supported(
    reading: ClassifiedText, words: list[Word], rule: ClaimRule, facts: Facts
) -> bool:
    claim = max(words)
    said = [sentence for statement in facts.statements for sentence in sentences(statement)]
    if rule.subject:
        clause = reading.clause_at(claim.start)
        return any(
            _repeats(s, reading, claim, rule.kind) or _same_period(s, rule, clause) for s in said
        )
    if rule.quotable and any(_quotes(sentence, reading, words) for sentence in said):
        return True
    return any(_states(s, topic, rule, reading, claim) for s in said for topic in rule.stated)


def _quotes(sentence: ClassifiedText, draft: ClassifiedText, words: list[Word]) -> bool:
    """Return whether the claim's words are quoted from this sentence of the shop's."""
    stated = {word.folded for clause in sentence.clauses for of in clause.values() for word in of}
    return all(word.folded in stated for word in words) and _repeats(
        sentence, draft, words[0], "action"
    )


def _states(
    sentence: ClassifiedText, topic: str, rule: ClaimRule, draft: ClassifiedText, claim: Word
) -> bool:
    """Return whether a sentence of the shop's makes this claim, on the same terms."""
    affirmed = [word for word in sentence.words(topic) if not _is_denied(sentence, word)]
    conditional = sentence.words("condition") or any(as_amount(f.numeral) for f in sentence.figures)
    if not affirmed or (conditional and not draft.words("condition")):
        return False
    clause = draft.clause_at(claim.start)
    for name in rule.same:
        stated = {word.folded for word in sentence.words(name)}
        if any(word.folded not in stated for word in clause.get(name, ())):
            return False
    if rule.kind == "shipping" and not _same_places(sentence, affirmed, draft, claim):
        return False
    return not rule.same_object or _same_object(sentence, draft, claim)


def _same_places(
    sentence: ClassifiedText, affirmed: list[Word], draft: ClassifiedText, claim: Word
) -> bool:
    """Return whether the sentence covers every place in the claim, ignoring its exceptions."""

    def places(reading: ClassifiedText, word: Word) -> set[tuple[str, str | None]]:
        clause = reading.text[slice(*reading.clause_span(word.start))]
        if reading is sentence:
            clause = _EXCEPTION.sub("", clause)
        return {(place.country, place.province) for place in read_places(clause)}

    return any(places(draft, claim) <= places(sentence, word) for word in affirmed)


def _same_object(sentence: ClassifiedText, draft: ClassifiedText, claim: Word) -> bool:
    """Return whether the sentence names the same object as the claim, such as the same gift."""
    start, end = draft.clause_span(claim.start)
    purposes = draft.clause_at(start).get("purpose", ())
    end = min([end, *(word.start for word in purposes if word.start > claim.end + 1)])
    tokens = draft.tokens(claim.end, end) or draft.tokens(start, claim.start)
    return _share_in(tokens, sentence.plain) >= _SHARE_OF_OBJECT


def _repeats(sentence: ClassifiedText, draft: ClassifiedText, subject: Word, kind: Kind) -> bool:
    """Return whether the clause is mostly in the words of this sentence of the shop's."""
    tokens = draft.tokens(*draft.clause_span(subject.start))
    least = _SHARE_OF_OBJECT if kind == "gift" else _SHARE_OF_CLAUSE
    return bool(tokens) and _share_in(tokens, sentence.plain) >= least


def _same_period(sentence: ClassifiedText, rule: ClaimRule, clause: Clause) -> bool:
    """Return whether a sentence on the rule's subject states the same period as the clause."""
    stated = {word.folded for word in sentence.words("duration")}
    return any(map(sentence.words, rule.when)) and any(
        word.folded in stated for word in clause.get("duration", ())
    )


def _share_in(tokens: list[str], text: str) -> float:
    stated = set(TOKEN.findall(text))
    return sum(token in stated for token in tokens) / len(tokens) if tokens else 1


@cache
def _rules() -> dict[str, list[tuple[ClaimRule, set[str]]]]:
    """Return each rule under the first class of each of its structures."""
    rules: dict[str, list[tuple[ClaimRule, set[str]]]] = {}
    for entry in load("rules.yaml"):
        rule = ClaimRule(**entry)
        for structure in rule.when:
            classes = structure.split(" + ")
            rules.setdefault(classes[0], []).append((rule, set(classes)))
    return rules
