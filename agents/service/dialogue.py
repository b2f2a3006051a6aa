"""Reads a shopper's messages one after another, each in the light of those before it."""

from collections.abc import Collection
from dataclasses import dataclass, field

from agents.entries import Message
from agents.service.basket import Pick
from agents.service.classifier import Reading
from agents.service.clues import Clues, read_clues
from agents.service.codes import with_codes
from agents.service.entries import Errand, Question
from agents.service.fragments import (
    Label,
    bare_number,
    continued,
    count_in,
    is_budget,
    is_ordering,
    is_ranking,
    refined,
    size_in,
)
from agents.service.haggling import haggled
from agents.service.names import Names
from agents.service.sizes import body_in
from agents.service.subjects import BUYING, Subjects
from agents.service.words import is_blank, says, uncommon
from language.places import Place
from language.references import read_contacts, read_order_numbers
from language.spans import blank
from shop.cart import Cart, Destination
from shop.catalog import Product

_LONGEST_CONTEXT = 200
_DELIVERED = (*BUYING, "shipping", "recommend")
_NO_DETAIL = ("person", "buy", "bye", "identity", "thanks", "greeting", "okay", "yes")
_STAFF_OFFER = "service.offer_staff"
_YES_OR_NO = ("service.guess.", "service.did_you_mean", "service.if_you_meant", "service.one_in")
# To these, 好 is a yes.
_PROPOSALS = {"plan.relax", "plan.impossible.late", "plan.no_data", "claims.buyer"}
_CART_TOPICS = ("top_up", "add", "remove")
_TAKES_SUMS = ("bargain", "recommend")
_AWAITS_PRODUCT = ("what", "which", "missing")


@dataclass
class Dialogue:
    names: Names
    subjects: Subjects
    cart: Cart  # for its codes and destination; the lines are in the basket
    page: str | None
    last: Question | None
    sought: Question | None
    waiting: Question | None  # the question that we asked the shopper about
    errand: Errand | None
    said: tuple[str, ...]  # the templates of the last reply
    suggested: str  # the words that a bare "yes" stands for, if the last reply proposed something
    ever_said: Collection[str] = ()  # the templates of every reply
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
            basket.look_at(Pick(self.page).applied_to(basket.line_for(self.page)))
        return self._clues(message.text)

    def accepted(self, clues: Clues, reading: Reading) -> Clues | None:
        """The last reply's suggestion, if this message is a "yes" or a 那就加上 to it."""
        if not self.suggested or clues.mentions or clues.quantities or not reading.sure:
            return None
        about_cart = self.last is not None and self.last.topic in _CART_TOPICS
        agrees = reading.topic == "yes" or (
            reading.topic == "add" and clues.ordinary and about_cart
        )
        okay = reading.topic == "okay" or clues.plain.strip(" .!") == "confirm"
        agrees = agrees or (okay and not _PROPOSALS.isdisjoint(self.said))
        return self._clues(self.suggested) if agrees else None

    def by_context(self, clues: Clues, reading: Reading) -> bool:
        """Reads the message as a reply or a fragment. False if it has to speak for itself."""
        agrees = reading.intent == "smalltalk" and reading.topic in ("yes", "okay")
        if self.errand and _continues(self.errand, clues, reading):
            reply = _question((self.errand.intent, self.errand.topic), clues)
            self.questions.append(reply.model_copy(update={"replying": True}))
            return True
        if agrees and _STAFF_OFFER in self.said and not (clues.mentions or clues.quantities):
            self._ask(_question(("human", "person"), clues), clues)
            return True
        if is_ranking(clues) and len(self.subjects.ranked(clues)) > 1:
            self._ask(_question(("product", "rank"), clues), clues)
            return True
        ever_said = () if self.waiting or self._asks_figures() else self.ever_said
        if bid := haggled(clues, reading, self.said, ever_said):
            self._ask(_question(bid, clues), clues)
            return True
        agrees = agrees and any(key.startswith(_YES_OR_NO) for key in self.said)
        if self.waiting and self._resumed(self.waiting, clues, reading, agrees=agrees):
            return True
        if self.subjects.focus and not (self.last and self.last.intent in _TAKES_SUMS):
            count_in(clues, self._named(clues))
        if label := self._fragment(clues, reading):
            self._ask(self._following(label, clues), clues)
            return True
        return False

    def hear(self, clues: Clues, labels: list[Label], *, sure: bool) -> None:
        if is_blank(clues.plain):
            labels, sure = [("smalltalk", "other")], True  # an emoji is no failure to understand
        if labels[0][0] == "unknown" and any(mention.plain for mention in clues.mentions):
            labels = [("recommend", "choose")]  # show what was named, whatever was meant
        labels = [refined(label, clues, self.last, self._named(clues)) for label in labels]
        if not sure and not (clues.codes or (clues.mentions and labels[0][0] != "unknown")):
            unclear = {"snag": "unclear", "lines": self.subjects.in_focus()}
            self.questions.append(_question(labels[0], clues).model_copy(update=unclear))
            return
        if clues.codes and not any(intent in BUYING for intent, _ in labels):
            labels = [("price", "code"), *(label for label in labels if sure)]
        self._ask_each(labels, clues)

    def _asks_figures(self) -> bool:
        """Whether a bare number would be a budget or a height."""
        return bool(self.last and (self.last.intent == "recommend" or self.last.topic == "size"))

    def _ask_each(self, labels: list[Label], clues: Clues) -> None:
        edit: Question | None = None  # the cart is edited once for each message
        for label in labels:
            question = _question(label, clues)
            if edit and label[0] in BUYING:
                self.questions += [] if edit.snag else [question]
            elif not (edit and label == ("product", "size") and is_ordering(clues)):
                question = self._ask(question, clues)
                if question.snag in _AWAITS_PRODUCT:
                    return
                edit = question if label[0] in BUYING else edit

    def _ask(self, question: Question, clues: Clues) -> Question:
        if question.intent in BUYING:
            question, codes = with_codes(question, clues, self.cart.codes)
            if codes != self.cart.codes:
                self.cart = self.cart.model_copy(update={"codes": codes})
        if clues.place and question.intent in _DELIVERED:
            self._deliver_to(clues.place, buying=question.intent in BUYING)
        if question.intent == "recommend":
            compared = (
                self.last and self.last.topic in ("difference", "rank") and not is_budget(clues)
            )
            if earlier := self.last if compared else self.sought:
                question = _narrowing(question, earlier, clues)
        if self._still_missing(question, clues) and self.waiting:
            update = {"snag": "missing", "candidates": self.waiting.candidates}
            question = question.model_copy(update=update)
        else:
            question = self.subjects.settle(question, clues)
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

    def _deliver_to(self, place: Place, *, buying: bool) -> None:
        """Having only asked about a place that is not served, they may still buy for another."""
        self.place = Destination(country=place.country, province=place.province, city=place.city)
        if buying or self.subjects.shop.shipping.rates_for(self.place):
            self.cart = self.cart.model_copy(update={"destination": self.place})

    def _resumed(self, waiting: Question, clues: Clues, reading: Reading, *, agrees: bool) -> bool:
        """Takes up the question that was waiting for this answer."""
        if waiting.snag == "unclear":
            if agrees:
                self._again(waiting, ())
            return agrees
        if waiting.snag not in _AWAITS_PRODUCT:
            return False
        shown, number = self.subjects.shown, bare_number(clues)
        chosen: tuple[str, ...]
        offered = (
            shown if waiting.snag == "which" and waiting.candidates[1:] else waiting.candidates
        )
        if agrees and len(offered) == 1:
            chosen = offered
        elif number and number <= len(shown) and waiting.snag != "missing":
            chosen = (shown[number - 1],)
        elif clues.mentions and (continued(clues, None, self._named(clues)) or not reading.sure):
            ids = clues.mentions[0].product_ids
            chosen = tuple(id_ for id_ in ids if id_ in waiting.candidates) or ids
        else:
            return False
        if len(chosen) != 1:
            update = {"snag": "which" if chosen else "missing", "candidates": chosen[:40]}
            self.questions.append(waiting.model_copy(update=update))
            return True
        resumed = self._again(waiting, chosen)
        if clues.mentions and resumed.intent in BUYING and not resumed.snag:
            topic = resumed.topic if resumed.topic not in ("add", "remove") else "total"
            self.subjects.settle(Question(intent=resumed.intent, topic=topic), _unnamed(clues))
        return True

    def _again(self, waiting: Question, chosen: tuple[str, ...]) -> Question:
        clues = self._clues(waiting.text)
        if chosen and not any(chosen[0] in mention.product_ids for mention in clues.mentions):
            clues.mentions = []  # they have thought of something else
        update = {"snag": None, "candidates": (), "settled": (*waiting.settled, *chosen)}
        self.waiting = None
        self.questions = [old for old in self.questions if old is not waiting]
        return self._ask(waiting.model_copy(update=update), clues)

    def _fragment(self, clues: Clues, reading: Reading) -> Label | None:
        label = continued(clues, self.last, self._named(clues))
        cue = {"buy": "want", "remove": "refusal"}.get(reading.topic)
        chosen = reading.topic == "buy" and clues.mentions and not says("question", clues.plain)
        bare = label and (label[0] == "price" or (chosen and label[0] != "purchase"))
        if bare and reading.sure and cue and says(cue, clues.plain):
            return None  # 要两件 is an order as well as a quantity
        if label is None and self.sought and not clues.ordinary and is_budget(clues):
            return "recommend", "choose"
        return label

    def _following(self, label: Label, clues: Clues) -> Question:
        """那第二个呢 asks the last question again, so it borrows that question's words."""
        question, last = _question(label, clues), self.last
        if not last or label != (last.intent, last.topic) or label[0] in BUYING:
            return question
        if label[1] == "size" and (number := bare_number(clues)):
            known = body_in(last.words)  # after a height, a number is the weight
            words = f"{known.height_cm}cm {number}" if known and known.height_cm else ""
            words = words or f"{number}cm, {last.words}"
        elif label[1] != "stock":
            words = f"{question.words}, {last.words}"[:_LONGEST_CONTEXT]
        else:  # of options the last one named holds, and another product has options of its own
            words = f"{'' if clues.mentions else last.words}, {question.words}"[-_LONGEST_CONTEXT:]
        return question.model_copy(update={"words": words})

    def _still_missing(self, question: Question, clues: Clues) -> bool:
        """After 有X99吗, a bare 多少钱 is still about the X99."""
        waiting = self.waiting
        if not (waiting and waiting.snag == "missing" and question.topic == "total"):
            return False
        if is_blank(uncommon(waiting.words)) or not clues.ordinary:
            return False  # once is enough
        return not (clues.mentions or says("this", clues.plain) or says("whole", clues.plain))

    def _named(self, clues: Clues) -> Product | None:
        named = [each for each in clues.mentions if each.plain or not self.subjects.focus]
        ids = named[-1].product_ids if named else ()
        return self.subjects.shop.products.get(ids[0]) if len(ids) == 1 else self.subjects.focus

    def _clues(self, text: str) -> Clues:
        subjects = self.subjects
        clues = read_clues(text, subjects.shop, self.names, subjects.shown, subjects.held())
        if clues.quantities:
            size_in(clues, self._named(clues))
        return clues


def _question(label: Label, clues: Clues) -> Question:
    words = blank(clues.plain, [mention for mention in clues.mentions if mention.plain])
    return Question(intent=label[0], topic=label[1], text=clues.text, words=words)


def _narrowing(question: Question, last: Question, clues: Clues) -> Question:
    """3000以内 is about the goods that were just listed or compared, unless it names others."""
    return (
        question if clues.mentions else question.model_copy(update={"candidates": last.candidates})
    )


def _unnamed(clues: Clues) -> Clues:
    clues.mentions = []
    return clues


def _replaces(new: Question, old: Question) -> bool:
    if old.snag:
        return old.intent == new.intent or (old.intent in BUYING and new.intent in BUYING)
    same = (old.intent, old.topic) == (new.intent, new.topic)
    return (same and old.topic != "attribute") or (
        old.intent == new.intent and new.intent in BUYING
    )


def _continues(errand: Errand, clues: Clues, reading: Reading) -> bool:
    """Whether a message gives the detail that we asked for, rather than changing the subject."""
    if read_order_numbers(clues.text) or read_contacts(clues.text):
        return not (reading.sure and reading.topic == "person")
    if errand.awaited == "order" and (says("forgot", clues.plain) or bare_number(clues)):
        return True
    if says("never_mind", clues.plain) or (reading.sure and reading.topic in _NO_DETAIL):
        return False
    if errand.awaited == "order":
        return not reading.sure or (reading.intent, reading.topic) == (errand.intent, errand.topic)
    return not says("question", clues.plain)
