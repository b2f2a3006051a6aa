import pytest

from shop.files.formats.yaml_file import read_yaml
from shop.files.knowledge.wishes import read_wishes
from shop.files.problems import BadFile


def read(tmp_path, text):
    (path := tmp_path / "wishes.yaml").write_text(text, encoding="utf-8")
    return read_wishes(read_yaml(path))


def test_a_built_in_wish_keeps_what_the_shop_leaves_alone(tmp_path):
    [wish] = read(tmp_path, "- {name: 静音, words: [夜里能用], at_most: 50 dB}")
    assert {"噪音小", "quiet", "夜里能用"} <= set(wish.phrases)
    assert (wish.prefer, wish.at_most.value, wish.at_most.unit) == ("low", 50, "dB")


def test_an_empty_file_adds_nothing(tmp_path):
    assert read(tmp_path, "# none yet\n") == ()


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("- {name: 安静, at_most: 很小}", "write a figure"),
        ("- {name: 适中, at_least: 9kg, at_most: 8kg}", "nothing lies between"),
        ("- {name: 安静, prefer: less}", "prefer"),
    ],
)
def test_mistakes_name_their_cause(tmp_path, text, cause):
    with pytest.raises(BadFile, match=cause):
        read(tmp_path, text)
