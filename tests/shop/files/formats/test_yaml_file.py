import pytest
from pydantic import BaseModel, ConfigDict

from shop.files.formats.yaml_file import read_yaml
from shop.files.problems import BadFile


class Entry(BaseModel):
    model_config = ConfigDict(extra="forbid")

    name: str
    days: int = 3


@pytest.fixture
def document(tmp_path):
    def document(text, encoding="utf-8"):
        (tmp_path / "a.yaml").write_bytes(text.encode(encoding))
        return read_yaml(tmp_path / "a.yaml")

    return document


def test_every_scalar_is_a_string_and_a_blank_is_absent(document):
    data = document("a: 19.90\nb: no\nc: 09:00\nd:\ne: ''\nf: [007]").data
    assert data == {"a": "19.90", "b": "no", "c": "09:00", "e": "", "f": ["007"]}


@pytest.mark.parametrize("text", ["", "# only a comment\n", "---\n"])
def test_an_empty_file_sets_nothing(document, text):
    assert document(text).data == {}


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "gbk"])
def test_as_notepad_saves_it(document, encoding):
    assert document("name: 青禾百货旗舰店\r\n", encoding).data == {"name": "青禾百货旗舰店"}


def test_each_mistake_has_its_line(document):
    with pytest.raises(BadFile) as bad:
        document("- name: a\n  days: soon\n\n- nmae: b\n- name:\n").parse(list[Entry])
    found = [(each.line, *each.message.split(": ")[:1]) for each in bad.value.problems]
    assert found == [(2, "days"), (4, "name"), (4, "nmae"), (5, "name")]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("a: 1\nb: 2\na: 3", "a.yaml:3: a is already set on line 1"),
        ("id: 1\nname：店\ntone: warm", "a.yaml:2: .* write the colon as :"),
        ("id: 1\nname:店\ntone: warm", "a.yaml:2: .* space after the colon"),
        ("a:\n\tb: 1", "a.yaml:2: .* not tabs"),
        ("a: {{ shop }}", "a.yaml:1: put text that starts with"),
        ("a: 1\nb: \x7f", "a.yaml:2: a control character"),
        ("- {to: 新疆, 西藏, fee: 20}", "a.yaml:1: '西藏' has no value"),
        ("- {fee: 4,99}", "a.yaml:1: '99' has no value"),
        ("a: &a [*a]", "nested over 30"),
        pytest.param("- " * 2000, "nested over 30", id="deep"),
    ],
)
def test_broken_yaml_names_the_cause(document, text, message):
    with pytest.raises(BadFile, match=message):
        document(text)


def test_aliases_cannot_multiply_without_end(document, monkeypatch):
    monkeypatch.setattr("shop.files.formats.yaml_file.MAX_VALUES", 1000)
    levels = [f"k{n}: &k{n} [{', '.join([f'*k{n - 1}'] * 9)}]" for n in range(1, 12)]
    with pytest.raises(BadFile, match="more than 1,000 values"):
        document("\n".join(["k0: &k0 x", *levels]))


def test_an_accent_is_one_character_as_it_is_in_a_sheet(document):
    assert document("cafe\u0301: cafe\u0301").data == {"caf\xe9": "caf\xe9"}
