"""Finds the clauses that ask for a fact, whatever the classifiers took them for."""

import re
from collections.abc import Sequence
from dataclasses import replace

from agents import commands as c
from agents.service.classifier import Guess
from agents.service.understanding.local.cues import BETWEEN, VERBS, says
from agents.service.understanding.local.entities import Entities
from agents.service.understanding.local.names import Fit, Mention
from agents.service.understanding.local.parts import Part, is_subject
from agents.service.understanding.state import Context, DialogueState
from agents.service.vocabulary import ASPECTS, MONEY, NECESSITY, PICTURE, SHOWING
from agents.service.words import is_everyday
from language.spans import blank
from shop.search import Passage, find_answer
from shop.search.concepts import HINTS, PROMISES, joined, read_text, tokens
from shop.search.question import LIGHT, read_clause

# Services and policies that neither a quote nor the shipping table speaks for.
_SERVICES = PROMISES - HINTS["price"] - HINTS["shipping.time"] - HINTS["shipping.fee"]
_TOPICS = ("purchase.pay", "invoice.policy", "return_refund.policy")
_EDITS = ("buy", "add", "change", "remove", "keep", "clear")
_LIKELY, _CERTAIN = 0.6, 0.85


def with_questions(
    found: Entities, parts: Sequence[Part], state: DialogueState, context: Context
) -> list[Part]:
    """Return the parts, with those that ask about a product or a service marked as questions."""
    read = [each for part in parts for each in _reread(part, found, state, context)]
    asked = [part for part in read if part.question and not part.edits]
    if state.focus and any(p.points and p.guess.intent == "product" for p in asked):
        return [_as(p, "smalltalk.aside", question=False) if _is_reason(p) else p for p in read]
    if not (state.focus or found.mentions) and any(p.guess.intent != "recommend" for p in asked):
        return [p for p in read if not (p.verb == "price" and p.explained)] or read
    return read


def is_asked_about(name: Mention, part: Part, state: DialogueState, context: Context) -> bool:
    """Whether a question is about the named product, rather than using a word of its name."""
    return is_subject(name, part, state) and not (
        is_aspect(name, part.plain) or _is_of_focus(name, part, state, context)
    )


def is_aspect(name: Mention, plain: str) -> bool:
    """Whether the name ends in what is asked about, as that of a warranty on sale does."""
    words = name.of(plain)
    return any(
        found.end() == len(words) and (name.fit < Fit.WHOLE or not found.start())
        for aspect in ASPECTS.values()
        for found in aspect.finditer(words)
    )


def place_in(found: Entities, context: Context) -> str:
    """Return the last place named, or else a state that has its own row in the shipping table."""
    if found.places:
        return found.places[-1].of(found.text)
    states = (rate.region[1] for rate in context.shop.shipping.rates if len(rate.region) == 2)
    named = (re.search(rf"\b{re.escape(name)}\b", found.plain) for name in states if name[2:])
    return next((each[0] for each in named if each), "")


def _is_of_focus(name: Mention, part: Part, state: DialogueState, context: Context) -> bool:
    """Whether a loose name is a word of the focused product's record, or of a question about it."""
    words = name.of(part.plain)
    one_word = words.isalpha() and (words.isascii() or len(words) <= 2)
    loose = name.fit == Fit.PART or name.product_ids[1:] or (name.fit == Fit.KIND and one_word)
    if state.focus is None or name.counted or not loose:
        return False
    stems = joined(tokens(words))
    concepts = read_text(part.plain, asking=True).concepts
    if (
        "included" in concepts
        or concepts
        - read_text(blank(part.plain, [name]).replace("  ", " ; "), asking=True).concepts
    ):
        return True
    record = context.index.passage_index.of_product(state.focus.product_id)
    written = any(stems in entry.text.stems or stems in entry.context.stems for entry in record)
    others = set(state.in_view()) - {state.focus.product_id}
    return written and others.isdisjoint(name.product_ids)


def _reread(part: Part, found: Entities, state: DialogueState, context: Context) -> list[Part]:
    """Return the part as it was, as a question, or as both if it asks for a price and a fact."""
    needing = state.focus is not None and NECESSITY.search(part.plain) and not _is_detailed(part)
    is_plain = part.explained and all(name.fit for name in part.clause.mentions)
    if is_plain and part.verb == "price":
        return [part]
    if _asks_picture(part):
        return [_as(part, "product.show")]
    if _asks_postage(part, found, state, context):
        return [_as(part, "shipping.fee")]
    if needing and part.edits and not MONEY.search(part.plain):
        return [_as(replace(part, phrases=[]), "product.usage")]
    if is_plain:
        return [part]
    names = [m for m in part.clause.mentions if is_asked_about(m, part, state, context)]
    focus = (state.focus.product_id,) if state.focus else ()
    about = names[-1].product_ids if names else part.subject if part.carried else focus
    asking = replace(part, phrases=[p for p in part.phrases if p.mention in names], subject=about)
    if not _is_detailed(part) and (topic := _on_service(asking, found, context)):
        return [_as(asking, topic)]
    words = blank(part.plain, [name for name in names if len(name.product_ids) == 1])
    if len(about) != 1 or not _names_a_fact(words, part):
        return [part]
    if not MONEY.search(words):
        return [_as(asking, "product.attribute") if _is_misread(part, about) else part]
    both = part.edits and part.verb == "price" and BETWEEN["joiner"].search(part.rest)
    if both and find_answer(context.index, context.shop, VERBS["price"].sub(" ", words), about):
        return [part, _as(asking, "product.attribute")]
    return [part]


def _asks_picture(part: Part) -> bool:
    rest = SHOWING.sub(" ", PICTURE.sub(" ", part.rest))
    asks = PICTURE.search(part.rest) and is_everyday(rest) and not says("checkout", part.plain)
    return bool(asks and part.subject) and part.guess.intent != "purchase"


def _is_detailed(part: Part) -> bool:
    return any(phrase.detailed for phrase in part.phrases)


def _asks_postage(part: Part, found: Entities, state: DialogueState, context: Context) -> bool:
    """Whether it asks what it costs to reach a place, with no goods in it."""
    if (
        found.mentions
        or any(p.options for p in part.phrases)
        or not (part.question and MONEY.search(part.plain))
    ):
        return False
    following = isinstance(state.last, c.Ask) and state.last.topic.startswith("shipping")
    of_shipping = following or not part.subject or not (part.edits or part.guess.intent == "price")
    placed = part.guess.intent != "shipping" and place_in(found, context)
    return bool(of_shipping and placed)


def _on_service(part: Part, found: Entities, context: Context) -> str | None:
    """Return the topic of a question on a service or a policy, if the shop's words answer it."""
    guess = part.guess
    if not _may_ask(part, found):
        return None
    words = found.text if guess.intent == "price" and not part.phrases else part.plain
    text = read_text(words, asking=True)
    services = (text.concepts | text.implied) & _SERVICES
    if not services or (guess.intent == "human" and "hours" not in services):
        return None
    about = part.subject if len(part.subject) == 1 else ()
    passages = find_answer(context.index, context.shop, words, about)
    told = read_text(" ; ".join(_with_headings(each) for each in passages), asking=True)
    if services.isdisjoint(told.concepts | told.implied):
        return None
    if guess.label in _TOPICS:
        return guess.label
    hinted = (t for t in _TOPICS if services <= HINTS.get(t, HINTS.get(t.partition(".")[0], set())))
    return next(hinted, "product.usage")


def _with_headings(passage: Passage) -> str:
    headings = passage.article.questions if passage.article else (passage.heading,)
    return " ; ".join((*headings, passage.text))


def _may_ask(part: Part, found: Entities) -> bool:
    """Whether it is a question that would otherwise go to the cart, a search, staff or nowhere."""
    guess = part.guess
    if not part.question:
        supposing = part.plain.endswith("吧") and not part.edits  # a question with no word for one
        return supposing and guess.label in _TOPICS and guess.probability >= _CERTAIN
    if part.edits:
        return part.verb not in _EDITS or not any(VERBS[v].search(part.plain) for v in _EDITS)
    if guess.intent == "order_change":
        return says("hypothetical", found.plain) and not says("received", found.plain)
    if guess.intent == "recommend" or part.act == "search":
        return guess.intent != "recommend" or guess.probability < _CERTAIN
    seeks = guess.label == "product.attribute" and len(part.subject) != 1
    return (
        seeks or guess.label == "product.stock" or guess.intent in ("price", "human", "smalltalk")
    )


def _names_a_fact(words: str, part: Part) -> bool:
    """Whether it names an aspect of a product, or asks for a measure of something."""
    clause = read_clause(words)
    aspect = any(word.concepts and word.concepts.isdisjoint(PROMISES) for word in clause.keywords)
    telling = any(word.weight > LIGHT for word in clause.keywords) and not is_everyday(part.rest)
    sure = part.guess.intent == "product" and part.guess.probability >= _CERTAIN
    if sure and part.question and telling and part.cue is None:
        return True
    counts = clause.expects == "figure" and (telling or "几" in words)
    return aspect or counts or clause.expects == "size"


def _is_misread(part: Part, about: tuple[str, ...]) -> bool:
    """Whether it was taken for a cart edit or a search, though no word or sure guess says so."""
    guess = part.guess
    if not (part.edits or part.act == "search" or guess.intent == "recommend"):
        return False
    if any(VERBS[verb].search(part.rest) for verb in _EDITS) or says("different", part.plain):
        return False
    if guess.intent != "product" or guess.topic == "stock":
        if guess.probability >= _LIKELY or not part.question:
            return False
    elif not (part.question or guess.probability >= _CERTAIN):
        return False
    if any(phrase.options for phrase in part.phrases) and not (
        part.question and part.cue == "price" and guess.intent == "product"
    ):
        return False
    seeks = says("seeking", part.plain) or says("recommend", part.plain)
    return not seeks or any(m.fit and m.product_ids == about for m in part.clause.mentions)


def _is_reason(part: Part) -> bool:
    """Whether it only sounds like a search, and says why the shopper asks."""
    searching = part.guess.intent == "recommend" and part.guess.probability < _CERTAIN
    return searching and not (part.question or part.named or part.edits)


def _as(part: Part, label: str, *, question: bool = True) -> Part:
    intent, _, topic = label.partition(".")
    guess = Guess(intent, topic, 1.0, part.guess.emotion)
    act = "question" if question else "aside"
    return replace(part, guess=guess, act=act, question=question, edits=False, verb=None, rivals=[])
