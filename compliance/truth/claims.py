"""Claims that rules.yaml describes, and whether the facts bear them out."""

import re
from dataclasses import dataclass
from functools import cache

from compliance.truth.facts import Facts, Fault, Kind
from compliance.truth.reading import Clause, Reading, Word, fault, positions, sentences
from compliance.truth.vocabulary import load
from language.amounts import priced
from language.places import read_places

_TOKEN = re.compile("(?<![a-z])[a-z]{2,4}|[一-鿿]")  # four letters, so that "ships" is "shipping"
_SHARE_OF_OBJECT = 0.7
_SHARE_OF_CLAUSE = 0.5


@dataclass(frozen=True)
class Rule:
    kind: Kind
    when: list[str]
    unless: tuple[str, ...] = ()
    deniable: bool = False
    done: tuple[str, ...] = ()
    stated: str | None = None
    same: tuple[str, ...] = ()
    same_object: bool = False
    subject: bool = False


def claim_faults(reading: Reading, facts: Facts) -> list[Fault]:
    faults = []
    for clause in reading.clauses:
        matches = [
            (rule, classes)
            for name in clause
            for rule, classes in _rules().get(name, ())
            if clause.keys() >= classes and clause.keys().isdisjoint(rule.unless)
        ]
        for rule, classes in [match for match in matches if not match[0].subject] or matches:
            words = _asserted(reading, clause, rule, classes)
            if words and not _is_borne_out(reading, words, rule, facts):
                faults.append(fault(words, rule.kind))
    return faults


def _asserted(reading: Reading, clause: Clause, rule: Rule, classes: set[str]) -> list[Word]:
    """The words that make the claim: none if it is denied."""
    found = [
        [word for word in clause[name] if not (rule.deniable and _is_denied(reading, word))]
        for name in classes
    ]
    return [word for words in found for word in words] if all(found) else []


def _is_denied(reading: Reading, word: Word) -> bool:
    """A denial must touch what it denies: 不包邮 is one, 不用担心包邮 is not."""
    clause = reading.clause_at(word.start)
    return any(
        denial.start < word.start
        and (word.start < denial.end or reading.touch(denial.end, word.start))
        for denial in clause.get("denial", ())
    ) or any(doubt.end <= word.start for doubt in clause.get("disclaimer", ()))


def _is_borne_out(reading: Reading, words: list[Word], rule: Rule, facts: Facts) -> bool:
    if not facts.done.isdisjoint(rule.done):
        return True
    if rule.subject:
        return _repeats(reading, words[0], facts)
    return rule.stated is not None and any(
        _states(sentence, rule.stated, rule, reading, max(words))
        for statement in facts.statements
        for sentence in sentences(statement)
    )


def _states(sentence: Reading, topic: str, rule: Rule, draft: Reading, claim: Word) -> bool:
    """Whether a sentence of the shop's makes this claim, on the same terms."""
    affirmed = [word for word in sentence.words(topic) if not _is_denied(sentence, word)]
    conditional = sentence.words("condition") or any(map(priced, sentence.figures))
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


def _same_places(sentence: Reading, affirmed: list[Word], draft: Reading, claim: Word) -> bool:
    """江浙沪包邮，新疆除外 does not bear out 新疆包邮."""

    def places(reading: Reading, word: Word) -> set[tuple[str, str | None]]:
        clause = reading.text[slice(*reading.clause_span(word.start))]
        return {(place.country, place.province) for place in read_places(clause)}

    return any(places(draft, claim) <= places(sentence, word) for word in affirmed)


def _same_object(sentence: Reading, draft: Reading, claim: Word) -> bool:
    """赠送收纳袋 does not bear out 送您一顶帽子."""
    start, end = draft.clause_span(claim.start)
    tokens = _tokens(draft, claim.end, end) or _tokens(draft, start, claim.start)
    return _share_in(tokens, sentence.plain) >= _SHARE_OF_OBJECT


def _repeats(draft: Reading, subject: Word, facts: Facts) -> bool:
    """Whether the clause is mostly in the words of one sentence of the shop's."""
    tokens = _tokens(draft, *draft.clause_span(subject.start))
    return bool(tokens) and any(
        _share_in(tokens, sentence.plain) >= _SHARE_OF_CLAUSE
        for statement in facts.statements
        for sentence in sentences(statement)
    )


def _tokens(reading: Reading, start: int, end: int) -> list[str]:
    fillers = positions(reading.clause_at(start).get("filler", ()))
    tokens = _TOKEN.finditer(reading.plain, start, end)
    return [token[0] for token in tokens if token.start() not in fillers]


def _share_in(tokens: list[str], text: str) -> float:
    stated = set(_TOKEN.findall(text))
    return sum(token in stated for token in tokens) / len(tokens) if tokens else 1


@cache
def _rules() -> dict[str, list[tuple[Rule, set[str]]]]:
    """Each rule under the first class of each of its structures."""
    rules: dict[str, list[tuple[Rule, set[str]]]] = {}
    for entry in load("rules.yaml"):
        rule = Rule(**entry)
        for structure in rule.when:
            classes = structure.split(" + ")
            rules.setdefault(classes[0], []).append((rule, set(classes)))
    return rules
