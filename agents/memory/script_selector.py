"""Chooses the approved sales script that best fits a situation."""

from collections.abc import Collection
from dataclasses import dataclass

from agents.agent import Turn
from agents.memory.scripts import SalesScript, ScriptRepository
from agents.memory.similarity import Embeddings, by_ngrams
from agents.memory.situations import Situation
from language.messages.masks import mask_private

# An answer to one doubt is no answer to another, whereas any haggle is much like the next.
_MIN_NGRAM_SIMILARITY, _MIN_EMBEDDING_SIMILARITY = 0.25, 0.5
_SUCCESS_WEIGHT = 0.2  # of a script's success rate, beside its similarity


@dataclass(frozen=True)
class ScriptSelector:
    scripts: ScriptRepository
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
        """Return the best unused script: by its record with this buyer, then by similarity."""
        approved = await self.scripts.approved(situation)
        scripts = [each for each in approved if each.language == language and each.id not in used]
        if not scripts:
            return None
        texts = [text for each in scripts for text in (each.text, *each.cues)]
        query, found = mask_private(words), None
        if self.embeddings:
            found = await self.embeddings.compare(turn, query, texts)
        likeness = dict(zip(texts, found or by_ngrams(query, texts), strict=True))
        least = _MIN_EMBEDDING_SIMILARITY if found else _MIN_NGRAM_SIMILARITY
        source = self.scripts.source_of(buyer_id) if buyer_id else ""

        def alike(script: SalesScript) -> float:
            return max(likeness[text] for text in (script.text, *script.cues))

        def rank(script: SalesScript) -> tuple[int, float]:
            own = script.trials.get(source)
            return own.good - own.failed if own else 0, alike(
                script
            ) + _SUCCESS_WEIGHT * script.success_rate

        fitting = (each for each in scripts if situation != "doubt" or alike(each) >= least)
        return max(fitting, key=rank, default=None)
