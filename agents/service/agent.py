"""The service agent: from the shopper's words to the entries that every other role reads."""

import re
from dataclasses import replace
from typing import Any

from agents.agent import Agent, Turn, Updates, View
from agents.entries import (
    ASK,
    BOOKMARK,
    CART,
    FOCUS,
    INSTRUCTION,
    LANGUAGE,
    PLAN,
    REQUEST,
    SHOP_VERSION,
    STYLE,
    UNDERSTANDING,
    VISIT,
    Ask,
    Style,
    Understanding,
    Visit,
)
from agents.model import Model
from agents.service import replies
from agents.service.basket import Basket
from agents.service.classifier import Classifier, Label, Reading
from agents.service.clues import Clues
from agents.service.dialogue import Dialogue
from agents.service.entries import (
    BUYING,
    ERRAND,
    HEARD,
    RULED_OUT,
    SINGLED_OUT,
    THREAD,
    Heard,
    Question,
    Thread,
)
from agents.service.interpreter import in_english
from agents.service.names import Names
from agents.service.planning import Listener
from agents.service.returning import last_language, left_off, pointed_back
from agents.service.second_opinion import second_opinion
from agents.service.subjects import Subjects
from agents.service.words import says
from agents.speech import SHOWN, Shown
from blackboard.board import Entry
from language.detect import read_language
from language.normal import normal
from language.phrasebook import phrasebooks
from language.spans import blank
from shop.cart import Cart, CartLine
from shop.live import LiveShop
from shop.search import ShopIndex
from shop.shop import PerEdition

_NO_PAGE, _NO_CART, _NOTHING_SHOWN, _PLAIN_STYLE = Visit(), Cart(), Shown(), Style()
_EMOTIONS = ("calm", "anxious", "angry")
_PLAIN = (("price", "total"), ("price", "add"), ("price", "remove"), ("purchase", "buy"))
_VENTING = "human", "complaint"  # beside a real request, it is how the shopper feels
_MANY_SIDED = ("product", "shipping")
_CLAUSE = re.compile(r"[^，,。？?；;吗\n]{2,}[？?吗]?")
_MOST_CLAUSES = 4


class Service(Agent):
    name = "service"
    reads = (REQUEST, BOOKMARK, SHOP_VERSION, VISIT, STYLE)
    recalls = (SHOWN, PLAN, ERRAND, SINGLED_OUT, RULED_OUT)
    writes = (UNDERSTANDING, ASK, LANGUAGE, FOCUS, CART, INSTRUCTION, HEARD, THREAD)

    def __init__(
        self, shops: LiveShop, index: ShopIndex, classifier: Classifier, model: Model | None = None
    ) -> None:
        self._shops = shops
        self._classifier = classifier
        self._model = model
        self.names = PerEdition(Names)
        self._index = index

    async def run(self, board: View, turn: Turn) -> Updates:
        await self.names.prepare(lambda: self._shops.current)
        await self._index.prepare(lambda: self._shops.current)
        visit, style = board.get(VISIT) or _NO_PAGE, board.get(STYLE) or _PLAIN_STYLE
        dialogue, bookmark = self._resume(board, visit), board.get(BOOKMARK)
        emotion, settled = "calm", board.get(LANGUAGE)
        known = settled or visit.language or last_language(bookmark)
        language = known or self._shops.current.profile.language
        left_off(dialogue, bookmark, turn.now)
        planning = Listener(dialogue, board.get(PLAN), self._index, turn.now)
        for message in board.need(REQUEST).messages:
            clues = dialogue.arrive(message)
            # A product's name says nothing of the language that the shopper speaks.
            spoken, whole = read_language(blank(clues.text, clues.mentions), language)
            if spoken and (whole or not settled):
                language = settled = spoken
            if (book := phrasebooks().get(spoken or language)) and not dialogue.errand:
                english, glossed = await in_english(clues, book, self._model, style, turn)
                if english:
                    clues = dialogue.clues_in(english)
                elif spoken or not (glossed or clues.ordinary):
                    dialogue.hear(replace(clues, mentions=[]), [("unknown", "other")], sure=False)
                    continue
            clues = pointed_back(dialogue, bookmark, message.text) or clues
            felt = await self._take_in(clues, planning, style, turn)
            emotion = max(emotion, felt, key=_EMOTIONS.index)
        updates = _kept(dialogue) | {LANGUAGE: language}
        if planning.told:
            updates[INSTRUCTION] = planning.instruction(style)
        if questions := _worth_answering(dialogue.questions):
            updates |= _asked(questions, dialogue, turn.message_id, language, emotion)
        return updates

    async def _take_in(self, clues: Clues, planning: Listener, style: Style, turn: Turn) -> str:
        """Gives a message to the open plan, to our last words, or else hears it by itself.

        Returns the shopper's emotion.
        """
        dialogue, reading = planning.dialogue, self._read(clues)
        if accepted := replies.accepted(dialogue, clues, reading):
            clues, reading = accepted, self._read(accepted)
        if planning.follows(clues, reading):
            return "calm"
        if not (in_context := replies.by_context(dialogue, clues, reading)):
            await self._hear(dialogue, clues, reading, turn, style)
        planning.overhear(clues)
        fragment = in_context and not dialogue.questions[-1].replying
        return "calm" if fragment else reading.emotion

    def _resume(self, board: View, visit: Visit) -> Dialogue:
        shop = self._shops.current
        thread, focus, cart = board.get(THREAD), board.get(FOCUS), board.get(CART) or _NO_CART
        if thread is None:
            thread = Thread(page=visit.product_id)
            focus = CartLine(product_id=visit.product_id) if visit.product_id else None
        shown = board.get(SHOWN) or _NOTHING_SHOWN
        dialogue = Dialogue(
            names=self.names(shop),
            subjects=Subjects(shop, Basket(focus, cart.lines, thread), shown.product_ids),
            cart=cart,
            page=thread.page,
            last=thread.last,
            sought=thread.sought,
            said=shown.keys,
            totals=shown.totals,
            ever_said=shown.wordings,
            suggested=shown.suggested,
        )
        if heard := board.get(HEARD):
            _after_answers(dialogue, heard, board)
        return dialogue

    async def _hear(
        self, dialogue: Dialogue, clues: Clues, reading: Reading, turn: Turn, style: Style
    ) -> None:
        labels = self._topics(clues.text, reading)
        labels += [label for label in reading.others if label != _VENTING]
        opinion = None
        if not reading.sure and self._model and style.use_model:
            before = dialogue.last.intent if dialogue.last else None
            opinion = await second_opinion(self._model, turn, clues.text, before, style.model)
            turn.notes.append(f"the model read the intent as {opinion[0] if opinion else 'none'}")
        dialogue.hear(clues, [opinion] if opinion else labels, sure=reading.sure or bool(opinion))

    def _read(self, clues: Clues) -> Reading:
        """The classifier has never met this shop's names, and the 防水 in one would mislead it."""
        if clues.mentions and (nameless := clues.unnamed()) != clues.text:
            reading = self._classifier.read(nameless)
            if reading.sure:
                return reading
        return self._classifier.read(clues.text)

    def _topics(self, text: str, reading: Reading) -> list[Label]:
        """包邮吗，多久发货 is one intent, but two questions."""
        labels = [(reading.intent, reading.topic)]
        if reading.intent in _MANY_SIDED and len(clauses := _CLAUSE.findall(text)) > 1:
            asked = (
                clause for clause in clauses[:_MOST_CLAUSES] if says("question", normal(clause))
            )
            for part in map(self._classifier.read, asked):
                if part.sure and part.intent == reading.intent:
                    labels.append((part.intent, part.topic))
        return list(dict.fromkeys(labels))


def _after_answers(dialogue: Dialogue, heard: Heard, board: View) -> None:
    """Takes up what the answers agent asked, or found out, in the last turn."""
    basket = dialogue.subjects.basket
    dialogue.waiting = next((each for each in reversed(heard.questions) if each.snag), None)
    dialogue.errand = board.get(ERRAND)
    if winner := board.get(SINGLED_OUT):
        basket.turn_to(winner)
    if sold_out := board.get(RULED_OUT):
        basket.rule_out(sold_out)


def _kept(dialogue: Dialogue) -> dict[Entry[Any], Any]:
    basket, last = dialogue.subjects.basket, dialogue.last
    if last and last.intent in BUYING:
        last = Question(intent=last.intent, topic=last.topic)
    cart, lines = dialogue.cart, tuple(basket.lines)
    return {
        FOCUS: basket.focus,
        CART: cart if cart.lines == lines else cart.model_copy(update={"lines": lines}),
        THREAD: Thread(
            last=last,
            sought=dialogue.sought,
            page=dialogue.page,
            before=basket.before,
            rival=basket.rival,
            built=basket.built,
            aside=tuple(basket.aside),
            aside_built=basket.aside_built,
        ),
    }


def _worth_answering(questions: list[Question]) -> list[Question]:
    """你好 or a slip of the thumb needs no answer beside a real question."""
    real = [q for q in questions if q.intent != "smalltalk" and q.snag != "unclear"]
    return real or questions[-1:]


def _asked(
    questions: list[Question], dialogue: Dialogue, message_id: str, language: str, emotion: str
) -> dict[Entry[Any], Any]:
    intent = "purchase" if questions[0].topic == "placed" else questions[0].intent
    updates: dict[Entry[Any], Any] = {UNDERSTANDING: Understanding(intent=intent, emotion=emotion)}
    for question in questions:
        if not question.snag and (question.lines or question.topic != "pay"):
            updates[ASK[question.intent]] = _ask(question, message_id, angry=emotion == "angry")
    if emotion != "calm" or any(q.snag or (q.intent, q.topic) not in _PLAIN for q in questions):
        updates[HEARD] = Heard(
            message_id=message_id,
            questions=tuple(questions),
            language=language,
            emotion=emotion,
            destination=dialogue.place or dialogue.cart.destination,
        )
    return updates


def _ask(question: Question, message_id: str, *, angry: bool) -> Ask:
    if (question.intent, question.topic) == ("price", "total"):
        return Ask(topic="total", angry=angry)
    named = question.candidates or tuple(line.product_id for line in question.lines)
    return Ask(
        topic=question.topic,
        text=question.text,
        message_id=message_id,
        product_ids=named,
        angry=angry,
    )
