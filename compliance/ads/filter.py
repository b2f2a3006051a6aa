"""The advertising-law filter."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import UTC, date, datetime
from functools import lru_cache
from typing import NamedTuple

from compliance.ads.classifier.features import TaggedClause
from compliance.ads.classifier.model import classifier
from compliance.ads.policy import Policy
from compliance.ads.review import Finding, Review, Source, Verdict
from compliance.ads.rewrite import Rewriter, TextEdit
from compliance.ads.rulebook import AdRule, rulebook
from compliance.ads.structure import Structure, stands_alone
from compliance.ads.words import overhang
from language.finder import WordFinder
from language.fold import BREAK, Folded, fold

_MAX_REWRITES = 5  # cutting a phrase out can join its neighbours into another
_MAX_NEIGHBOUR_LENGTH = 6  # characters


@dataclass(slots=True)
class _Exemption:
    """The exemptions that one folded word grants to a keyword."""

    innocent: bool = False
    allowed: bool = False
    proven_until: date | None = None


class _RuleMatch(NamedTuple):
    key: tuple[int, int]
    span: tuple[int, int]  # of the whole structure
    rule: AdRule


class _Risk(NamedTuple):
    start: int
    end: int
    rule: AdRule
    blocks: bool
    source: Source


class _Exemptions:
    """The innocent words, allowed names and proven claims at each position of a text."""

    def __init__(self, found: Iterable[tuple[int, int, _Exemption]], today: date | None) -> None:
        self._today = today
        self._at: dict[int, list[tuple[int, int, _Exemption]]] = {}
        for start, end, word in found:
            for at in range(start, end):
                self._at.setdefault(at, []).append((start, end, word))

    def hide(self, start: int, end: int) -> bool:
        """Return whether a keyword overlaps an innocent word, or lies within an allowed name."""
        for first, last, word in (*self._at.get(start, ()), *self._at.get(end - 1, ())):
            if word.innocent and (first < start or last > end):
                return True
            if word.allowed and first <= start and end <= last:
                return True
        return False

    def prove(self, start: int, end: int) -> bool:
        """Return whether unexpired evidence covers this span."""
        return any(
            word.proven_until
            and end <= last
            and word.proven_until >= (self._today or datetime.now(UTC).date())
            for _, last, word in self._at.get(start, ())
        )


class AdFilter:
    """The built-in rules and one shop's policy, compiled. Build it once and share it."""

    def __init__(self, policy: Policy = Policy()) -> None:  # noqa: B008 (a Policy is frozen)
        self._classifier = classifier()
        self._rewriter = Rewriter(rulebook().grammar, self._concepts_in)
        self._packs = policy.packs
        self._medical_categories = {fold(name) for name in policy.medical_categories}
        self._keys = WordFinder(_keys(policy))
        self._exemptions = WordFinder(_exemptions(policy))
        self._has_names = bool(policy.allowed_names)
        self._innocent_from = _by_prefix(rulebook().innocent)

    def check(
        self,
        text: str,
        *,
        category: str | None = None,
        today: date | None = None,
        reported: Sequence[tuple[int, int, str]] = (),
    ) -> Review:
        """Review `text`, which is about a product of `category`. Evidence expires by `today`.

        `reported` holds the start, end and category of claims that a model saw in the text. Each
        becomes a finding unless the shop's policy excuses it or it overlaps one of the filter's.
        """
        medical = category is not None and fold(category) in self._medical_categories
        folded = Folded(text)
        risks = self._risks(text, folded, medical, today)
        if reported:
            risks = self._with_reported(risks, folded, reported, medical, today)
        if not risks:
            return Review(text, "pass", (), text)
        findings = tuple(
            Finding(*folded.span(start, end), rule.category, rule.article, rule.advice, source)
            for start, end, rule, _, source in risks
        )
        verdict: Verdict = "block" if any(risk.blocks for risk in risks) else "needs_evidence"
        rewrite, omitted = text, []
        for again in range(_MAX_REWRITES):
            edits = [_edit(folded, risk, edited_before=again > 0) for risk in risks]
            rewrite, dropped = self._rewriter.apply(rewrite, edits)
            omitted += dropped
            folded = Folded(rewrite)
            if not (risks := self._risks(rewrite, folded, medical, today)):
                break
        rewrite = "" if risks else rewrite
        return Review(text, verdict, findings, rewrite, tuple(dict.fromkeys(omitted)))

    def _risks(self, text: str, folded: Folded, medical: bool, today: date | None) -> list[_Risk]:
        """Return the rules' risks, and the classifier's in clauses that no rule has judged."""
        matches = self._matches(folded)
        claims = list(self._classifier.claims(self._without_names(folded.text)))
        if not (matches or claims):
            return []
        exemptions = _Exemptions(self._exemptions.find(folded.text), today)
        matches = [match for match in matches if not exemptions.hide(*match.key)]
        denied = _denied(folded, matches)
        judged: set[int] = set()
        risks = []
        for match in matches:
            risk = None if denied.issuperset(range(*match.span)) else _judge(folded, match)
            if risk and self._is_accident(text, folded, match):
                continue
            judged.add(match.key[0])
            risks += [risk] if risk else []
        for clause, rule in claims:
            span = clause.start, clause.start + len(clause.text)
            if judged.isdisjoint(range(*span)) and _is_on_topic(text, folded, clause, rule):
                risks.append(_Risk(*span, rule, not rule.needs_evidence, "classifier"))
        return _merged(risk for risk in risks if self._applies(risk, exemptions, medical))

    def _with_reported(
        self,
        risks: list[_Risk],
        folded: Folded,
        reported: Iterable[tuple[int, int, str]],
        medical: bool,
        today: date | None,
    ) -> list[_Risk]:
        exemptions = _Exemptions(self._exemptions.find(folded.text), today)
        unnamed = self._without_names(folded.text)
        origins = [folded.span(at, at + 1)[0] for at in range(len(unnamed))]
        added = []
        for first, last, category in reported:
            places = range(bisect_left(origins, first), bisect_left(origins, last))
            if words := [at for at in places if unnamed[at] != BREAK]:
                rule = rulebook().by_category[category]
                risk = _Risk(words[0], words[-1] + 1, rule, not rule.needs_evidence, "model")
                is_new = all(risk.end <= old.start or old.end <= risk.start for old in risks)
                added += [risk] if is_new and self._applies(risk, exemptions, medical) else []
        return _merged([*risks, *added])

    def _applies(self, risk: _Risk, exemptions: _Exemptions, medical: bool) -> bool:
        """Return whether the shop's policy lets the risk stand."""
        return (
            self._packs.get(risk.rule.pack, True)
            and not (medical and risk.rule.medical_goods_may)
            and (risk.blocks or not exemptions.prove(risk.start, risk.end))
        )

    def _matches(self, folded: Folded) -> list[_RuleMatch]:
        text = folded.text
        return [
            _RuleMatch((start, end), span, rule)
            for start, end, uses in self._keys.find(text)
            # A short cut past what `hide` would excuse: 最晚 need not try every structure of 最.
            if not text.startswith(self._innocent_from.get(text[start:end], ()), start)
            and stands_alone(folded, start, end)
            for rule, structure in uses
            if (span := structure.around(folded, start, end) if structure else (start, end))
        ]

    def _is_accident(self, text: str, folded: Folded, match: _RuleMatch) -> bool:
        """Return whether a match only spans the boundary between ordinary words.

        The segmenter also splits real claims wrongly. So a word that overlaps another keyword does
        not count, and a long keyword or a shop's term must be cut at both ends.
        """
        (start, end), (first, last) = match.key, match.span
        if end - start == 1 and last - first == 2:  # such as a verb and an organ
            start, end = first, last
        before, after, one_word = overhang(text, *folded.span(start, end))
        if one_word or not (before or after):
            return False
        near = max(start - _MAX_NEIGHBOUR_LENGTH, 0)
        neighbours = {
            near + at
            for left, right, _ in self._keys.find(folded.text[near : end + _MAX_NEIGHBOUR_LENGTH])
            if right - left > 1
            for at in range(left, right)
        }.union(range(first, last))
        cuts = [
            bool(before) and start - 1 not in neighbours,
            bool(after) and end not in neighbours,
        ]
        return any(cuts) if end - start == 2 and match.rule.pack else all(cuts)

    def _without_names(self, folded: str) -> str:
        """Return folded text of the same length, with breaks in place of the allowed names."""
        if not self._has_names:
            return folded
        characters = list(folded)
        for start, end, word in self._exemptions.find(folded):
            if word.allowed:
                characters[start:end] = BREAK * (end - start)
        return "".join(characters)

    def _concepts_in(self, text: str) -> set[str]:
        mentions = self._classifier.reader.mentions(fold(text))
        return {name for start, end, names in mentions if end - start > 1 for name in names}


@lru_cache(maxsize=4)
def shared_filter(policy: Policy) -> AdFilter:
    """Return this policy's filter. Few edits to a shop change it, so it is seldom compiled."""
    return AdFilter(policy)


def _keys(policy: Policy) -> dict[str, list[tuple[AdRule, Structure | None]]]:
    built_in = rulebook()
    uses: dict[str, list[tuple[AdRule, Structure | None]]] = defaultdict(list)
    rules = [
        rule
        for name, pack in built_in.packs.items()
        if policy.packs.get(name, True)
        for rule in pack
    ]
    for rule in rules:
        for structure in rule.match:
            for key in structure.keys:
                uses[key].append((rule, structure))
    for term in policy.terms:
        uses[fold(term).strip(BREAK)].append((built_in.shop_term, None))
    return uses


def _by_prefix(words: Iterable[str]) -> dict[str, tuple[str, ...]]:
    longer: dict[str, tuple[str, ...]] = defaultdict(tuple)
    for word in words:
        for length in range(1, len(word)):
            longer[word[:length]] += (word,)
    return longer


def _exemptions(policy: Policy) -> dict[str, _Exemption]:
    words: dict[str, _Exemption] = defaultdict(_Exemption)
    for spelling in rulebook().innocent:
        words[spelling].innocent = True
    for name in policy.allowed_names:
        words[fold(name).strip(BREAK)].allowed = True
    for evidence in sorted(policy.evidence, key=lambda evidence: evidence.expires):
        words[fold(evidence.claim).strip(BREAK)].proven_until = evidence.expires
    return words


def _denied(folded: Folded, matches: Iterable[_RuleMatch]) -> set[int]:
    """Return the places that lie in a negated match. A shop's own terms cannot be negated."""
    return {
        at
        for start, end in {match.span for match in matches if match.rule.pack}
        if any(negation.around(folded, start, start) for negation in rulebook().negations)
        for at in range(start, end)
    }


def _judge(folded: Folded, match: _RuleMatch) -> _Risk | None:
    key, span, rule = match
    senses = rule.other_senses.get(folded.text[slice(*key)], ())
    if any(sense.around(folded, *key) for sense in senses):
        return None
    if any(exemption.around(folded, *span) for exemption in rule.unless):
        return None
    provable = rule.needs_evidence or any(case.around(folded, *span) for case in rule.provable_if)
    return _Risk(*span, rule, not provable, "rules")


def _is_on_topic(text: str, folded: Folded, clause: TaggedClause, rule: AdRule) -> bool:
    """Return whether some word of the rule's topics is in the clause, and not only across two
    others.
    """
    spans = (
        folded.span(clause.start + start, clause.start + end)
        for start, end, concepts in clause.mentions
        if not rule.topics.isdisjoint(concepts)
    )
    reaches = (overhang(text, *span) for span in spans)
    return any(reach.one_word or not (reach.before or reach.after) for reach in reaches)


def _merged(risks: Iterable[_Risk]) -> list[_Risk]:
    """Merge overlapping risks, keeping the rule of the gravest and then the longest."""
    merged: list[_Risk] = []
    for risk in sorted(risks, key=lambda risk: risk.start):
        if merged and risk.start < merged[-1].end:
            last = merged.pop()
            lead = max(last, risk, key=lambda each: (each.blocks, each.end - each.start))
            risk = lead._replace(start=last.start, end=max(last.end, risk.end))
        merged.append(risk)
    return merged


def _edit(folded: Folded, risk: _Risk, *, edited_before: bool) -> TextEdit:
    """Return the edit that removes a risk. A clause that was already edited is dropped whole."""
    return TextEdit(
        *folded.span(risk.start, risk.end),
        swap=risk.rule.swaps.get(folded.text[risk.start : risk.end]),
        drop_clause=risk.rule.drop_clause,
        whole_clause=edited_before or risk.source != "rules",
        leftovers=rulebook().leftovers.get(risk.rule.category, frozenset()),
    )
