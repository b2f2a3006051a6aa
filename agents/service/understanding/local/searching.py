"""Decides whether a message searches for goods, and which of its words describe them."""

from collections.abc import Sequence

from agents import commands as c
from agents.service.classifier import Guess
from agents.service.understanding.local.parts import Part
from agents.service.understanding.local.requests import Requests
from agents.service.understanding.state import DialogueState
from language.spans import blank

_OF_GOODS = ("recommend", "product", "price", "bargain", "smalltalk", "unknown")
_ORDERING = ("buy", "add", "price", "change", "total")
_LIKELY, _CERTAIN = 0.6, 0.85


def is_search(requests: Requests, whole: Guess) -> bool:
    """Whether some clause, or the message as a whole, asks us to find goods."""
    parts = requests.parts
    if any(map(requests.ranks, parts)):
        return False
    if any(_browses(p, parts) or _seeks(p, requests) or _asks_advice(p, requests) for p in parts):
        return True
    if whole.intent == "recommend" and whole.sure and not _only_orders(parts):
        return len(parts) > 1 and not all(is_own_question(p) or p.explained for p in parts)
    return _goes_on(parts, whole, requests.state)


def search_words(requests: Requests) -> str:
    """Return the message without the clauses that make requests of their own."""
    own = [p.clause for p in requests.parts if is_plain_order(p) or is_own_question(p)]
    return blank(requests.found.text, own if len(requests.parts) > 1 else []).strip()


def is_plain_order(part: Part) -> bool:
    """Whether it orders or prices definite goods, and says nothing else."""
    if not (part.edits and part.explained) or any(len(p.product_ids) != 1 for p in part.phrases):
        return False
    if part.verb is None:
        return _counts(part)
    return part.verb in _ORDERING and (part.named or part.verb != "buy")


def is_own_question(part: Part) -> bool:
    """Whether it asks about the shop, rather than about the goods that are sought."""
    guess = part.guess
    return part.question and guess.intent not in _OF_GOODS and guess.probability >= _LIKELY


def _browses(part: Part, parts: Sequence[Part]) -> bool:
    """Whether it names a kind with several products, and asks what there is or describes one."""
    several = any(
        len(p.product_ids) > 1 and not p.mention.counted for p in part.phrases if p.mention
    )
    if not (several and part.edits) or (part.verb and _counts(part)):
        return False
    described = not all(each.explained for each in parts)
    return part.verb == "stock" or (part.verb in ("buy", None) and described)


def _seeks(part: Part, requests: Requests) -> bool:
    """Whether its act is a search, and no later clause settles on a product."""
    if part.edits or part.act != "search" or is_own_question(part):
        return False
    if part.guess.label == "price.offers" and part.guess.probability >= _CERTAIN:
        return False
    if any(is_plain_order(p) and p.clause.start > part.clause.start for p in requests.parts):
        return False
    return part.named or requests.state.focus is None or part.guess.intent == "recommend"


def _asks_advice(part: Part, requests: Requests) -> bool:
    """Whether its intent, once the shop and the state are known, is to be recommended goods."""
    guess = part.guess
    if part.edits or not guess.sure or guess.intent == "smalltalk":
        return False
    asks = part.question or guess.probability >= _LIKELY or len(requests.parts) == 1
    return asks and requests.label(guess, part) == "recommend.choose"


def _goes_on(parts: Sequence[Part], whole: Guess, state: DialogueState) -> bool:
    """Whether a statement right after a search says more of what is wanted."""
    if not isinstance(state.last, c.Search) or state.focus is not None:
        return False
    if any(part.edits or part.question for part in parts) or all(p.explained for p in parts):
        return False
    return not whole.sure or whole.intent == "product" or whole.topic == "aside"


def _only_orders(parts: Sequence[Part]) -> bool:
    edits = [part for part in parts if part.edits]
    return bool(edits) and all(map(is_plain_order, edits))


def _counts(part: Part) -> bool:
    return any(phrase.quantity for phrase in part.phrases)
