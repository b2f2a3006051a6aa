import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from language.fold import Folded, fold


@pytest.mark.parametrize(
    ("written", "folded"),
    [
        ("全網銷量ＮＯ．１", "全网销量no1"),
        ("顶 \u200b-✨\ufe0f级", "顶级"),
        ("１００％有%效", "100%有效"),
        ("全，网，最，低", "全网最低"),
        ("很好。真的！", "很好,真的,"),
        ("It works. The #1 pick", "itworks,the#1pick"),
        ("\ufeff甲\ud800\x00乙", "甲乙"),
    ],
)
def test_folding(written, folded):
    assert fold(written) == folded


def test_spans_count_code_points_of_the_original():
    folded = Folded("😀𠮷㎏…℃顶 级")
    start = folded.text.index("顶级")
    assert folded.span(start, start + 2) == (5, 8)


def test_a_space_parts_latin_words():
    folded = Folded("se cure")
    assert [folded.splits_word(at) for at in (0, 1, 2, 6)] == [False, True, False, False]


@settings(derandomize=True, deadline=None)
@given(st.text(st.characters() | st.sampled_from("顶級，.% a1")))
def test_every_letter_maps_back_to_itself(text):
    folded = Folded(text)
    for at, char in enumerate(folded.text):
        if char.isalnum():
            assert fold(text[slice(*folded.span(at, at + 1))]) == char
