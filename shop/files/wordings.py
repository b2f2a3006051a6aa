"""The shop's own words: templates.yaml, compliance.yaml and terms.txt."""

from datetime import UTC
from pathlib import Path
from typing import Annotated

from jinja2 import Environment, TemplateSyntaxError
from pydantic import AfterValidator, BeforeValidator, Field, ValidationError

from compliance import Policy
from shop.files.context import ReadContext, counted
from shop.files.formats.cells import split_list
from shop.files.formats.dates import parse_moment
from shop.files.formats.text import read_text
from shop.files.formats.yaml_file import YamlFile
from shop.files.problems import BadFile
from shop.files.template_cost import check_cost


def _valid_template(wording: str) -> str:
    try:
        Environment().parse(wording)
    except TemplateSyntaxError as error:
        raise ValueError(f"this is not a valid template: {error.message}") from None
    except RecursionError:
        raise ValueError("this template is nested too deeply") from None
    return wording


def _quick_template(wording: str) -> str:
    check_cost(wording)
    return wording


_Wording = Annotated[str, Field(min_length=1), AfterValidator(_valid_template)]
_ONE_OR_MORE = BeforeValidator(lambda written: written if isinstance(written, list) else [written])

# Stored experiments are read with this, so it must not refuse what was once accepted.
Wordings = Annotated[tuple[_Wording, ...], _ONE_OR_MORE]
_QuickWordings = Annotated[
    tuple[Annotated[_Wording, AfterValidator(_quick_template)], ...], _ONE_OR_MORE
]


def read_templates(document: YamlFile) -> dict[str, dict[str, tuple[str, ...]]]:
    return document.parse(dict[str, dict[str, _QuickWordings]])


def read_compliance(document: YamlFile) -> Policy:
    """Evidence may expire on a date in any spelling that the other files accept."""
    written = document.data.get("evidence") if isinstance(document.data, dict) else None
    for at, entry in enumerate(written if isinstance(written, list) else ()):
        if isinstance(entry, dict) and isinstance(entry.get("expires"), str):
            try:
                entry["expires"] = parse_moment(entry["expires"], UTC, end=False).date()
            except ValueError as error:
                raise BadFile(document.problem(("evidence", at, "expires"), str(error))) from None
    return document.parse(Policy)


def with_terms(policy: Policy, path: Path, intake: ReadContext) -> Policy:
    """`policy`, and also the words of a plain list: one a line, or with commas between them."""
    text, encoding = read_text(path)
    listed = [
        (term, number)
        for number, line in enumerate(text.splitlines(), 1)
        if not line.startswith("# ")
        for term in split_list(line, ",，、;；\t")
    ]
    try:
        added = Policy(terms=tuple(term for term, _ in listed)).terms
    except ValidationError as invalid:
        error = invalid.errors()[0]
        line = listed[int(error["loc"][1])][1]
        raise BadFile.at(path.name, error["msg"].removeprefix("Value error, "), line) from None
    intake.note(path.name, f"read {counted(len(added), 'term')} (encoding {encoding})")
    return policy.model_copy(update={"terms": (*policy.terms, *added)})
