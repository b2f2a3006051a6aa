"""All that is exact in one message: names, counts, a place, codes."""

import re
from collections.abc import Collection
from dataclasses import dataclass, field, replace

from agents.service.names import Mention, Names
from agents.service.vocabulary import is_aspect
from agents.service.words import (
    CUES,
    GOODS,
    PRONOUNS,
    ends_with,
    is_blank,
    is_everyday,
    is_option,
    stem,
    uncommon,
)
from language.normal import normal
from language.places import Place, read_places
from language.quantities import Quantity, read_ordinals, read_quantities
from language.references import read_links
from language.spans import Span, blank
from shop.cart import Destination
from shop.promotions import find_codes
from shop.shop import Shop

_MAYBE_SIZE = re.compile(r"(?<![a-z'’])[sm](?![a-z])|[大小中][码号]")  # everyday letters too
MOST_BARE = 20  # a larger number with no counter is a size, a sum or a slip
_LONG_NAME = 6
_MOST_COUNTED = 6
_HAN = re.compile("[一-鿿]")
_ARTICLE = re.compile(r"(?:\b(?:the|an?|this|that) |[这那][个件款台])$", re.IGNORECASE)
_VERSION = re.compile("(?:['’]s)? version")
_POINTED_AT = re.compile("的?那")
_THAT = re.compile("那[个件款台双]$")


@dataclass(slots=True)
class Clues:
    text: str
    plain: str
    rest: str  # the plain text, with spaces in place of every clue but the uncertain mentions
    mentions: list[Mention] = field(default_factory=list)  # with no ids, it points at nothing
    quantities: list[Quantity] = field(default_factory=list)
    place: Place | None = None
    codes: list[str] = field(default_factory=list)
    ordinary: bool = False  # it holds only everyday words

    def unnamed(self) -> str:
        """The text with "this" in place of each name that fits exactly one product."""
        text = self.text
        for mention in reversed(self.mentions):
            certain = mention.whole or mention.end - mention.start >= _LONG_NAME
            if certain and mention.plain and len(mention.product_ids) == 1 and not mention.counted:
                before, after = text[: mention.start], text[mention.end :]
                this = PRONOUNS["zh" if _HAN.search(before + after) else "en"]
                text = _ARTICLE.sub("", before) + this + after
        return text

    @property
    def destination(self) -> Destination | None:
        to = self.place
        return Destination(country=to.country, province=to.province, city=to.city) if to else None

    @property
    def may_hold_options(self) -> bool:
        return not self.ordinary or _MAYBE_SIZE.search(self.plain) is not None


def read_clues(
    text: str, shop: Shop, names: Names, shown: tuple[str, ...], held: Collection[str] = ()
) -> Clues:
    plain = normal(text)
    ordinary = is_everyday(plain) and not read_places(text)  # 成都 is two everyday words
    clues = Clues(text, plain, plain, ordinary=ordinary)
    if not clues.ordinary:
        _read_links(clues, names)
        _read_codes(clues, shop)
        _read_names(clues, names)
        _read_short_name(clues, names, held)
    if shown or not clues.mentions:
        _read_ordinals(clues, shown)
    if counts := read_quantities(text):
        clues.quantities = [each for each in counts if not is_blank(clues.rest[each.start])]
        clues.rest = blank(clues.rest, clues.quantities)
    return clues


def _read_links(clues: Clues, names: Names) -> None:
    for link in read_links(clues.text):
        product_id, variant_id = names.linked(link.value) or (None, None)
        ids = (product_id,) if product_id else ()
        _note(clues, Mention(link.start, link.end, ids, whole=True, variant_id=variant_id))


def _read_codes(clues: Clues, shop: Shop) -> None:
    clues.codes = find_codes(shop, clues.text)
    for code in clues.codes:
        typed = re.search(r"[\W_]*".join(map(re.escape, normal(code))), clues.rest)
        clues.rest = blank(clues.rest, [Span(*typed.span())] if typed else [])


def _read_names(clues: Clues, names: Names) -> None:
    places = read_places(clues.text)
    for mention in names.find(clues.rest):
        words = mention.of(clues.plain)
        if _VERSION.match(clues.plain, mention.end) and not mention.whole:
            continue  # "a women's version" is not the shelf of that name
        if is_aspect(words) or is_option(words):  # 保修 and "blue" may also end a name
            _note(clues, replace(mention, plain=False))
        elif mention.plain or not any(
            p.start <= mention.start < mention.end <= p.end for p in places
        ):
            pointed = stem(words) not in GOODS and _is_pointed_at(mention, clues.plain)
            _note(clues, replace(mention, plain=True) if pointed else mention)
    places = [place for place in places if not is_blank(place.of(clues.rest))]
    if places:
        clues.place = places[-1]
        clues.rest = blank(clues.rest, places)


def _is_pointed_at(mention: Mention, plain: str) -> bool:
    """As in "the scout", 羽绒的那件 and 那个羽绒的."""
    before, after = plain[: mention.start], plain[mention.end :]
    between = _THAT.search(before) and after.startswith("的")
    return bool(before.endswith("the ") or _POINTED_AT.match(after) or between)


def _read_short_name(clues: Clues, names: Names, held: Collection[str]) -> None:
    """A lone character is a name in a name's place, 有鞋吗, or of what the cart holds, 鞋不要了."""
    left = [] if clues.mentions else list(_HAN.finditer(uncommon(clues.rest)))
    if len(left) != 1 or is_option(left[0][0]):
        return
    start, end = left[0].span()
    before, after = clues.plain[:start], clues.plain[end:]
    placed = ends_with("before_name", before) or CUES["after_name"].match(after)
    if ids := tuple(id_ for id_ in names.ending_in(left[0][0]) if placed or id_ in held):
        _note(clues, Mention(start, end, ids, whole=True))


def _read_ordinals(clues: Clues, shown: tuple[str, ...]) -> None:
    for ordinal in read_ordinals(clues.text)[:_MOST_COUNTED] if shown else ():
        within = 0 < abs(ordinal.value) <= len(shown)
        ids = (shown[ordinal.value - (ordinal.value > 0)],) if within else shown
        # In 第二台洗衣机 the name adds nothing.
        clues.mentions = [
            other
            for other in clues.mentions
            if not (ids[0] in other.product_ids and abs(other.start - ordinal.end) < 2)
        ]
        _note(clues, Mention(ordinal.start, ordinal.end, ids, counted=True))
    clues.mentions.sort(key=lambda mention: mention.start)


def _note(clues: Clues, mention: Mention) -> None:
    clues.mentions.append(mention)
    if mention.plain:
        clues.rest = blank(clues.rest, [mention])
