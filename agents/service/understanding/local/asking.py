"""Decides which clauses search for goods or ask a question, and which are only background."""

from collections.abc import Iterator, Sequence

from agents import commands as c
from agents.commands import Command, label_of
from agents.service.classifier import Guess
from agents.service.understanding.local.cues import is_only, says
from agents.service.understanding.local.parts import Part
from agents.service.understanding.local.requests import Requests
from agents.service.understanding.state import DialogueState

_NO_REQUEST = ("smalltalk", "unknown")
_STORIES = ("order_status", "order_change", "return_refund", "price_protection", "invoice", "human")
# Intents that, beside a main one, only tell its story: "I've paid, when will it come?"
_BACKGROUND = {
    "order_status": ("purchase", "shipping"),
    "order_change": ("purchase", "shipping"),
    "return_refund": ("purchase", "order_status"),
    "price_protection": ("purchase", "shipping", "price", "return_refund"),
}
_LIKELY, _CERTAIN = 0.6, 0.85

Placed = tuple[int, Command]  # a command, and where in the message it starts


def is_search(requests: Requests, whole: Guess) -> bool:
    parts, state = requests.parts, requests.state
    if any(requests.ranks(part) for part in parts):
        return False
    for part in parts:
        several = any(
            len(p.product_ids) > 1 and not p.mention.counted for p in part.phrases if p.mention
        )
        wanting = part.verb in ("stock", "buy", None) and not (
            part.verb and any(p.quantity for p in part.phrases)
        )
        if (
            several
            and part.edits
            and wanting
            and (part.verb == "stock" or not all(p.explained for p in parts))
        ):
            return True
        if (
            not part.edits
            and part.act == "search"
            and (part.named or state.focus is None or part.guess.intent == "recommend")
        ) and not (
            is_own_question(part)
            or any(is_plain_order(p) and p.clause.start > part.clause.start for p in parts)
        ):
            return True
        if not part.edits and part.guess.sure and part.guess.intent != "smalltalk":
            asks = part.question or part.guess.probability >= _LIKELY or len(parts) == 1
            if asks and requests.label(part.guess, part) == "recommend.choose":
                return True
    definite = all(is_plain_order(part) for part in parts if part.edits) and any(
        p.edits for p in parts
    )
    if whole.intent == "recommend" and whole.sure and not definite:
        return len(parts) > 1 and not all(is_own_question(p) or p.explained for p in parts)
    searching = isinstance(state.last, c.Search) and state.focus is None
    stated = not any(part.edits or part.question for part in parts) and not all(
        p.explained for p in parts
    )
    return (
        searching
        and stated
        and (not whole.sure or whole.intent == "product" or whole.topic == "aside")
    )


def is_plain_order(part: Part) -> bool:
    definite = all(len(phrase.product_ids) == 1 for phrase in part.phrases)
    wanted = part.verb in ("buy", "add", "price", "change", "total") or (
        part.verb is None and any(p.quantity for p in part.phrases)
    )
    return (
        part.edits and part.explained and definite and wanted and (part.named or part.verb != "buy")
    )


def is_own_question(part: Part) -> bool:
    """Whether it asks about the shop, rather than about the goods that are sought."""
    other = part.guess.intent not in ("recommend", "product", "price", "bargain", *_NO_REQUEST)
    return part.question and other and part.guess.probability >= _LIKELY


def asked(requests: Requests, taken: Sequence[Command]) -> Iterator[Placed]:
    """Each other clause that asks for something, with the background that stands beside it."""
    parts = [part for part in requests.parts if not part.edits]
    told = {label_of(command)[0] for command in taken}
    if "recommend" in told:
        parts = list(filter(is_own_question, parts))
    asking = [
        part for part in parts if _asks(part, alone=len(requests.parts) == 1, beside=bool(taken))
    ]
    for at, part in enumerate(asking):
        start = asking[at - 1].clause.end if at else 0
        end = part.clause.end if at + 1 < len(asking) else len(requests.found.text)
        beside = [p for p in parts if start <= p.clause.start < end]
        words = " ".join(each.clause.text.strip() for each in beside)
        guess = part.guess
        if (
            not guess.sure
            or guess.intent in _NO_REQUEST
            or guess.label in ("price.add", "price.remove", "price.total", "purchase.buy")
        ) and (guess.intent != "smalltalk" or not guess.sure or guess.topic in ("aside", "other")):
            guess = guess._replace(intent="unknown", topic="other")
        repeats = guess.intent in told and guess.intent in ("recommend", *_STORIES)
        pleads = guess.intent == "bargain" or (
            "bargain" in told and guess.intent in ("human", "unknown")
        )
        if not (repeats or pleads) or guess.topic == "person":
            yield part.clause.start, requests.command(guess, part, words)


def _asks(part: Part, *, alone: bool, beside: bool) -> bool:
    guess = part.guess
    if part.explained and not alone:
        return False
    if guess.intent in _NO_REQUEST and not part.question:
        return False
    if part.question:
        return not (beside and guess.intent == "smalltalk")
    if guess.label in ("price.add", "price.remove", "price.total", "purchase.buy"):
        return False
    if beside:
        return guess.probability >= _CERTAIN and guess.intent not in ("product", "purchase")
    return guess.sure and (alone or guess.probability >= _LIKELY)


def without_background(commands: list[Command]) -> list[Command]:
    intents = [label_of(command)[0] for command in commands]
    dropped = {
        intent
        for main in commands
        if isinstance(main, c.OrderRequest)
        for intent in _BACKGROUND.get(label_of(main)[0], ())
    }
    kept: list[Command] = []
    for command, intent in zip(commands, intents, strict=True):
        venting = label_of(command) == ("human", "complaint") and len(set(intents)) > 1
        placed = (
            label_of(command) == ("order_status", "placed")
            and len(set(map(label_of, commands))) > 1
        )
        again = isinstance(command, c.OrderRequest | c.Handoff) and any(
            label_of(k)[0] == intent for k in kept
        )
        if not (intent in dropped or venting or placed or again):
            kept.append(command)
    return kept or commands[:1]


def last_resort(requests: Requests, whole: Guess, state: DialogueState) -> Command:
    """No clause asked for anything by itself."""
    found, part = requests.found, max(requests.parts, key=lambda part: (part.named, part.question))
    for word, command in (("yes", c.Yes()), ("no", c.No()), ("okay", c.Chat(topic="okay"))):
        if is_only(word, found.plain):
            return command
    named = any(name.fit and not name.passing for name in found.mentions)
    idle = not whole.sure or whole.topic in ("aside", "other")
    if (
        idle
        and (named or (state.focus is None and whole.topic == "aside"))
        and not says("owned", found.plain)
    ):
        return requests.search(found.text)
    guess = requests.command(whole, part, found.text)
    if whole.sure and not isinstance(
        guess,
        c.CartCommand if whole.intent != "price" or whole.topic in ("add", "remove") else c.Yes,
    ):
        return guess
    asked = label_of(guess)[0] in _NO_REQUEST
    return c.Unclear(words=found.text, guess=() if asked else (guess,))
