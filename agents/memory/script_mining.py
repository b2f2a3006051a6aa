"""Mines exported chats for what sellers said in each situation, and how buyers reacted."""

import re
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass, field
from datetime import timedelta
from functools import lru_cache

from agents.entries import SILENCE
from agents.memory.chat_exports import ChatLine
from agents.memory.scripts import MAX_SCRIPT_LENGTH, SalesScript, ScriptUse
from agents.memory.situations import Classify, Reaction, Situation, reaction_to, situation_in
from language.detect import detect_language
from language.messages.masks import MASK, mask_private, names_pattern

_REACTION_WINDOW = timedelta(days=2)  # a later answer is no reaction
_LONG_SILENCE = timedelta(days=3)
_MIN_SCRIPT_BYTES = 18  # bytes: 好的亲 and "ok, sure" teach nothing
_MAX_IN_A_RUN = 3
_MAX_CUE_LENGTH = 120

Run = list[ChatLine]  # one side's messages, with no answer or silence between them


@dataclass
class ScriptMiner:
    read: Classify
    source_of: Callable[[str], str]  # a buyer's name or id -> the hash that erasure looks for
    _scripts: dict[tuple[Situation, str], SalesScript] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self.read, self.source_of = lru_cache(4096)(self.read), lru_cache(4096)(self.source_of)

    def mine(self, chat: Sequence[ChatLine], sellers: Collection[str]) -> Iterator[ChatLine]:
        """Collect one chat's scripts, yielding each line as it is read, for a progress bar."""
        speakers = dict.fromkeys(line.author for line in chat)
        buyer = next((name for name in speakers if name not in sellers), None)
        runs, names = list(_runs(chat, sellers)), names_pattern(speakers)
        for at, run in enumerate(runs):
            if run[0].author not in sellers:
                buyer = run[-1].author
            elif buyer and (found := self._situation(runs, at, sellers)):
                reaction = self._reaction(found[0], run, runs[at + 1 : at + 2], sellers)
                self._record_use(*found, run, reaction, self.source_of(buyer), names)
            yield from run

    def scripts(self) -> list[SalesScript]:
        """Return every script found, whether or not it ever went well."""
        return list(self._scripts.values())

    def _situation(
        self, runs: list[Run], at: int, sellers: Collection[str]
    ) -> tuple[Situation, str] | None:
        """Return the situation that a run answers, and the buyer's words that caused it."""
        if at == 0:
            return "opening", ""
        before, wait = runs[at - 1], runs[at][0].at - runs[at - 1][-1].at
        if wait >= _LONG_SILENCE:
            return "return", ""
        if before[0].author in sellers:
            return None
        for line in reversed(before[-_MAX_IN_A_RUN:]):
            if situation := situation_in(line.text, self.read(line.text)):
                return situation, line.text
        if at > 1 and before[0].at - runs[at - 2][-1].at >= _LONG_SILENCE:
            return "return", before[-1].text
        greets = at == 1 and self.read(before[-1].text).topic == "greeting"
        return ("opening", before[-1].text) if greets else None

    def _reaction(
        self, situation: Situation, run: Run, following: list[Run], sellers: Collection[str]
    ) -> Reaction:
        reply = following[0] if following else None
        if not reply or reply[0].author in sellers or reply[0].at - run[-1].at > _REACTION_WINDOW:
            return "failed"
        texts = [line.text for line in reply[:_MAX_IN_A_RUN]]
        reactions = [reaction_to(situation, text, self.read(text)) for text in texts]
        return next((each for each in reversed(reactions) if each != "unclear"), "unclear")

    def _record_use(
        self,
        situation: Situation,
        cue: str,
        run: Run,
        reaction: Reaction,
        source: str,
        names: re.Pattern[str] | None,
    ) -> None:
        for line in run[-_MAX_IN_A_RUN:]:
            text = mask_private(line.text, names) if len(line.text) <= MAX_SCRIPT_LENGTH else ""
            if len(MASK.sub("", text).encode()) < _MIN_SCRIPT_BYTES:
                continue
            script = self._scripts.get((situation, text))
            if script is None:
                script = SalesScript.new(situation, text, detect_language(MASK.sub("", text)))
                self._scripts[situation, text] = script
            use = script.trials.setdefault(source, ScriptUse())
            setattr(use, reaction, getattr(use, reaction) + 1)
            if reaction == "good" and not use.cue:
                use.cue = mask_private(cue[:MAX_SCRIPT_LENGTH], names)[:_MAX_CUE_LENGTH]


def _runs(chat: Sequence[ChatLine], sellers: Collection[str]) -> Iterator[Run]:
    run: Run = []
    for line in chat:
        turned = run and (line.author in sellers) != (run[-1].author in sellers)
        if turned or (run and line.at - run[-1].at >= SILENCE):
            yield run
            run = []
        run.append(line)
    if run:
        yield run
