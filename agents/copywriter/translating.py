"""Puts the shop's own texts in an utterance into the shopper's language."""

from typing import Any

from agents.responses import Utterance
from shop.model.translation import Translator


class _Translated(str):
    """Prints as the translation, but compares as the original.

    A template tests values such as "sale" or "gift", which may also be among the shop's texts.
    """

    original: str

    def __eq__(self, other: object) -> bool:
        return self.original == (other.original if isinstance(other, _Translated) else other)

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __hash__(self) -> int:
        return hash(self.original)


def translated(utterance: Utterance, translate: Translator) -> Utterance:
    if not translate:
        return utterance

    def walk(value: Any) -> Any:
        match value:
            case str() if (text := translate(value)) != value:
                shown = _Translated(text)
                shown.original = value
                return shown
            case dict():
                return {name: walk(each) for name, each in value.items()}
            case list() | tuple():
                return list(map(walk, value))
        return value

    return utterance.model_copy(update={"values": walk(utterance.values)})
