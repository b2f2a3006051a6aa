"""The advertising-law filter."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import UTC, date, datetime
from typing import NamedTuple

from compliance.ads.policy import Policy
from compliance.ads.review import Finding, Review, Verdict
from compliance.ads.rewrite import Edit, Rewriter
from compliance.ads.rulebook import Rule, rulebook
from compliance.ads.structure import Structure, stands_alone
from language.finder import WordFinder
from language.fold import BREAK, Folded, fold

_MOST_REWRITES = 5  # cutting a phrase out can join its neighbours into another


@dataclass(slots=True)
class _Excuse:
    """The ways in which one folded word can excuse a key word."""

    innocent: bool = False
    allowed: bool = False
    proven_until: date | None = None


class _Risk(NamedTuple):
    start: int
    end: int
    rule: Rule
    blocks: bool


class _Excuses:
    """The innocent words, allowed names and proven claims that stand at each place of a text."""

    def __init__(self, found: Iterable[tuple[int, int, _Excuse]], today: date | None) -> None:
        self._today = today
        self._at: dict[int, list[tuple[int, int, _Excuse]]] = {}
        for start, end, word in found:
            for at in range(start, end):
                self._at.setdefault(at, []).append((start, end, word))

    def hide(self, start: int, end: int) -> bool:
        """Whether a key word is only an accident of its neighbours, as 极品 is in 太极品牌."""
        for first, last, word in (*self._at.get(start, ()), *self._at.get(end - 1, ())):
            if word.innocent and (first < start or last > end):
                return True
            if word.allowed and first <= start and end <= last:
                return True
        return False

    def prove(self, start: int, end: int) -> bool:
        return any(
            word.proven_until
            and end <= last
            and word.proven_until >= (self._today or datetime.now(UTC).date())
            for _, last, word in self._at.get(start, ())
        )


class AdFilter:
    """The built-in rules and one shop's policy, compiled. Build it once and share it."""

    def __init__(self, policy: Policy = Policy()) -> None:  # noqa: B008 (a Policy is frozen)
        self._rewriter = Rewriter(rulebook().grammar)
        self._medical_categories = {fold(name) for name in policy.medical_categories}
        self._keys = WordFinder(_keys(policy))
        self._excuses = WordFinder(_excuses(policy))
        self._innocent_from = _by_prefix(rulebook().innocent)

    def check(self, text: str, *, category: str | None = None, today: date | None = None) -> Review:
        """Review `text`, which is about a product of `category`. Evidence expires by `today`."""
        medical = category is not None and fold(category) in self._medical_categories
        folded = Folded(text)
        risks = self._risks(folded, medical, today)
        if not risks:
            return Review(text, "pass", (), text)
        findings = tuple(
            Finding(*folded.span(start, end), rule.category, rule.article, rule.advice)
            for start, end, rule, _ in risks
        )
        verdict: Verdict = "block" if any(risk.blocks for risk in risks) else "needs_evidence"
        rewrite = text
        for _ in range(_MOST_REWRITES):
            rewrite = self._rewriter.apply(rewrite, [_edit(folded, risk) for risk in risks])
            folded = Folded(rewrite)
            if not (risks := self._risks(folded, medical, today)):
                break
        return Review(text, verdict, findings, "" if risks else rewrite)

    def _risks(self, folded: Folded, medical: bool, today: date | None) -> list[_Risk]:
        text = folded.text
        matches = [
            (start, end, rule, span)
            for start, end, uses in self._keys.find(text)
            # A short cut past what `hide` would excuse: 最晚 need not try every structure of 最.
            if not text.startswith(self._innocent_from.get(text[start:end], ()), start)
            and stands_alone(folded, start, end)
            for rule, structure in uses
            if (span := structure.around(folded, start, end) if structure else (start, end))
        ]
        if not matches:
            return []
        excuses = _Excuses(self._excuses.find(text), today)
        risks = [
            risk
            for start, end, rule, span in matches
            if not excuses.hide(start, end)
            and not (medical and rule.medical_goods_may)
            and not _has_another_sense(folded, start, end, rule)
            and (risk := _judge(folded, span, rule))
            and (risk.blocks or not excuses.prove(*span))
        ]
        return _merged(risks)


def _keys(policy: Policy) -> dict[str, list[tuple[Rule, Structure | None]]]:
    book = rulebook()
    uses: dict[str, list[tuple[Rule, Structure | None]]] = defaultdict(list)
    rules = [
        rule for name, pack in book.packs.items() if policy.packs.get(name, True) for rule in pack
    ]
    for rule in rules:
        for structure in rule.match:
            for key in structure.keys:
                uses[key].append((rule, structure))
    for term in policy.terms:
        uses[fold(term).strip(BREAK)].append((book.shop_term, None))
    return uses


def _by_prefix(words: Iterable[str]) -> dict[str, tuple[str, ...]]:
    longer: dict[str, tuple[str, ...]] = defaultdict(tuple)
    for word in words:
        for length in range(1, len(word)):
            longer[word[:length]] += (word,)
    return longer


def _excuses(policy: Policy) -> dict[str, _Excuse]:
    words: dict[str, _Excuse] = defaultdict(_Excuse)
    for spelling in rulebook().innocent:
        words[spelling].innocent = True
    for name in policy.allowed_names:
        words[fold(name).strip(BREAK)].allowed = True
    for evidence in sorted(policy.evidence, key=lambda evidence: evidence.expires):
        words[fold(evidence.claim).strip(BREAK)].proven_until = evidence.expires
    return words


def _has_another_sense(folded: Folded, start: int, end: int, rule: Rule) -> bool:
    senses = rule.other_senses.get(folded.text[start:end], ())
    return any(sense.around(folded, start, end) for sense in senses)


def _judge(folded: Folded, span: tuple[int, int], rule: Rule) -> _Risk | None:
    if any(exemption.around(folded, *span) for exemption in rule.unless):
        return None
    provable = rule.needs_evidence or any(case.around(folded, *span) for case in rule.provable_if)
    return _Risk(*span, rule, blocks=not provable)


def _merged(risks: list[_Risk]) -> list[_Risk]:
    """Overlapping risks are one finding, under the gravest rule and then the longest match."""
    merged: list[_Risk] = []
    for risk in sorted(risks, key=lambda risk: risk.start):
        if merged and risk.start < merged[-1].end:
            last = merged.pop()
            lead = max(last, risk, key=lambda each: (each.blocks, each.end - each.start))
            risk = lead._replace(start=last.start, end=max(last.end, risk.end))
        merged.append(risk)
    return merged


def _edit(folded: Folded, risk: _Risk) -> Edit:
    swap = risk.rule.swaps.get(folded.text[risk.start : risk.end])
    return Edit(*folded.span(risk.start, risk.end), swap, risk.rule.drop_clause)
