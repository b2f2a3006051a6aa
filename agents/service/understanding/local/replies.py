"""Messages that answer what we last asked, or steer the open plan."""

from collections.abc import Sequence
from typing import cast

from agents import commands as c
from agents.commands import Command, Expectation, Item
from agents.service.classifier import Guess
from agents.service.understanding.local.cues import CUES, MOVES, is_idle, is_only, says
from agents.service.understanding.local.entities import Entities
from agents.service.understanding.local.parts import Part
from agents.service.understanding.local.requests import order_numbers
from agents.service.understanding.search import is_constraint, read_search
from agents.service.understanding.state import Context, DialogueState
from agents.service.vocabulary import scale_in
from agents.service.words import is_everyday
from language.references import read_contacts
from language.spans import without

_NO_DETAIL = ("person", "buy", "bye", "identity", "thanks", "greeting", "okay", "yes")
_LONGEST_PLACE = 24
_LONGEST_YES = 16


def reply_to(
    expected: Expectation,
    found: Entities,
    parts: Sequence[Part],
    whole: Guess,
    state: DialogueState,
    context: Context,
) -> Command | None:
    """The reply that a message is. None if it does not fit, and so is a new request."""
    plain = found.plain
    short = whole.sure and len(plain) <= _LONGEST_YES and not any(p.phrases for p in parts)
    short = short and not (found.places or says("hedge", plain.replace("没问题", "")))
    agrees = is_only("yes", plain) or (short and whole.topic == "yes")
    okay = is_only("okay", plain) or (short and whole.topic == "okay")
    if expected.yes and (agrees or (okay and expected.okay)):
        return c.Yes()
    refuses = is_only("no", plain) or (whole.sure and whole.topic == "no" and not found.mentions)
    if (expected.yes or expected.no) and refuses:
        return c.Chat(topic="okay") if expected.no and says("never_mind", plain) else c.No()
    match expected.slot, expected.resume:
        case (("product" | "option"), _):
            return _choice(expected, found, parts, state, context)
        case "place", _:
            return c.Steer(move="unknown_place") if _is_strange_place(found, whole, state) else None
        case str(slot), (c.OrderRequest() as request, *_):
            return _detail(slot, request, found, whole)
    return None


def _choice(
    expected: Expectation,
    found: Entities,
    parts: Sequence[Part],
    state: DialogueState,
    context: Context,
) -> Command | None:
    choices, plain = expected.choices, found.plain.strip(" .。!")
    if plain.isdecimal() and len(plain) < 3 and 0 < int(plain) <= len(state.shown) and choices:
        return c.Choose(item=Item(product=state.shown[int(plain) - 1]))
    if choices and (best := _best_shown(found, state, context)):
        return c.Choose(item=Item(product=best))
    phrases = [phrase for part in parts for phrase in part.phrases]
    if len(phrases) != 1 or any(part.verb not in (None, "buy") for part in parts):
        return None
    [phrase] = phrases
    if expected.slot == "option":
        plainly = all(part.explained and not part.question for part in parts)
        return c.Choose(item=phrase.item()) if phrase.options and plainly else None
    if not all(part.explained or part.edits or not part.guess.sure for part in parts):
        return None
    ids = tuple(id_ for id_ in (*phrase.product_ids,) if id_ in choices) or phrase.product_ids
    phrase.product_ids = ids
    return c.Choose(item=phrase.item()) if phrase.mention or len(ids) == 1 else None


def _best_shown(found: Entities, state: DialogueState, context: Context) -> str | None:
    """The product that "the cheaper one" picks."""
    scale = None if says("question", found.plain) else scale_in(found.plain)
    if (
        not scale
        or says("refusal", found.plain)
        or not is_everyday(scale.words.sub(" ", found.plain))
    ):
        return None
    products = [context.on_sale(id_) for id_ in state.shown]
    figures = [
        (total, "") if scale.aspect == "Price" else product and scale.read(product)
        for product, total in zip(products, state.totals, strict=False)
    ]
    values = [figure[0] for figure in figures if figure]
    if len(values) < len(products) or len({figure[1] for figure in figures if figure}) != 1:
        return None
    best = min(values) if scale.lower_wins else max(values)
    return state.shown[values.index(best)] if values.count(best) == 1 else None


def _is_strange_place(found: Entities, whole: Guess, state: DialogueState) -> bool:
    plain = found.plain
    if found.places or found.mentions or is_everyday(plain) or says("question", plain):
        return False
    again = state.last == c.Steer(move="unknown_place")
    unread = not whole.sure or whole.intent in ("shipping", "product", "smalltalk")
    sent = CUES["send_to"].match(plain) is not None
    digits = any(map(str.isdigit, plain)) or any(cue.search(plain) for cue in MOVES.values())
    return (sent or (unread and not again and not digits)) and len(plain) <= _LONGEST_PLACE


def _detail(slot: str, request: c.OrderRequest, found: Entities, whole: Guess) -> Command | None:
    """The detail that was asked for, unless the shopper has changed the subject."""
    order, numbers = order_numbers(found)
    detail, plain = c.Detail(value=found.text, order=order, numbers=numbers), found.plain
    if order or read_contacts(found.text):
        return None if whole.sure and whole.topic == "person" else detail
    if slot == "order" and (says("forgot", plain) or plain.strip().isdecimal()):
        return detail
    if says("never_mind", plain) or (whole.sure and whole.topic in _NO_DETAIL):
        return None
    if slot == "order":
        return detail if not whole.sure or whole.label == request.topic else None
    return None if says("question", plain) else detail


def steering(
    found: Entities, parts: Sequence[Part], whole: Guess, state: DialogueState, context: Context
) -> Command | None:
    """A message that only moves the open plan on, or changes its constraints."""
    plan, plain = state.plan, found.plain
    if plan is None or found.codes:
        return None
    browsing = state.focus is None or isinstance(state.last, c.Search | c.Steer)
    engaged = browsing or (state.focus is not None and state.focus.product_id in plan.held)
    named = any(
        name.fit and not plain.startswith(("刚", "之前"), name.start) for name in found.mentions
    )
    for move, cue in MOVES.items() if not named else ():
        if cue.search(plain) and is_idle(CUES["step"].sub(" ", without(cue, plain))):
            move = "show" if move == "earlier" and not plan.recallable else move
            allowed = browsing if move in ("earlier", "others") else engaged
            if allowed or (move in ("retry", "skip") and plan.held):
                return c.Steer(move=cast(c.Move, move))
    if engaged and plan.chosen and is_only("confirm", plain):
        return c.Steer(move="take")
    if (
        engaged
        and plan.held
        and CUES["send_to"].match(plain)
        and _is_strange_place(found, whole, state)
    ):
        search = read_search(found.text, context.shop, context.today, following=True)
        return search if search.place else c.Steer(move="unknown_place")
    singled = any(
        p.mention
        and len(p.product_ids) == 1
        and (p.mention.fit or p.product_ids[0] in state.shown or part.verb)
        and part.verb != "remove"
        for part in parts
        for p in part.phrases
    )
    shipping = isinstance(state.last, c.Ask) and state.last.topic.startswith("shipping")
    seeking = says("seeking", plain) and not shipping
    picking = says("which", plain) and scale_in(plain) and len(state.shown) > 1
    if singled or picking or (any(part.question for part in parts) and not seeking):
        return None
    search = read_search(
        found.text, context.shop, context.today, following=browsing or plan.awaits_address
    )
    if not is_constraint(search, plan.needs, context.shop, context.index):
        return None
    delivery = (search.place or search.deadline) and (
        plan.awaits_address or (engaged and plan.held)
    )
    budget = (search.max_price or search.min_price) and says("budget", plain)
    return search if browsing or delivery or budget or search.drop else None
