"""The copywriter reads `say.*` and knows no role."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import cache, partial
from typing import TypeVar

from agents.agent import Agent, Turn, Updates, View
from agents.commands import Expectation
from agents.copywriter.draft import DRAFT, Draft, Proposal
from agents.copywriter.model_writer import ModelWriter
from agents.copywriter.selector import TemplateSelector
from agents.copywriter.templates import FALLBACK_LANGUAGE, TemplateRenderer, built_in
from agents.entries import ADVICE, LANGUAGE, REQUEST, STYLE, SalesAdvice, Style
from agents.model.drafts import DraftCache
from agents.responses import SAY, SHOWN, LastResponse, Response, Utterance
from compliance import AdFilter
from compliance.truth import Facts
from language.normal import normal
from language.phrasebook import COMPLETE
from shop.live import LiveShop
from shop.model.shop import PerEdition, Shop

T = TypeVar("T")
_USUAL, _NOTHING_YET, _NO_ADVICE = Style(), LastResponse(), SalesAdvice()


class Copywriter(Agent):
    name = "copywriter"
    reads = (SAY, ADVICE, REQUEST, LANGUAGE, STYLE)
    writes = (DRAFT, SHOWN)

    def __init__(
        self, shops: LiveShop, ads: Callable[[Shop], AdFilter], drafts: DraftCache | None
    ) -> None:
        self._shops = shops
        self._ads = ads
        self._drafts = drafts
        self._built_in = built_in()
        self._presses = PerEdition(lambda shop: cache(partial(TemplateRenderer, shop.profile)))

    async def run(self, board: View, turn: Turn) -> Updates:
        speeches = sorted(board.members(SAY).values(), key=lambda speech: speech.rank)
        if not speeches:
            return {}
        shop, style = self._shops.current, board.get(STYLE) or _USUAL
        press = self._presses(shop)(board.get(LANGUAGE) or shop.profile.language)
        tone = shop.profile.tone if style.tone is None else style.tone
        voice = TemplateSelector(
            press, tone, self._built_in, (style.templates, shop.templates), turn.notes
        )
        says = _distinct(say for speech in speeches for say in speech.says)
        theirs = press.language
        if theirs not in COMPLETE:
            says = [say for say in says if not say.aside or voice.has_words_for(say)]
            if not _can_say(voice, says):
                press = self._presses(shop)(FALLBACK_LANGUAGE)
                voice = replace(voice, press=press)
        shown = board.get(SHOWN) or _NOTHING_YET
        takes = {say.key: shown.wordings.get(say.key, 0) for say in says}

        advice = board.get(ADVICE) or _NO_ADVICE
        # A draft in their language must not stand among English lines.
        unchecked = theirs in shop.profile.unchecked_languages
        alone = len(says) == 1 or all(say.draft for say in says)
        unchecked = unchecked and (theirs == press.language or alone)
        answers: list[Proposal] = []
        pitch = None
        if any(say.draft for say in says):
            if style.use_model and not shop.profile.strict and (unchecked or theirs in COMPLETE):
                answers = _answers(says, theirs, unchecked)
        elif self._drafts and style.use_model and (unchecked or press.language in COMPLETE):
            model = self._drafts.model.name if style.model is None else style.model
            phrasing = ModelWriter(
                self._drafts,
                model,
                voice,
                shop.profile,
                self._ads(shop),
                turn,
                advice,
                theirs if unchecked else None,
            )
            pitch = await _consult(phrasing, says, takes)

        lines = tuple(voice.speak(say, takes[say.key]) for say in says)
        proposals = [pitch] if pitch else answers
        if advice.line and not pitch and theirs in COMPLETE:
            lines, proposals = _with_approved(advice, lines, proposals, press.language)
        offered = _distinct(say for speech in speeches for say in speech.quick_replies)
        replies = list(filter(voice.has_words_for, offered))
        draft = _assemble(speeches, says, replies, lines, proposals, voice, shop)
        return {
            DRAFT: draft,
            SHOWN: LastResponse(
                product_ids=tuple(card.product_id for card in draft.cards) or shown.product_ids,
                totals=tuple(card.total for card in draft.cards),
                buttons={
                    normal(text): reply.commands
                    for text, reply in zip(draft.quick_replies, replies, strict=False)
                    if reply.commands
                },
                expectation=_expectation(speeches),
                focus=_first(speech.focus for speech in speeches),
                wordings=shown.wordings | {key: take + 1 for key, take in takes.items()},
            ),
        }


def _can_say(voice: TemplateSelector, says: list[Utterance]) -> bool:
    """A reply keeps to one language: all of it in the shopper's, or else all of it in English."""
    return all(map(voice.has_words_for, says)) and any(map(voice.speak, says))


async def _consult(
    phrasing: ModelWriter, says: list[Utterance], takes: dict[str, int]
) -> Proposal | None:
    """Gives the model the first line that has a brief. In strict mode it only sets that take."""
    for line, say in enumerate(says):
        if phrasing.voice.wordings(f"{say.key}.brief"):
            if phrasing.advice.line and not say.question:
                break  # a shared draft may not see the approved line, which comes first
            if not phrasing.profile.strict:
                return await phrasing.propose(say, line, takes[say.key])
            takes[say.key] = await phrasing.choose(say, takes[say.key])
            break
    return None


def _answers(says: list[Utterance], language: str, unchecked: bool) -> list[Proposal]:
    """Each answer that a model has already written, with the facts that it cites."""
    facts = Facts(language, answer=True, unchecked=unchecked)
    return [
        Proposal(
            line=line,
            text=say.draft.strip(),
            slots={},
            facts=replace(facts, statements=say.facts, question=say.question, reviews=say.reviews),
        )
        for line, say in enumerate(says)
        if say.draft
    ]


def _with_approved(
    advice: SalesAdvice, lines: tuple[str, ...], proposals: list[Proposal], language: str
) -> tuple[tuple[str, ...], list[Proposal]]:
    """Adds the shop's approved line. It is guarded like a draft, and left out if it is refused."""
    approved = Proposal(line=0, text=advice.line, slots={}, facts=Facts(language), stage="approved")
    if advice.leads:
        moved = [each.model_copy(update={"line": each.line + 1}) for each in proposals]
        return ("", *lines), [approved, *moved]
    return (*lines, ""), [*proposals, approved.model_copy(update={"line": len(lines)})]


def _assemble(
    speeches: list[Response],
    says: list[Utterance],
    replies: list[Utterance],
    lines: tuple[str, ...],
    proposals: list[Proposal],
    voice: TemplateSelector,
    shop: Shop,
) -> Draft:
    product = shop.products.get(_first(speech.product_id for speech in speeches) or "")
    sums = (v for say in says for v in say.values.values() if isinstance(v, dict) and "$money" in v)
    handoff = _first(speech.handoff for speech in speeches)
    return Draft(
        language=voice.press.language,
        lines=lines,
        proposals=tuple(proposals),
        amounts=tuple(map(voice.press.show, sums)),
        category=product.category if product else None,
        quote=_first(speech.quote for speech in speeches),
        cards=tuple({c.product_id: c for speech in speeches for c in speech.cards}.values()),
        quick_replies=() if handoff else tuple(map(voice.speak, replies)),
        handoff=handoff,
        panels={name: panel for speech in speeches for name, panel in speech.panels.items()},
    )


def _expectation(speeches: list[Response]) -> Expectation | None:
    """That of the last question in the reply. One with a slot outranks a mere suggestion."""
    expected = (speech.expectation for speech in reversed(speeches) if speech.expectation)
    return max(expected, key=lambda each: each.slot is not None, default=None)


def _first(values: Iterable[T | None]) -> T | None:
    return next((value for value in values if value is not None), None)


def _distinct(says: Iterable[Utterance]) -> list[Utterance]:
    """Two roles may say the same thing, a handoff notice above all. The shopper reads it once."""
    distinct: list[Utterance] = []
    for say in says:
        same = (say.key, say.values, say.draft)
        if not any(same == (other.key, other.values, other.draft) for other in distinct):
            distinct.append(say)
    return distinct
