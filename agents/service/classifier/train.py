"""Rebuilds the weights from the examples: `python -m agents.service.classifier.train`."""

from pathlib import Path
from typing import Any

import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression

from agents.service.classifier.corpus import Example, digest, read_examples
from agents.service.classifier.features import features
from agents.service.classifier.weights import WEIGHTS, ZERO, Header, save


def train(examples: list[Example], path: Path) -> None:
    vectorizer = TfidfVectorizer(analyzer=features)
    vectors = vectorizer.fit_transform([example.text for example in examples])
    topics = _fit(vectors, [example.topic for example in examples])
    emotions = _fit(vectors, [example.emotion for example in examples])
    weights = np.vstack([topics.coef_, emotions.coef_]) * vectorizer.idf_
    step = np.abs(weights).max() / (ZERO - 1)
    rows = np.vstack([weights / step + ZERO, vectorizer.idf_**2]).T
    header = Header(
        digest=digest(examples),
        topics=topics.classes_.tolist(),
        emotions=emotions.classes_.tolist(),
        biases=[*topics.intercept_, *emotions.intercept_],
        step=step,
        unseen_rarity=20,
        features=vectorizer.get_feature_names_out().tolist(),
    )
    save(path, header, rows.round().astype(np.uint8).tobytes())


def _fit(vectors: Any, labels: list[str]) -> Any:
    return LogisticRegression(C=100, max_iter=300).fit(vectors, labels)


if __name__ == "__main__":
    train(read_examples(), WEIGHTS)
