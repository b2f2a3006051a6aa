"""Chooses and renders the template for an utterance, in one language and tone."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from agents.copywriter.templates import Library, TemplateRenderer, find
from agents.draft import FALLBACK_LANGUAGE
from agents.responses import Utterance
from language.phrasebook import COMPLETE


@dataclass(frozen=True)
class TemplateSelector:
    renderer: TemplateRenderer
    tone: str
    built_in: Library
    custom: tuple[Library, ...]  # an arm's wordings, then the shop's
    notes: list[str]

    def wordings(self, key: str) -> Sequence[str]:
        return self._custom(key) or self._built_in(key)

    def has_words_for(self, utterance: Utterance) -> bool:
        """Whether it can be said without leaving this language."""
        if self.renderer.language in COMPLETE:
            return True
        own = find(self.built_in, self.renderer.language, utterance.key, self.tone)
        return bool(own or self._custom(utterance.key)) and not utterance.values.get("foreign")

    def render(self, utterance: Utterance, variant: int = 0) -> str:
        """Render the wording that `variant` cycles to. If the shop's fails, use the built-in."""
        return self._render(utterance.key, utterance.values, variant)

    def abridge(self, utterance: Utterance, variant: int, full: str) -> tuple[str, str]:
        """Return what is said beside a card in place of the line `full`, and the card's note.

        A line that the shop has reworded stays whole, unless the shop has shortened it too.
        """
        keys = f"{utterance.key}.short", f"{utterance.key}.note"
        own = self.built_in.get(self.renderer.language, {})
        ours = [key for key in keys if key in own]
        reworded = bool(self._custom(utterance.key))
        found = [key for key in keys if self._custom(key) or (key in ours and not reworded)]
        if not found:
            return full, ""
        values = utterance.values | {"full": full, "aside": utterance.aside}
        short, note = [self._render(key, values, variant) if key in found else "" for key in keys]
        return short, note

    def _render(self, key: str, values: dict[str, Any], variant: int) -> str:
        if custom := self._custom(key):
            try:
                return self.renderer.print(custom[variant % len(custom)], values, trusted=False)
            except Exception as error:  # a template can raise anything
                self.notes.append(f"the shop's template {key} failed: {type(error).__name__}")
        ours = self._built_in(key)
        if not ours:
            raise LookupError(f"there is no template named {key}")
        return self.renderer.print(ours[variant % len(ours)], {"again": variant > 0, **values})

    def _custom(self, key: str) -> Sequence[str]:
        for library in self.custom:
            if library and (wordings := find(library, self.renderer.language, key, self.tone)):
                return wordings
        return ()

    def _built_in(self, key: str) -> Sequence[str]:
        own = find(self.built_in, self.renderer.language, key, self.tone)
        return own or find(self.built_in, FALLBACK_LANGUAGE, key, self.tone)
