"""Choosing and printing the wording for a Say, in one language and tone."""

from collections.abc import Sequence
from dataclasses import dataclass

from agents.copywriter.templates import FALLBACK_LANGUAGE, Library, TemplateRenderer, find
from agents.responses import Utterance
from language.phrasebook import COMPLETE


@dataclass(frozen=True)
class TemplateSelector:
    press: TemplateRenderer
    tone: str
    built_in: Library
    custom: tuple[Library, ...]  # an arm's wordings, then the shop's
    notes: list[str]

    def wordings(self, key: str) -> Sequence[str]:
        return self._custom(key) or self._built_in(key)

    def has_words_for(self, say: Utterance) -> bool:
        """Whether it can be said without leaving this language."""
        if self.press.language in COMPLETE:
            return True
        own = find(self.built_in, self.press.language, say.key, self.tone)
        return bool(own or self._custom(say.key)) and not say.values.get("foreign")

    def speak(self, say: Utterance, take: int = 0) -> str:
        """Successive takes go round the wordings. A merchant's broken one gives way to ours."""
        if custom := self._custom(say.key):
            try:
                return self.press.print(custom[take % len(custom)], say.values, trusted=False)
            except Exception as error:  # a template can raise anything
                self.notes.append(f"the shop's template {say.key} failed: {type(error).__name__}")
        ours = self._built_in(say.key)
        if not ours:
            raise LookupError(f"there is no template named {say.key}")
        return self.press.print(ours[take % len(ours)], {"again": take > 0, **say.values})

    def _custom(self, key: str) -> Sequence[str]:
        for library in self.custom:
            if library and (wordings := find(library, self.press.language, key, self.tone)):
                return wordings
        return ()

    def _built_in(self, key: str) -> Sequence[str]:
        own = find(self.built_in, self.press.language, key, self.tone)
        return own or find(self.built_in, FALLBACK_LANGUAGE, key, self.tone)
