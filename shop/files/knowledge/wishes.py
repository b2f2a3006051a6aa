"""The reader of wishes.yaml, and the built-in wishes that it extends."""

from functools import cache
from pathlib import Path

from language.normal import normal
from shop.files.formats.yaml_file import YamlFile, read_yaml
from shop.model.wishes import Wish


@cache
def built_in_wishes() -> tuple[Wish, ...]:
    return read_yaml(Path(__file__).with_name("wishes.yaml")).parse(tuple[Wish, ...])


def read_wishes(document: YamlFile) -> tuple[Wish, ...]:
    """Return the shop's wishes. One named like a built-in wish inherits its other fields."""
    return tuple(map(_completed, document.parse(tuple[Wish, ...]))) if document.data else ()


def _completed(wish: Wish) -> Wish:
    usual = next((each for each in built_in_wishes() if normal(wish.name) in each.phrases), None)
    if usual is None:
        return wish
    own = {name: getattr(wish, name) for name in wish.model_fields_set}
    return usual.model_copy(update=own | {"words": (*usual.phrases, *wish.words)})
