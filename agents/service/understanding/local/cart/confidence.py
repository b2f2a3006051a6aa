"""How likely it is that the clauses about the cart have been misread."""

import re
from collections.abc import Sequence

from agents.service.understanding.local.cues import has_cue
from agents.service.understanding.local.parser import ParsedClause
from agents.service.understanding.state import DialogueState, Lines, ReadingContext
from agents.service.variants import chosen_in, options_of

# Log odds of a wrong cart, by logistic regression on model-labelled conversations.
_WEIGHTS = {
    "unexplained": 0.3,  # words in the edits that are neither an entity nor a cue
    "strange": 0.4,  # those of them that may name goods
    "left_over": 1.7,  # options and quantities in the other statements
    "edit_like": 1.5,  # the probability that one of those statements was an edit after all
    "unsure": 2.2,  # the probability that an edit has another verb
    "loose_name": 0.9,  # goods that are named by a mere part of a title
    "in_passing": 0.7,  # goods that are named among unexplained words, with no option or quantity
    "recounted": 1.3,  # quantities beyond one for each product
    "unnamed": 0.6,  # an edit names nothing, though the cart has several lines
    "per_head": 2.9,  # a quantity may have to be multiplied
    "has_cart": 0.4,
    "uncued_removal": 1.0,
    "lost": 1.7,  # options that were asked for, and are not in the cart
    "no_change": 3.4,  # an edit leaves the cart as it was
    "unchosen": 2.5,  # a new line lacks an option, which an unexplained word may be
    "grown": 1.1,  # a line grows, though an unexplained word may name other goods
    "page_left": 2.6,  # the first cart is of other goods, without the page's product
}
_MAX_OF_A_SIGN = 3
_TOO_RISKY = 2.5  # about one reading in seven is wrong here
_WORD = re.compile("[a-z]+|[一-鿿]{1,2}")


def is_risky(
    parts: Sequence[ParsedClause], cart: Lines, state: DialogueState, context: ReadingContext
) -> bool:
    """`cart` is what the reading of these clauses comes to."""
    signs = _in_words(parts, state) | _in_cart(parts, cart, state, context)
    return sum(_WEIGHTS[name] * min(signs[name], _MAX_OF_A_SIGN) for name in signs) >= _TOO_RISKY


def _in_words(parts: Sequence[ParsedClause], state: DialogueState) -> dict[str, float]:
    edits = [part for part in parts if part.edits]
    others = [part for part in parts if not (part.edits or part.question)]
    names = [phrase.mention for part in edits for phrase in part.phrases if phrase.mention]
    unnamed = (
        p
        for p in edits
        if not (p.named or p.by_nickname) and (p.phrases or p.verb not in ("buy", "total"))
    )
    counted = [
        (p.product_ids, *p.options.values()) for part in edits for p in part.phrases if p.quantity
    ]
    chatty = (p for p in edits if p.named and not p.explained and p.verb != "remove")
    return {
        "unexplained": sum(len(_WORD.findall(part.other)) for part in edits),
        "strange": sum(len(part.unknown_words) for part in edits),
        "left_over": sum(phrase.detailed for part in others for phrase in part.phrases),
        "edit_like": max((part.likelihood for part in others), default=0),
        "unsure": max((1 - part.likelihood for part in edits), default=0),
        "loose_name": sum(not (n.fit or set(n.product_ids) & set(state.in_view())) for n in names),
        "in_passing": sum(not any(phrase.detailed for phrase in p.phrases) for p in chatty),
        "recounted": len(counted) - len(set(counted)),
        "unnamed": len(state.quoted) > 1 and any(unnamed),
        "per_head": any(has_cue("per_head", part.plain) for part in parts),
        "has_cart": bool(state.cart),
        "uncued_removal": any(p.verb in ("remove", "keep") and p.cue is None for p in edits),
    }


def _in_cart(
    parts: Sequence[ParsedClause], cart: Lines, state: DialogueState, context: ReadingContext
) -> dict[str, float]:
    products, edits = context.shop.products, [part for part in parts if part.edits]
    chosen = {line: chosen_in(line, products[line.product_id]) for line in cart}
    new = [line for line in cart if line not in state.cart]
    unexplained = not all(part.explained for part in edits)
    lacking = (
        values[1:] and name not in chosen[line]
        for line in new
        for name, values in options_of(products[line.product_id]).items()
    )
    more = sum(line.quantity for line in cart) > sum(line.quantity for line in state.cart)
    ids, named = {line.product_id for line in cart}, any(part.named for part in edits)
    return {
        "lost": len(_wanted(parts) - {v for each in chosen.values() for v in each.values()}),
        "no_change": cart == state.cart and any(map(_means_change, edits)),
        "unchosen": unexplained and any(lacking),
        "grown": unexplained and more and len(cart) == len(state.cart),
        "page_left": bool(state.page and named and not state.cart) and state.page not in ids,
    }


def _wanted(parts: Sequence[ParsedClause]) -> set[str]:
    """The options that are asked for, unless the message also takes something back."""
    if any(
        has_cue("correction", p.plain) or has_cue("not", p.plain) or p.verb == "remove"
        for p in parts
    ):
        return set()
    wishes = (part for part in parts if part.edits and part.cue not in ("change", "remove"))
    return {value for part in wishes for p in part.phrases for value in p.options.values()}


def _means_change(part: ParsedClause) -> bool:
    if part.explained:
        return part.verb == "change" and not any(phrase.detailed for phrase in part.phrases)
    return part.cue is None or part.verb in ("change", "remove", "keep", "add")
