"""Any free question, about a product or the shop, answered from the passages that fit it."""

import re

from agents.commands import Ask
from agents.responses import Utterance
from agents.service.answers.context import Answer, AnswerContext, no_fact, offering_staff, say
from agents.service.answers.product_facts import gist, key_facts, nearest, quoted, quoting
from agents.service.vocabulary import OVERVIEW, REVIEWS
from shop.search import article_for_question, find_answer
from shop.search.knowledge.answers import FEE, NEAR
from shop.search.knowledge.concepts import HINTS, PROMISES, read_text
from shop.search.knowledge.question import LIGHT, read_clause

_POLICIES = ("return_refund", "invoice")  # intents that one article can stand for
_LIVE = ("product.stock", "product.show", "product.rank")  # only code knows stock and prices
_FREE = (
    "product.attribute",
    "product.usage",
    "product.authenticity",
    "product.fee",
    "unknown.other",
)
_MAX_QUOTED = 3


async def answer(enquiry: AnswerContext) -> Answer:
    """Return the shop's facts, or an admission, flagged `unanswered`, that offers staff."""
    says = known_facts(enquiry)
    return Answer(says) if says else not_found(enquiry)


def drafted(enquiry: AnswerContext) -> Answer | None:
    """Return the model's answer as a draft, with the cited text as its fallback."""
    question, ask = enquiry.question, enquiry.question.command
    if not isinstance(ask, Ask) or ask.facts is None or ask.topic in _LIVE:
        return None
    if not (question.cited or question.reviews):
        return not_found(enquiry) if ask.topic in _FREE else None
    if not ask.answer:
        return None
    text = " ".join(question.quotable[:_MAX_QUOTED])
    fallback = (
        say("article", text=text, foreign=enquiry.is_foreign(text)) if text else say("no_fact")
    )
    written = {"draft": ask.answer, "facts": question.cited, "reviews": question.reviews}
    return Answer([fallback.model_copy(update=written | {"question": question.words})])


def exact_article(enquiry: AnswerContext) -> Answer | None:
    """Return the article that lists this very question, unless an order's dates may answer it."""
    ask, ids = enquiry.question.command, [product.id for product in enquiry.products]
    if not isinstance(ask, Ask) or (ask.topic == "shipping.time" and enquiry.turn.buyer_id):
        return None
    article = (
        None if ask.place else article_for_question(enquiry.index, enquiry.shop, ask.words, ids)
    )
    return Answer([enquiry.whole(article)]) if article else None


def known_facts(enquiry: AnswerContext) -> list[Utterance]:
    """Return the shop's facts that answer the question, which may be none."""
    index, shop, question = enquiry.index, enquiry.shop, enquiry.question
    ids = [product.id for product in enquiry.products]
    if article := article_for_question(index, shop, question.words, ids):
        return [enquiry.whole(article)]
    if says := _rating(enquiry) or _overview(enquiry):
        return says
    passages = find_answer(index, shop, question.words, ids, _hint(enquiry))
    return quoted(enquiry, passages) or _policy(enquiry)


def not_found(enquiry: AnswerContext) -> Answer:
    """Admit that no fact was found, and give the product's facts that come nearest, or its gist."""
    if not enquiry.products or enquiry.question.intent in (*_POLICIES, "shipping", "purchase"):
        return no_fact()
    product, words = enquiry.products[0], enquiry.question.words
    near = find_answer(enquiry.index, enquiry.shop, words, [product.id], _hint(enquiry), least=NEAR)
    if read_text(words, asking=True).concepts & PROMISES:
        near = []  # half an answer about safety or a policy would mislead
    if closest := nearest(enquiry, product, near):
        return offering_staff(closest, unanswered=True)
    facts = key_facts(enquiry, product)
    return offering_staff(say("no_product_fact", title=product.name), *facts, unanswered=True)


def _hint(enquiry: AnswerContext) -> str:
    is_fee = enquiry.question.topic == FEE and enquiry.question.intent != "shipping"
    return FEE if is_fee else enquiry.topic


def _policy(enquiry: AnswerContext) -> list[Utterance]:
    """Return the article on the classifier's topic, unless the words are about something else."""
    intent = enquiry.question.intent
    concepts = read_text(enquiry.question.words, asking=True).concepts
    article = enquiry.on_topic() if intent in _POLICIES and concepts <= HINTS[intent] else None
    return [article] if article else []


def _rating(enquiry: AnswerContext) -> list[Utterance]:
    if not (enquiry.products and _asks_only(REVIEWS, enquiry)):
        return []
    product = enquiry.products[0]
    if not (reviews := enquiry.shop.reviews.get(product.id)):
        return []
    rating = f"{sum(review.rating for review in reviews) / len(reviews):.1f}"
    return [say("reviews", title=product.name, count=len(reviews), rating=rating)]


def _overview(enquiry: AnswerContext) -> list[Utterance]:
    if not _asks_only(OVERVIEW, enquiry):
        return []
    return [
        quoting(enquiry, "overview", [text], product)
        for product in enquiry.products
        if (text := gist(enquiry, product))
    ]


def _asks_only(pattern: re.Pattern[str], enquiry: AnswerContext) -> bool:
    """Return whether the question matches the pattern and, but for naming goods, asks no more."""
    if not pattern.search(words := enquiry.question.words):
        return False
    rest = read_clause(OVERVIEW.sub(" ", pattern.sub(" ", words)))
    names = read_text(" ".join(n for each in enquiry.products for n in (each.title, *each.aliases)))
    asked = (word for word in rest.keywords if word.concepts or not word.match(names))
    return all(word.weight <= LIGHT for word in asked)
