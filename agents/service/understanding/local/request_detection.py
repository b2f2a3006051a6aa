"""Decides which clauses ask a question or make a request, and which are only background."""

from collections.abc import Iterator, Sequence, Set
from itertools import zip_longest

from agents import commands as c
from agents.commands import Command, label_of
from agents.service.classifier import Prediction
from agents.service.sizes import body_in
from agents.service.understanding.local.command_builder import CommandBuilder
from agents.service.understanding.local.cues import has_cue, is_only
from agents.service.understanding.local.parser import CART_LABELS, ParsedClause
from agents.service.understanding.local.search_detection import described, is_own_question
from agents.service.understanding.state import DialogueState
from shop.search.catalog.relevance import matches

_NO_REQUEST = ("smalltalk", "unknown")
_IDLE_TOPICS = ("aside", "other")
# Intents that take the whole message to tell, so that no second clause repeats them.
_WHOLE_MESSAGE_INTENTS = (
    "recommend", "order_status", "order_change", "return_refund", "price_protection", "invoice",
    "human",
)  # fmt: skip
# Intents that, beside a main one, only tell its story: "I've paid, when will it come?"
_BACKGROUND = {
    "order_status": ("purchase", "shipping"),
    "order_change": ("purchase", "shipping"),
    "return_refund": ("purchase", "order_status"),
    "price_protection": ("purchase", "shipping", "price", "return_refund"),
}
_LIKELY, _CERTAIN = 0.6, 0.85

Placed = tuple[int, Command]  # a command, and where in the message it starts


def asked(builder: CommandBuilder, taken: Sequence[Command]) -> Iterator[Placed]:
    """Yield each request beyond those `taken`, with the text of its background clauses."""
    parts = [part for part in builder.parts if not part.edits]
    told = {label_of(command)[0] for command in taken}
    if "recommend" in told:
        parts = list(filter(is_own_question, parts))
    alone = len(builder.parts) == 1
    asking = [part for part in parts if _asks(part, alone=alone, beside=bool(taken))]
    asking = [p for p, after in zip_longest(asking, asking[1:]) if not _gives_body(p, after)]
    for at, part in enumerate(asking):
        start = asking[at - 1].clause.end if at else 0
        end = part.clause.end if at + 1 < len(asking) else len(builder.found.text)
        words = " ".join(p.clause.text.strip() for p in parts if start <= p.clause.start < end)
        guess = _trusted(part.guess)
        if guess.topic == "person" or not _is_covered(guess, told):
            yield part.clause.start, builder.command(guess, part, words)


def _asks(part: ParsedClause, *, alone: bool, beside: bool) -> bool:
    """Return whether a clause is a request.

    A question is. A statement needs a confident intent, and more so `beside` other requests.
    """
    guess = part.guess
    if part.explained and not alone:
        return False
    if part.question:
        return not (beside and guess.intent == "smalltalk")
    if guess.intent in _NO_REQUEST or guess.label in CART_LABELS:
        return False
    if beside:
        return guess.probability >= _CERTAIN and guess.intent not in ("product", "purchase")
    return guess.sure and (alone or guess.probability >= _LIKELY)


def _gives_body(part: ParsedClause, after: ParsedClause | None) -> bool:
    """Return whether a clause only gives the height or weight for the size question after it."""
    leads = after is not None and after.guess.label == "product.size"
    return leads and not part.question and bool(body_in(part.plain))


def _trusted(guess: Prediction) -> Prediction:
    """Return the prediction, or "unknown" if it cannot be right for a request."""
    idle = guess.intent == "smalltalk" and guess.topic in _IDLE_TOPICS
    if idle or not guess.sure or guess.label in CART_LABELS:
        return guess._replace(intent="unknown", topic="other")
    return guess


def _is_covered(guess: Prediction, told: Set[str]) -> bool:
    """Return whether a clause repeats a request that is already read, or only supports a bid."""
    if guess.intent == "bargain" or ("bargain" in told and guess.intent in ("human", "unknown")):
        return True
    return guess.intent in told and guess.intent in _WHOLE_MESSAGE_INTENTS


def without_background(commands: list[Command]) -> list[Command]:
    """Return the commands without those that are only background to another."""
    kept: list[Command] = []
    for command in commands:
        if not (_is_background(command, commands) or _repeats(command, kept)):
            kept.append(command)
    return kept or commands[:1]


def _is_background(command: Command, commands: Sequence[Command]) -> bool:
    label, labels = label_of(command), set(map(label_of, commands))
    if label == ("human", "complaint") and any(intent != "human" for intent, _ in labels):
        return True
    if label == ("order_status", "placed") and len(labels) > 1:
        return True
    mains = (label_of(each)[0] for each in commands if isinstance(each, c.OrderRequest))
    return any(label[0] in _BACKGROUND.get(main, ()) for main in mains)


def _repeats(command: Command, earlier: Sequence[Command]) -> bool:
    once = isinstance(command, c.OrderRequest | c.Handoff)
    return once and any(label_of(each)[0] == label_of(command)[0] for each in earlier)


def last_resort(builder: CommandBuilder, whole: Prediction, state: DialogueState) -> Command:
    """Return a command for the whole message, when no clause is a request by itself."""
    entities = builder.found
    for word, command in (("yes", c.Yes()), ("no", c.No()), ("okay", c.Chat(topic="okay"))):
        if is_only(word, entities.plain):
            return command
    if _may_be_need(builder, whole, state):
        return builder.search(entities.text)
    part = max(builder.parts, key=lambda part: (part.named, part.question))
    guess = builder.command(whole, part, entities.text)
    if whole.sure and not _needs_confirming(guess, whole):
        return guess
    unread = label_of(guess)[0] in _NO_REQUEST
    return c.Unclear(words=entities.text, guess=() if unread else (guess,))


def _may_be_need(builder: CommandBuilder, whole: Prediction, state: DialogueState) -> bool:
    """Return whether a remark names goods or, with no focus, has a word from the catalogue."""
    entities, catalog = builder.found, builder.context.index.catalog
    idle = not whole.sure or whole.topic in _IDLE_TOPICS
    if has_cue("owned", entities.plain) or not (idle or whole.label in CART_LABELS):
        return False
    said = described(entities.text, builder)
    points = any(part.points for part in builder.parts)
    if said.goods and not said.goods.missing:
        return state.focus is None or not points
    known = any(len(k.text) > 1 and matches(catalog, k.text, None) for k in said.keywords)
    gibberish = whole.intent == "unknown" and whole.probability >= _CERTAIN
    return idle and state.focus is None and known and not (points or gibberish)


def _needs_confirming(command: Command, whole: Prediction) -> bool:
    """Return whether the command would change the cart on the intent classifier's word alone."""
    asks_price = whole.intent == "price" and whole.topic not in ("add", "remove")
    return isinstance(command, c.CartCommand) and not asks_price
