"""The trained weights, and scoring a clause with them."""

import gzip
import json
from collections.abc import Iterator
from dataclasses import asdict, dataclass
from functools import cache
from itertools import repeat
from pathlib import Path
from typing import NamedTuple

from compliance.ads.classifier.features import ClauseReader, TaggedClause
from compliance.ads.rulebook import AdRule, rulebook
from language.finder import WordFinder

WEIGHTS = Path(__file__).with_name("weights.json.gz")
UNITS = 100  # weights are stored in hundredths
BIAS = ""  # the key of a model's bias among its weights
SHARED = "all"  # the model that learns from every category at once
_THRESHOLD = 1.3  # log-odds; in cross-validation, one near miss in a hundred scores higher
_MIN_SHARED_SCORE = -1.0  # under this shared score, the categories' own are not worked out
_EXEMPT = "exempt"  # a clause that mentions this concept makes no claim


@dataclass(frozen=True)
class ClaimWeights:
    digest: str  # of what they were trained on
    models: dict[str, dict[str, int]]  # by category, and `SHARED`

    @classmethod
    def load(cls, path: Path = WEIGHTS) -> "ClaimWeights":
        return cls(**json.loads(gzip.decompress(path.read_bytes())))

    def save(self, path: Path) -> None:
        text = json.dumps(asdict(self), ensure_ascii=False, separators=(",", ":"))
        path.write_bytes(gzip.compress(text.encode(), mtime=0))


class PredictedClaim(NamedTuple):
    clause: TaggedClause
    rule: AdRule


class ClaimClassifier:
    def __init__(self, weights: ClaimWeights) -> None:
        built_in = rulebook()
        self.reader = ClauseReader(built_in.concepts)
        self._models = weights.models
        self._rules = list(built_in.by_category.values())
        topics = {topic for rule in self._rules for topic in rule.topics}
        self._topic_words = WordFinder(
            {w: None for each in topics for w in built_in.concepts[each]}
        )

    def claims(self, folded: str) -> Iterator[PredictedClaim]:
        """Yield each clause that reads as a claim, with the rule that it most likely breaks."""
        places = (end - 1 for _, end, _ in self._topic_words.find(folded))
        for clause in self.reader.clauses_at(folded, places):
            concepts = clause.concepts
            rules = [rule for rule in self._rules if not rule.topics.isdisjoint(concepts)]
            if not rules or _EXEMPT in concepts:
                continue
            features, scale = clause.features(), clause.scale
            shared = self._score(SHARED, features, scale)
            if shared < _MIN_SHARED_SCORE:
                continue
            scores = {rule: self._score(rule.category, features, scale) for rule in rules}
            rule = max(rules, key=scores.__getitem__)
            if (scores[rule] + shared) / 2 > _THRESHOLD:
                yield PredictedClaim(clause, rule)

    def _score(self, model: str, features: set[str], scale: float) -> float:
        weights = self._models[model]
        return (sum(map(weights.get, features, repeat(0))) * scale + weights[BIAS]) / UNITS


@cache
def classifier() -> ClaimClassifier:
    return ClaimClassifier(ClaimWeights.load())
