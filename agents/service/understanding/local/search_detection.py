"""Decides whether a message searches for goods, and which of its words describe them."""

from collections.abc import Sequence

from agents import commands as c
from agents.service.classifier import Prediction
from agents.service.understanding.local.cart.items import ItemPhrase
from agents.service.understanding.local.command_builder import CommandBuilder
from agents.service.understanding.local.cues import precedes
from agents.service.understanding.local.entities.names import NameMatch, ProductMention
from agents.service.understanding.local.parser import CART_LABELS, ParsedClause
from agents.service.understanding.local.plan_moves import is_browsing
from agents.service.understanding.search import FORMS, Description, describe, points_to_goods
from agents.service.understanding.state import DialogueState
from language.spans import blank

_OF_GOODS = ("recommend", "product", "price", "bargain", "smalltalk", "unknown")
_ORDERING = ("buy", "add", "price", "change", "total")
_LIKELY, _CERTAIN = 0.6, 0.85


def is_search(builder: CommandBuilder, whole: Prediction) -> bool:
    """Return whether some clause, or the message as a whole, asks us to find goods."""
    parts = builder.parts
    if any(map(builder.ranks, parts)):
        return _wants_the_best(builder)
    signs = (_browses, _seeks, _asks_advice, _leaves_unnamed, _describes, _misnames, _tells_need)
    if any(sign(part, builder) for part in parts for sign in signs):
        return True
    told = len(parts) > 1 and not all(part.explained for part in parts)
    return told and whole.intent == "recommend" and whole.sure and not _only_orders(parts)


def search_words(builder: CommandBuilder) -> str:
    """Return the message without the clauses that make requests of their own."""
    own = [p.clause for p in builder.parts if is_plain_order(p) or is_own_question(p)]
    return blank(builder.found.text, own if len(builder.parts) > 1 else []).strip()


def described(words: str, builder: CommandBuilder) -> Description:
    return describe(words, builder.context.shop, builder.context.index, None)


def is_plain_order(part: ParsedClause) -> bool:
    """Whether it orders or prices definite goods, and says nothing else."""
    if not (part.edits and part.explained) or any(len(p.product_ids) != 1 for p in part.phrases):
        return False
    if part.verb is None:
        return _counts(part)
    return part.verb in _ORDERING and (part.named or part.verb != "buy")


def is_own_question(part: ParsedClause) -> bool:
    """Whether it asks about the shop, rather than about the goods that are sought."""
    guess = part.guess
    return part.question and guess.intent not in _OF_GOODS and guess.probability >= _LIKELY


def _wants_the_best(builder: CommandBuilder) -> bool:
    """Return whether a superlative follows a search, and so is about more than the cards shown."""
    entities, state = builder.found, builder.state
    if (
        entities.mentions
        or not isinstance(state.last, c.Search)
        or not state.plan
        or state.plan.held
    ):
        return False
    wishes = described(entities.text, builder).wants
    return bool(FORMS["superlative"].search(entities.plain) and wishes)


def _browses(part: ParsedClause, builder: CommandBuilder) -> bool:
    """Whether it names a kind with several products, and asks what there is or describes one."""
    if not part.edits or (part.verb and _counts(part)):
        return False
    if not any(_is_kind(phrase, part, builder) for phrase in part.phrases):
        return False
    if is_browsing(builder.state) and not (_has_verb(builder) or _counts(part)):
        return True
    more = not all(each.explained for each in builder.parts)
    undecided = part.guess.intent == "recommend" and part.guess.probability >= _CERTAIN
    return part.verb == "stock" or (part.verb in ("buy", None) and (more or undecided))


def _is_kind(phrase: ItemPhrase, part: ParsedClause, builder: CommandBuilder) -> bool:
    """Whether its name fits several products, or is an everyday word for several."""
    name, state = phrase.mention, builder.state
    if name is None or name.counted or not (name.fit or is_browsing(state)):
        return False
    if len(phrase.product_ids) > 1:
        return True
    if not is_browsing(state) or _is_definite(name, part, state):
        return False
    said = described(name.of(part.plain), builder)
    return bool(said.goods and len(said.goods.product_ids) > 1 and not said.keywords)


def _seeks(part: ParsedClause, builder: CommandBuilder) -> bool:
    """Whether its act is a search, and no later clause settles on a product."""
    if part.edits or part.act != "search" or is_own_question(part):
        return False
    if part.guess.label == "price.offers" and part.guess.probability >= _CERTAIN:
        return False
    later = [each for each in builder.parts if each.clause.start > part.clause.start]
    if any(is_plain_order(each) or (each.edits and each.verb == "price") for each in later):
        return False
    return part.named or builder.state.focus is None or part.guess.intent == "recommend"


def _asks_advice(part: ParsedClause, builder: CommandBuilder) -> bool:
    """Whether its intent, once the shop and the state are known, is to be recommended goods."""
    guess = part.guess
    if part.edits or not guess.sure:
        return False
    asks = part.question or guess.probability >= _LIKELY or len(builder.parts) == 1
    return asks and builder.label(guess, part) == "recommend.choose"


def _leaves_unnamed(part: ParsedClause, builder: CommandBuilder) -> bool:
    """Whether it asks for "something to ...", or ends on a description that has no noun."""
    if not (_is_vague(part) or part.guess.intent == "recommend"):
        return False
    if any(phrase.detailed for phrase in part.phrases):
        return False
    state = builder.state
    if FORMS["seeking"].search(part.plain):
        return is_browsing(state) or part.verb == "stock"
    headless = FORMS["elliptic"].search(part.plain) and not (part.named or part.explained)
    return bool(headless) and _has_no_subject(part, state)


def _describes(part: ParsedClause, builder: CommandBuilder) -> bool:
    """Return whether a clause taken for an order only describes products, and names none."""
    state, names = builder.state, part.clause.mentions
    if not (part.edits and names) or any(phrase.detailed for phrase in part.phrases):
        return False
    if not is_browsing(state) or any(_is_definite(name, part, state) for name in names):
        return False
    hinted = all(name.fit == NameMatch.PART for name in names)
    if _has_verb(builder):
        return hinted and part.verb == "buy" and not part.explained
    return not part.explained or len(names) > 1 or (hinted and isinstance(state.last, c.Search))


def _misnames(part: ParsedClause, builder: CommandBuilder) -> bool:
    """Return whether a clause taken for an order matched products of the wrong kind."""
    names = part.clause.mentions
    if not (part.edits and names) or part.explained:
        return False
    if _has_verb(builder) and part.verb not in ("buy", "stock"):
        return False
    if any(_is_definite(name, part, builder.state) for name in names):
        return False
    goods = described(part.plain.strip(), builder).goods
    named = {id_ for name in names for id_ in name.product_ids}
    return bool(goods and not goods.missing and named.isdisjoint(goods.product_ids))


def _is_definite(name: ProductMention, part: ParsedClause, state: DialogueState) -> bool:
    """Whether it picks one product: by its whole name or model, by "the", or as one in view."""
    if len(name.product_ids) != 1:
        return False
    exact = name.fit == NameMatch.WHOLE or any(map(str.isdigit, name.of(part.plain)))
    pointed = precedes("definite", part.plain, name.start)
    return exact or pointed or name.product_ids[0] in state.in_view()


def _tells_need(part: ParsedClause, builder: CommandBuilder) -> bool:
    """Return whether a clause with no subject mentions goods, or a need that some goods meet."""
    state = builder.state
    if part.edits or part.explained or part.points or not _is_vague(part):
        return False
    if not _has_no_subject(part, state):
        return False
    if any(_is_definite(name, part, state) for name in builder.found.mentions):
        return False
    if FORMS["polar"].search(part.plain) or any(p.edits for p in builder.parts):
        return False
    said = described(part.plain.strip(), builder)
    by_name = part.verb == "stock" and not state.shown
    return points_to_goods(said, builder.context.index, by_name=by_name)


def _has_no_subject(part: ParsedClause, state: DialogueState) -> bool:
    """Return whether a clause is about no product. A question after one card is about that card."""
    return state.focus is None or (is_browsing(state) and not part.question)


def _is_vague(part: ParsedClause) -> bool:
    """Return whether the clause's intent cannot be served without knowing the goods."""
    guess = part.guess
    if guess.probability < _LIKELY or guess.label in CART_LABELS:
        return True
    return guess.intent in ("product", "smalltalk")


def _only_orders(parts: Sequence[ParsedClause]) -> bool:
    edits = [part for part in parts if part.edits]
    return bool(edits) and all(map(is_plain_order, edits))


def _has_verb(builder: CommandBuilder) -> bool:
    return any(part.cue not in (None, "stock") for part in builder.parts)


def _counts(part: ParsedClause) -> bool:
    return any(phrase.quantity for phrase in part.phrases)
