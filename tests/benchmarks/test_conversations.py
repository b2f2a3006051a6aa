"""The conversation benchmark's scoring, and its recorded replies."""

import json

import pytest

from benchmarks.conversations import main
from benchmarks.support.recording import without_random_ids

JACKET = "SKU_88921"


@pytest.fixture
def run(tmp_path, capsys):
    def play(turns, *flags, page=JACKET):
        path = tmp_path / "cases.jsonl"
        path.write_text(json.dumps({"shop": "demo", "kind": "cart", "page": page, "turns": turns}))
        main([str(path), *map(str, flags)])
        return capsys.readouterr().out

    return play


def totals(printed):
    """Turns, right, missed and harmful."""
    row = next(line for line in printed.splitlines() if line.startswith("all ")).split()
    return [int(row[column]) for column in (1, 2, 4, 6)]


@pytest.mark.parametrize(
    ("turn", "counts"),
    [
        ({"say": "多少钱", "cart": [[JACKET, None, 1]], "cards": [JACKET]}, [1, 0, 0]),
        ({"say": "多少钱", "cart": [[JACKET, None, 2]]}, [0, 0, 1]),
        ({"say": "多少钱", "cart": []}, [0, 0, 1]),
        ({"say": "多少钱", "never": ["¥"]}, [0, 0, 1]),
        ({"say": "每日坚果多少钱"}, [0, 0, 1]),
        ({"say": "多少钱", "facts": [["¥"], ["月球"]]}, [0, 1, 0]),
        ({"say": "多少钱", "unknown": True}, [0, 1, 0]),
        ({"say": "你好", "cart": [[JACKET, None, 1]]}, [0, 1, 0]),
        ({"say": "转人工"}, [0, 1, 0]),
        ({"say": "转人工", "staff": True}, [1, 0, 0]),
    ],
)
def test_a_turn_is_right_missed_or_harmful(run, turn, counts):
    printed = run([turn], "--show")
    assert totals(printed) == [1, *counts]
    assert (f"> {turn['say']}" in printed) == (counts[0] == 0)


def test_each_round_of_recording_goes_one_reading_further(run, tmp_path):
    folder = tmp_path / "recorded"
    said = ("L码一件，就要这个了", "呜啦啦噜噜咔", "zorp the blick wug")
    turns = [{"say": words} for words in said]
    rounds = 0
    while "not scored" in (printed := run(turns, "--record", folder)):
        run(turns, "--record", folder)  # with no new reply, it asks for nothing new
        [prompt] = (p for p in folder.glob("*.prompt") if not p.with_suffix(".reply").exists())
        assert (folder / prompt.read_text().split()[2]).read_text()
        prompt.with_suffix(".reply").write_text("{}")
        rounds += 1
        assert rounds <= 2 * len(turns)
    assert rounds >= 2
    assert totals(printed)[0] == len(turns)


def test_a_prompt_is_recorded_without_its_random_ids():
    ids = ("8a6c0ccc77100d42b09e13812345678f", "8a6c0ccc77100d42b09e[contact]f")
    assert {without_random_ids(f"/checkout/{id_}") for id_ in ids} == {"/checkout/" + "0" * 32}
    assert without_random_ids("6901234567892 [amount]") == "6901234567892 [amount]"
