"""Finds the clauses that ask for a fact, and corrects their first classification."""

import re
from collections.abc import Sequence
from dataclasses import replace

from agents import commands as c
from agents.service.classifier import Prediction
from agents.service.understanding.local.cues import BETWEEN, VERBS, has_cue, is_filler
from agents.service.understanding.local.entities.extraction import Entities
from agents.service.understanding.local.entities.names import NameMatch, ProductMention
from agents.service.understanding.local.parser import ParsedClause, is_subject
from agents.service.understanding.state import DialogueState, ReadingContext
from agents.service.vocabulary import (
    ASPECTS,
    COMPARING,
    LOOKING,
    MONEY,
    NECESSITY,
    PICTURE,
    SHOWING,
)
from agents.service.words import GOODS, any_of, is_everyday
from language.spans import blank
from shop.search import Passage, find_answer
from shop.search.knowledge.concepts import HINTS, PROMISES, joined, read_text, tokens
from shop.search.knowledge.question import LIGHT, Keyword, read_clause

# Services and policies that neither a quote nor the shipping table speaks for.
_SERVICES = PROMISES - HINTS["price"] - HINTS["shipping.time"] - HINTS["shipping.fee"]
_POLICIES = {
    "purchase.pay": HINTS["purchase.pay"],
    "invoice.policy": HINTS["invoice"],
    "return_refund.policy": HINTS["return_refund"],
}
_OF_GOODS = ("product.attribute", "product.usage", "product.size")
_EDITS = ("buy", "add", "change", "remove", "keep", "clear")
_SEARCH_CUES = ("seeking", "different", "recommend", "what", "which", "stock", "budget")
_GOODS = re.compile(any_of([f"{word}{end}" for word in GOODS for end in ("", "s")]))
_LIKELY, _SURE, _CERTAIN = 0.6, 0.75, 0.85


def with_questions(
    entities: Entities, parts: Sequence[ParsedClause], state: DialogueState, context: ReadingContext
) -> list[ParsedClause]:
    """Return the parts, with those that ask about a product or a service marked as questions.

    Beside a question, a reason for asking is no search, and a bare "how much" with no goods in
    view asks for no quote.
    """
    ordering = any(_has_edit_word(p.rest) or _is_detailed(p) for p in parts if p.named)
    names = ((name, part) for part in parts for name in part.clause.mentions)
    no_other = not ordering and all(_is_of_focus(*each, state, context) for each in names)
    if state.focus and no_other:
        focus = (state.focus.product_id,)
        parts = [replace(p, subject=focus, carried=False) if p.carried else p for p in parts]
    read = [each for part in parts for each in _reread(part, entities, state, context)]
    asked = [part for part in read if part.question and not part.edits]
    of_focus = no_other and any(part.guess.label in _OF_GOODS for part in asked)
    if state.focus and of_focus and not isinstance(state.last, c.Search | c.Steer):
        return [
            _relabelled(p, "smalltalk.aside", question=False) if _is_reason(p) else p for p in read
        ]
    if not (state.focus or entities.mentions) and any(p.guess.intent != "recommend" for p in asked):
        return [p for p in read if not (p.verb == "price" and p.explained)] or read
    return read


def is_asked_about(
    name: ProductMention, part: ParsedClause, state: DialogueState, context: ReadingContext
) -> bool:
    """Return whether a question is about the named product, and does not just share a word."""
    return is_subject(name, part, state) and not (
        is_aspect(name, part.plain) or _is_of_focus(name, part, state, context)
    )


def is_aspect(name: ProductMention, plain: str) -> bool:
    """Return whether the name ends in the aspect that is asked about, such as "warranty"."""
    words = name.of(plain)
    return any(
        entities.end() == len(words) and (name.fit < NameMatch.WHOLE or not entities.start())
        for aspect in ASPECTS.values()
        for entities in aspect.finditer(words)
    )


def _is_of_focus(
    name: ProductMention, part: ParsedClause, state: DialogueState, context: ReadingContext
) -> bool:
    """Return whether a loose name is a part of the product in focus, or a word of the question."""
    words = name.of(part.plain)
    one_word = words.isalpha() and (words.isascii() or len(words) <= 2)
    loose = (
        name.fit == NameMatch.PART
        or name.product_ids[1:]
        or (name.fit == NameMatch.KIND and one_word)
    )
    if state.focus is None or name.counted or not loose:
        return False
    unnamed = f"{part.plain[: name.start]};{part.plain[name.end :]}"
    asked, besides = (read_text(text, asking=True).concepts for text in (part.plain, unnamed))
    if "included" in asked or asked - besides or re.search(r"\bit\b", part.plain):
        return True
    if set(name.product_ids) & (set(state.in_view()) - {state.focus.product_id}):
        return False
    word = Keyword(joined(tokens(words)))
    record = context.index.passage_index.of_product(state.focus.product_id)
    return any(max(word.match(each.text), word.match(each.context)) > 0.5 for each in record)


def _reread(
    part: ParsedClause, entities: Entities, state: DialogueState, context: ReadingContext
) -> list[ParsedClause]:
    """Return the part as it was, as a question, or as both if it asks for a price and a fact."""
    if part.explained and part.verb == "price" and all(m.fit for m in part.clause.mentions):
        return [part]
    if (picture := _asks_picture(part)) or _asks_to_compare(part, entities, state):
        return [_relabelled(part, "product.show" if picture else "product.difference")]
    if _asks_postage(part, entities, state):
        return [_relabelled(part, "shipping.fee")]
    names = [m for m in part.clause.mentions if is_asked_about(m, part, state, context)]
    focus = (state.focus.product_id,) if state.focus else ()
    about = names[-1].product_ids if names else part.subject if part.carried else focus
    asking = replace(part, phrases=[p for p in part.phrases if p.mention in names], subject=about)
    if not _is_detailed(part) and (topic := _on_service(asking, entities, context)):
        return [_relabelled(asking, topic)]
    words = blank(part.plain, [name for name in names if len(name.product_ids) == 1])
    if focus and not names and _is_misclassified(part, entities, state):
        return [_relabelled(asking, "product.attribute")]
    if not (part.edits or part.act == "search" or part.guess.intent == "recommend"):
        return [part]
    if not MONEY.search(words):
        if focus and part.edits and NECESSITY.search(words) and not _is_detailed(part):
            return [_relabelled(replace(part, phrases=[]), "product.usage")]
        is_misread = len(about) == 1 and _asks_fact(part, words, about)
        return [_relabelled(asking, "product.attribute") if is_misread else part]
    both = part.verb == "price" and BETWEEN["joiner"].search(part.rest) and _names_fact(part, words)
    rest = VERBS["price"].sub(" ", words)
    if both and part.edits and find_answer(context.index, context.shop, rest, about):
        return [part, _relabelled(asking, "product.attribute")]
    return [part]


def _asks_picture(part: ParsedClause) -> bool:
    if len(part.clause.mentions) == len(part.subject) == 1 and not _is_detailed(part):
        [name] = part.clause.mentions
        words = blank(part.plain, [name])
        if (
            name.fit != NameMatch.KIND
            and LOOKING.search(words)
            and is_filler(LOOKING.sub(" ", words))
        ):
            return True
    if not (PICTURE.search(part.rest) and part.subject) or part.guess.intent == "purchase":
        return False
    rest = SHOWING.sub(" ", PICTURE.sub(" ", part.rest))
    return is_everyday(rest) and not has_cue("checkout", part.plain)


def _asks_postage(part: ParsedClause, entities: Entities, state: DialogueState) -> bool:
    """Return whether a clause with no goods asks what shipping to a place costs."""
    has_goods = entities.mentions or any(phrase.options for phrase in part.phrases)
    if has_goods or part.guess.intent == "shipping":
        return False
    following = isinstance(state.last, c.Ask) and state.last.topic.startswith("shipping")
    for_quote = part.subject and (part.edits or part.guess.intent == "price") and not following
    costs = part.question and MONEY.search(part.plain)
    return bool(costs and not for_quote and entities.places)


def _on_service(part: ParsedClause, entities: Entities, context: ReadingContext) -> str | None:
    """Return the topic of a question on a service or a policy, if the shop's words answer it."""
    if not (possible := _possible_services(part, entities)):
        return None
    words = entities.text if part.guess.intent == "price" and not part.phrases else part.plain
    asked = read_text(words, asking=True)
    if not (services := (asked.concepts | asked.implied) & possible):
        return None
    about = part.subject if len(part.subject) == 1 else ()
    passages = find_answer(context.index, context.shop, words, about)
    told = read_text(" ; ".join(map(_with_headings, passages)), asking=True)
    if services.isdisjoint(told.concepts | told.implied):
        return None
    return next((t for t, hinted in _POLICIES.items() if services <= hinted), "product.usage")


def _possible_services(part: ParsedClause, entities: Entities) -> frozenset[str]:
    """Return what a question that is bound for the cart, a search or staff may really be about."""
    guess = part.guess
    if not part.question:  # 吧 asks too, though it is no question word
        asks = part.plain.endswith("吧") and guess.label in _POLICIES and not part.edits
    elif part.edits:
        asks = part.verb not in _EDITS or not _has_edit_word(part.plain)
    elif guess.intent == "human":
        return frozenset({"hours"})
    elif guess.intent in ("order_change", "order_status"):
        supposed = guess.intent == "order_change" and has_cue("hypothetical", entities.plain)
        possible = _SERVICES if supposed else HINTS["extras"]
        return frozenset() if has_cue("received", entities.plain) else possible
    elif guess.intent == "recommend":
        asks = guess.probability < _CERTAIN
    else:
        seeks = part.act == "search" or (guess.intent == "product" and len(part.subject) != 1)
        asks = seeks or guess.topic == "stock" or guess.intent in ("price", "smalltalk")
    return _SERVICES if asks else frozenset()


def _is_misclassified(part: ParsedClause, entities: Entities, state: DialogueState) -> bool:
    """Whether a question was taken for a search or an order request with no cue of either."""
    guess, plain = part.guess, part.plain
    if part.edits or not part.question or MONEY.search(plain) or is_everyday(part.rest):
        return False
    if guess.intent == "recommend":
        on_a_topic = part.act == "question" and read_text(plain, asking=True).concepts
        cued = any(has_cue(cue, plain) for cue in _SEARCH_CUES) and not on_a_topic
        return not (cued or _GOODS.search(plain) or isinstance(state.last, c.Search | c.Steer))
    if not guess.intent.startswith("order_") or guess.probability >= _CERTAIN:
        return False
    of_shop = read_text(entities.plain, asking=True).concepts & PROMISES
    cued = has_cue("after_sales", entities.plain) or has_cue("received", entities.plain)
    return not (of_shop or cued or isinstance(state.last, c.OrderRequest | c.Buy))


def _asks_fact(part: ParsedClause, words: str, about: tuple[str, ...]) -> bool:
    """Return whether a clause taken for a cart edit or a search asks about this product instead."""
    guess, is_product = part.guess, part.guess.label in _OF_GOODS
    if has_cue("different", part.plain) or has_cue("recommend", part.plain):
        return False
    has_option = any(phrase.options for phrase in part.phrases)
    if has_option and not (is_product and part.question and part.cue == "price"):
        return False
    loose = any(name.fit < NameMatch.WHOLE for name in part.clause.mentions)
    sure = is_product and part.question and guess.probability >= _SURE
    if sure and part.edits and (loose or not part.explained):
        return True
    names_it = any(m.fit and m.product_ids == about for m in part.clause.mentions)
    if _has_edit_word(part.rest) or (has_cue("seeking", part.plain) and not names_it):
        return False
    if is_product:
        likely = part.question or guess.probability >= _CERTAIN
    else:
        likely = part.question and guess.probability < _LIKELY
    return likely and _names_fact(part, words)


def _names_fact(part: ParsedClause, words: str) -> bool:
    """Return whether a clause names an aspect of a product, or asks for a measure."""
    clause = read_clause(words)
    aspect = any(word.concepts and word.concepts.isdisjoint(PROMISES) for word in clause.keywords)
    distinctive = any(word.weight > LIGHT for word in clause.keywords) and not is_everyday(
        part.rest
    )
    counts = clause.expects == "figure" and (distinctive or "几" in words)
    return aspect or counts or clause.expects == "size"


def _is_reason(part: ParsedClause) -> bool:
    """Return whether a clause that sounds like a search only says why the shopper asks."""
    searching = part.guess.intent == "recommend" and part.guess.probability < _CERTAIN
    asks = part.question and not is_everyday(part.rest)
    return searching and not (asks or part.named or part.edits or has_cue("seeking", part.plain))


def _is_detailed(part: ParsedClause) -> bool:
    return any(phrase.detailed for phrase in part.phrases)


def _has_edit_word(words: str) -> bool:
    return any(VERBS[verb].search(words) for verb in _EDITS)


def _with_headings(passage: Passage) -> str:
    headings = passage.article.questions if passage.article else (passage.heading,)
    return " ; ".join((*headings, passage.text))


def _asks_to_compare(part: ParsedClause, entities: Entities, state: DialogueState) -> bool:
    """Return whether it compares goods that are named or shown, and not their prices."""
    several = entities.mentions[1:] or state.shown[1:]
    return bool(several and COMPARING.search(part.plain)) and not MONEY.search(part.plain)


def _relabelled(part: ParsedClause, label: str, *, question: bool = True) -> ParsedClause:
    intent, _, topic = label.partition(".")
    guess = Prediction(intent, topic, 1.0, part.guess.emotion)
    act = "question" if question else "aside"
    return replace(part, guess=guess, act=act, question=question, edits=False, verb=None, rivals=[])
