"""Rebuilds the weights from the examples: `python -m compliance.ads.classifier.train`."""

from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression

from compliance.ads.classifier.corpus import TrainingSample, digest, read_examples, samples_of
from compliance.ads.classifier.model import BIAS, SHARED, UNITS, WEIGHTS, ClaimWeights

_SMALLEST_WEIGHT = 3  # in `UNITS`; smaller ones are most of the file and change few verdicts


def train(samples: list[TrainingSample]) -> ClaimWeights:
    """Fit each category against the lawful text, and all of them together against it too."""
    models = {SHARED: _fit(samples)}
    for category in sorted({sample.category for sample in samples if sample.category}):
        models[category] = _fit([each for each in samples if each.category in (category, None)])
    return ClaimWeights(digest(samples), models)


def _fit(samples: list[TrainingSample]) -> dict[str, int]:
    vectorizer = DictVectorizer()
    vectors = vectorizer.fit_transform(dict.fromkeys(s.features, s.scale) for s in samples)
    model = LogisticRegression(C=3, solver="newton-cg", tol=1e-6)
    model.fit(vectors, [sample.category is not None for sample in samples])
    weights = zip(vectorizer.feature_names_, model.coef_[0] * UNITS, strict=True)
    kept = {name: round(weight) for name, weight in weights if abs(weight) >= _SMALLEST_WEIGHT}
    return kept | {BIAS: round(model.intercept_[0] * UNITS)}


if __name__ == "__main__":
    train(samples_of(read_examples())).save(WEIGHTS)
