"""Which products a message means: those that it names, or else those in view."""

from dataclasses import dataclass, replace

from agents.service.basket import Basket
from agents.service.clues import Clues
from agents.service.entries import BUYING, Question, Snag
from agents.service.names import Mention
from agents.service.options import comes_in, read_choices
from agents.service.strangers import described
from agents.service.vocabulary import OVERVIEW, names_aspect
from agents.service.words import CUES, GOODS, ends_with, is_everyday, is_option, says, stem
from language.spans import blank
from shop.cart import CartLine
from shop.catalog import Product
from shop.shop import Shop

MOST_CANDIDATES = 40
_ASKS_OF_ONE = ("attribute", "usage", "authenticity")
_NEEDS_NO_PRODUCT = ("offers", "code", "pay")


class Snagged(Exception):
    def __init__(self, snag: Snag, candidates: tuple[str, ...] = ()) -> None:
        self.snag = snag
        self.candidates = candidates[:MOST_CANDIDATES]


@dataclass
class Subjects:
    shop: Shop
    basket: Basket
    shown: tuple[str, ...]

    @property
    def focus(self) -> Product | None:
        line = self.basket.focus
        return self.on_sale(line.product_id) if line else None

    def names_in(self, question: Question, clues: Clues) -> list[Mention]:
        return [mention for mention in clues.mentions if self._names(mention, question, clues)]

    def named(self, mentions: list[Mention], question: Question, clues: Clues) -> list[Mention]:
        """Each of these names, narrowed to one product."""
        return [self._one(mention, question, clues) for mention in _not_refused(mentions, clues)]

    def _names(self, mention: Mention, question: Question, clues: Clues) -> bool:
        """Whether the words name a product. 防水 does not, in a question about another one."""
        if self.focus and question.topic in _ASKS_OF_ONE and _is_asked(mention, clues):
            return False
        words = mention.of(clues.plain)
        if self.focus and (is_option(words) or self._points_at_focus(mention, question, clues)):
            return False
        if self.focus and question.topic == "gift" and says("giving", clues.plain[: mention.start]):
            return False  # 送双袜子 is a gift with the product in focus
        if mention.plain or set(mention.product_ids) & set(question.settled):
            return True
        if question.intent == "recommend":
            return True
        if question.topic in _ASKS_OF_ONE and any(other.plain for other in clues.mentions):
            return False  # "the warranty on the first one"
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
        ids = tuple(id_ for id_ in mention.product_ids if self.on_sale(id_))
        chosen = [id_ for id_ in question.settled if id_ in ids or not ids]
        if chosen:
            return replace(mention, product_ids=(chosen[-1],))
        if not ids:
            raise Snagged("missing", self.guess())
        if len(ids) == 1:
            # 手机 is part of 手机壳, and 防水吗 names nothing.
            generic = stem(mention.of(clues.plain)) in GOODS
            sure = mention.plain or not (generic or question.topic in ("attribute", "usage"))
            if sure and not mention.partial:
                return replace(mention, product_ids=ids)
        elif mention.counted or says("different", clues.plain):
            raise Snagged("which", ids)
        elif self.focus and self.focus.id in ids:
            return replace(mention, product_ids=(self.focus.id,))
        elif len(listed := set(ids) & set(self.shown)) == 1 and clues.plain.endswith(
            "the ", 0, mention.start
        ):
            return replace(mention, product_ids=tuple(listed))
        held = [id_ for id_ in self.held() if id_ in ids]
        if len(held) == 1 and (question.topic == "remove" or self.basket.built):
            return replace(mention, product_ids=(held[0],))
        raise Snagged("which", ids)

    def implied(self, question: Question, clues: Clues) -> list[Mention]:
        """The product that a message without a name is about."""
        basket = self.basket
        if question.settled:
            ids = question.settled[-1:]
        elif self.points_back(clues):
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
                raise Snagged("gone")
            ids = self._held_in(clues, self.focus) or (self.focus.id,)
        elif basket.built and basket.lines and says("whole", clues.plain):
            ids = (basket.lines[-1].product_id,)
        elif question.topic in _NEEDS_NO_PRODUCT:
            return []
        else:
            ids = self.shown or (tuple(self.shop.products) if len(self.shop.products) == 1 else ())
        ids = tuple(id_ for id_ in ids if self.on_sale(id_))
        if len(ids) > 1:  # "in blue" chooses the only one that comes in blue
            ids = tuple(id_ for id_ in ids if comes_in(self.shop.products[id_], clues.rest)) or ids
        if len(ids) != 1 and not (len(ids) == 2 and says("both", clues.plain)):
            raise Snagged("which" if ids else "what", ids)
        return [Mention(0, 0, (id_,)) for id_ in ids]

    def unnamed_before(self, named: list[Mention], clues: Clues) -> list[Mention]:
        """The L of 要L，再来双袜子 is of the product in focus."""
        joints = list(CUES["and"].finditer(clues.plain, 0, named[0].start))
        if not (joints and self.focus) or any(self.focus.id in m.product_ids for m in named):
            return []
        lead = clues.rest[: joints[-1].start()]
        counted = any(count.start < len(lead) for count in clues.quantities)
        if not counted and comes_in(self.shop.products[named[0].product_ids[0]], lead):
            return []
        return [Mention(0, 0, (self.focus.id,))] if comes_in(self.focus, lead) else []

    def _held_in(self, clues: Clues, focus: Product) -> tuple[str, ...]:
        """With socks in focus, XL换成M is of whatever else in the cart has sizes."""
        if len(self.basket.lines) < 2 or read_choices(focus, clues.rest):
            return ()
        held = filter(None, map(self.on_sale, self.held()))
        return tuple(product.id for product in held if comes_in(product, clues.rest))

    def held(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(line.product_id for line in self.basket.lines))

    def points_back(self, clues: Clues) -> bool:
        return says("other", clues.plain) and bool(self._other())

    def _other(self) -> tuple[str, ...]:
        focus = self.basket.focus.product_id if self.basket.focus else None
        if focus in self.shown and len(self.shown) == 2:
            return tuple(id_ for id_ in self.shown if id_ != focus)
        if self.basket.before:
            return (self.basket.before.product_id,)
        return tuple(id_ for id_ in self.shown if id_ != focus)

    def compared(self, mentions: list[Mention]) -> tuple[str, ...]:
        ids = [id_ for mention in mentions for id_ in mention.product_ids]
        pair = [line.product_id for line in (self.basket.before, self.basket.focus) if line]
        if not ids and len(pair) == 2 and set(pair) <= set(self.shown):
            ids = pair
        elif not ids and (not self.focus or self.focus.id in self.shown):
            ids = list(self.shown)
        if len(set(ids)) < 2:
            ids = list(dict.fromkeys([*ids, *reversed(pair)]))[:2]
        return tuple(id_ for id_ in dict.fromkeys(ids) if self.on_sale(id_))[:MOST_CANDIDATES]

    def ranked(self, clues: Clues) -> tuple[str, ...]:
        """The products that "which one?" chooses among: those named, else those in view."""
        if any(len(mention.product_ids) != 1 for mention in clues.mentions if mention.plain):
            return ()
        named = [mention for mention in clues.mentions if mention.plain]
        listed = len(self.shown) > 1 and (not self.focus or self.focus.id in self.shown)
        if named or not (listed or len(self.held()) > 1):
            return self.compared(named)
        return self.shown if listed else self.held()

    def in_focus(self) -> tuple[CartLine, ...]:
        return (self.basket.focus,) if self.basket.focus and self.focus else ()

    def guess(self) -> tuple[str, ...]:
        return (self.focus.id,) if self.focus else ()

    def on_sale(self, product_id: str) -> Product | None:
        product = self.shop.products.get(product_id)
        return product if product and product.listed else None


def _is_asked(mention: Mention, clues: Clues) -> bool:
    """Whether the words are what is asked of the product in focus: 能洗羽绒服吗, 是加绒的吗."""
    if ends_with("object", clues.plain[: mention.start]):
        return True
    if mention.whole or mention.counted or stem(mention.of(clues.plain)) in GOODS:
        return False
    rest = blank(clues.plain, [mention])
    return is_everyday(rest) and not (OVERVIEW.search(rest) or names_aspect(rest))


def _strays(clues: Clues, focus: Product | None) -> bool:
    """Whether it has words that may call a product by a name that we do not know."""
    if says("this", clues.plain) or says("clear", clues.plain):
        return False
    return not ((focus and read_choices(focus, clues.rest)) or is_everyday(clues.rest))


def _not_refused(mentions: list[Mention], clues: Clues) -> list[Mention]:
    """不是冲锋衣，是坚果 names one product."""
    if len(mentions) < 2 or says("swap", clues.plain):
        return mentions
    refused = {
        cue.end() + gap for cue in CUES["refusal"].finditer(clues.plain) for gap in (0, 1, 5)
    }
    return [mention for mention in mentions if mention.start not in refused] or mentions
