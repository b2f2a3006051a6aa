"""How likely it is that the clauses about the cart have been misread."""

import re
from collections.abc import Sequence

from agents.commands import Item
from agents.service.understanding.local.cues import says
from agents.service.understanding.local.parts import Part
from agents.service.understanding.state import DialogueState
from agents.service.words import is_everyday

# Rough log odds of a wrong cart, for each sign, as seen in model-labelled conversations.
_WEIGHTS = {
    "unexplained": 0.6,  # words in the edits that are neither an entity nor a cue
    "strange": 0.5,  # those of them that may name goods
    "background": 0.5,  # unexplained words in the other statements
    "left_over": 1.2,  # options and quantities in those statements
    "edit_like": 1.5,  # the probability that one of those statements was an edit after all
    "unsure": 1.8,  # the probability that an edit has another verb
    "loose_name": 0.7,  # goods that are named by a mere part of a title
    "ordinary_name": 2.0,  # or by a word that is used of other things too
    "recounted": 1.2,  # quantities beyond one for each product
    "no_change": 2.0,  # an edit with unexplained words has no goods, option or quantity
    "unnamed": 1.0,  # an edit names nothing, though the cart has several lines
    "numbers": 1.0,  # that were not read as a quantity or an option
    "lost": 3.0,  # options that were asked for, and are not in the cart
    "per_head": 3.0,  # a quantity may have to be multiplied
    "has_cart": 0.5,
}
_MOST_OF_A_SIGN = 4
_TOO_RISKY = 3.3  # about one reading in four is wrong here
_WORD = re.compile("[a-z]+|[一-鿿]{1,2}")
_NUMBER = re.compile(r"[0-9]+|[两俩二三仨四五六七八九十半]|\b(?:two|three|four|five|six|triple)\b")


def is_risky(parts: Sequence[Part], cart: Sequence[Item], state: DialogueState) -> bool:
    """`cart` is what the reading of these clauses comes to."""
    signs = _signs(parts, state) | {"lost": _lost(parts, cart)}
    return sum(_WEIGHTS[name] * min(signs[name], _MOST_OF_A_SIGN) for name in signs) >= _TOO_RISKY


def _lost(parts: Sequence[Part], cart: Sequence[Item]) -> int:
    wishes = [p for p in parts if p.edits and p.cue not in ("change", "remove")]
    if any(
        says("correction", p.plain) or says("not", p.plain) or p.verb == "remove" for p in parts
    ):
        return 0
    wanted = {value for part in wishes for p in part.phrases for value in p.options.values()}
    return len(wanted - {value for item in cart for value in item.options.values()})


def _signs(parts: Sequence[Part], state: DialogueState) -> dict[str, float]:
    edits = [part for part in parts if part.edits]
    others = [part for part in parts if not (part.edits or part.question)]
    names = [phrase.mention for part in edits for phrase in part.phrases if phrase.mention]
    unnamed = (
        p
        for p in edits
        if not (p.named or p.nicknamed) and (p.phrases or p.verb not in ("buy", "total"))
    )
    counted = [
        (p.product_ids, *p.options.values()) for part in edits for p in part.phrases if p.quantity
    ]
    return {
        "unexplained": sum(len(_WORD.findall(part.other)) for part in edits),
        "strange": sum(len(part.strange) for part in edits),
        "background": sum(len(_WORD.findall(part.other)) for part in others),
        "left_over": sum(phrase.detailed for part in others for phrase in part.phrases),
        "edit_like": max((part.likelihood for part in others), default=0),
        "unsure": max((1 - part.likelihood for part in edits), default=0),
        "loose_name": sum(not (n.fit or set(n.product_ids) & set(state.in_view())) for n in names),
        "ordinary_name": bool(state.focus) and sum(part.ordinary for part in edits),
        "recounted": len(counted) - len(set(counted)),
        "no_change": any(
            p.verb in ("price", "buy") and not (p.phrases or p.question or is_everyday(p.other))
            for p in edits
        ),
        "unnamed": len(state.quoted) > 1 and any(unnamed),
        "numbers": sum(len(_NUMBER.findall(part.other)) for part in edits),
        "per_head": any(says("per_head", part.plain) for part in parts),
        "has_cart": bool(state.cart),
    }
