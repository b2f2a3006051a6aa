"""Asks a model to word an utterance or, in strict mode, only to choose among its wordings."""

import json
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any
from urllib.parse import urlsplit

from agents.agent import Turn
from agents.copywriter.selector import TemplateSelector
from agents.draft import PLACEHOLDER, Proposal
from agents.entries import SalesAdvice
from agents.model.drafts import DraftCache
from agents.model.provider import Prompt
from agents.responses import Utterance
from compliance import AdFilter
from compliance.truth import Facts, judge
from language.phrasebook import phrasebooks
from shop.model.profile import Profile

_NAMED_AMOUNTS = ("total", "saving", "list_price")


@dataclass(frozen=True)
class ModelWriter:
    drafts: DraftCache
    model: str
    selector: TemplateSelector
    profile: Profile
    ads: AdFilter
    turn: Turn
    advice: SalesAdvice
    unchecked: str | None = None  # a language to write in, though the guard cannot read it

    async def propose(self, utterance: Utterance, line: int, variant: int) -> Proposal | None:
        # The brief sees no amount, so that none can reach a prompt or a shared draft.
        words = {name: value for name, value in utterance.values.items() if isinstance(value, str)}
        task = self.selector.render(Utterance(key=f"{utterance.key}.brief", values=words))
        values = {
            n: utterance.values[n] for n in PLACEHOLDER.findall(task) if n in utterance.values
        }
        facts = self._facts(utterance, values)

        def sound(text: str) -> bool:
            return not judge(text, facts) and self.ads.check(text).verdict == "pass"

        # Later variants alternate, so that a shopper never gets the same draft twice running.
        system = self._system("prompt.system", take=variant and 2 - variant % 2)
        text = await self._ask(utterance, system, {"task": task}, sound)
        if text is None:
            return None
        slots = {name: str(self.selector.renderer.show(value)) for name, value in values.items()}
        return Proposal(line=line, text=text, slots=slots, facts=facts)

    async def choose(self, utterance: Utterance, variant: int) -> int:
        """Return the variant to render. The model chooses only the first in a conversation."""
        wordings = {
            str(n + 1): text for n, text in enumerate(self.selector.wordings(utterance.key))
        }
        if variant or len(wordings) < 2:
            return variant
        system = self._system("prompt.choose")
        number = await self._ask(utterance, system, {"wordings": wordings}, wordings.__contains__)
        return int(number) - 1 if number is not None and number in wordings else variant

    async def _ask(
        self,
        utterance: Utterance,
        system: str,
        request: dict[str, Any],
        sound: Callable[[str], bool],
    ) -> str | None:
        request = request | {"facts": utterance.facts}
        if not utterance.question:
            prompt = Prompt(self.model, system, json.dumps(request, ensure_ascii=False))
            return await self.drafts.get(self.turn, prompt, sound)
        told = {"history": self.advice.history, "colleague_said": self.advice.line}
        if told := {name: each for name, each in told.items() if each}:
            system += "\n" + self._system("prompt.memory")
        user = json.dumps(request | told | {"shopper_said": utterance.question}, ensure_ascii=False)
        return await self.drafts.model.ask(self.turn, system, user, model=self.model)

    def _system(self, key: str, **values: int) -> str:
        tone = self.selector.render(Utterance(key="prompt.tone"))
        language = phrasebooks()[self.unchecked].name if self.unchecked else ""
        return self.selector.render(
            Utterance(key=key, values={"tone": tone, "language": language, **values})
        )

    def _facts(self, utterance: Utterance, values: dict[str, Any]) -> Facts:
        links = (self.profile.checkout_url, self.profile.product_url)
        return Facts(
            language=self.unchecked or self.selector.renderer.language,
            unchecked=self.unchecked is not None,
            placeholders={name: _meaning(name, value) for name, value in values.items()},
            required=frozenset(values.keys() & {"total"}),
            statements=utterance.facts,
            hosts=frozenset(host for link in links if link and (host := urlsplit(link).hostname)),
        )


def _meaning(name: str, value: Any) -> Any:
    if not (isinstance(value, dict) and "$money" in value):
        return "text"
    return name if name in _NAMED_AMOUNTS else "amount"
