"""The readers of compliance.yaml and terms.txt: the shop's advertising policy."""

from datetime import UTC
from pathlib import Path

from pydantic import ValidationError

from compliance import Policy
from shop.files.context import ReadContext, format_count
from shop.files.formats.text import read_text
from shop.files.formats.yaml_file import YamlFile
from shop.files.problems import BadFile
from shop.parsing.dates import parse_moment
from shop.parsing.values import split_list


def read_compliance(document: YamlFile) -> Policy:
    """Return the policy. Expiry dates may be in any form that the other files accept."""
    written = document.data.get("evidence") if isinstance(document.data, dict) else None
    for at, entry in enumerate(written if isinstance(written, list) else ()):
        if isinstance(entry, dict) and isinstance(entry.get("expires"), str):
            try:
                entry["expires"] = parse_moment(entry["expires"], UTC, end=False).date()
            except ValueError as error:
                raise BadFile(document.problem(("evidence", at, "expires"), str(error))) from None
    return document.parse(Policy)


def with_terms(policy: Policy, path: Path, context: ReadContext) -> Policy:
    """Return `policy` with the terms of a text file added, split at line ends and commas."""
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
    context.note(path.name, f"read {format_count(len(added), 'term')} (encoding {encoding})")
    return policy.model_copy(update={"terms": (*policy.terms, *added)})
