"""Reads a shopper's messages one after another, each in the light of those before it."""

from collections.abc import Collection
from dataclasses import dataclass, field

from agents.entries import Message
from agents.service.classifier import Label
from agents.service.clues import Clues, read_clues
from agents.service.codes import with_codes
from agents.service.entries import BUYING, Errand, Question
from agents.service.fragments import is_budget, is_ordering, size_in
from agents.service.names import Names
from agents.service.refining import refined
from agents.service.settling import settle
from agents.service.subjects import Subjects
from agents.service.words import is_blank, is_everyday, says
from language.spans import blank
from shop.cart import Cart, Destination
from shop.catalog import Product

_DELIVERED = (*BUYING, "shipping", "recommend")
NOT_SOLD = ("missing", "unlike")
AWAITS_PRODUCT = ("what", "which", *NOT_SOLD)


@dataclass
class Dialogue:
    names: Names
    subjects: Subjects
    cart: Cart  # for its codes and destination; the lines are in the basket
    page: str | None
    last: Question | None
    sought: Question | None
    said: tuple[str, ...]  # the templates of the last reply
    suggested: str  # the words that a bare "yes" stands for, if the last reply proposed something
    ever_said: Collection[str] = ()  # the templates of every reply
    totals: tuple[int, ...] = ()  # of the last reply's cards
    waiting: Question | None = None  # the question that we asked the shopper about
    errand: Errand | None = None
    place: Destination | None = None  # the last one named, served or not
    questions: list[Question] = field(default_factory=list)

    def arrive(self, message: Message) -> Clues:
        """Takes in what the page says, and finds what is exact in the text."""
        basket = self.subjects.basket
        if message.cart is not None:
            focus = basket.focus
            basket.replace(message.cart)
            if focus and focus.product_id == self.page and not basket.holds(self.page):
                basket.look_at(focus)
        if message.product_id and message.product_id != self.page:
            self.page, self.waiting = message.product_id, None
            basket.turn_to(self.page)
        return self.clues_in(message.text)

    def hear(self, clues: Clues, labels: list[Label], *, sure: bool) -> None:
        if is_blank(clues.plain):
            labels, sure = [("smalltalk", "other")], True  # an emoji is no failure to understand
        if labels[0][0] == "unknown" and any(mention.plain for mention in clues.mentions):
            labels = [("recommend", "choose")]  # show what was named, whatever was meant
        labels = [refined(label, clues, self.last, self.product_in(clues)) for label in labels]
        worth_a_try = clues.mentions and labels[0][0] not in ("unknown", "human")
        if not (sure or clues.codes or worth_a_try):
            unclear = {"snag": "unclear", "lines": self.subjects.in_focus()}
            self.questions.append(question_of(labels[0], clues).model_copy(update=unclear))
            return
        if clues.codes and not any(intent in BUYING for intent, _ in labels):
            labels = [("price", "code"), *(label for label in labels if sure)]
        self._ask_each(labels, clues)

    def _ask_each(self, labels: list[Label], clues: Clues) -> None:
        edit: Question | None = None  # the cart is edited once for each message
        for label in labels:
            question = question_of(label, clues)
            if edit and label[0] in BUYING:
                self.questions += [] if edit.snag else [question]
            elif not (edit and label == ("product", "size") and is_ordering(clues)):
                question = self.ask(question, clues)
                if question.snag in AWAITS_PRODUCT:
                    return
                edit = question if label[0] in BUYING else edit

    def ask(self, question: Question, clues: Clues) -> Question:
        if question.intent in BUYING:
            question, codes = with_codes(question, clues, self.cart.codes)
            if codes != self.cart.codes:
                self.cart = self.cart.model_copy(update={"codes": codes})
        if clues.destination and question.intent in _DELIVERED:
            self._deliver_to(clues.destination, buying=question.intent in BUYING)
        if question.intent == "recommend":
            compared = (
                self.last and self.last.topic in ("difference", "rank") and not is_budget(clues)
            )
            if earlier := self.last if compared else self.sought:
                question = _narrowing(question, earlier, clues)
        if self._still_missing(question, clues) and self.waiting:
            update = {"snag": self.waiting.snag, "candidates": self.waiting.candidates}
            question = question.model_copy(update=update)
        else:
            question = settle(self.subjects, question, clues)
        if question.intent != "smalltalk":
            # What comes later corrects what came earlier, and is answered in its place.
            self.questions = [old for old in self.questions if not _replaces(question, old)]
            self.last, self.errand = question, None
            self.waiting = question if question.snag else None
            if question.intent == "recommend" or question.snag == "which":
                self.sought = question
            elif self.sought and set(question.candidates) - set(self.sought.candidates):
                self.sought = None
        self.said, self.suggested = (), ""
        self.questions.append(question)
        return question

    def _deliver_to(self, place: Destination, *, buying: bool) -> None:
        """Having only asked about a place that is not served, they may still buy for another."""
        self.place = place
        if buying or self.subjects.shop.shipping.rates_for(self.place):
            self.cart = self.cart.model_copy(update={"destination": self.place})

    def _still_missing(self, question: Question, clues: Clues) -> bool:
        """After 有X99吗, a bare 多少钱 is still about the X99."""
        waiting = self.waiting
        if not (waiting and waiting.snag in NOT_SOLD and question.topic == "total"):
            return False
        if is_everyday(waiting.words) or not clues.ordinary:
            return False  # once is enough
        return not (clues.mentions or says("this", clues.plain) or says("whole", clues.plain))

    def product_in(self, clues: Clues) -> Product | None:
        """The one whose sizes and colours the message may hold."""
        focus = self.subjects.focus
        if not clues.mentions:
            return focus
        named = [each for each in clues.mentions if each.plain or not focus]
        ids = named[-1].product_ids if named else ()
        return self.subjects.shop.products.get(ids[0]) if len(ids) == 1 else focus

    def clues_in(self, text: str) -> Clues:
        subjects = self.subjects
        clues = read_clues(text, subjects.shop, self.names, subjects.shown, subjects.held())
        if clues.quantities:
            size_in(clues, self.product_in(clues))
        return clues


def question_of(label: Label, clues: Clues) -> Question:
    words = blank(clues.plain, [mention for mention in clues.mentions if mention.plain])
    return Question(intent=label[0], topic=label[1], text=clues.text, words=words)


def _narrowing(question: Question, last: Question, clues: Clues) -> Question:
    """3000以内 is about the goods that were just listed or compared, unless it names others."""
    return (
        question if clues.mentions else question.model_copy(update={"candidates": last.candidates})
    )


def _replaces(new: Question, old: Question) -> bool:
    if old.snag:
        return old.intent == new.intent or (old.intent in BUYING and new.intent in BUYING)
    same = (old.intent, old.topic) == (new.intent, new.topic)
    return (same and old.topic != "attribute") or (
        old.intent == new.intent and new.intent in BUYING
    )
