"""Choosing the approved line that fits best."""

from collections.abc import Collection
from dataclasses import dataclass

from agents.agent import Turn
from agents.memory.scripts import SalesScript, ScriptRepository
from agents.memory.similarity import Embeddings, by_ngrams
from agents.memory.situations import Situation
from language.messages.masks import mask_private

# An answer to one doubt is no answer to another, whereas any haggle is much like the next.
_ALIKE_IN_WORDS, _ALIKE_IN_MEANING = 0.25, 0.5
_MERIT = 0.2  # what a line's record weighs, beside its likeness


@dataclass(frozen=True)
class ScriptSelector:
    playbook: ScriptRepository
    embeddings: Embeddings | None = None

    async def line_for(
        self,
        situation: Situation,
        words: str,
        language: str,
        turn: Turn,
        *,
        used: Collection[str],
        buyer_id: str | None,
    ) -> SalesScript | None:
        """How a line went with this very buyer counts first, and then how alike its case was."""
        approved = await self.playbook.approved(situation)
        lessons = [each for each in approved if each.language == language and each.id not in used]
        if not lessons:
            return None
        texts = [text for each in lessons for text in (each.text, *each.cues)]
        query, found = mask_private(words), None
        if self.embeddings:
            found = await self.embeddings.compare(turn, query, texts)
        likeness = dict(zip(texts, found or by_ngrams(query, texts), strict=True))
        least = _ALIKE_IN_MEANING if found else _ALIKE_IN_WORDS
        source = self.playbook.source_of(buyer_id) if buyer_id else ""

        def alike(lesson: SalesScript) -> float:
            return max(likeness[text] for text in (lesson.text, *lesson.cues))

        def rank(lesson: SalesScript) -> tuple[int, float]:
            own = lesson.trials.get(source)
            return own.good - own.failed if own else 0, alike(lesson) + _MERIT * lesson.success_rate

        fitting = (each for each in lessons if situation != "doubt" or alike(each) >= least)
        return max(fitting, key=rank, default=None)
