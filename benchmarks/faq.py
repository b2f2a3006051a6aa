"""How often the FAQ answers its own wordings, other wordings, and what it does not cover.

    python -m benchmarks.faq TRAIN.csv TEST.csv [TRAIN.csv TEST.csv ...]

The files are laid out as HINT3's (github.com/hellohaptik/HINT3), with the columns `sentence` and
`label`. Each label of TRAIN becomes an article with those wordings. A message of TEST whose label
TRAIN lacks is uncovered. The baseline is plain BM25 over the wordings, with its threshold set
afterwards, on TEST itself, to answer as many uncovered messages as the product does.
"""

import csv
import sys
from collections import defaultdict
from pathlib import Path
from statistics import mean

from shop.files.folder import read_folder
from shop.model.knowledge import Article
from shop.model.shop import Shop
from shop.search import ShopIndex, article_for_question, find_answer
from shop.search.collection import DocumentIndex
from shop.search.terms import terms

DEMO = Path(__file__).parents[1] / "shop" / "demo"

Labelled = list[tuple[str, str]]


def read(path: Path) -> Labelled:
    with path.open(encoding="utf-8-sig", newline="") as file:
        return [(row["sentence"], row["label"]) for row in csv.DictReader(file)]


def shop_with(wordings: Labelled) -> tuple[Shop, dict[Article, str]]:
    """Return the demo's catalogue with this FAQ, whose answers give nothing away."""
    by_label = defaultdict(list)
    for text, label in wordings:
        by_label[label].append(text)
    labels = {Article(questions=tuple(texts), answer="…"): name for name, texts in by_label.items()}
    demo = read_folder(DEMO).shop
    assert demo is not None
    return demo.model_copy(update={"articles": tuple(labels)}), labels


def bm25(wordings: Labelled, messages: Labelled) -> list[tuple[float, str]]:
    """Return the score and label of each message's nearest wording."""
    documents = DocumentIndex("text")
    documents.update((str(at), {"text": terms(text)}) for at, (text, _) in enumerate(wordings))
    hits = (documents.search({("text", t): 1.0 for t in terms(text)}, 1) for text, _ in messages)
    return [(hit[0].score, wordings[int(hit[0].id)][1]) if hit else (0, "") for hit in hits]


def measure(train: Path, test: Path) -> str:
    wordings, messages = read(train), read(test)
    shop, labels = shop_with(wordings)
    index, known = ShopIndex(shop), set(labels.values())

    def answered(text: str) -> str:
        article = article_for_question(index, shop, text, ())
        article = article or next((p.article for p in find_answer(index, shop, text, ())), None)
        return labels[article] if article else ""

    covered = [message for message in messages if message[1] in known]
    uncovered = [message for message in messages if message[1] not in known]
    own = mean(answered(text) == label for text, label in wordings)
    given = [(answered(text), label) for text, label in covered]
    right, wrong = mean(a == b for a, b in given), mean(a not in ("", b) for a, b in given)
    strays = sum(bool(answered(text)) for text, _ in uncovered)
    scores = sorted((score for score, _ in bm25(wordings, uncovered)), reverse=True)
    threshold = [*scores, 0][strays]
    baseline = mean(
        score > threshold and found == label
        for (score, found), (_, label) in zip(bm25(wordings, covered), covered, strict=True)
    )
    return (
        f"{test.stem}: own wordings {own:.1%} of {len(wordings)}; "
        f"other wordings {right:.1%} of {len(covered)} (BM25 {baseline:.1%}), "
        f"wrong article {wrong:.1%}; uncovered answered {strays / len(uncovered):.1%} "
        f"of {len(uncovered)}"
    )


if __name__ == "__main__":
    paths = list(map(Path, sys.argv[1:]))
    if not paths or len(paths) % 2:
        sys.exit(__doc__)
    for pair in zip(paths[::2], paths[1::2], strict=True):
        print(measure(*pair))
