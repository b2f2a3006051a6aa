"""The reader of store.json, which `zhanggui connect` writes."""

from pathlib import Path

from pydantic import ValidationError

from shop.files.context import ReadContext, format_count
from shop.files.formats.text import read_text
from shop.files.problems import BadFile
from shop.model.store_rules import StoreRules


def read_store_rules(path: Path, context: ReadContext) -> StoreRules:
    try:
        rules = StoreRules.model_validate_json(read_text(path).text)
    except ValidationError:
        message = "this file is not for editing; delete it, and run `zhanggui connect` again"
        raise BadFile.at(path.name, message) from None
    if rules.imported:
        counts = {"code": rules.offers, "place": rules.rates, "policy section": rules.articles}
        read = ", ".join(format_count(len(each), noun) for noun, each in counts.items())
        context.note(path.name, f"read the store's {read}")
    return rules
