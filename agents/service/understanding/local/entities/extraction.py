"""Extracts a message's entities: products, discount codes and places."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from itertools import pairwise

from rapidfuzz.fuzz import ratio

from agents.commands import Ask
from agents.service.classifier.acts import ActClassifier
from agents.service.understanding.local.cues import (
    BETWEEN,
    CUES,
    VERBS,
    follows,
    has_cue,
    precedes,
    without_fillers,
)
from agents.service.understanding.local.entities.names import (
    NameMatch,
    ProductMention,
    find_names,
    keys_of,
)
from agents.service.understanding.local.entities.options import find_options
from agents.service.understanding.state import DialogueState, ReadingContext
from agents.service.words import GOODS, is_blank, is_option, stem, without_common_words
from language.messages.last_time import read_last_time
from language.messages.references import read_links
from language.normal import normal
from language.numbers.quantities import read_ordinals, read_quantities
from language.places import Place, TextKind
from language.spans import Span, blank, blank_matches
from shop.model.catalog import Product
from shop.promotions import find_codes
from shop.search.catalog.needs import mentions_any, searchable_text

_CODE = re.compile(r"[a-z0-9]+(?:[-_.][a-z0-9]+)*")
_WITHIN_A_NAME = ("", " ", "的", "那个", "那款", "那台", "的那个", "'s ", " (", "l", "升")
_MAX_LOOK_UPS = 6
_MAX_COUNTED = 6
_CLEAR_LEAD = 4  # points of similarity by which a sibling must beat the next


@dataclass(slots=True)
class Entities:
    text: str
    plain: str
    rest: str  # `plain`, with spaces in place of the codes and links
    mentions: list[ProductMention] = field(default_factory=list)
    places: list[Place] = field(default_factory=list)
    codes: list[str] = field(default_factory=list)

    @property
    def place(self) -> str:
        """The last place named, as it was written."""
        return self.places[-1].of(self.text) if self.places else ""


def find_entities(
    text: str, state: DialogueState, context: ReadingContext, acts: ActClassifier
) -> Entities:
    plain = normal(text)
    entities = Entities(text, plain, plain)
    exact = [*_linked(text, context), *_last_time(text, state, context)]
    if state.shown:
        exact += _by_ordinal(text, state.shown)
    if len(state.in_view()) > 1 and (other := CUES["other"].search(plain)) and not exact:
        passing = precedes("passing", plain, other.start())
        exact.append(ProductMention(*other.span(), (_other(state),), passing=passing))
    rest = blank(plain, exact)
    kind: TextKind = "reply" if _awaits_place(plain, state) else "message"
    places = context.shop.shipping.places_in(text, kind)
    if places or not is_blank(without_fillers(without_common_words(rest))):
        entities.codes = find_codes(context.shop, text)
        for code in entities.codes:
            typed = re.compile(r"[\W_]*".join(map(re.escape, normal(code))))
            rest, entities.rest = blank_matches(typed, rest), blank_matches(typed, entities.rest)
        exact += _coded(rest, context)
        named = _named(plain, blank(rest, exact), state, context)
        exact += (
            name
            for name in named
            if name.fit
            or not (_is_by_chance(name, plain, acts) or any(_overlap(name, p) for p in places))
        )
    exact = [name for name in exact if not any(_is_word_of(name, p, plain) for p in places)]
    entities.mentions = _joined(sorted(exact, key=lambda mention: mention.start), plain)
    led = [place for place in places if precedes("name", plain, place.start) is False]
    named_places = [
        m for m in entities.mentions if precedes("definite", plain, m.start) or m.fit < 2
    ]
    entities.places = [p for p in led if not any(_overlap(p, m) for m in named_places)]
    sent = [p for p in entities.places if CUES["somewhere"].search(plain[: p.start][-4:])]
    entities.mentions = [m for m in entities.mentions if not any(_overlap(p, m) for p in sent)]
    entities.places = [
        p for p in entities.places if not any(_overlap(p, m) for m in entities.mentions)
    ]
    return entities


def _is_word_of(name: ProductMention, place: Place, plain: str) -> bool:
    """Return whether the name is one word of a longer place name, such as New Jersey."""
    inside = place.start <= name.start and name.end <= place.end
    return inside and name.of(plain) in place.of(plain).split() and " " in place.of(plain)


def _awaits_place(plain: str, state: DialogueState) -> bool:
    """Whether a bare code, such as TX, would be read as where the parcel goes."""
    if isinstance(state.last, Ask) and state.last.topic.startswith("shipping"):
        return True
    if state.expectation and state.expectation.slot == "place":
        return True
    return bool(state.quoted) and state.destination is None and not is_option(plain.strip())


def _is_by_chance(name: ProductMention, plain: str, acts: ActClassifier) -> bool:
    """Return whether the name is an ordinary word that a title happens to hold."""
    words = name.of(plain)
    if name.spec or not acts.is_ordinary(words) or stem(words) in GOODS:
        return False
    return not _is_used_as_name(name, plain)


def _is_used_as_name(name: ProductMention, plain: str) -> bool:
    """Return whether the surrounding words mark it as a product's name."""
    pointed = precedes("definite", plain, name.start) and not has_cue(
        "this", plain[: name.start][-2:]
    )
    led = pointed or precedes("name", plain, name.start)
    counted = not plain.isascii() and any(
        0 <= n.start - name.end < 2 for n in read_quantities(plain)
    )
    return led or counted or follows("spec", plain, name.end) or follows("name", plain, name.end)


def _linked(text: str, context: ReadingContext) -> Iterator[ProductMention]:
    """Yield a mention for each link. One that leads to no product of the shop's has no ids."""
    for link in read_links(text):
        product_id, variant_id = context.index.by_url(link.value) or (None, None)
        ids = (product_id,) if product_id else ()
        yield ProductMention(link.start, link.end, ids, variant_id=variant_id)


def _last_time(
    text: str, state: DialogueState, context: ReadingContext
) -> Iterator[ProductMention]:
    line = context.last_visit and context.last_visit.focus
    if line and (pointer := read_last_time(text)) and not (pointer.vague and state.last):
        yield ProductMention(pointer.start, pointer.end, (line.product_id,))


def _by_ordinal(text: str, shown: tuple[str, ...]) -> Iterator[ProductMention]:
    for ordinal in read_ordinals(text)[:_MAX_COUNTED]:
        within = 0 < abs(ordinal.value) <= len(shown)
        ids = (shown[ordinal.value - (ordinal.value > 0)],) if within else shown
        yield ProductMention(ordinal.start, ordinal.end, ids, counted=True)


def _other(state: DialogueState) -> str:
    focus = state.focus.product_id if state.focus else None
    pair = state.shown if len(state.shown) == 2 and focus in state.shown else ()
    earlier = (*pair, *(line.product_id for line in state.recent), *state.in_view())
    return next(id_ for id_ in earlier if id_ != focus)


def _coded(rest: str, context: ReadingContext) -> list[ProductMention]:
    return [
        ProductMention(*code.span(), (known[0],), variant_id=known[1])
        for code in _CODE.finditer(rest)
        if not (code[0].isalpha() or (code[0].isdigit() and len(code[0]) < 5))
        and (known := context.index.by_code(code[0]))
    ]


def _named(
    plain: str, rest: str, state: DialogueState, context: ReadingContext
) -> list[ProductMention]:
    focus = context.on_sale(state.focus.product_id if state.focus else None)
    distinctive = without_common_words(rest)
    cuts = [0, *(joint.end() for joint in BETWEEN["joiner"].finditer(rest)), len(rest)]
    parts = [rest[a:b] for a, b in pairwise(cuts) if not is_blank(distinctive[a:b])]
    if len(parts) > 1:
        parts.insert(0, rest)
    if focus and re.search("[0-9]", rest):
        parts.append(f"{focus.category} {' '.join(re.findall('[0-9.]+.?', rest))}")
    ids = [*state.in_view(), *(i for p in parts[:_MAX_LOOK_UPS] for i in context.index.named(p))]
    products = list(filter(None, map(context.on_sale, dict.fromkeys(ids))))
    products.sort(key=lambda product: context.index.position.get(product.id, 0))
    counts = [count for count in read_quantities(plain) if not count.of(plain).isdigit()]
    mentions: list[ProductMention] = []
    for mention in _beside_titles(find_names(plain, rest, products, counts), plain, rest, context):
        owner = context.on_sale(mentions[-1].product_ids[0]) if mentions else focus
        if not (owner and _is_option_of(owner, mention, plain, rest)):
            mentions += _in_context(mention, plain, state, context, focus)
    return [
        mention
        for mention, following in zip(mentions, [*mentions[1:], None], strict=False)
        if not (
            following
            and following.start - mention.end < 2
            and (owner := context.on_sale(following.product_ids[0]))
            and _is_option_of(owner, mention, plain, rest)
        )
    ]


def _beside_titles(
    names: list[ProductMention], plain: str, rest: str, context: ReadingContext
) -> list[ProductMention]:
    """Return the names without those that are options of a product which is named in full."""
    titled = [name for name in names if name.fit == NameMatch.WHOLE and len(name.product_ids) == 1]
    rest = blank(rest, titled)
    products = (context.shop.products[name.product_ids[0]] for name in titled if names[1:])
    values = [c for product in products for c in find_options(product, plain, rest) if c.values]
    left = blank(plain, values)
    return [
        name for name in names if name in titled or not is_blank(without_fillers(name.of(left)))
    ]


def _is_option_of(owner: Product, mention: ProductMention, plain: str, rest: str) -> bool:
    """Return whether the mention is really one of `owner`'s options."""
    if plain.startswith(("色", " version"), mention.end):
        return True
    choices = [c for c in find_options(owner, plain, rest) if c.values or not c.option]
    left = blank(plain, choices)[mention.start : mention.end]
    named = owner.id in mention.matching_ids and mention.fit > NameMatch.PART
    return bool(choices) and not named and is_blank(without_fillers(left))


def _in_context(
    mention: ProductMention,
    plain: str,
    state: DialogueState,
    context: ReadingContext,
    focus: Product | None,
) -> list[ProductMention]:
    """Return the mention narrowed to the products in view, or none if it is no name."""
    asked_for = follows("name", plain, mention.end) or follows("version", plain, mention.end)
    mention = replace(mention, passing=precedes("passing", plain, mention.start) and not asked_for)
    if focus and _points_to(focus, mention, plain):
        return [replace(mention, product_ids=(focus.id,), fit=NameMatch.KIND)]
    if (
        focus
        and focus.id in mention.matching_ids
        and (other := _other_holders(mention, plain, focus, context))
    ):
        return [replace(mention, product_ids=other)]
    if mention.spec:
        return _sibling(mention, state, context, focus)
    loose = mention.fit == NameMatch.PART and not _is_used_as_name(mention, plain)
    if focus and loose and focus.id in mention.matching_ids:
        return []  # it is said of the product in focus
    if has_cue("different", plain[: mention.start][-12:]) and not VERBS["add"].search(plain):
        return [mention]
    if near := _in_view(mention, plain, state, context):
        return [replace(mention, product_ids=near)]
    if (
        focus
        and loose
        and mention.of(plain) in searchable_text(focus, prose=False)
        and not _orders(plain)
    ):
        return []
    if focus and mention.product_ids[1:] and has_cue("sibling", plain):
        return _sibling(mention, state, context, focus)
    return [mention]


def _points_to(focus: Product, mention: ProductMention, plain: str) -> bool:
    """Whether "this shirt" means the product in focus, though only other titles hold the word."""
    word = stem(mention.of(plain))
    if word not in GOODS or focus.id in mention.matching_ids:
        return False
    here = CUES["this"].search(plain, max(0, mention.start - 6), mention.start)
    if here and not plain[here.end() : mention.start].strip():
        return True
    fits = word in keys_of(f"{focus.id} {focus.category} {' '.join(focus.tags)}")
    return fits and len(mention.product_ids) > 1 and precedes("definite", plain, mention.start)


def _other_holders(
    mention: ProductMention, plain: str, focus: Product, context: ReadingContext
) -> tuple[str, ...]:
    """Return the basic model or the part that is meant by a name which the focus shares."""
    others = [context.shop.products[id_] for id_ in mention.matching_ids if id_ != focus.id]
    if others and has_cue("basic", plain):
        return (max(others, key=lambda product: ratio(product.title, focus.title)).id,)
    words = mention.of(plain)
    if mention.fit or mention.spec or words in normal(focus.name) or not _orders(plain):
        return ()
    return tuple(product.id for product in others if words in normal(product.name))


def _orders(plain: str) -> bool:
    return not has_cue("question", plain) and any(
        VERBS[verb].search(plain) for verb in ("add", "buy")
    )


def _in_view(
    mention: ProductMention, plain: str, state: DialogueState, context: ReadingContext
) -> tuple[str, ...]:
    """Return the products that the words fit: in focus, else in the cart, else on the cards."""
    ids, words, taking_out = mention.product_ids, mention.of(plain), VERBS["remove"].search(plain)
    loose = len(ids) > 1 or mention.fit < NameMatch.WHOLE or stem(words) in GOODS or taking_out
    fitting = (
        mention.matching_ids if loose and not (mention.fit and set(ids) & set(state.held)) else ids
    )
    focus = (state.focus.product_id,) if state.focus else ()
    for group in (state.held if taking_out else (), focus, state.held):
        if near := tuple(id_ for id_ in group if id_ in fitting):
            return called(near, words, context) or near
    shown = tuple(id_ for id_ in state.shown if id_ in fitting)
    return shown if len(shown) >= len(ids) or precedes("definite", plain, mention.start) else ()


def called(ids: Iterable[str], word: str, context: ReadingContext) -> tuple[str, ...]:
    """Return the products whose short names hold a word, or else whose titles or tags do."""
    products = list(filter(None, map(context.on_sale, ids)))
    named = tuple(p.id for p in products if stem(word) in normal(p.name))
    return named or tuple(
        p.id for p in products if mentions_any(searchable_text(p, prose=False), [stem(word)])
    )


def _sibling(
    mention: ProductMention, state: DialogueState, context: ReadingContext, focus: Product | None
) -> list[ProductMention]:
    """Resolve a figure to the product of the kind in view that is most like the focus."""
    products = context.shop.products
    kinds = {products[id_].category for id_ in state.in_view() if id_ in products}
    ids = [id_ for id_ in mention.matching_ids if products[id_].category in kinds]
    seen = [id_ for id_ in state.in_view() if id_ in ids]
    if focus and not seen and len(ids) > 1:
        likeness = {id_: ratio(products[id_].title, focus.title) for id_ in ids}
        ids = [id_ for id_ in ids if likeness[id_] > max(likeness.values()) - _CLEAR_LEAD]
    chosen = seen[:1] if focus else seen
    return [replace(mention, product_ids=tuple(chosen or ids))] if ids else []


def _joined(mentions: list[ProductMention], plain: str) -> list[ProductMention]:
    """Merge adjacent mentions that name one product, such as a brand and a kind."""
    joined: list[ProductMention] = []
    for mention in mentions:
        last = joined[-1] if joined else None
        gap = plain[last.end : mention.start] if last else ","
        if not last or gap not in _WITHIN_A_NAME:
            joined.append(mention)
        elif both := tuple(id_ for id_ in last.product_ids if id_ in _all(mention)):
            describes = mention.fit == NameMatch.PART and not follows("spec", plain, mention.end)
            end = last.end if describes and last.fit else mention.end
            joined[-1] = replace(last, end=end, product_ids=both, fit=max(last.fit, mention.fit))
        elif plain[last.start : mention.end].isascii() and gap == " ":
            kept = (
                last if last.fit == NameMatch.WHOLE or _is_vague(mention, last, plain) else mention
            )
            joined[-1] = replace(kept, start=last.start, end=mention.end) if kept is last else kept
        elif last.fit == NameMatch.PART and mention.fit and not last.counted:
            joined[-1] = mention
        elif mention.fit or gap == " ":
            joined.append(mention)
    return joined


def _is_vague(mention: ProductMention, name: ProductMention, plain: str) -> bool:
    """Return whether the mention only says what kind of thing the name before it is."""
    common = stem(mention.of(plain)) in GOODS or len(mention.product_ids) > 1
    return len(name.product_ids) == 1 and (name.fit > mention.fit or (common and not mention.fit))


def _all(mention: ProductMention) -> tuple[str, ...]:
    return mention.matching_ids or mention.product_ids


def _overlap(one: Span, other: Span) -> bool:
    return one.start < other.end and other.start < one.end
