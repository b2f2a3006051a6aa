"""Worked examples that platforms and shop engines publish, each named for its source."""

import json
from pathlib import Path

import pytest

from settlement import settle

LINES = Path(__file__).with_name("published_examples.jsonl").read_text("utf-8").splitlines()
EXAMPLES = [json.loads(line) for line in LINES]


@pytest.mark.parametrize("example", EXAMPLES, ids=lambda example: example["name"])
def test_the_published_price_is_reached(example):
    result = settle(example["document"])
    assert (result.total, result.status) == (example["total"], "optimal")
    assert example.get("paid", {}).items() <= {line.id: line.paid for line in result.lines}.items()
