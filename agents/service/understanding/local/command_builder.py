"""Builds the commands for the clauses that do not edit the cart."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import get_args

from agents import commands as c
from agents.commands import Command, Item
from agents.service.classifier import Prediction
from agents.service.sizes import body_in
from agents.service.understanding.apply import run
from agents.service.understanding.local.cart.items import ItemPhrase
from agents.service.understanding.local.cues import CUES, has_cue, is_filler, precedes
from agents.service.understanding.local.entities.extraction import Entities
from agents.service.understanding.local.parser import ParsedClause
from agents.service.understanding.local.questions import is_asked_about, is_aspect
from agents.service.understanding.search import read_search
from agents.service.understanding.state import Applied, DialogueState, ReadingContext
from agents.service.vocabulary import ASPECTS, scale_in
from agents.service.words import is_everyday, without_common_words
from language.messages.references import read_contacts, read_order_numbers
from language.spans import blank
from shop.search import find_answer
from shop.search.knowledge.concepts import read_text
from shop.search.knowledge.question import LIGHT, read_clause

QUESTIONS, ORDERS = get_args(c.QuestionTopic), get_args(c.OrderTopic)
_NUMBER = re.compile(
    r"(?:#|单号?|order(?: number)? ?)[0-9]{1,2}(?![0-9])|[a-z#-]*[0-9]{3,}[a-z0-9-]*"
)
_POLICIES = {
    "return_refund.request": "return_refund.policy",
    "return_refund.problem": "product.usage",
    "return_refund.progress": "return_refund.policy",
    "invoice.request": "invoice.policy",
}
_ELLIPTIC = ("duration", "extent", "sum")
_LIKELY = 0.5
_MAX_NUMBERS = 6
_MODEL = re.compile(r"[a-z]+[0-9]")


@dataclass(frozen=True, slots=True)
class CommandBuilder:
    """Builds the command that a classifier's label stands for, from one message."""

    found: Entities
    parts: Sequence[ParsedClause]
    state: DialogueState
    context: ReadingContext
    _previews: list[tuple[list[Command], Applied]] = field(default_factory=list)

    def preview(self, commands: list[Command]) -> Applied:
        """Return what the commands would do if no question were waiting for a reply."""
        if self.state.previous_cart is not None or self.state.expectation:
            return run(
                self.state.replace(previous_cart=None, expectation=None), commands, self.context
            )
        applied = run(self.state, commands, self.context)
        self._previews.append((commands, applied))
        return applied

    def previewed(self, commands: list[Command]) -> Applied | None:
        """Return the result of these commands, if a preview has already applied them to `state`."""
        return next((applied for tried, applied in self._previews if tried == commands), None)

    def command(self, guess: Prediction, part: ParsedClause, words: str) -> Command:
        """Return a clause's command. `words` are the clause's, with any background beside it."""
        label = self.label(guess, part)
        intent, _, topic = label.partition(".")
        if label in QUESTIONS:
            return self.question(label, part, words)
        if label in ORDERS:
            return self.order(label)
        match intent:
            case "recommend":
                return self.search(words)
            case "price" if topic == "code" and not (self.found.codes and self.subjects(part)):
                return c.Code(code=self._typed_code(part), remove=has_cue("refusal", part.plain))
            case "price":
                topic = topic if topic in get_args(c.PriceTopic) else "total"
                return c.Price.model_validate({"topic": topic, "items": self.subjects(part)})
            case "purchase":
                return c.Buy(items=self.subjects(part))
            case "human":
                return c.Handoff.model_validate({"topic": topic, "words": self.found.text})
            case "smalltalk" if topic in ("yes", "no"):
                waiting = self.state.expectation and self.state.expectation.yes
                return c.No() if topic == "no" else c.Chat(topic="okay") if waiting else c.Yes()
            case "smalltalk":
                topic = topic if topic in get_args(c.ChatTopic) else "other"
                return c.Chat.model_validate({"topic": topic, "words": words})
        return c.Unclear(words=words)

    def question(self, topic: str, part: ParsedClause, words: str) -> Command:
        items = self.subjects(part)
        if topic in ("product.difference", "product.rank"):
            items = self._compared(part)
        elif topic == "product.stock":
            items = tuple(p.item() for p in part.phrases if p.mention or p.options) or items
        elif topic == "product.size" and isinstance(last := self.state.last, c.Ask):
            words = (
                f"{words}, {last.words}"[:200] if last.topic == topic and body_in(words) else words
            )
        elif not (items or topic.startswith("shipping")):
            words = self._in_context(words)
        place = self.found.place if topic.startswith("shipping") else ""
        data = {"topic": topic, "items": items, "words": words, "place": place}
        return c.Ask.model_validate(data)

    def _in_context(self, words: str) -> str:
        """Return a bare "how long?" with the last question beside it, if that finds a fact."""
        last, clause = self.state.last, read_clause(words)
        bare = all(word.weight <= LIGHT for word in clause.keywords)
        if not (bare and isinstance(last, c.Ask) and clause.expects in _ELLIPTIC):
            return words
        both = f"{words.rstrip('?？ ')} ({last.words.rstrip('?？ ')})"[:200]
        about = [self.state.focus.product_id] if self.state.focus else []
        return both if find_answer(self.context.index, self.context.shop, both, about) else words

    def search(self, words: str) -> c.Search:
        state, context = self.state, self.context
        entities, like = self.found, None
        if state.focus and has_cue("different", entities.plain):
            like = state.focus.product_id
        for name in entities.mentions:
            if len(name.product_ids) == 1 and precedes("yardstick", entities.plain, name.start):
                like, words = name.product_ids[0], words.replace(name.of(entities.text), " ")
        search = read_search(words, context.shop, context.today, following=state.plan is not None)
        return search.model_copy(update={"like": like})

    def order(self, topic: str) -> c.OrderRequest:
        order, numbers = order_numbers(self.found)
        named = [m for m in self.found.mentions if m.fit and len(m.product_ids) == 1]
        data = {
            "topic": topic,
            "order": order,
            "numbers": numbers,
            "items": tuple(Item(product=name.product_ids[0]) for name in named),
            "words": self.found.text,
        }
        return c.OrderRequest.model_validate(data)

    def subjects(self, part: ParsedClause) -> tuple[Item, ...]:
        """Return the products that a question is about, or none if it is about the focus."""
        state, context = self.state, self.context
        named = [
            phrase
            for phrase in part.phrases
            if phrase.mention and is_asked_about(phrase.mention, part, state, context)
        ]
        if not named and part.carried and len(part.subject) == 1:
            return (Item(product=part.subject[0]),)
        return tuple(ItemPhrase(0, phrase.product_ids).item() for phrase in named)

    def _compared(self, part: ParsedClause) -> tuple[Item, ...]:
        state = self.state
        ids = [
            id_
            for name in self.found.mentions
            if (name.fit or len(name.product_ids) == 1) and not is_aspect(name, self.found.plain)
            for id_ in name.product_ids
        ]
        pair = [line.product_id for line in (*state.recent[:1], state.focus) if line]
        if (
            not ids
            and state.shown
            and (state.focus is None or state.focus.product_id in state.shown)
        ):
            ids = pair if len(set(pair)) == 2 and set(pair) <= set(state.shown) else [*state.shown]
        elif not ids and len(state.held) > 1:
            ids = list(state.held)
        if len(set(ids)) < 2:
            ids = list(dict.fromkeys([*ids, *reversed(pair)]))[:2]
        return tuple(Item(product=id_) for id_ in dict.fromkeys(ids))[:12]

    def label(self, guess: Prediction, part: ParsedClause) -> str:
        """Return the predicted label, corrected by the shop and the dialogue state."""
        label = guess.label
        if self.ranks(part):
            return "product.rank"
        shown = has_cue("picture", part.plain) and is_filler(
            CUES["picture"].sub(" ", part.clause.rest).replace("有", "")
        )
        if shown and len(part.subject) == 1:
            return "product.show"
        if label in _POLICIES and self._is_hypothetical(part):
            return _POLICIES[label]
        if label == "product.size" and guess.probability < _LIKELY and not body_in(part.plain):
            return label if ASPECTS["Size"].search(part.plain) else "product.usage"
        if label == "product.difference" and len(self.found.mentions) == 2:
            one = any(is_aspect(name, self.found.plain) for name in self.found.mentions)
            return "product.attribute" if one else label
        return self._corrected(label, part)

    def _corrected(self, label: str, part: ParsedClause) -> str:
        state, last = self.state, self.state.last
        if label == "purchase.paid":
            return "order_status.placed"
        if label == "product.stock":
            return self._stock_label(part)
        if label == "recommend.choose" and state.focus and not part.clause.mentions:
            return "product.attribute" if ASPECTS["Colour"].search(part.plain) else label
        if label.endswith(".policy") and read_order_numbers(self.found.text):
            return label.replace("policy", "request")
        if label == "product.attribute" and state.focus is None and has_cue("seeking", part.plain):
            return (
                label
                if self.subjects(part) and not has_cue("stock", part.plain)
                else "recommend.choose"
            )
        if label == "shipping.fee" and not self.found.places and self._is_of_returns():
            return "return_refund.postage"
        if label == "order_change.address" and isinstance(last, c.Buy) and self.found.places:
            return "shipping.region" if not read_order_numbers(self.found.text) else label
        return label

    def _is_of_returns(self) -> bool:
        concepts = read_text(self.found.plain, asking=True).concepts
        return not concepts.isdisjoint({"returns", "exchange"})

    def _is_hypothetical(self, part: ParsedClause) -> bool:
        """Return whether it asks what would happen, and not for anything to be done."""
        plain = self.found.plain
        real = has_cue("received", plain) or read_order_numbers(self.found.text)
        return (
            part.question
            and not real
            and (part.act == "question" or has_cue("hypothetical", plain))
        )

    def ranks(self, part: ParsedClause) -> bool:
        scale = scale_in(part.clause.rest) if has_cue("which", part.plain) else None
        ambiguous = any(len(name.product_ids) > 1 for name in self.found.mentions)
        plain = scale and is_everyday(scale.words.sub(" ", part.other)) and not self.found.places
        return bool(plain) and not ambiguous and len(self._compared(part)) > 1

    def _stock_label(self, part: ParsedClause) -> str:
        """Return the label for "do you have", which asks about stock only of known goods."""
        unknown = not is_everyday(part.other)
        if (has_cue("different", part.plain) or has_cue("what", part.plain)) and any(
            a.search(part.plain) for a in ASPECTS.values()
        ):
            return "product.attribute"
        if any(len(phrase.product_ids) > 1 for phrase in part.phrases if phrase.mention):
            return "recommend.choose"
        if unknown and (
            part.named
            or self.state.focus is None
            or _MODEL.search(without_common_words(part.other))
        ):
            return "recommend.choose"
        return "product.attribute" if unknown and not part.phrases else "product.stock"

    def _typed_code(self, part: ParsedClause) -> str:
        typed = re.search(r"[a-z0-9][a-z0-9_-]{2,39}", without_common_words(self.found.rest))
        return self.found.text[slice(*typed.span())] if typed else ""


def order_numbers(entities: Entities) -> tuple[str, tuple[str, ...]]:
    """Return the certain order number, if any, and the figures that may be a short one."""
    plain = blank(entities.plain, read_contacts(entities.text))
    certain = next((number.value for number in read_order_numbers(entities.text)), "")
    return certain, tuple(_NUMBER.findall(plain))[:_MAX_NUMBERS]
