"""The one short question, or notice, for a message that could not be acted on."""

from agents.service.answers.enquiry import Answer, Enquiry, offering_staff, say, tap
from agents.service.answers.fitting import choices
from agents.service.answers.questions import known
from agents.speech import Card, money
from language.normal import normal
from shop.needs import kinds_of
from shop.search.answers import CERTAIN

_MOST_CARDS = 5
_MOST_PRICED = 12
_MOST_KINDS = 6


async def snagged(enquiry: Enquiry) -> Answer:
    question = enquiry.question
    if question.snag == "unclear":
        return await _unclear(enquiry)
    if question.intent == "product" and question.snag in ("what", "which"):
        general = question.topic == "authenticity"
        if article := enquiry.policy() if general else enquiry.article(CERTAIN):
            return Answer([article])
    match question.snag:
        case "which":
            return await _which(enquiry)
        case "what":
            return Answer([say("what_product")], taps=_browse(enquiry).taps)
        case "missing" | "unlike":
            return _missing(enquiry)
        case "gone":
            return offering_staff(say("gone"))
        case "no_variant":
            product = enquiry.products[0]
            return Answer([say("no_variant", title=product.title), *choices(enquiry, product)])
        case "too_many":
            return offering_staff(say("cart.too_many"))
    return Answer([say(f"cart.{question.snag}")])


async def _which(enquiry: Enquiry) -> Answer:
    products = enquiry.candidates
    if len(products) == 1:
        return Answer([say("did_you_mean", title=products[0].title)], taps=[tap("yes")])
    cards = await enquiry.cards(products[:_MOST_CARDS])
    if len(cards) < _MOST_CARDS:  # some are sold out
        cards = (cards + await enquiry.cards(products[_MOST_CARDS:_MOST_PRICED]))[:_MOST_CARDS]
    if enquiry.question.topic == "remove" and len(cards) > 1:
        return Answer([say("remove_which", titles=[card.title for card in cards])], cards)
    if not cards:
        return offering_staff(say("none_in_stock"))
    if len(cards) == 1:
        return Answer([say("one_in_stock", **_listed(cards)[0])], cards, [tap("yes")])
    question = enquiry.question
    stock = question.topic == "stock" and question.words != normal(question.text)  # of a name
    more = len(products) > _MOST_CARDS
    return Answer([say("which", cards=_listed(cards), more=more, stock=stock)], cards)


def _missing(enquiry: Enquiry) -> Answer:
    """No card and no amount: either could be taken for the price of what was asked for."""
    if article := enquiry.article(CERTAIN):
        return Answer([article])
    guess, question = enquiry.candidates, enquiry.question
    if guess and question.snag == "unlike":
        says = [say("unlike", title=guess[0].title)]
        if question.intent == "product":
            return offering_staff(*says, unanswered=True)
        return Answer([*says, say("if_ours")], taps=[tap("yes"), tap("staff")], unanswered=True)
    if guess and question.topic not in ("stock", "choose"):
        says = [say("missing"), say("if_you_meant", title=guess[0].title)]
        return Answer(says, taps=[tap("yes"), tap("staff")], unanswered=True)
    kinds = _browse(enquiry)
    return Answer([say("missing"), *kinds.says], taps=kinds.taps, unanswered=True)


async def _unclear(enquiry: Enquiry) -> Answer:
    if facts := known(enquiry):
        return Answer(facts)
    if enquiry.heard.emotion == "angry":
        return offering_staff(say("tell_me_more"), misread=True)
    if enquiry.question.intent in ("unknown", "smalltalk"):
        return offering_staff(say("unclear"), unanswered=True, misread=True)
    guess = say(f"guess.{enquiry.question.intent}")
    return Answer([guess], taps=[tap("yes"), tap("staff")], unanswered=True, misread=True)


def _browse(enquiry: Enquiry) -> Answer:
    """Asks what kind of thing, naming some that the shop has."""
    kinds = kinds_of(enquiry.shop)[:_MOST_KINDS]
    return Answer([say("what_kind", kinds=kinds)], taps=[tap("kind", kind=kind) for kind in kinds])


def _listed(cards: list[Card]) -> list[dict[str, object]]:
    return [{"title": card.title, "total": money(card.total)} for card in cards]
