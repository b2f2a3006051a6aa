"""The classifier's model-written examples: a file of claims for each category, and lawful text."""

import hashlib
from pathlib import Path
from typing import NamedTuple

from compliance.ads.classifier.features import ClauseReader
from compliance.ads.rulebook import rulebook
from language.fold import fold

_EXAMPLES = Path(__file__).with_name("examples")


class LabelledText(NamedTuple):
    text: str
    category: str | None  # None if it is lawful


class TrainingSample(NamedTuple):
    """One clause of an example, as the model sees it."""

    features: list[str]
    scale: float
    category: str | None


def read_examples() -> list[LabelledText]:
    """Return the lines of the example files, and the rules' own near misses."""
    files = [(path, path.stem) for path in sorted(_EXAMPLES.glob("*.txt"))]
    lawful = [(path, None) for path in sorted(_EXAMPLES.glob("lawful/*.txt"))]
    rules = (rule for pack in rulebook().packs.values() for rule in pack)
    return [
        LabelledText(line, category)
        for path, category in (*files, *lawful)
        for line in path.read_text(encoding="utf-8").splitlines()
    ] + [LabelledText(text, None) for rule in rules for text in rule.passes]


def samples_of(examples: list[LabelledText]) -> list[TrainingSample]:
    reader = ClauseReader(rulebook().concepts)
    return [
        TrainingSample(sorted(clause.features()), round(clause.scale, 6), category)
        for text, category in examples
        for clause in reader.clauses(fold(text))
    ]


def digest(samples: list[TrainingSample]) -> str:
    """Return a hash of the training data, by which stale weights are detected."""
    return hashlib.sha256(repr(list(map(tuple, samples))).encode()).hexdigest()
