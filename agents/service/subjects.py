"""Settles which products a question is about, and moves the focus and the cart to them."""

import re
from dataclasses import dataclass, replace
from typing import Any

from agents.service.basket import Basket, Pick, TooMany
from agents.service.clues import Clues
from agents.service.edits import edit
from agents.service.entries import Question, Snag
from agents.service.names import Mention
from agents.service.options import choose, comes_in, read_choices
from agents.service.picks import NoSuchVariant, both, read_picks
from agents.service.sizes import body_in, fit
from agents.service.strangers import asks_for_model, described, names_stranger
from agents.service.vocabulary import OVERVIEW, names_aspect
from agents.service.words import (
    CUES,
    GOODS,
    ends_with,
    is_blank,
    is_option,
    says,
    stem,
    uncommon,
)
from language.normal import normal
from language.spans import blank, without
from shop.cart import CartLine
from shop.catalog import Product
from shop.shop import Shop

BUYING = ("price", "purchase", "bargain")
_MOST_CANDIDATES = 40
_ASKS_OF_ONE = ("attribute", "usage", "authenticity")
_TALKS_SUMS = ("less", "gift", "offers", "top_up", "explain", "compare")
_SUM = re.compile(r"(?<![a-z0-9.])(?<!size )[0-9.]+(?![a-z0-9.码])")  # 便宜40 chooses no shoe size
_TAKES_BOTH = ("total", "add", "buy")
_NEEDS_NO_PRODUCT = ("offers", "code", "pay")
_PLACES_A_NAME = ("total", "add", "buy", "stock")  # where an unknown word may be a product
_ASKS_FOR_GOODS = (*_PLACES_A_NAME, "less", "choose", "attribute")


class _Snagged(Exception):
    def __init__(self, snag: Snag, candidates: tuple[str, ...] = ()) -> None:
        self.snag = snag
        self.candidates = candidates[:_MOST_CANDIDATES]


@dataclass
class Subjects:
    shop: Shop
    basket: Basket
    shown: tuple[str, ...]

    @property
    def focus(self) -> Product | None:
        line = self.basket.focus
        return self._on_sale(line.product_id) if line else None

    def settle(self, question: Question, clues: Clues) -> Question:
        """The question with its products, or with the snag that keeps it from having any."""
        try:
            found = self._settle(question, clues)
        except _Snagged as snagged:
            found = {"snag": snagged.snag, "candidates": snagged.candidates}
            if snagged.snag == "which":
                self.basket.look_at(None)
        except NoSuchVariant as lacking:
            found = {"snag": "no_variant", "lines": (self._look(Pick(lacking.product_id)),)}
        except TooMany:
            found = {"snag": "too_many"}
        return question.model_copy(update=found) if found else question

    def _settle(self, question: Question, clues: Clues) -> dict[str, Any]:
        mentions = [mention for mention in clues.mentions if self._names(mention, question, clues)]
        clues.rest = blank(clues.rest, mentions)
        if question.topic == "rank":
            return {"candidates": self.ranked(clues)}
        if question.topic == "difference":
            if len(compared := self._compared(mentions)) == 1:
                self._look(Pick(compared[0]))
            return {"candidates": compared}
        if question.intent in (*BUYING, "product"):
            return self._goods(question, clues, mentions)
        ids = tuple(dict.fromkeys(id_ for mention in mentions for id_ in mention.product_ids))
        if question.intent == "recommend":
            if not ids:
                self._refuse_stranger(question, clues, named=False)
            lines = self.in_focus()
            self.basket.look_at(None)
            return {"candidates": ids[:_MOST_CANDIDATES] or question.candidates, "lines": lines}
        if question.intent == "shipping" and len(ids) == 1 and self._on_sale(ids[0]):
            self._look(read_picks(clues, mentions[:1], self.shop, self.basket)[0])
        elif len(ids) == 1 and self._on_sale(ids[0]):  # its sizes and counts are an order's
            self._look(Pick(ids[0]))
        return {"candidates": ids[:_MOST_CANDIDATES], "lines": self.in_focus()}

    def _goods(self, question: Question, clues: Clues, mentions: list[Mention]) -> dict[str, Any]:
        if question.topic == "pay" and not clues.ordinary and says("question", clues.plain):
            return {"candidates": self._guess()}  # 支持花呗吗 is not yet a wish to check out
        if question.topic in _TALKS_SUMS:
            clues.rest = without(_SUM, clues.rest)
        if question.intent in BUYING:
            self._drop_withdrawn(named=bool(mentions))
        named = [self._one(mention, question, clues) for mention in _not_refused(mentions, clues)]
        try:
            targets = named or self._implied(question, clues)
        except _Snagged:
            self._refuse_stranger(question, clues, named=False)
            raise
        if question.intent == "product" and question.topic != "stock":
            if not (named or question.settled) and asks_for_model(
                clues.plain, clues.rest, self.focus
            ):
                raise _Snagged("missing", self._guess())
            picks = [self._sized(target, question) for target in targets]
        else:
            picks = read_picks(clues, targets, self.shop, self.basket) if targets else []
            self._refuse_stranger(question, clues, named=bool(named))
        if question.intent == "product":
            lines = tuple(self._look(pick) for pick in picks)
            asked = len(mentions) < len(clues.mentions) and not mentions  # they were no names
            return {"lines": lines, "words": clues.plain} if asked else {"lines": lines}
        return self._edited(question, clues, picks, named)

    def _edited(
        self, question: Question, clues: Clues, picks: list[Pick], named: list[Mention]
    ) -> dict[str, Any]:
        if question.topic in ("gift", "top_up"):  # the 一个 of 送一个赠品 is not to be priced
            picks = [replace(pick, quantity=None) for pick in picks]
        if not named and question.topic in _TAKES_BOTH and says("both", clues.plain):
            picks = both(picks, clues.plain, self.shop, self.basket)
        named_now = bool(named) or (bool(picks) and self._points_back(clues))
        if picks and (
            snag := edit(self.basket, question.topic, picks, clues.plain, named=named_now)
        ):
            raise _Snagged(snag)
        found: dict[str, Any] = (
            {"lines": tuple(self.basket.lines)} if question.topic == "pay" else {}
        )
        if named:
            found["candidates"] = tuple(mention.product_ids[0] for mention in named)
        return found

    def _names(self, mention: Mention, question: Question, clues: Clues) -> bool:
        """Whether the words name a product. 防水 does not, in a question about another one."""
        if self.focus and question.topic in _ASKS_OF_ONE and _is_asked(mention, clues):
            return False
        words = mention.of(clues.plain)
        if self.focus and (is_option(words) or self._points_at_focus(mention, question, clues)):
            return False
        if mention.plain or set(mention.product_ids) & set(question.settled):
            return True
        if question.intent == "recommend":
            return True
        shopping = question.intent in BUYING or question.topic in ("stock", "difference")
        if self.focus is None:
            return shopping or question.intent == "product"
        return shopping and not says("this", clues.plain) and words not in described(self.focus)

    def _points_at_focus(self, mention: Mention, question: Question, clues: Clues) -> bool:
        """ "This shirt" is the one in view, even if only another product is called a shirt."""
        words, before = mention.of(clues.plain), clues.plain[: mention.start]
        if not (self.focus and ends_with("here", before.removesuffix("t-"))):
            return False
        others = [self.shop.products[id_] for id_ in mention.product_ids]
        if any(other.id in self.shown or self.basket.line_for(other.id) for other in others):
            return False
        if stem(words) not in GOODS:  # "is this guaranteed", in a shop with a shirt of that name
            return question.intent == "product" and words.isascii() and words.isalpha()
        return not mention.whole or any(other.category == self.focus.category for other in others)

    def _one(self, mention: Mention, question: Question, clues: Clues) -> Mention:
        ids = tuple(id_ for id_ in mention.product_ids if self._on_sale(id_))
        chosen = [id_ for id_ in question.settled if id_ in ids or not ids]
        if chosen:
            return replace(mention, product_ids=(chosen[-1],))
        if not ids:
            raise _Snagged("missing", self._guess())
        if len(ids) == 1:
            # 手机 is part of 手机壳, and 防水吗 names nothing.
            generic = stem(mention.of(clues.plain)) in GOODS
            sure = mention.plain or not (generic or question.topic in ("attribute", "usage"))
            if sure and not mention.partial:
                return replace(mention, product_ids=ids)
        elif mention.counted or says("different", clues.plain):
            raise _Snagged("which", ids)
        elif self.focus and self.focus.id in ids:
            return replace(mention, product_ids=(self.focus.id,))
        elif len(listed := set(ids) & set(self.shown)) == 1 and clues.plain.endswith(
            "the ", 0, mention.start
        ):
            return replace(mention, product_ids=tuple(listed))
        held = [id_ for id_ in ids if self.basket.holds(id_)]
        if len(held) == 1 and (question.topic == "remove" or self.basket.built):
            return replace(mention, product_ids=(held[0],))
        raise _Snagged("which", ids)

    def _implied(self, question: Question, clues: Clues) -> list[Mention]:
        """The product that a message without a name is about."""
        basket = self.basket
        if question.settled:
            ids = question.settled[-1:]
        elif self._points_back(clues):
            ids = self._other()
        elif (
            question.topic == "remove"
            and len(held := self.held()) > 1
            and _strays(clues, self.focus)
        ):
            ids = held
        elif basket.focus:
            if not self.focus:
                basket.forget(basket.focus.product_id)
                raise _Snagged("gone")
            ids = (self.focus.id,)
        elif basket.built and basket.lines and says("whole", clues.plain):
            ids = (basket.lines[-1].product_id,)
        elif question.topic in _NEEDS_NO_PRODUCT:
            return []
        else:
            ids = self.shown or (tuple(self.shop.products) if len(self.shop.products) == 1 else ())
        ids = tuple(id_ for id_ in ids if self._on_sale(id_))
        if len(ids) > 1:  # "in blue" chooses the only one that comes in blue
            ids = tuple(id_ for id_ in ids if comes_in(self.shop.products[id_], clues.rest)) or ids
        if len(ids) != 1 and not (len(ids) == 2 and says("both", clues.plain)):
            raise _Snagged("which" if ids else "what", ids)
        return [Mention(0, 0, (id_,)) for id_ in ids]

    def held(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(line.product_id for line in self.basket.lines))

    def _points_back(self, clues: Clues) -> bool:
        return says("other", clues.plain) and bool(self._other())

    def _other(self) -> tuple[str, ...]:
        focus = self.basket.focus.product_id if self.basket.focus else None
        if focus in self.shown and len(self.shown) == 2:
            return tuple(id_ for id_ in self.shown if id_ != focus)
        if self.basket.before:
            return (self.basket.before.product_id,)
        return tuple(id_ for id_ in self.shown if id_ != focus)

    def _compared(self, mentions: list[Mention]) -> tuple[str, ...]:
        ids = [id_ for mention in mentions for id_ in mention.product_ids]
        pair = [line.product_id for line in (self.basket.before, self.basket.focus) if line]
        if not ids and len(pair) == 2 and set(pair) <= set(self.shown):
            ids = pair
        elif not ids and (not self.focus or self.focus.id in self.shown):
            ids = list(self.shown)
        if len(set(ids)) < 2:
            ids = list(dict.fromkeys([*ids, *reversed(pair)]))[:2]
        return tuple(id_ for id_ in dict.fromkeys(ids) if self._on_sale(id_))[:_MOST_CANDIDATES]

    def _refuse_stranger(self, question: Question, clues: Clues, *, named: bool) -> None:
        if clues.ordinary or question.settled or question.topic not in _ASKS_FOR_GOODS:
            return
        loosely = question.topic in _PLACES_A_NAME
        if names_stranger(clues.plain, clues.rest, self.focus, named=named, loosely=loosely):
            raise _Snagged("missing", () if named else self._guess())

    def _drop_withdrawn(self, *, named: bool) -> None:
        lines = (*self.basket.lines, *self.basket.aside)
        gone = {line.product_id for line in lines if not self._on_sale(line.product_id)}
        priced = any(map(self.basket.holds, gone))
        for product_id in gone:
            self.basket.forget(product_id)
        if priced and not named:
            raise _Snagged("gone")

    def _sized(self, target: Mention, question: Question) -> Pick:
        """The size that the chart gives is the one that a later price question means."""
        product = self.shop.products[target.product_ids[0]]
        body = body_in(question.words) if question.topic == "size" else None
        found = fit(self.shop.size_charts.get(product.id, ()), body) if body else None
        if found and found.size and (choices := read_choices(product, normal(found.size.name))):
            line = self.basket.line_for(product.id)
            if variant := choose(product, choices, line.variant_id if line else None):
                return Pick(product.id, variant.id)
        return Pick(product.id, target.variant_id)

    def _look(self, pick: Pick) -> CartLine:
        pick = replace(pick, quantity=pick.quantity or None)
        line = pick.applied_to(self.basket.line_for(pick.product_id))
        self.basket.look_at(line)
        return line

    def ranked(self, clues: Clues) -> tuple[str, ...]:
        """The products that "which one?" chooses among: those named, else those in view."""
        if any(len(mention.product_ids) != 1 for mention in clues.mentions if mention.plain):
            return ()
        named = [mention for mention in clues.mentions if mention.plain]
        listed = len(self.shown) > 1 and (not self.focus or self.focus.id in self.shown)
        if named or not (listed or len(self.held()) > 1):
            return self._compared(named)
        return self.shown if listed else self.held()

    def in_focus(self) -> tuple[CartLine, ...]:
        return (self.basket.focus,) if self.basket.focus and self.focus else ()

    def _guess(self) -> tuple[str, ...]:
        return (self.focus.id,) if self.focus else ()

    def _on_sale(self, product_id: str) -> Product | None:
        product = self.shop.products.get(product_id)
        return product if product and product.listed else None


def _is_asked(mention: Mention, clues: Clues) -> bool:
    """Whether the words are what is asked of the product in focus: 能洗羽绒服吗, 是加绒的吗."""
    if ends_with("object", clues.plain[: mention.start]):
        return True
    if mention.whole or mention.counted or stem(mention.of(clues.plain)) in GOODS:
        return False
    rest = blank(clues.plain, [mention])
    return is_blank(uncommon(rest)) and not (OVERVIEW.search(rest) or names_aspect(rest))


def _strays(clues: Clues, focus: Product | None) -> bool:
    """Whether it has words that may call a product by a name that we do not know."""
    if says("this", clues.plain) or says("clear", clues.plain):
        return False
    return not ((focus and read_choices(focus, clues.rest)) or is_blank(uncommon(clues.rest)))


def _not_refused(mentions: list[Mention], clues: Clues) -> list[Mention]:
    """不是冲锋衣，是坚果 names one product."""
    if len(mentions) < 2 or says("swap", clues.plain):
        return mentions
    refused = {
        cue.end() + gap for cue in CUES["refusal"].finditer(clues.plain) for gap in (0, 1, 5)
    }
    return [mention for mention in mentions if mention.start not in refused] or mentions
