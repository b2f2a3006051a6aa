"""Whether a message steers the open plan, or is about something else."""

from typing import cast

from agents.commands import Search
from agents.entries import Move, Plan
from agents.service.classifier import Reading
from agents.service.clues import Clues
from agents.service.dialogue import Dialogue
from agents.service.entries import BUYING
from agents.service.fragments import is_ranking
from agents.service.names import Mention
from agents.service.planning.cues import CUES, MOVES, is_refused, move_in
from agents.service.words import says
from language.numerals import read_numerals
from language.spans import without

_OF_SHOPPING = ("recommend", "product", "shipping", *BUYING)  # else a number may be an order's
_ASKS_TO_CONFIRM = "plan.confirm"
_ASKS_WHERE = {"plan.where", "plan.where_to_check", "plan.unknown_place"}
_LONGEST_PLACE = 24
_LONGEST_YES = 16


def move_of(dialogue: Dialogue, plan: Plan, clues: Clues, reading: Reading) -> Move | None:
    plain, last = clues.plain, dialogue.last
    if clues.mentions:
        return None
    move = move_in(plain)
    agrees = reading.sure and reading.topic in ("yes", "okay") and _is_bare(clues)
    if move == "take" or (agrees and not move and _ASKS_TO_CONFIRM in dialogue.said):
        elsewhere = last and last.intent == "purchase" and not _engaged(dialogue, plan)
        hedged = clues.quantities or hedges(clues)
        return "take" if plan.chosen and not (elsewhere or hedged) else None
    if move == "others":
        return "others" if _browsing(dialogue) else None
    if move == "earlier":
        return _looking_back(dialogue, plan, reading)
    return (
        cast(Move | None, move) if move in ("retry", "skip") or _engaged(dialogue, plan) else None
    )


def _looking_back(dialogue: Dialogue, plan: Plan, reading: Reading) -> Move | None:
    """刚才那台 is the earlier shortlist's or, after talk of something else, the latest's."""
    if reading.sure and reading.intent not in ("price", "product", "recommend"):
        return None
    if _browsing(dialogue):
        return "earlier" if plan.recallable else "show"
    return None if dialogue.subjects.basket.before or _engaged(dialogue, plan) else "show"


def may_amend(dialogue: Dialogue, clues: Clues) -> bool:
    """Not a question of its own, and not about one product."""
    about_one = any(_singles_out(mention, clues) for mention in clues.mentions)
    if clues.codes or is_ranking(clues) or (about_one and not CUES["drop"].search(clues.plain)):
        return False
    seeking = _last_intent(dialogue) != "shipping" and CUES["seeking"].search(clues.plain)
    return bool(seeking) or not says("question", clues.plain)  # 那西藏呢 seeks no other goods


def is_following(dialogue: Dialogue) -> bool:
    """Whether a bare sum or date would be the plan's."""
    return _browsing(dialogue) and _last_intent(dialogue) in _OF_SHOPPING


def amends(dialogue: Dialogue, plan: Plan, said: Search, clues: Clues) -> bool:
    """With a product in focus, a sum may be an offer for it, and a size an edit of the cart."""
    if _browsing(dialogue) or (said.max_price and says("budget", clues.plain)):
        return True
    if says("here", clues.plain) or any(map(dialogue.subjects.basket.holds, _named(clues))):
        return False
    if _engaged(dialogue, plan) and plan.held:
        return bool(said.place or said.deadline or said.drop or said.without)
    owed = plan.awaits_address and plan.needs.address is not None  # 老家 is still unplaced
    return bool(said.drop or (owed and said.place))


def _last_intent(dialogue: Dialogue) -> str:
    return dialogue.last.intent if dialogue.last else "recommend"


def is_strange_place(dialogue: Dialogue, plan: Plan, clues: Clues, reading: Reading) -> bool:
    """An answer to "where?", or a new address, that names no place we know."""
    asked = not _ASKS_WHERE.isdisjoint(dialogue.said) or (
        CUES["send_to"].match(clues.plain) and _engaged(dialogue, plan)
    )
    if (
        not asked
        or clues.place
        or clues.mentions
        or clues.ordinary
        or says("question", clues.plain)
    ):
        return False
    again = "plan.unknown_place" in dialogue.said
    unread = not reading.sure or reading.intent in ("shipping", "product")
    sent = CUES["send_to"].match(clues.plain) is not None
    return (sent or (unread and not again)) and len(clues.plain) <= _LONGEST_PLACE


def _browsing(dialogue: Dialogue) -> bool:
    """Whether the talk is of the shortlist as a whole, with no one product in focus."""
    return dialogue.subjects.basket.focus is None


def _engaged(dialogue: Dialogue, plan: Plan) -> bool:
    last, focus = dialogue.last, dialogue.subjects.basket.focus
    if last and last.intent == "recommend":
        return True
    return focus.product_id in plan.held if focus else _browsing(dialogue)


def _is_bare(clues: Clues) -> bool:
    """好的，送到杭州 agrees to nothing yet."""
    return not (clues.place or read_numerals(clues.text)) and len(clues.plain) <= _LONGEST_YES


def hedges(clues: Clues) -> bool:
    """确定吗 and 先别确认 may read as a purchase, but they confirm nothing."""
    return CUES["doubt"].search(without(MOVES["take"], clues.plain)) is not None


def _singles_out(mention: Mention, clues: Clues) -> bool:
    one = mention.plain and len(mention.product_ids) == 1
    return mention.counted or (one and not is_refused(clues.plain, mention.start, mention.end))


def _named(clues: Clues) -> list[str]:
    return [id_ for mention in clues.mentions for id_ in mention.product_ids]
