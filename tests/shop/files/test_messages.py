import ast
import re
from pathlib import Path

import pytest

import shop
from shop.files.messages import translated
from tests.support.small_shop import CATALOG, read_small_shop

READERS = ("files", "parsing", "promotions/grammar", "starter", "editing")
TELLERS = {"ValueError", "InvalidSetting", "AmbiguousOffer", "Problem"}
TELLERS |= {"at", "warn", "note", "refusal", "_refusal", "problem"}
ENDED_IN_WORDS = (  # their values are English words too, so each has several entries
    "1 is no place that is known",
    "1 could be in several countries",
    "this is no file of a shop folder",
    "this is only for",
    "the row is left out",
    "the catalogue has no",
)


def written_messages():
    """Yield each message that a reader words in place, with 1 for its values."""
    root = Path(shop.__file__).parent
    for path in (path for each in READERS for path in (root / each).rglob("*.py")):
        tree = ast.parse(path.read_text("utf-8"))
        for call in (node for node in ast.walk(tree) if isinstance(node, ast.Call)):
            if ast.unparse(call.func).rpartition(".")[2] in TELLERS:
                for given in call.args:
                    parts = given.values if isinstance(given, ast.JoinedStr) else [given]
                    text = "".join(
                        str(p.value) if isinstance(p, ast.Constant) else "1" for p in parts
                    )
                    if len(re.findall(r"[a-z]{2,} ", text)) > 3:
                        yield text


def test_the_readers_messages_are_all_in_the_catalogue():
    messages = list(written_messages())
    assert len(messages) > 100
    lacking = [each for each in messages if translated(each, "zh") == each]
    assert [each for each in lacking if not each.startswith(ENDED_IN_WORDS)] == []


@pytest.mark.parametrize(
    ("files", "told"),
    [
        (
            {"catalog": CATALOG.replace(",60,", ",sixty,")},
            "catalog.csv:4: 单元格 F4（price）：'sixty' 不是",
        ),
        ({"promotions": "- 满3打8折"}, "不带单位的 3 有两种理解：请写成 3件，或者 3元"),
        (
            {"promotions": "- {offer: 9折, until: 明天}"},
            "until: '明天' 读不成日期（要有四位数的年份",
        ),
        ({"shipping": "- {to: Canadda}"}, "不认识 'Canadda' 这个地方；是不是 Canada？"),
        ({"settings": "tone：warm\nstrict: no"}, "YAML 格式不对：冒号要写成半角"),
    ],
)
def test_a_problem_is_told_in_the_shops_language(tmp_path, files, told):
    reading = read_small_shop(tmp_path, **files)
    problems = (*reading.errors, *reading.warnings)
    assert told in "\n".join(each.worded(reading.language) for each in problems)


def test_the_merchants_own_text_and_unknown_messages_are_left_alone():
    assert translated("{b}: no product has the id '{a}'", "zh") == "{b}: 没有编号为 '{a}' 的商品"
    for language, message in (("zh", "x: " * 600), ("zh", "a new one"), ("../en", "Warning")):
        assert translated(message, language) == message
