"""The local reader: from a message to commands, with no model."""

from collections.abc import Iterator, Sequence

from agents import commands as c
from agents.commands import Command
from agents.service.classifier import IntentClassifier, Prediction
from agents.service.understanding.local.bids import is_bid, read_bid
from agents.service.understanding.local.cart.items import MAX_BARE
from agents.service.understanding.local.cart.readings import read_edits, read_remark
from agents.service.understanding.local.command_builder import ORDERS, CommandBuilder
from agents.service.understanding.local.cues import has_cue
from agents.service.understanding.local.entities.extraction import Entities
from agents.service.understanding.local.fragments import read_fragment
from agents.service.understanding.local.parser import ParsedClause, parse, with_generic_names
from agents.service.understanding.local.plan_moves import read_plan_move
from agents.service.understanding.local.questions import with_questions
from agents.service.understanding.local.replies import reply_to
from agents.service.understanding.local.request_detection import (
    Placed,
    asked,
    last_resort,
    without_background,
)
from agents.service.understanding.local.search_detection import (
    is_plain_order,
    is_search,
    search_words,
)
from agents.service.understanding.state import DialogueState, Reading, ReadingContext
from agents.service.words import is_blank, is_everyday, unknown_place
from language.messages.danger import reports_danger
from language.messages.notices import is_notice
from language.normal import normal
from shop.search import article_for_question

_ANSWERED_BY_CODE = ("price.", "shipping.fee", "smalltalk.", "human.person", "purchase.buy")
_LIKELY, _CERTAIN = 0.6, 0.85
_SHORT = 12


def read_locally(
    entities: Entities, state: DialogueState, context: ReadingContext, classifier: IntentClassifier
) -> Reading:
    if pressed := _pressed(entities.plain.strip(), state):
        return Reading(list(pressed))
    if reports_danger(entities.text):
        return Reading([c.Handoff(topic="danger", words=entities.text)])
    if is_blank(entities.plain) or is_notice(entities.text):
        return Reading([c.Chat(topic="other" if is_blank(entities.plain) else "notice")])
    parts = parse(entities, state, context, classifier)
    whole = (
        classifier.read(with_generic_names(entities.text, entities.mentions))
        if parts[1:]
        else parts[0].guess
    )
    parts = with_questions(entities, parts, state, context)
    expected = state.expectation
    reply = expected and reply_to(expected, entities, parts, whole, state, context)
    if not (reply or _picks(parts, state)):
        reply = read_plan_move(entities, parts, whole, state, context)
    if reply:
        plainly = reply != c.Steer(move="unknown_place")
        return Reading([reply], complete=plainly)
    builder = CommandBuilder(entities, parts, state, context)
    commands = read_fragment(builder) or _commands(builder, whole)
    if article_for_question(context.index, context.shop, entities.text, state.in_view()[:1]):
        return Reading(_with_own_answer(commands, entities.text))
    calm = all(part.edits and part.explained for part in parts)
    complete, emotion = _is_complete(parts, commands, state), "calm" if calm else whole.emotion
    return Reading(commands, complete, emotion, builder.previewed(commands))


def _pressed(plain: str, state: DialogueState) -> tuple[Command, ...] | None:
    """Return the commands of the quick reply that was pressed, or of a numbered cart."""
    expected, numbers = state.expectation, {}
    if expected and expected.slot == "cart":
        carts = (each for each in state.buttons.values() if each != expected.no)
        numbers = {str(number): each for number, each in enumerate(carts, 1)}
    return state.buttons.get(plain) or numbers.get(plain)


def _picks(parts: Sequence[ParsedClause], state: DialogueState) -> bool:
    """Return whether the message settles on particular goods, and its other clauses are reasons."""
    others = [part for part in parts if not part.edits]
    seeks = any(has_cue("seeking", p.plain) or has_cue("recommend", p.plain) for p in others)
    return (
        any(_settles(part, state) for part in parts)
        and not seeks
        and not any(has_cue("constraint", part.plain) for part in parts)
    )


def _settles(part: ParsedClause, state: DialogueState) -> bool:
    if not part.edits or part.verb == "stock" or any(p.product_ids[1:] for p in part.phrases):
        return False
    if part.cue in ("price", "total"):
        return part.explained and len(part.subject) == 1
    sums = not part.named and any((p.quantity or 0) > MAX_BARE for p in part.phrases)
    detailed = any(phrase.detailed for phrase in part.phrases) and not sums
    told = part.cue or part.explained or any(name.fit for name in part.clause.mentions)
    held = part.verb == "remove" and set(part.subject) <= set(state.held)
    return not part.question and bool(detailed or held or (part.verb == "add" and told))


def _with_own_answer(commands: list[Command], text: str) -> list[Command]:
    """Make the message an `Ask`, since it is one of the merchant's own FAQ wordings."""
    asks = [each for each in commands if isinstance(each, c.Ask)]
    if any(isinstance(each, c.OrderRequest) for each in commands) and not has_cue(
        "question", normal(text)
    ):
        return commands
    kept = (each for each in commands if isinstance(each, c.Price | c.Bid))
    ask = asks[0] if asks else c.Ask(topic="unknown.other")
    items = tuple(item for item in ask.items if item.product)
    return [*kept, ask.model_copy(update={"words": text, "items": items})]


def _commands(builder: CommandBuilder, whole: Prediction) -> list[Command]:
    entities, parts, state = builder.found, builder.parts, builder.state
    placed = [*_whole_message(builder, whole)]
    if not any(isinstance(command, c.Bid | c.Search | c.OrderRequest) for _, command in placed):
        placed += read_edits(builder, parts)
    elif not isinstance(placed[0][1], c.Bid):
        orders = [
            part
            for part in parts
            if is_plain_order(part) and (part.named or part.clause.start == 0)
        ]
        placed += read_edits(builder, orders)
    placed += asked(builder, [command for _, command in placed])
    commands = without_background([command for _, command in sorted(placed, key=lambda p: p[0])])
    edits = any(isinstance(command, c.CartCommand | c.Clarify) for command in commands)
    place = entities.place or (unknown_place(entities.text)[:100] if state.destination else "")
    if place and edits and not any(getattr(each, "place", "") for each in commands):
        commands.insert(0, c.ShipTo(place=place))
    for code in entities.codes:
        commands = [c.Code(code=code, remove=has_cue("refusal", entities.plain)), *(
            each for each in commands if not isinstance(each, c.Code | c.Remove | c.NotSold)
        )]  # fmt: skip
    if all(isinstance(each, c.Chat | c.Unclear) for each in commands):
        commands = read_remark(builder) or commands
    return commands or [last_resort(builder, whole, state)]


def _whole_message(builder: CommandBuilder, whole: Prediction) -> Iterator[Placed]:
    """Yield the bid, search or order request that all the clauses make together, if any."""
    entities, parts, state = builder.found, builder.parts, builder.state
    plain = all(part.edits and part.explained for part in parts)
    if is_bid(entities, parts, whole, state):
        gift = any(part.guess.label == "bargain.gift" for part in parts) or whole.topic == "gift"
        yield 0, read_bid(entities, parts, gift, state, builder.context)
    elif not _picks(parts, state) and is_search(builder, whole):
        yield 0, builder.search(search_words(builder))
    elif (
        not (plain or _takes_back(parts, state))
        and whole.label in ORDERS
        and whole.probability >= _LIKELY
    ):
        told = [part for part in parts if not part.edits and part.act == "other"]
        if told and builder.label(whole, max(told, key=lambda part: part.question)) in ORDERS:
            yield 0, builder.order(whole.label)


def _takes_back(parts: Sequence[ParsedClause], state: DialogueState) -> bool:
    """Return whether it removes goods from the cart, in words that could also cancel an order."""
    removes = any(part.edits and part.verb == "remove" for part in parts)
    return bool(removes and state.cart and not any(has_cue("received", p.plain) for p in parts))


def _is_complete(
    parts: Sequence[ParsedClause], commands: Sequence[Command], state: DialogueState
) -> bool:
    """Return whether every word has exactly one reading, so that a model would add nothing."""
    if any(isinstance(each, c.Unclear | c.NotSold | c.Clarify | c.Search) for each in commands):
        return False
    if any(item.candidates for each in commands for item in getattr(each, "items", ())):
        return False
    edits = [each for each in commands if isinstance(each, c.CartCommand)]
    builder = [part for part in parts if part.phrases or part.cue not in ("price", "total")]
    if edits[1:] or sum(len(part.phrases) for part in parts) > 1:
        return False
    if builder[1:] and any(part.phrases for part in parts):
        return False
    return all((p.explained and _is_plain(p, state)) or _is_routine(p) for p in parts)


def _is_plain(part: ParsedClause, state: DialogueState) -> bool:
    """Return whether a clause's goods are certain, and so is its effect on those already chosen."""
    names = part.clause.mentions
    if part.ordinary or has_cue("each", part.plain) or any(not name.fit for name in names):
        return False
    if not (part.phrases and state.quoted) or part.cue in ("price", "add"):
        return True
    if state.quoted[1:]:
        return part.cue == "remove" and part.named
    return set(part.subject) <= set(state.held)


def _is_routine(part: ParsedClause) -> bool:
    guess = part.guess
    plain = is_everyday(part.rest) or (
        guess.intent in ("smalltalk", "human") and len(part.plain.strip()) <= _SHORT
    )
    routine = guess.label.startswith(_ANSWERED_BY_CODE) and guess.topic not in ("aside", "other")
    return plain and routine and not part.phrases and guess.probability >= _CERTAIN
