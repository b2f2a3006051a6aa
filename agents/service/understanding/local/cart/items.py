"""Pairs the quantities and options in a clause with the products that they belong to."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import islice

from agents.commands import Ask, Item
from agents.service.understanding.local.clauses import MessageClause
from agents.service.understanding.local.cues import BETWEEN, CUES, VERBS, has_cue, precedes
from agents.service.understanding.local.entities.names import ProductMention, keys_of
from agents.service.understanding.local.entities.options import (
    COLOUR,
    SIZE,
    OptionMention,
    find_options,
    next_size,
    sizes_of,
)
from agents.service.understanding.state import DialogueState, ReadingContext
from agents.service.variants import chosen_in, options_of
from agents.service.vocabulary import ASPECTS
from agents.service.words import any_of, is_blank, is_everyday
from language.normal import normal
from language.numbers.amounts import is_unitless
from language.numbers.measures import read_body
from language.numbers.numerals import read_numerals
from language.numbers.quantities import QuantityMention, read_quantities
from language.spans import Span, blank
from shop.model.catalog import Product

MAX_BARE = 20  # a larger number with no counter is a size, a sum or a slip
_MAYBE_SIZE = re.compile(r"(?<![a-z'’])[sm](?![a-z])|[大小中][码号]|[0-9]")  # everyday words too
_RELATIVES = ("larger", "smaller", "largest", "smallest", "double", "half", "as_many", "same")
_RELATIVE = re.compile("|".join(f"(?P<{cue}>{CUES[cue].pattern})" for cue in _RELATIVES))
_IDIOMS = {"a single": 1, "couple of": 2, "a couple": 2, "仨": 3, "半打": 6}
_PAIRS = ("a pair", "pair of", "一对")
_IDIOM = re.compile(any_of([*_IDIOMS, *_PAIRS]))
_MAX_TRIED = 12


@dataclass(slots=True)
class ItemPhrase:
    """An item as it is being put together."""

    start: int
    product_ids: tuple[str, ...] = ()
    mention: ProductMention | None = None
    options: dict[str, str] = field(default_factory=dict)
    quantity: int | None = None
    listed: bool = False  # a word such as "and" sets it apart from the one before
    another: bool = False  # its option is a thing of its own: "a red, a blue", "navy for dad"
    doubtful: bool = False  # the name fits its one product only loosely

    @property
    def detailed(self) -> bool:
        return bool(self.options) or self.quantity is not None

    def takes(self, other: "ItemPhrase") -> bool:
        """Whether the other only says more about this one."""
        twice = other.quantity is not None and self.quantity is not None
        clash = twice or not self.options.keys().isdisjoint(other.options)
        elsewhere = other.product_ids and self.product_ids != other.product_ids
        return not (clash or other.mention or elsewhere)

    def absorb(self, other: "ItemPhrase") -> None:
        self.options |= other.options
        self.quantity = self.quantity if other.quantity is None else other.quantity

    def item(self) -> Item:
        ids = self.product_ids
        sure = len(ids) == 1 and not self.doubtful
        return Item(
            product=ids[0] if sure else None,
            candidates=() if sure else ids,
            options=self.options,
            quantity=self.quantity,
        )


def read_phrases(
    clause: MessageClause, subject: Sequence[str], state: DialogueState, context: ReadingContext
) -> tuple[list[ItemPhrase], str, list[Span]]:
    """The goods that a clause speaks of, its other words, and its options and quantities.

    `subject` holds the products that the clause goes on about if it names none.
    """
    mentions = [mention for mention in clause.mentions if not mention.passing]
    rest = clause.rest
    body = read_body(clause.plain)
    meant = context.on_sale(next(iter(mentions[0].product_ids if mentions else subject), None))
    if body and meant and any(body.of(rest) in values for values in options_of(meant).values()):
        body = None  # a length that the product comes in
    rest = blank(rest, [body] if body else [])
    choices: list[OptionMention] = []
    owners = [m.product_ids for m in mentions] or [tuple(subject)]
    if not is_everyday(rest) or _MAYBE_SIZE.search(rest):
        choices, owners = _choices(clause, rest, mentions, owners, state, context)
    rest = blank(rest, choices)
    counts = _counts(clause, rest, [*mentions, *choices], _pair(clause, owners[-1], context))
    several = state.recent or len(state.in_view()) > 1 or len(state.quoted) > 1 or mentions[1:]
    if several and (both := CUES["both"].search(clause.plain)):  # it counts the things talked about
        counts = [each for each in counts if each.start != both.start()]
    marks: list[Span] = [*mentions, *(c for c in choices if c.option), *counts]
    phrases = _grouped(sorted(marks, key=lambda mark: mark.start), clause, owners, state, context)
    rest = blank(rest, counts)
    rest = _relative(phrases, clause, rest, owners[-1], state, context)
    return phrases, clause.rest if body and not phrases else rest, [*choices, *counts]


def _choices(
    clause: MessageClause,
    rest: str,
    mentions: list[ProductMention],
    owners: list[tuple[str, ...]],
    state: DialogueState,
    context: ReadingContext,
) -> tuple[list[OptionMention], list[tuple[str, ...]]]:
    """Options are tried against the named products; with no name, against those in view."""
    if not mentions:
        others = [(id_,) for id_ in state.held if (id_,) != owners[0]]
        tried = [_best(ids, clause, rest, context) for ids in (*owners, *others[:_MAX_TRIED])]
        choices, ids = max(tried, key=lambda each: _made(each[0]) > 0)
        return choices, [ids]
    found: list[OptionMention] = []
    narrowed = []
    for at, mention in enumerate(mentions):
        start = mentions[at - 1].end if at else 0
        end = mentions[at + 1].start if at + 1 < len(mentions) else len(rest)
        if at + 1 < len(mentions):
            joints = [BETWEEN[name].finditer(rest, mention.end, end) for name in BETWEEN]
            end = max((joint.start() for found_ in joints for joint in found_), default=end)
        window = blank(blank(rest, [Span(0, start)])[:end], found)
        choices, ids = _best(mention.product_ids, clause, window, context)
        found += choices
        narrowed.append(ids)
    return found, narrowed


def _best(
    ids: tuple[str, ...], clause: MessageClause, rest: str, context: ReadingContext
) -> tuple[list[OptionMention], tuple[str, ...]]:
    """The choices, and those of the products that are made with most of them."""
    products = filter(None, map(context.on_sale, ids[:_MAX_TRIED]))
    found = {product.id: find_options(product, clause.plain, rest) for product in products}
    most = max(map(_made, found.values()), default=0)
    fitting = tuple(id_ for id_, choices in found.items() if _made(choices) == most)
    return found[fitting[0]] if fitting else [], fitting if most else ids


def _made(choices: list[OptionMention]) -> int:
    return sum(bool(choice.values) for choice in choices)


def _pair(clause: MessageClause, owner: tuple[str, ...], context: ReadingContext) -> int:
    """Return how many a pair is: two of tyres, but one of shoes."""
    if not any(words in clause.plain for words in _PAIRS):
        return 2
    sorts = (f"{p.title} {p.category}" for p in map(context.on_sale, owner[:1]) if p)
    return 1 if has_cue("paired", " ".join((clause.plain, *map(normal, sorts)))) else 2


def _counts(
    clause: MessageClause, rest: str, goods: list[Span], pair: int
) -> list[QuantityMention]:
    """Quantities, and small numbers that nothing else explains. "One" may be only a pronoun."""
    text = clause.plain
    counts = [each for each in read_quantities(text) if not is_blank(rest[each.start : each.end])]
    counts = [each for each in counts if rest[each.start] != " " and not _describes(each, text)]
    counts = [replace(n, value=pair) if n.of(text) in _PAIRS else n for n in counts]
    idioms = _IDIOM.finditer(blank(rest, counts))
    counts += (QuantityMention(*n.span(), _IDIOMS.get(n[0], pair)) for n in idioms)
    unread = blank(rest, counts)
    for numeral in read_numerals(text):
        leads = any(0 <= span.start - numeral.end <= 1 for span in goods)
        small = numeral.value in range(MAX_BARE + 1) or (leads and numeral.value % 1 == 0)
        if is_blank(numeral.of(unread)) or not small or not (numeral.text.isascii()):
            continue
        pronoun = any(0 <= numeral.start - span.end <= 1 for span in goods) and not leads
        pronoun = pronoun or precedes("definite", text, numeral.start)
        if text[: numeral.start].endswith(("just the ", "only the ")) and not goods:
            pronoun, leads = False, True
        if numeral.text == "one" and (pronoun or not (leads or _is_one_of(text, numeral))):
            continue
        if (leads or is_unitless(numeral)) and not _describes(numeral, text):
            counts.append(QuantityMention(numeral.start, numeral.end, int(numeral.value)))
    return counts


def _describes(number: Span, text: str) -> bool:
    """Whether it is the goods' pack size or price, and no count of them."""
    return (
        text[number.start].isdigit()
        and text.startswith(("的", "装"), number.end)
        and not number.of(text).endswith(("件", "台", "双"))
    )


def _is_one_of(text: str, one: Span) -> bool:
    before, after = text[: one.start], text[one.end :]
    led = re.search(r"(?:^ *|\b(?:just|only|and|it|to|remove|drop|add|take|knock|for) )$", before)
    return bool(led or after.startswith((" more", " less", " fewer", " in ", " of ")))


def _grouped(
    marks: list[Span],
    clause: MessageClause,
    owners: list[tuple[str, ...]],
    state: DialogueState,
    context: ReadingContext,
) -> list[ItemPhrase]:
    """A new phrase begins at a joining word, and when the last one already has such a mark."""
    phrases: list[ItemPhrase] = []
    names = [mark for mark in marks if isinstance(mark, ProductMention)]
    counts_lead = bool(names) and not any(
        isinstance(mark, QuantityMention) and mark.start > names[-1].start for mark in marks
    )
    end = 0
    for mark in marks:
        gap, end = clause.plain[end : mark.start], mark.end
        listed = bool(phrases) and any(pattern.search(gap) for pattern in BETWEEN.values())
        new = ItemPhrase(mark.start, listed=listed)
        new.another = isinstance(mark, OptionMention) and clause.plain.endswith(
            (" a ", " an "), 0, mark.start
        )
        last = phrases[-1] if phrases else None
        owner = owners[max(sum(name.start <= mark.start for name in names) - 1, 0)]
        if isinstance(mark, ProductMention):
            new.mention, new.product_ids = mark, owner
            new.options = _of_sku(mark, context)
            if last and not (last.mention or listed):
                last.mention, last.product_ids = mark, owner
                last.options |= new.options
                continue
        elif isinstance(mark, OptionMention):
            new.options = {mark.option: _value(mark, clause, owner, state, context)}
        elif isinstance(mark, QuantityMention):
            new.quantity = mark.value
        leads = counts_lead and new.quantity is not None and last and last.mention
        if last and last.takes(new) and not (listed or leads):
            last.absorb(new)
        else:
            phrases.append(new)
    _share_products(phrases, owners[0])
    if state.focus and _stands_apart(phrases, marks, clause.plain):
        phrases[0].product_ids = (state.focus.product_id,)
    if names and state.focus and CUES["this_and"].search(clause.plain, 0, phrases[0].start):
        phrases[0].listed = True
        phrases.insert(0, ItemPhrase(clause.start, (state.focus.product_id,)))
    return phrases


def _stands_apart(phrases: list[ItemPhrase], marks: list[Span], plain: str) -> bool:
    """Whether a leading quantity is swapped for, or joined by, the goods that are named next."""
    if not (phrases[1:] and phrases[1].mention) or phrases[0].mention or phrases[0].options:
        return False
    gap = plain[marks[0].end : phrases[1].start]
    return bool(BETWEEN["pivot"].search(gap) or BETWEEN["joiner"].fullmatch(gap.strip()))


def _share_products(phrases: list[ItemPhrase], subject: tuple[str, ...]) -> None:
    """A phrase with no name is of the product before it; at the start, of the subject."""
    for phrase in phrases:
        subject = phrase.product_ids = phrase.product_ids or subject


def _of_sku(mention: ProductMention, context: ReadingContext) -> dict[str, str]:
    product = context.on_sale(mention.product_ids[0]) if mention.variant_id else None
    variant = product.variant(mention.variant_id or "") if product else None
    return dict(variant.options) if variant else {}


def _value(
    choice: OptionMention,
    clause: MessageClause,
    owner: tuple[str, ...],
    state: DialogueState,
    context: ReadingContext,
) -> str:
    """The one value that is meant, or else the words as they stand, for the check to refuse."""
    values = list(choice.values)
    if len(values) > 1 and (product := context.on_sale(owner[0])):
        current = keys_of(chosen_in(state.line_for(product.id), product).get(choice.option, ""))
        likeness = {v: sum(map(str.__eq__, keys_of(v), current)) for v in values}
        values = [value for value in values if likeness[value] == max(likeness.values())]
    return values[0] if len(values) == 1 else choice.of(clause.text).strip()


def _relative(
    phrases: list[ItemPhrase],
    clause: MessageClause,
    rest: str,
    owner: tuple[str, ...],
    state: DialogueState,
    context: ReadingContext,
) -> str:
    """Reads "a size up", "double it" and "the same colour" against what was chosen before."""
    product = context.on_sale(owner[0]) if len(owner) == 1 else None
    found = next((f for f in _RELATIVE.finditer(clause.plain) if f[0] in rest), None)
    if product is None or found is None:
        return rest
    old = phrases[-1].options if phrases else {}
    lines = [x for x in state.quoted if x.product_id == product.id] if old else []
    line = next((x for x in lines if old.items() <= chosen_in(x, product).items()), None)
    line, phrase = line or state.line_for(product.id), ItemPhrase(found.start(), owner)
    match found.lastgroup:
        case "double" | "half" as cue:
            phrase.quantity = line.quantity * 2 if cue == "double" else max(line.quantity // 2, 1)
        case "as_many" if state.focus:
            phrase.quantity = state.focus.quantity
        case "same" if len(phrases) > 1 and VERBS["change"].search(clause.plain):
            return blank(rest, [Span(*found.span())])  # a swap keeps them anyway
        case "same":
            phrase.options = _as_in_focus(product, clause.plain, state, context)
            phrase.options = _as_asked_after(product, state) or phrase.options
        case "largest" | "smallest" as cue:
            end = -1 if cue == "largest" else 0
            phrase.options = {name: sizes[end] for name, sizes in islice(sizes_of(product), 1)}
        case "larger" | "smaller" as cue:
            step = 1 if cue == "larger" else -1
            phrase.options = next_size(product, chosen_in(line, product), step) or {}
    if not phrase.detailed:
        return rest
    if phrases:
        phrases[-1].absorb(phrase)
    else:
        phrases.append(phrase)
    return blank(rest, [Span(*found.span())])


def _as_asked_after(product: Product, state: DialogueState) -> dict[str, str]:
    """The options that the last question named."""
    words = normal(state.last.words) if isinstance(state.last, Ask) else ""
    return {
        c.option: c.values[0] for c in find_options(product, words, words) if len(c.values) == 1
    }


def _as_in_focus(
    product: Product, plain: str, state: DialogueState, context: ReadingContext
) -> dict[str, str]:
    """The options of the goods in focus that the product has too, of the sort that is named."""
    focus = context.on_sale(state.focus.product_id) if state.focus else None
    chosen = chosen_in(state.focus, focus) if focus else {}
    sorts = [
        ASPECTS[sort]
        for sort in (SIZE, COLOUR)
        if ASPECTS[sort].search(plain.replace("码", "尺码"))
    ]
    return {
        name: value
        for name, values in options_of(product).items()
        for value in chosen.values()
        if value in values and (not sorts or any(sort.search(name.lower()) for sort in sorts))
    }
