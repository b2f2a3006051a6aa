"""Reads a message again, against the shopper's orders, if it may be about them."""

from collections.abc import Iterator, Sequence

from agents import commands as c
from agents.commands import Command, OrderRequest, label_of
from agents.service.after_sales.forms import kind_of
from agents.service.after_sales.questions import CONFIRM, CONTACT, ORDER, detail_in
from agents.service.classifier import IntentClassifier
from agents.service.understanding.local.after_sales.clauses import own_cues, split
from agents.service.understanding.local.after_sales.cues import KINDS, has
from agents.service.understanding.local.after_sales.detection import find_requests
from agents.service.understanding.local.after_sales.evidence import ALSO_OF_CARTS, asks_policy
from agents.service.understanding.local.after_sales.references import CODE, find_references
from agents.service.understanding.local.after_sales.replies import read_reply
from agents.service.understanding.local.after_sales.requests import (
    RequestBuilder,
    with_placeholders,
)
from agents.service.understanding.local.cues import VERBS
from agents.service.understanding.local.entities.extraction import Entities
from agents.service.understanding.state import DialogueState, Reading, ReadingContext
from shop.search import article_for_question

_LEFT_ALONE = ("exception", "notice")  # topics: a plea for an exception, a platform's notice
_UNLIKELY = 0.9  # that it is no request


def may_concern_orders(
    entities: Entities,
    general: Reading,
    state: DialogueState,
    context: ReadingContext,
    classifier: IntentClassifier,
) -> bool:
    """Return whether the shopper's orders are worth loading. A plain price question never is."""
    commands, plain = general.commands, entities.plain
    if state.buttons.get(plain.strip()) or any(isinstance(each, c.Choose) for each in commands):
        return False
    if state.waiting or any(isinstance(each, OrderRequest) for each in commands):
        return True
    prices = general.complete and all(isinstance(each, c.Price | c.Total) for each in commands)
    if prices and not state.last_request:
        return False
    if article_for_question(context.index, context.shop, entities.text, state.in_view()[:1]):
        return False  # the merchant's own wording of a question always gets its answer
    of_cart = state.quoted and not (state.orders or has("owns", plain))
    cues = (pattern for kind, pattern in KINDS.items() if not (of_cart and kind in ALSO_OF_CARTS))
    return bool(
        state.last_request
        or any(len(code) > 3 for code in CODE.findall(plain))
        or any(pattern.search(plain) for pattern in cues)
        or own_cues(plain, context.shop)
        or (
            not of_cart
            and classifier.requests.read(with_placeholders(plain, entities.mentions))["other"]
            < _UNLIKELY
        )
    )


def read_requests(
    entities: Entities,
    general: Reading,
    state: DialogueState,
    context: ReadingContext,
    classifier: IntentClassifier,
) -> Reading:
    """Return the reading against the shopper's orders, or `general` if it is about none."""
    expected = state.expectation if state.waiting else None
    slot = (expected and expected.slot) or ""
    references = find_references(entities, context, slot, dictated=bool(detail_in(slot)))
    clauses = split(entities.text, references, context)
    builder = RequestBuilder(entities, references, clauses, state, context, classifier)
    topics = {label_of(each)[1] for each in general.commands}
    cued = builder.requests()
    person = "person" in topics and (has("person", entities.plain) or not cued)
    if not clauses or person or "danger" in topics:
        return general
    if expected and (reply := read_reply(builder, cued, expected, general.commands)):
        cues = ("assent", "denial") if slot == CONFIRM else ()
        plain = slot in (ORDER, CONTACT, CONFIRM) and all(each.says_only(*cues) for each in clauses)
        more = _beside(builder, general.commands) if isinstance(reply[0], c.Yes) else ()
        return Reading([*reply, *more], plain, "calm" if plain else general.emotion)
    if expected:  # only `read_reply` may say that it is a yes
        pause = c.Chat(topic="okay")
        commands: list[Command] = [
            pause if isinstance(each, c.Yes) else each for each in general.commands
        ]
        general = Reading(commands, complete=False, emotion=general.emotion)
    kinds = set(map(kind_of, cued))
    claims = "ask" in topics and kinds.isdisjoint(("exchange", "change"))  # these pay a difference
    if topics.intersection(_LEFT_ALONE) or claims or ("placed" in topics and not cued):
        return general
    requests = find_requests(builder, cued, general.commands)
    complaint = [c.Handoff(topic="complaint", words=entities.text)] * has(
        "complaint", entities.plain
    )
    if not (requests or complaint):
        return _as_questions(builder, general)
    plain = not any(each.cues for each in clauses) and all(each.says_only() for each in clauses)
    return Reading(
        [*requests, *_beside(builder, general.commands), *complaint], plain, general.emotion
    )


def _as_questions(builder: RequestBuilder, general: Reading) -> Reading:
    """Return the general reading, with a question or a remark where it saw a request."""
    if not any(isinstance(each, OrderRequest) for each in general.commands):
        return general
    others: list[Command] = [r for r in general.commands if not isinstance(r, OrderRequest)]
    text, plain = builder.entities.text, builder.entities.plain
    if not (others or asks_policy(builder)):
        remark = builder.state.last_request or has("content", plain)
        others = [c.Chat(topic="okay") if remark else c.Ask(topic="unknown.other", words=text)]
    elif asks_policy(builder) and not any(isinstance(each, c.Ask) for each in others):
        invoice = KINDS["invoice"].search(plain)
        others.insert(
            0, c.Ask(topic="invoice.policy" if invoice else "return_refund.policy", words=text)
        )
    return Reading(others, complete=False, emotion=general.emotion)


def _beside(builder: RequestBuilder, general: Sequence[Command]) -> Iterator[Command]:
    """Yield the general reading's commands that come from clauses about something else."""
    free = [each for each in builder.clauses if not (each.cues or each.numbers or each.keeps)]
    questions = [each.text.strip(" ,，.。") for each in free if each.question]
    shopping = [
        each.span
        for each in free
        if VERBS["price"].search(each.plain) or (VERBS["add"].search(each.plain) and not each.goods)
    ]
    products = {
        id_
        for name in builder.entities.mentions
        if any(span.start <= name.start < span.end for span in shopping)
        for id_ in name.product_ids
    }
    for command in general:
        if isinstance(command, c.Ask) and command.topic not in ("unknown.other", "shipping.time"):
            if words := next((each for each in questions if each in command.words), ""):
                yield command.model_copy(update={"words": words})
        elif isinstance(command, c.Price | c.Add | c.Buy):
            named = [products & {item.product, *item.candidates} for item in command.items]
            yield from [command] if named and all(named) else []
