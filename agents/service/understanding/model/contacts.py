"""Keeps a shopper's emails and phones out of the model's prompt."""

from collections.abc import Sequence
from dataclasses import dataclass

from agents.service.after_sales.slots import STREET
from agents.service.understanding.local.after_sales.references import find_contacts
from agents.service.understanding.state import DialogueState
from language.normal import normal


@dataclass(frozen=True, slots=True)
class HiddenContacts:
    text: str  # the message, with a placeholder for each
    values: dict[str, str]  # by placeholder
    contact: str  # the one that may prove an order theirs

    def restore(self, text: str) -> str:
        for placeholder, value in self.values.items():
            text = text.replace(placeholder, value)
        return text


def hide_contacts(text: str, numbers: Sequence[str], state: DialogueState) -> HiddenContacts:
    """`numbers` are the shopper's own orders', which may look like phones."""
    awaited = (state.expectation and state.expectation.slot) or ""
    found = [each.value for each in find_contacts(text, (), awaited) if each.value not in numbers]
    found.sort(key=lambda value: "@" not in value)
    values = {
        f"[{'email' if '@' in value else 'phone'}{n}]": value for n, value in enumerate(found, 1)
    }
    proofs = (value for value in found if "@" in value or not STREET.search(normal(text)))
    contact = next(proofs, "")
    for placeholder, value in values.items():
        text = text.replace(value, placeholder)
    return HiddenContacts(text, values, contact)
