"""The reader of templates.yaml: the shop's own reply templates."""

from typing import Annotated

from jinja2 import Environment, TemplateSyntaxError
from pydantic import AfterValidator, BeforeValidator, Field

from shop.files.formats.yaml_file import YamlFile
from shop.files.template_cost import check_cost


def _valid_template(wording: str) -> str:
    try:
        Environment().parse(wording)
    except TemplateSyntaxError as error:
        raise ValueError(f"this is not a valid template: {error.message}") from None
    except RecursionError:
        raise ValueError("this template is nested too deeply") from None
    return wording


def _within_cost(wording: str) -> str:
    check_cost(wording)
    return wording


_Wording = Annotated[str, Field(min_length=1), AfterValidator(_valid_template)]
_ONE_OR_MORE = BeforeValidator(lambda written: written if isinstance(written, list) else [written])

# Stored experiments are read with this, so it must not refuse what was once accepted.
Wordings = Annotated[tuple[_Wording, ...], _ONE_OR_MORE]
_BoundedWordings = Annotated[
    tuple[Annotated[_Wording, AfterValidator(_within_cost)], ...], _ONE_OR_MORE
]


def read_templates(document: YamlFile) -> dict[str, dict[str, tuple[str, ...]]]:
    return document.parse(dict[str, dict[str, _BoundedWordings]])
