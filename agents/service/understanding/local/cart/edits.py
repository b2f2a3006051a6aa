"""Gathers the clauses that are about the cart into edits, each of which makes one request."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from agents.service.understanding.local.cart.items import ItemPhrase
from agents.service.understanding.local.cart.unknown_goods import is_doubtful
from agents.service.understanding.local.cues import BETWEEN, has_cue, is_filler
from agents.service.understanding.local.parser import ParsedClause, leads_with_joiner
from agents.service.understanding.state import ReadingContext

_TAKING = (None, "buy", "add", "price")


@dataclass(slots=True)
class CartEdit:
    """Neighbouring clauses that make one request: 冲锋衣 L码 两件 多少钱."""

    start: int
    verb: str | None
    phrases: list[ItemPhrase]
    subject: tuple[str, ...]
    plain: str
    question: bool
    corrects: bool
    carried: bool  # its subject was named by an earlier clause
    other: str  # its unexplained words
    cue: str | None  # the verb that its cue words give
    old: ItemPhrase | None = None

    @property
    def named(self) -> bool:
        return any(phrase.mention for phrase in self.phrases)

    @property
    def detailed(self) -> bool:
        return any(phrase.detailed for phrase in self.phrases)


def gather(parts: Sequence[ParsedClause], context: ReadingContext) -> list[CartEdit]:
    edits: list[CartEdit] = []
    corrects = adjacent = also = False
    criticised: ItemPhrase | None = None
    for part in map(_copied, parts):
        corrects = corrects or has_cue("correction", part.plain)
        if not part.edits:
            also = also or (has_cue("also", part.plain) and not part.question)
            adjacent = adjacent and (part.explained or not part.question)
            criticised = next((p for p in part.phrases if p.options and not p.mention), None)
            continue
        if criticised and not part.phrases and part.verb in ("buy", "add") and part.points:
            part.phrases = [criticised]
        for phrase in part.phrases:
            if is_doubtful(phrase, part, context):
                phrase.doubtful = True
        edit = CartEdit(
            part.clause.start,
            part.verb,
            part.phrases,
            part.subject,
            part.plain,
            part.question,
            corrects,
            part.carried,
            part.other,
            part.cue,
        )
        _split_old(edit, criticised)
        if (
            also
            and any(p.options for p in edit.phrases)
            and edit.verb in (None, "buy", "change")
            and not edits
        ):
            edit.verb = edit.verb if edit.cue == "change" else "add"
        if edits and _amends(edits[-1], edit):
            continue
        if adjacent and _continues(edits[-1], edit):
            _extend(edits[-1], edit)
        else:
            edits.append(edit)
        corrects, adjacent = False, True
    _take_stated_options(edits, parts)
    return edits


def _take_stated_options(edits: Sequence[CartEdit], parts: Sequence[ParsedClause]) -> None:
    """A size that is only stated, as in "he wears XL", is that of goods ordered without one."""
    stated = [
        p for part in parts if not (part.edits or part.question) for p in part.phrases if p.options
    ]
    ordered = [p for edit in edits if edit.verb in _TAKING for p in edit.phrases]
    if len(stated) == len(ordered) == 1 and stated[0].product_ids == ordered[0].product_ids:
        ordered[0].options = stated[0].options | ordered[0].options


def _copied(part: ParsedClause) -> ParsedClause:
    """Phrases are merged in place, and the same clauses may be read again with another verb."""
    return replace(part, phrases=[replace(p, options=dict(p.options)) for p in part.phrases])


def _split_old(edit: CartEdit, remarked: ItemPhrase | None) -> None:
    """Of "swap A for B" and "B instead of A", A is the old goods. So is one just remarked on."""
    first = edit.phrases[0] if edit.phrases else None
    denied = edit.phrases[1:] and has_cue("not", edit.plain[first.start if first else 0 :])
    if denied or (edit.verb is None and has_cue("part", edit.plain)):
        edit.verb = "change"
    if edit.verb != "change":
        return
    if first and first.quantity and has_cue("part", edit.plain) and edit.phrases[-1].options:
        edit.old = ItemPhrase(first.start, first.product_ids, quantity=first.quantity)
        edit.old.options = first.options if edit.phrases[1:] else {}
        edit.phrases = [replace(edit.phrases[-1], quantity=first.quantity)]
        return
    if first and remarked and remarked.options.keys() == first.options.keys() and not edit.named:
        edit.old = remarked if remarked.options != first.options else None
    for at, phrase in enumerate(edit.phrases[1:], 1):
        pivots = BETWEEN["pivot"].findall(edit.plain[edit.phrases[at - 1].start : phrase.start])
        if pivots and pivots[-1].endswith((" of", " than", "not")):
            edit.old, edit.phrases = phrase, edit.phrases[:at]
            return
        plainly = pivots or (edit.cue and not (phrase.listed or phrase.mention or phrase.quantity))
        if plainly and at == 1 and (phrase.mention or phrase.options):
            edit.old, edit.phrases = edit.phrases[0], edit.phrases[1:]
            return


def _amends(last: CartEdit, edit: CartEdit) -> bool:
    """Takes in a clause that only puts right the option or quantity that was just given."""
    if not last.phrases or len(edit.phrases) != 1 or edit.named or not edit.detailed:
        return False
    given, new = last.phrases[-1], edit.phrases[0]
    if last.verb == "remove":
        if last.named or new.quantity or not has_cue("not", last.plain) or not given.options:
            return False
        last.verb, last.old = "change", replace(given, options=dict(given.options))
    elif not new.options and (
        has_cue("sum", edit.plain) or (given.quantity and is_filler(edit.other))
    ):
        last.verb = "change" if last.verb == "add" else last.verb
    elif not (edit.corrects and edit.verb in (None, last.verb, "price")):
        return False
    given.absorb(new)
    return True


def _continues(last: CartEdit, edit: CartEdit) -> bool:
    if edit.corrects and last.phrases and (edit.phrases or edit.verb != "price"):
        adds = edit.verb is None and all(map(last.phrases[-1].takes, edit.phrases))
        return adds and last.verb != "remove"
    if not last.phrases and last.verb == "buy" and edit.named and leads_with_joiner(edit.plain):
        return False
    if last.verb in ("add", "buy") and edit.cue is None and not edit.named and edit.phrases:
        return not last.phrases or last.phrases[-1].takes(edit.phrases[0]) or edit.verb is None
    if last.verb is None:
        return not edit.named or edit.verb in (None, "price", "buy", "total")
    if last.verb in ("remove", "clear"):
        return False
    return edit.verb is None or (edit.verb == last.verb and last.verb != "change")


def _extend(last: CartEdit, edit: CartEdit) -> None:
    if last.verb is None and edit.verb == "change" and last.phrases and not edit.old:
        last.old, last.phrases = (last.phrases[-1], []) if edit.named else (None, last.phrases)
    last.verb, last.subject = last.verb or edit.verb, edit.subject
    last.plain += " " + edit.plain[len(last.plain) + 1 :]
    last.question, last.old = last.question or edit.question, last.old or edit.old
    divides = bool(last.phrases) and last.phrases[-1].quantity == len(edit.phrases) > 1
    for phrase in edit.phrases:
        previous = last.phrases[-1] if last.phrases else None
        if previous and previous.takes(phrase) and not (phrase.listed or divides):
            previous.absorb(phrase)
        elif previous and phrase.mention and not (previous.mention or phrase.detailed):
            previous.mention, previous.product_ids = phrase.mention, phrase.product_ids
        else:
            last.phrases.append(phrase)
