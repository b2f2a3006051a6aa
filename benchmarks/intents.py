"""How often real shoppers' messages get the right intent, beside a plain n-gram classifier.

    python -m benchmarks.intents messages.jsonl

Each line of the file is an object with `text` and `intent`.
"""

import argparse
import json
import time
import tracemalloc
from collections import Counter
from collections.abc import Callable
from pathlib import Path

from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline

from agents.service.classifier import IntentClassifier
from agents.service.classifier.corpus import read_examples
from agents.service.classifier.weights import LinearModel


def baseline() -> Callable[[str], str]:
    """scikit-learn's usual recipe on the same examples."""
    examples = read_examples()
    model = make_pipeline(
        TfidfVectorizer(analyzer="char", ngram_range=(1, 3)), LogisticRegression(max_iter=200)
    ).fit([example.text for example in examples], [example.intent for example in examples])
    return lambda text: model.predict([text])[0]


def microseconds(read: Callable[[str], object], texts: list[str]) -> float:
    start = time.process_time()
    for text in texts:
        read(text)
    return (time.process_time() - start) / len(texts) * 1e6


def share(hits: list[bool]) -> str:
    return f"{sum(hits)}/{len(hits)} ({sum(hits) / len(hits):.1%})" if hits else "none"


def loading() -> str:
    start = time.process_time()
    LinearModel()
    seconds = time.process_time() - start
    tracemalloc.start()
    LinearModel()
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return f"{seconds:.2f} s, {peak / 1e6:.1f} MB"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("messages", type=Path)
    lines = parser.parse_args().messages.read_text(encoding="utf-8").splitlines()
    rows = [json.loads(line) for line in lines if line.strip()]
    texts = [row["text"] for row in rows]
    print(f"loading: {loading()}")

    read, plain = IntentClassifier.load().read, baseline()
    pairs = [(row["intent"], read(row["text"])) for row in rows]
    right = share([intent == reading.intent for intent, reading in pairs])
    print(f"classifier: {right}, {microseconds(read, texts * 20):.0f} µs a message")
    for name, sure in (("sure", True), ("unsure", False)):
        print(f"  when {name}: {share([i == r.intent for i, r in pairs if r.sure == sure])}")
    long = (" ".join(texts) * 2000)[:2000]
    print(f"  2,000 characters: {microseconds(read, [long] * 20):.0f} µs")
    right = share([row["intent"] == plain(row["text"]) for row in rows])
    print(f"plain n-grams: {right}, {microseconds(plain, texts):.0f} µs a message")
    mistakes = Counter((i, r.intent) for i, r in pairs if i != r.intent)
    for (intent, taken_for), count in mistakes.most_common():
        print(f"{count} × {intent} read as {taken_for}")


if __name__ == "__main__":
    main()
