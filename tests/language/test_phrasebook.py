import pytest

from language.phrasebook import phrasebooks
from tests.agents.service.test_languages import QUESTIONS


@pytest.mark.parametrize(("language", "text"), QUESTIONS.items())
def test_a_demonstrative_points(language, text):
    assert phrasebooks()[language].has_demonstrative(text)


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("es", "¿Cuánto cuesta el teléfono?"),
        ("de", "Was kostet das Telefon?"),
        ("fr", "Combien coûte la ceinture ?"),
        ("ru", "Сколько стоит этажерка?"),
        ("ko", "이어폰 얼마예요?"),
        ("ja", "電話はいくらですか"),
        ("hi", "इस्त्री की कीमत क्या है?"),
    ],
)
def test_a_noun_alone_does_not(language, text):
    assert not phrasebooks()[language].has_demonstrative(text)
