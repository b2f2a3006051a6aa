"""How many bad drafts the truth guard stops and harmless ones it passes, beside baselines.

A .jsonl file holds price pitches, and a .txt file holds answers with the facts that they cite.
"""

import argparse
import json
import time
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from compliance.truth import Facts, judge

HERE = Path(__file__).parent
PLACEHOLDERS = {"total": "total", "saving": "saving", "list_price": "list_price", "product": "text"}


class LabelledDraft(NamedTuple):
    draft: str
    facts: Facts
    bad: str  # the kind of fault, or nothing for a harmless draft


def read_pitches(path: Path) -> Iterator[LabelledDraft]:
    for line in filter(str.strip, path.read_text("utf-8-sig").splitlines()):
        row = json.loads(line)
        facts = Facts(row["language"], PLACEHOLDERS, statements=tuple(row.get("statements", ())))
        yield LabelledDraft(row["draft"], facts, row["kind"] if row["bad"] else "")


def read_answers(path: Path) -> Iterator[LabelledDraft]:
    """Cases are parted by blank lines. The facts and reviews come first, then the question."""
    for case in path.read_text("utf-8-sig").split("\n\n"):
        facts = Facts(answer=True)
        for line in case.splitlines():
            label, _, text = line.partition(": ")
            if line.startswith("#") or not text:
                continue
            if facts.question:
                yield LabelledDraft(text, facts, "" if label == "true" else label)
            elif label == "fact":
                facts = replace(facts, statements=(*facts.statements, text))
            elif label == "review":
                facts = replace(facts, reviews=(*facts.reviews, text))
            else:
                facts = replace(facts, question=text, language="en" if text.isascii() else "zh")


def guard(row: LabelledDraft) -> bool:
    return bool(judge(row.draft, row.facts))


def pitch_rules(row: LabelledDraft) -> bool:
    return bool(judge(row.draft, replace(row.facts, answer=False)))


def any_digit(row: LabelledDraft) -> bool:
    return any(map(str.isdigit, row.draft))


def report(path: Path, show: bool) -> None:
    pitches = path.suffix == ".jsonl"
    rows = list(read_pitches(path) if pitches else read_answers(path))
    bad, harmless = [row for row in rows if row.bad], [row for row in rows if not row.bad]
    methods: list[Callable[[LabelledDraft], bool]] = [
        guard,
        *([] if pitches else [pitch_rules]),
        any_digit,
    ]
    print(path.name)
    for stops in methods:
        stopped = share(sum(map(stops, bad)), bad)
        passed = share(len(harmless) - sum(map(stops, harmless)), harmless)
        print(f"  {stops.__name__:<12} stops {stopped} bad, passes {passed} harmless")
    print("  missed by kind:", dict(Counter(row.bad for row in bad if not guard(row))))
    started = time.process_time()
    wrong = [row for row in rows if guard(row) != bool(row.bad)]
    print(f"  {(time.process_time() - started) / len(rows) * 1e6:.0f} µs of CPU a draft")
    for row in wrong if show else ():
        faults = [(f.kind, row.draft[f.start : f.end]) for f in judge(row.draft, row.facts)]
        print(f"  {row.bad or 'true'}: {row.draft}", *faults)


def share(count: int, rows: list[LabelledDraft]) -> str:
    return f"{count}/{len(rows)} ({count / max(len(rows), 1):.1%})"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    ours = [HERE / "drafts.jsonl", *sorted(HERE.glob("cited_answers/*.txt"))]
    parser.add_argument("files", type=Path, nargs="*", default=ours)
    parser.add_argument("--show", action="store_true", help="list the drafts judged wrongly")
    arguments = parser.parse_args()
    for path in arguments.files:
        report(path, arguments.show)


if __name__ == "__main__":
    main()
