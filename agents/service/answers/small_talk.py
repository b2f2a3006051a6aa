"""Small talk, asking for a person, and how to pay."""

from agents.commands import Price, Search
from agents.service.answers.context import (
    PRICE,
    STAFF,
    Answer,
    AnswerContext,
    offering_staff,
    quick_reply,
    say,
)
from agents.service.answers.questions import known_facts, not_found
from shop.search.knowledge.answers import CERTAIN
from shop.search.knowledge.concepts import HINTS, read_text
from shop.search.knowledge.question import LIGHT, read_clause

_RECOMMEND, _OFFERS = (
    quick_reply("recommend", Search(new=True)),
    quick_reply("offers", Price(topic="offers")),
)


async def smalltalk(enquiry: AnswerContext) -> Answer:
    topic = enquiry.question.topic
    if enquiry.pending.emotion == "angry" and topic != "identity":
        return offering_staff(say("tell_me_more"))
    if topic == "other" and (facts := known_facts(enquiry)):
        return Answer(facts)
    title = next((product.name for product in enquiry.products), "")
    replies = {
        "greeting": [PRICE if title else _RECOMMEND, _OFFERS],
        "identity": [STAFF],
    }
    return Answer([say(f"chat.{topic}", title=title)], quick_replies=replies.get(topic, []))


async def human(enquiry: AnswerContext) -> Answer:
    if enquiry.question.topic == "danger":
        return Answer([say("danger")], handoff="danger")
    if enquiry.question.topic == "complaint":
        return Answer([say("sorry")], handoff="complaint")
    if enquiry.question.topic == "exception":
        return Answer([say("exception")], handoff="beyond_policy")
    if enquiry.question.topic == "outside":  # lodging, a visa, credit: only the owner may say yes
        answer = enquiry.article(CERTAIN) or say("outside")
        return offering_staff(answer)
    return Answer(handoff="requested")


async def payment(enquiry: AnswerContext) -> Answer:
    if facts := known_facts(enquiry):
        return Answer(facts)
    text = read_text(enquiry.question.words, asking=True)
    words = read_clause(enquiry.question.words).keywords
    of_other = not (text.concepts or text.implied) and any(w.weight > LIGHT for w in words)
    if (of_other and enquiry.products) or not text.concepts <= HINTS[enquiry.topic]:
        return not_found(enquiry)
    article = enquiry.on_topic()
    return Answer([article]) if article else Answer([say("how_to_buy")], unanswered=True)
