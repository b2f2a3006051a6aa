"""What every answer function takes (`AnswerContext`) and returns (`Answer`)."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from itertools import accumulate
from typing import Any

from agents.after_sales import Requests
from agents.agent import Turn
from agents.commands import Command, Expectation, Handoff, Price
from agents.responses import Card, Utterance
from agents.service.after_sales.context import OrderAccess
from agents.service.answers.topics import article_on
from agents.service.entries import CommandOutcome, PendingQuestions
from language.detect import detect_language
from shop.buyers import Buyers
from shop.ledger import Ledger
from shop.model.cart import CartLine
from shop.model.catalog import Product
from shop.model.knowledge import Article
from shop.model.shop import Shop
from shop.quoting import Quoting
from shop.search import Passage, ShopIndex, article_for_question, find_answer
from shop.search.knowledge.answers import CERTAIN, LIKELY
from shop.search.knowledge.passages import article_passages, quotable, size

_MAX_ARTICLE_BYTES = 800
FITTING = 0.75  # a score that takes one of the article's questions, not just words of its answer


def say(key: str, **values: Any) -> Utterance:
    if "title" in values:  # English wordings supply their own article
        values["title"] = values["title"].removeprefix("The ")
    return Utterance(key=f"service.{key}", values=values)


def quick_reply(key: str, *commands: Command, **values: Any) -> Utterance:
    """Return a quick reply that stands for these commands."""
    return say(f"tap.{key}", **values).model_copy(update={"commands": commands})


STAFF, PRICE = quick_reply("staff", Handoff()), quick_reply("price", Price())


@dataclass(frozen=True)
class Records:
    """What answers may read from the store, and where they file requests."""

    ledger: Ledger
    orders: OrderAccess
    buyers: Buyers
    quoting: Quoting
    requests: Requests
    lawful: Callable[[str], bool]  # whether a text passes the advertising filter as it is


@dataclass
class Answer:
    says: list[Utterance] = field(default_factory=list)
    cards: list[Card] = field(default_factory=list)
    quick_replies: list[Utterance] = field(default_factory=list)
    expectation: Expectation | None = None
    orders: list[dict[str, Any]] = field(default_factory=list)  # cards of orders
    handoff: str | None = None
    unanswered: bool = False  # the shop has no fact for it
    misread: bool = False
    focus: CartLine | None = None  # what "it" means from now on

    @property
    def missed(self) -> bool:
        """Whether it only admits that a question that was understood has no answer."""
        return self.unanswered and self.quick_replies == [STAFF] and not self.misread

    @property
    def resumes(self) -> bool:
        """Whether it asks for something without which the request cannot go on."""
        return bool(self.expectation and self.expectation.resume)


def offering_staff(*says: Utterance, unanswered: bool = False, misread: bool = False) -> Answer:
    offer, expectation = [*says, say("offer_staff")], Expectation(yes=STAFF.commands)
    return Answer(offer, [], [STAFF], expectation, unanswered=unanswered, misread=misread)


def no_fact(product: Product | None = None) -> Answer:
    lacking = say("no_product_fact", title=product.name) if product else say("no_fact")
    return offering_staff(lacking, unanswered=True)


@dataclass(frozen=True)
class AnswerContext:
    """One question, with the shop, index and records that its answer may use."""

    question: CommandOutcome
    pending: PendingQuestions
    shop: Shop
    index: ShopIndex
    records: Records
    turn: Turn

    @property
    def topic(self) -> str:
        return f"{self.question.intent}.{self.question.topic}"

    @property
    def products(self) -> list[Product]:
        """The products that the question is known to be about."""
        return self._on_sale(line.product_id for line in self.question.lines)

    @property
    def candidates(self) -> list[Product]:
        return self._on_sale(self.question.candidates)

    def article(self, least: float = FITTING) -> Utterance | None:
        """Return the part of the FAQ or the policies that answers these very words."""
        about, question = self._about(), self.question
        if article := article_for_question(self.index, self.shop, question.words, about):
            return self.whole(article)
        found = find_answer(
            self.index, self.shop, question.words, about, self.topic, least=least, records=False
        )
        return self.excerpt([p for p in found if p.article == found[0].article]) if found else None

    def policy(self) -> Utterance | None:
        """Return the article that answers these words, or else the one on their topic."""
        return self.article(CERTAIN) or self.on_topic() or self.article(LIKELY)

    def on_topic(self) -> Utterance | None:
        """Return the article that stands for the whole topic, such as the returns policy."""
        about = self.candidates or self.products
        article = article_on(self.index, self.shop, self.topic, about)
        return self.whole(article) if article else None

    def whole(self, article: Article) -> Utterance:
        """Return an article from its start, as far as fits in one reply."""
        passages = article_passages(article)
        sizes = accumulate(size(passage.text) for passage in passages)
        fitting = sum(total <= _MAX_ARTICLE_BYTES for total in sizes)
        if fitting == len(passages):
            return self._article(quotable(article))
        return self.excerpt(passages[: max(fitting, 1)])

    def excerpt(self, passages: Iterable[Passage]) -> Utterance:
        """Return some passages of one article, in its own order."""
        ordered = sorted(passages, key=self.index.passage_index.place)
        return self._article(" ".join(passage.text for passage in ordered))

    def grounded(self, key: str, facts: Iterable[str], /, **values: Any) -> Utterance:
        """Return an utterance that a model may reword, from these facts alone."""
        grounds = {"facts": tuple(facts), "question": self.question.words}
        return say(key, **values).model_copy(update=grounds)

    def is_foreign(self, *texts: str) -> bool:
        """Return whether any of the shop's texts is in a language other than the shopper's."""
        return any(detect_language(text) not in (None, self.pending.language) for text in texts)

    async def cards(self, products: Iterable[Product]) -> list[Card]:
        """Return cards, at this buyer's price, for the products that can be bought now."""
        by_id = {product.id: product for product in products}
        if not by_id:
            return []
        buyer = await self.records.buyers.get(self.turn.buyer_id) if self.turn.buyer_id else None
        quotes = await self.records.quoting.cards(list(by_id), buyer, self.turn.now)
        return [Card.of(by_id[id_], quote.total, quote.currency) for id_, quote in quotes.items()]

    def _article(self, text: str) -> Utterance:
        return self.grounded("article", [text], text=text, foreign=self.is_foreign(text))

    def _about(self) -> list[str]:
        return [product.id for product in self.candidates or self.products]

    def _on_sale(self, ids: Iterable[str]) -> list[Product]:
        found = (self.shop.products.get(product_id) for product_id in dict.fromkeys(ids))
        return [product for product in found if product and product.listed]
