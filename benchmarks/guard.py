"""How many bad drafts the truth guard stops and harmless ones it passes, beside "any digit"."""

import argparse
import json
import time
from collections import Counter
from pathlib import Path
from typing import Any

from compliance.truth import Facts, judge

PLACEHOLDERS = {"total": "total", "saving": "saving", "list_price": "list_price", "product": "text"}

Row = dict[str, Any]


def guard(row: Row) -> bool:
    facts = Facts(row["language"], PLACEHOLDERS, statements=tuple(row.get("statements", ())))
    return bool(judge(row["draft"], facts))


def any_digit(row: Row) -> bool:
    return any(map(str.isdigit, row["draft"]))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "file", type=Path, nargs="?", default=Path(__file__).parent / "drafts.jsonl"
    )
    lines = parser.parse_args().file.read_text("utf-8-sig").splitlines()
    rows = [json.loads(line) for line in lines if line.strip()]
    bad, harmless = [row for row in rows if row["bad"]], [row for row in rows if not row["bad"]]
    for name, stops in (("guard", guard), ("any digit", any_digit)):
        stopped, passed = sum(map(stops, bad)), len(harmless) - sum(map(stops, harmless))
        print(
            f"{name:<10} stops {share(stopped, bad)} bad, passes {share(passed, harmless)} harmless"
        )
    print("missed by kind:", dict(Counter(row["kind"] for row in bad if not guard(row))))
    started = time.process_time()
    for row in rows:
        guard(row)
    print(f"{(time.process_time() - started) / len(rows) * 1e6:.0f} µs of CPU a draft")


def share(count: int, rows: list[Row]) -> str:
    return f"{count}/{len(rows)} ({count / max(len(rows), 1):.1%})"


if __name__ == "__main__":
    main()
