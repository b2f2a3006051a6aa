"""The copywriter: turns every role's `say.*` entry into one draft reply."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import TypeVar

from agents.agent import Agent, Turn, Updates, View
from agents.commands import Expectation
from agents.copywriter.model_writer import ModelWriter
from agents.copywriter.selector import TemplateSelector
from agents.copywriter.templates import built_in, renderer_for
from agents.copywriter.translating import translated
from agents.draft import DRAFT, FALLBACK_LANGUAGE, Draft, Proposal
from agents.entries import ADVICE, LANGUAGE, REQUEST, STYLE, VISIT, SalesAdvice, Style
from agents.model.drafts import DraftCache
from agents.quote_items import page_of
from agents.responses import LAST_RESPONSE, SAY, Card, LastResponse, Response, Utterance
from compliance import AdFilter
from compliance.truth import Facts
from language.normal import normal
from language.phrasebook import COMPLETE
from shop.live import LiveShop
from shop.model.shop import Shop

T = TypeVar("T")
_USUAL, _NOTHING_YET, _NO_ADVICE = Style(), LastResponse(), SalesAdvice()


class Copywriter(Agent):
    name = "copywriter"
    reads = (SAY, ADVICE, REQUEST, LANGUAGE, STYLE, VISIT)
    writes = (DRAFT, LAST_RESPONSE)

    def __init__(
        self, shops: LiveShop, ads: Callable[[Shop], AdFilter], drafts: DraftCache | None
    ) -> None:
        self._shops = shops
        self._ads = ads
        self._drafts = drafts
        self._built_in = built_in()

    async def run(self, board: View, turn: Turn) -> Updates:
        responses = sorted(board.members(SAY).values(), key=lambda response: response.rank)
        if not responses:
            return {}
        shop, style = self._shops.current, board.get(STYLE) or _USUAL
        theirs = board.get(LANGUAGE) or shop.profile.language
        profile, translate = shop.in_language(theirs).profile, shop.translator(theirs)
        renderer = renderer_for(profile, theirs)
        tone = shop.profile.tone if style.tone is None else style.tone
        selector = TemplateSelector(
            renderer, tone, self._built_in, (style.templates, shop.templates), turn.notes
        )
        says = _distinct(translated(each, translate) for r in responses for each in r.says)
        if theirs not in COMPLETE:
            says = [
                utterance
                for utterance in says
                if not utterance.aside or selector.has_words_for(utterance)
            ]
            if not _can_say(selector, says):
                renderer = renderer_for(profile, FALLBACK_LANGUAGE)
                selector = replace(selector, renderer=renderer)
        shown = board.get(LAST_RESPONSE) or _NOTHING_YET
        variants = {utterance.key: shown.wordings.get(utterance.key, 0) for utterance in says}

        advice = board.get(ADVICE) or _NO_ADVICE
        # A draft in their language must not stand among English lines.
        unchecked = theirs in shop.profile.unchecked_languages
        alone = len(says) == 1 or all(utterance.draft for utterance in says)
        unchecked = unchecked and (theirs == renderer.language or alone)
        answers: list[Proposal] = []
        pitch = None
        if any(utterance.draft for utterance in says):
            if style.use_model and not shop.profile.strict and (unchecked or theirs in COMPLETE):
                answers = _answers(says, theirs, unchecked)
        elif self._drafts and style.use_model and (unchecked or renderer.language in COMPLETE):
            model = self._drafts.model.name if style.model is None else style.model
            writer = ModelWriter(
                self._drafts,
                model,
                selector,
                shop.profile,
                self._ads(shop),
                turn,
                advice,
                theirs if unchecked else None,
            )
            pitch = await _consult(writer, says, variants)

        lines = tuple(selector.render(utterance, variants[utterance.key]) for utterance in says)
        proposals = [pitch] if pitch else answers
        offered = _distinct(
            translated(each, translate) for response in responses for each in response.quick_replies
        )
        replies = list(filter(selector.has_words_for, offered))
        draft = _assemble(responses, says, replies, lines, proposals, selector, shop)
        listed = draft.cards  # what "the second one" counts
        if board.need(VISIT).channel == "web":
            draft = _for_cards(draft, responses, says, variants, selector, shop)
        if advice.line and not pitch and theirs in COMPLETE:
            draft = _with_approved(advice, draft)
        return {
            DRAFT: draft,
            LAST_RESPONSE: LastResponse(
                product_ids=tuple(card.product_id for card in listed) or shown.product_ids,
                totals=tuple(card.total for card in listed),
                buttons={
                    normal(text): reply.commands
                    for text, reply in zip(draft.quick_replies, replies, strict=False)
                    if reply.commands
                },
                expectation=_expectation(responses),
                focus=_first(response.focus for response in responses),
                wordings=shown.wordings | {key: variant + 1 for key, variant in variants.items()},
            ),
        }


def _can_say(selector: TemplateSelector, says: list[Utterance]) -> bool:
    """A reply keeps to one language: all of it in the shopper's, or else all of it in English."""
    return all(map(selector.has_words_for, says)) and any(map(selector.render, says))


async def _consult(
    writer: ModelWriter, says: list[Utterance], variants: dict[str, int]
) -> Proposal | None:
    """Have the model word the first line with a brief. In strict mode, only set its variant."""
    for line, utterance in enumerate(says):
        if writer.selector.wordings(f"{utterance.key}.brief"):
            if writer.advice.line and not utterance.question:
                break  # a shared draft may not see the approved line, which comes first
            if not writer.profile.strict:
                return await writer.propose(utterance, line, variants[utterance.key])
            variants[utterance.key] = await writer.choose(utterance, variants[utterance.key])
            break
    return None


def _answers(says: list[Utterance], language: str, unchecked: bool) -> list[Proposal]:
    """Each answer that a model has already written, with the facts that it cites."""
    facts = Facts(language, answer=True, unchecked=unchecked)
    return [
        Proposal(
            line=line,
            text=utterance.draft.strip(),
            slots={},
            facts=replace(
                facts,
                statements=utterance.facts,
                question=utterance.question,
                reviews=utterance.reviews,
            ),
        )
        for line, utterance in enumerate(says)
        if utterance.draft
    ]


def _with_approved(advice: SalesAdvice, draft: Draft) -> Draft:
    """Adds the shop's approved line. It is guarded like a draft, and left out if it is refused."""
    at, facts = 0 if advice.leads else len(draft.lines), Facts(draft.language)
    approved = Proposal(line=at, text=advice.line, slots={}, facts=facts, stage="approved")
    moved = (each.model_copy(update={"line": each.line + advice.leads}) for each in draft.proposals)

    def spaced(lines: tuple[str, ...]) -> tuple[str, ...]:
        return (*lines[:at], "", *lines[at:]) if lines else ()

    return draft.model_copy(
        update={
            "lines": spaced(draft.lines),
            "short_lines": spaced(draft.short_lines),
            "proposals": tuple(sorted((approved, *moved), key=lambda each: each.line)),
        }
    )


def _for_cards(
    draft: Draft,
    responses: list[Response],
    says: list[Utterance],
    variants: dict[str, int],
    selector: TemplateSelector,
    shop: Shop,
) -> Draft:
    """Add what only a client that draws cards needs: the short text, notes and pictures."""
    cards = draft.cards
    if not (cards or draft.quote or draft.handoff):
        cards = _linked((card for each in responses for card in each.illustrations), shop)
    if not (cards or draft.quote or draft.panels):
        return draft
    short: list[str] = []
    notes: dict[str, list[str]] = defaultdict(list)
    for utterance, line in zip(says, draft.lines, strict=True):
        said, note = selector.abridge(utterance, variants[utterance.key], line)
        if note and not (utterance.card or draft.quote):
            said, note = line, ""
        short.append(said)
        notes[utterance.card] += [note] if note else []
    detailed = (
        card.model_copy(update={"detail": "\n".join(notes[card.product_id]) or card.detail})
        for card in cards
    )
    items = _first(each.quote_items for each in responses if each.quote) or ()
    if translate := shop.translator(draft.language):
        items = tuple(item.translated(translate) for item in items)
    return draft.model_copy(
        update={
            "short_lines": () if tuple(short) == draft.lines else tuple(short),
            "notes": tuple(notes[""]),
            "cards": tuple(detailed),
            "quote_items": items,
        }
    )


def _linked(cards: Iterable[Card], shop: Shop) -> tuple[Card, ...]:
    """Return one card for each product, with the address of its page."""
    by_id = {card.product_id: card for card in cards}
    return tuple(
        card.model_copy(update={"url": page_of(shop.products[id_], shop)})
        for id_, card in by_id.items()
        if id_ in shop.products
    )


def _assemble(
    responses: list[Response],
    says: list[Utterance],
    replies: list[Utterance],
    lines: tuple[str, ...],
    proposals: list[Proposal],
    selector: TemplateSelector,
    shop: Shop,
) -> Draft:
    product = shop.products.get(_first(response.product_id for response in responses) or "")
    sums = (
        v
        for utterance in says
        for v in utterance.values.values()
        if isinstance(v, dict) and "$money" in v
    )
    handoff = _first(response.handoff for response in responses)
    panels = {name: panel for response in responses for name, panel in response.panels.items()}
    if any(each.sign_in or each.key.endswith(".sign_in") for each in says):
        panels["sign_in"] = True
    return Draft(
        language=selector.renderer.language,
        lines=lines,
        proposals=tuple(proposals),
        amounts=tuple(map(selector.renderer.show, sums)),
        category=product.category if product else None,
        quote=_first(response.quote for response in responses),
        cards=_linked((card for response in responses for card in response.cards), shop),
        quick_replies=() if handoff else tuple(map(selector.render, replies)),
        handoff=handoff,
        panels=panels,
    )


def _expectation(responses: list[Response]) -> Expectation | None:
    """That of the last question in the reply. One with a slot outranks a mere suggestion."""
    expected = (response.expectation for response in reversed(responses) if response.expectation)
    return max(expected, key=lambda each: each.slot is not None, default=None)


def _first(values: Iterable[T | None]) -> T | None:
    return next((value for value in values if value is not None), None)


def _distinct(says: Iterable[Utterance]) -> list[Utterance]:
    """Two roles may say the same thing, a handoff notice above all. The shopper reads it once."""
    distinct: list[Utterance] = []
    for utterance in says:
        same = (utterance.key, utterance.values, utterance.draft)
        if not any(same == (other.key, other.values, other.draft) for other in distinct):
            distinct.append(utterance)
    return distinct
