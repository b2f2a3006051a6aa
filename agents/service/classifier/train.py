"""Rebuilds the weights from the examples: `python -m agents.service.classifier.train`."""

from pathlib import Path
from typing import Any

import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.svm import LinearSVC

from agents.service.classifier.corpus import Example, digest, padded, read_examples
from agents.service.classifier.features import features
from agents.service.classifier.weights import WEIGHTS, ZERO, Header, save

_MOST_FEATURES = 28_000
_RARITY_UNITS = 16  # a feature's inverse document frequency is stored in sixteenths
_SHARPNESS = 5.0  # turns margins into log-odds; chosen by cross-validation


def train(examples: list[Example], path: Path) -> None:
    lessons = padded(examples)
    vectorizer = TfidfVectorizer(analyzer=features).fit([lesson.text for lesson in lessons])
    rarity = (vectorizer.idf_ * _RARITY_UNITS).round()
    vectorizer.idf_ = np.sqrt(rarity)  # full idf trusts a feature seen once too much
    vectors = vectorizer.transform([lesson.text for lesson in lessons])
    topics = _fit(vectors, [f"{lesson.intent}.{lesson.topic}" for lesson in lessons])
    emotions = _fit(vectors, [lesson.emotion for lesson in lessons])

    weights = np.vstack([topics.coef_, emotions.coef_]) * vectorizer.idf_ * _SHARPNESS
    strength = np.abs(weights).max(axis=0)
    kept = np.sort(np.argsort(-strength, kind="stable")[:_MOST_FEATURES])
    step = strength.max() / (ZERO - 1)
    header = Header(
        digest=digest(examples),
        topics=topics.classes_.tolist(),
        emotions=emotions.classes_.tolist(),
        biases=[round(b * _SHARPNESS, 3) for b in (*topics.intercept_, *emotions.intercept_)],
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
