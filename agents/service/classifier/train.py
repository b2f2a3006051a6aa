"""Rebuilds the weights from the examples: `python -m agents.service.classifier.train`."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.svm import LinearSVC

from agents.service.classifier.acts import ACT_WEIGHTS, REPLY_WEIGHTS, REQUEST_WEIGHTS, act_features
from agents.service.classifier.corpus import (
    REPLY_EXAMPLES,
    Example,
    acts_digest,
    digest,
    padded,
    read_acts,
    read_examples,
    read_requests,
)
from agents.service.classifier.features import features
from agents.service.classifier.weights import WEIGHTS, ZERO, WeightsHeader, save

_MAX_FEATURES = 28_000
_RARITY_UNITS = 16  # a feature's inverse document frequency is stored in sixteenths
_SHARPNESS = 5.0  # turns margins into log-odds; chosen by cross-validation


def train(examples: list[Example], path: Path) -> None:
    padded_examples = padded(examples)
    topics = [f"{example.intent}.{example.topic}" for example in padded_examples]
    emotions = [example.emotion for example in padded_examples]
    _train(
        [example.text for example in padded_examples],
        features,
        [topics, emotions],
        digest(examples),
        path,
    )


def train_acts(examples: list[tuple[str, str]], path: Path) -> None:
    texts, acts = map(list, zip(*examples, strict=True))
    _train(texts, act_features, [acts], acts_digest(examples), path)


def _train(
    texts: list[str],
    analyzer: Callable[[str], set[str]],
    labels: list[list[str]],
    seen: str,
    path: Path,
) -> None:
    """Fits one model for each list of labels: the topics, and then any emotions."""
    vectorizer = TfidfVectorizer(analyzer=analyzer).fit(texts)
    rarity = (vectorizer.idf_ * _RARITY_UNITS).round()
    vectorizer.idf_ = np.sqrt(rarity)  # full idf trusts a feature seen once too much
    vectors = vectorizer.transform(texts)
    models = [_fit(vectors, each) for each in labels]
    weights = np.vstack([model.coef_ for model in models]) * vectorizer.idf_ * _SHARPNESS
    strength = np.abs(weights).max(axis=0)
    kept = np.sort(np.argsort(-strength, kind="stable")[:_MAX_FEATURES])
    step = strength.max() / (ZERO - 1)
    header = WeightsHeader(
        digest=seen,
        topics=models[0].classes_.tolist(),
        emotions=[name for model in models[1:] for name in model.classes_.tolist()],
        biases=[round(b * _SHARPNESS, 3) for model in models for b in model.intercept_],
        step=round(step, 5),
        unseen_rarity=int(rarity.max()) // 2,
        features=vectorizer.get_feature_names_out()[kept].tolist(),
    )
    rows = np.vstack([weights / step + ZERO, rarity]).T[kept]
    save(path, header, rows.round().astype(np.uint8).tobytes())


def _fit(vectors: Any, labels: list[str]) -> Any:
    return LinearSVC(C=0.5, dual=True, tol=0.01, random_state=0).fit(vectors, labels)


if __name__ == "__main__":
    train(read_examples(), WEIGHTS)
    train_acts(read_acts(), ACT_WEIGHTS)
    train_acts(read_requests(), REQUEST_WEIGHTS)
    train_acts(read_acts(REPLY_EXAMPLES), REPLY_WEIGHTS)
