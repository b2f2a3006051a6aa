"""Turns an edit into the cart command that its verb, said or implied, stands for."""

import re
from collections.abc import Sequence
from dataclasses import replace

from agents import commands as c
from agents.commands import Command, Item
from agents.service.understanding.local.cart.edits import CartEdit
from agents.service.understanding.local.cart.items import ItemPhrase
from agents.service.understanding.local.cues import BETWEEN, VERBS, has_cue
from agents.service.understanding.local.parser import leads_with_joiner
from agents.service.understanding.state import DialogueState, ReadingContext
from agents.service.variants import chosen_in, options_of
from shop.model.cart import CartLine

_MAX_OF_EACH = 40
_MAKE_SOME = re.compile(r"\b(?:make|turn|swap|switch|change) (?:one|two|three|[0-9])\b")
_REPEATED = ("product", "shipping")  # a fragment asks the last such question again


def command_of(
    edit: CartEdit, state: DialogueState, context: ReadingContext, earlier: Sequence[Command]
) -> Command:
    """`earlier` holds the commands of the message's earlier clauses."""
    first = not any(isinstance(each, c.CartCommand) for each in earlier)
    items = _items(edit, state, context, first=first)
    if edit.verb == "add" and not (first or items or state.cart):
        return c.Total()  # an earlier clause has put them in the cart
    match edit.verb or _implied_verb(edit, state, first=first):
        case "remove":
            return _remove(edit, items or _subject(edit), state, context)
        case "keep" | "clear":
            return _keep(edit, items, state, first=first)
        case "change":
            return _change(edit, items, state, earlier)
        case "add" if not (has_cue("what_about", edit.plain) and has_cue("also", edit.plain)):
            return _add(edit, items or _subject(edit), state, first=first)
        case "buy":
            return _buy(edit, items, state, context, first=first)
        case "total":
            return _total(edit, items, state, context, first=first)
        case "stock":
            return c.Ask(
                topic="product.stock", items=_as_asked(items, state), words=edit.plain.strip()
            )
        case "again" if isinstance(state.last, c.Ask):
            return state.last.model_copy(update={"items": _as_asked(items, state)})
    return _price(edit, items, state, context, first=first)


def _price(
    edit: CartEdit,
    items: tuple[Item, ...],
    state: DialogueState,
    context: ReadingContext,
    *,
    first: bool,
) -> Command:
    if edit.named and state.cart and has_cue("with_it", edit.plain) and has_cue("also", edit.plain):
        return c.Add(items=items)
    joined = edit.named and len(items) == 1 and _joins(edit)
    if VERBS["total"].search(edit.plain) and (joined or not items):
        return _total(edit, items, state, context, first=first)
    pointed = state.focus is None and has_cue("this", edit.plain) and len(edit.subject) == 1
    named_before = first and (edit.carried or pointed)
    return c.Price(items=_as_asked(items, state) or (_subject(edit) if named_before else ()))


def _change(
    edit: CartEdit, items: tuple[Item, ...], state: DialogueState, earlier: Sequence[Command]
) -> Command:
    """New goods that follow a removal take the place of what it removed, and of nothing else."""
    if not items:
        return c.Price()
    removed = {i.product for each in earlier if isinstance(each, c.Remove) for i in each.items}
    kept = set(state.held) - removed
    if removed and edit.named and not edit.old and not any(i.product in kept for i in items):
        return c.Add(items=items)
    new = state.cart and not any(item.product in state.held for item in items)
    if new and edit.cue != "change" and not edit.corrects and items[0].quantity:
        return c.Add(items=items)
    return c.Change(items=items, old=edit.old.item() if edit.old else _share(edit, items, state))


def _share(edit: CartEdit, items: tuple[Item, ...], state: DialogueState) -> Item | None:
    """The part of a line that gets another option, as in "make one blue" and "half in red"."""
    item, lines = items[0], [x for x in state.cart if x.product_id == items[0].product]
    if items[1:] or len(lines) != 1 or not item.options:
        return None
    if has_cue("share", edit.plain):
        return Item(product=item.product, quantity=lines[0].quantity // 2 or None)
    counted = item.quantity and _MAKE_SOME.search(edit.plain)
    return Item(product=item.product, quantity=item.quantity) if counted else None


def _remove(
    edit: CartEdit, items: tuple[Item, ...], state: DialogueState, context: ReadingContext
) -> Command:
    """Of a product that is there in several options, "that one" may be any."""
    lines = [line for line in state.quoted if line.product_id == items[0].product]
    if lines[1:] and not (
        edit.named or items[0].options or items[1:] or has_cue("each", edit.plain)
    ):
        carts = (
            tuple(item_of(line, context) for line in state.quoted if line != gone)
            for gone in lines[-3:]
        )
        return c.Clarify(carts=tuple(carts))
    return c.Remove(items=items)


def _items(
    edit: CartEdit, state: DialogueState, context: ReadingContext, *, first: bool
) -> tuple[Item, ...]:
    phrases, each = _lines(edit), has_cue("each", edit.plain) or has_cue("both", edit.plain)
    if (
        each
        and not edit.named
        and len(phrases) < 2
        and (edit.verb != "price" or phrases or has_cue("both", edit.plain))
    ):
        shared = phrases[0] if phrases else ItemPhrase(0)
        pair = [item_of(line, context) for line in _several(state)] if first else []
        one_product = len({item.product for item in pair}) == 1
        if pair[1:] and (has_cue("all", edit.plain) or not (shared.options and one_product)):
            in_all = shared.options and shared.quantity == sum(i.quantity or 1 for i in pair)
            return tuple(
                item.model_copy(
                    update={
                        "options": item.options | shared.options,
                        "quantity": item.quantity if in_all else shared.quantity or item.quantity,
                    }
                )
                for item in pair
            )
    product = context.on_sale(edit.subject[0]) if len(edit.subject) == 1 else None
    if has_cue("every", edit.plain) and product and len(phrases) == 1 and not phrases[0].options:
        variants = product.variants[:_MAX_OF_EACH]
        return tuple(
            Item(product=product.id, options=v.options, quantity=phrases[0].quantity)
            for v in variants
        )
    for phrase in phrases[:-1] if each else ():
        phrase.quantity = phrase.quantity or phrases[-1].quantity or phrases[0].quantity
        product = context.on_sale(phrase.product_ids[0]) if phrase.product_ids else None
        made = {v for values in options_of(product).values() for v in values} if product else set()
        phrase.options = {
            k: v for k, v in phrases[-1].options.items() if v in made
        } | phrase.options
    if each and len(phrases) > 1:
        phrases[-1].quantity = phrases[-1].quantity or phrases[0].quantity
    return tuple(phrase.item() for phrase in phrases)


def _lines(edit: CartEdit) -> list[ItemPhrase]:
    """Two phrases of a product are two lines if they are listed or counted. Else the last holds."""
    lines: list[ItemPhrase] = []
    for phrase in _broken_down(edit.phrases):
        last = lines[-1] if lines else None
        if last and _narrows(phrase, last):
            phrase.options, phrase.quantity = (
                last.options | phrase.options,
                phrase.quantity or last.quantity,
            )
            lines[-1] = phrase
        elif last and _narrows(last, phrase):
            last.absorb(phrase)
        elif last is None or last.product_ids != phrase.product_ids:
            lines.append(phrase)
        elif last.takes(replace(phrase, mention=None)):
            last.absorb(phrase)
        elif phrase.options and (
            phrase.listed or phrase.another or phrase.quantity or has_cue("each", edit.plain)
        ):
            phrase.options = last.options | phrase.options
            last.options = phrase.options | last.options
            lines.append(phrase)
        else:
            last.absorb(phrase)
    return lines


def _narrows(one: ItemPhrase, other: ItemPhrase) -> bool:
    """Whether it only says which of the other's candidates is meant."""
    listed = max(one, other, key=lambda phrase: phrase.start).listed
    apart = (listed and other.mention and other.mention.fit) or (one.quantity and other.quantity)
    return set(one.product_ids) < set(other.product_ids) and not apart


def _broken_down(phrases: list[ItemPhrase]) -> list[ItemPhrase]:
    """Without a total that the phrases after it only divide among options."""
    whole, *shares = phrases or [ItemPhrase(0)]
    alike = all(each.options and each.product_ids == whole.product_ids for each in shares)
    if shares[1:] and alike and whole.quantity == sum(each.quantity or 1 for each in shares):
        return [
            replace(each, options=whole.options | each.options, quantity=each.quantity or 1)
            for each in shares
        ]
    return phrases


def _several(state: DialogueState) -> Sequence[CartLine]:
    """What "both" and "each" mean when nothing is named."""
    lines = (*state.cart, *(x for x in state.enquiry if x not in state.cart))
    if len(lines) > 1 and (not state.cart or state.focus in lines):
        return lines
    if len(state.shown) == 2 and (state.focus is None or state.focus.product_id in state.shown):
        return [state.line_for(id_) for id_ in state.shown]
    return [line for line in (*state.recent[:1], state.focus) if line]


def item_of(line: CartLine, context: ReadingContext) -> Item:
    product = context.shop.products.get(line.product_id)
    options = chosen_in(line, product) if product else {}
    return Item(product=line.product_id, options=options, quantity=line.quantity)


def _subject(edit: CartEdit) -> tuple[Item, ...]:
    return (ItemPhrase(0, edit.subject).item(),)


def _as_asked(items: tuple[Item, ...], state: DialogueState) -> tuple[Item, ...]:
    """A new size keeps the colour that was just asked after, though that one was sold out."""
    asked = state.last.items if isinstance(state.last, c.Ask) else ()
    if len(items) == len(asked) == 1 and items[0].options and items[0].product == asked[0].product:
        return (items[0].model_copy(update={"options": asked[0].options | items[0].options}),)
    return items


def _implied_verb(edit: CartEdit, state: DialogueState, *, first: bool) -> str:
    """What goods with no verb mean, by what came before."""
    last, counted = state.last, any(phrase.quantity for phrase in edit.phrases)
    if edit.question and not counted and first and isinstance(last, c.Ask):
        repeats = last.topic.startswith(_REPEATED) and last.topic not in (
            "product.rank",
            "product.difference",
        )
        if repeats and (edit.named or last.topic == "product.stock"):
            return "again"
    if has_cue("both", edit.plain) and not edit.phrases:
        return "price"
    if edit.named and state.quoted and has_cue("with_it", edit.plain):
        return "add"
    if edit.phrases and state.quoted and leads_with_joiner(edit.plain):
        elliptical = edit.plain.lstrip().startswith("and") and (edit.question or not state.cart)
        if not elliptical or counted or re.match(r" *and (?:an?|some) ", edit.plain):
            return "add"
    listed = bool(state.cart and edit.phrases[1:])
    if edit.question or (edit.named and not (edit.detailed or edit.corrects or listed)):
        return "price"
    held = all(set(phrase.product_ids) <= set(state.held) for phrase in edit.phrases)
    if held or edit.corrects or (first and not state.quoted):
        return "change"
    joined = BETWEEN["joiner"].match(edit.plain.lstrip())
    if (counted and (state.cart or edit.named)) or joined or not first:
        return "add"
    return "buy" if state.cart else "price"


def _keep(edit: CartEdit, items: tuple[Item, ...], state: DialogueState, *, first: bool) -> Command:
    """ "Only two" and "only the L" leave the other products alone."""
    if edit.verb == "clear":
        return c.SetCart(items=items)
    counted = len(items) == 1 and items[0].quantity and items[0].product in state.held
    if counted or (not edit.named and items and not any(item.options for item in items)):
        return c.Change(items=items)
    if not first and edit.named and not VERBS["keep"].search(edit.plain):
        return c.Price()
    items = items or _subject(edit)
    if edit.named or has_cue("this", edit.plain):
        return c.SetCart(items=items)
    others = (Item(product=id_) for id_ in state.held if id_ != items[0].product)
    return c.SetCart(items=(*others, *items)) if edit.phrases else c.Price()


def _add(edit: CartEdit, items: tuple[Item, ...], state: DialogueState, *, first: bool) -> Command:
    """What it is added to may be only the page's product, or one that was priced before."""
    ids = {item.product for item in items}
    in_total = VERBS["total"].search(edit.plain) or VERBS["price"].search(edit.plain)
    if first and not state.cart and (in_total or has_cue("also", edit.plain) or "再" in edit.plain):
        others = [
            line for line in (state.focus, *state.recent[:1]) if line and line.product_id not in ids
        ]
        if others and ids >= {line.product_id for line in state.enquiry}:
            return c.Add(
                items=(Item(product=others[0].product_id, quantity=others[0].quantity), *items)
            )
    more, chosen = has_cue("more", edit.plain), {line.product_id for line in state.cart}
    if more and len(items) == 1 and items[0].quantity is None:
        items = (items[0].model_copy(update={"quantity": 1}),)
    if chosen and first and items[0].quantity and ids <= set(state.held) - chosen and not more:
        return c.Change(items=items)  # it says how many of what was only priced
    return c.Add(items=items)


def _joins(edit: CartEdit) -> bool:
    return bool(BETWEEN["joiner"].search(edit.plain) or has_cue("together", edit.plain))


def _total(
    edit: CartEdit,
    items: tuple[Item, ...],
    state: DialogueState,
    context: ReadingContext,
    *,
    first: bool,
) -> Command:
    if len(items) == 1 and edit.named and _joins(edit):
        return _add(edit, items, state, first=first)
    if items:
        return c.Price(items=items)
    if first and has_cue("together", edit.plain) and not state.cart and len(state.enquiry) < 2:
        return c.Price(items=tuple(item_of(line, context) for line in _several(state)))
    return c.Total()


def _buy(
    edit: CartEdit,
    items: tuple[Item, ...],
    state: DialogueState,
    context: ReadingContext,
    *,
    first: bool,
) -> Command:
    """New goods join the cart, unless they may be meant in place of goods of their kind."""
    if not items and (whole := _buy_quoted(edit, state, context, first=first)):
        return whole
    items = _as_asked(items or _subject(edit), state)
    if edit.named and state.quoted and has_cue("with_it", edit.plain) and len(items) == 1:
        return c.Add(items=items)
    supposed = edit.question or has_cue("supposing", edit.plain)
    if supposed and not (has_cue("checkout", edit.plain) or any(item.quantity for item in items)):
        return c.Price(items=items)
    new = context.on_sale(items[0].product) if len(items) == 1 and first else None
    if new is None or not state.cart or any(line.product_id == new.id for line in state.cart):
        return c.Buy(items=items)
    products = context.shop.products
    alike = [
        x
        for x in state.cart
        if x.product_id in products and products[x.product_id].category == new.category
    ]
    listed = {new.id, *(line.product_id for line in alike)} <= set(state.shown)
    if alike and (edit.corrects or listed):
        return c.Change(items=items)
    alike = alike or list(state.cart if edit.corrects and not state.cart[1:] else ())
    if alike and not items[0].quantity and not _joins(edit):
        held = tuple(item_of(line, context) for line in state.cart)
        instead = tuple(item for item in held if item.product != alike[-1].product_id)
        return c.Clarify(carts=((*held, *items), (*instead, *items)))
    return c.Buy(items=items)


def _buy_quoted(
    edit: CartEdit, state: DialogueState, context: ReadingContext, *, first: bool
) -> Command | None:
    """Of "I'll take it" with no goods named. None if it points to goods other than the quote's."""
    if first and state.enquiry and state.cart and has_cue("together", edit.plain):
        return c.Buy(items=tuple(item_of(line, context) for line in state.enquiry))
    if has_cue("hedge", edit.plain) and not has_cue("checkout", edit.plain):
        return c.Price()
    if not (first and edit.subject):
        return c.Buy()
    pointed = has_cue("this", edit.plain) or has_cue("it", edit.plain)
    if set(edit.subject) <= {line.product_id for line in state.quoted}:
        return None if pointed and state.enquiry and state.cart else c.Buy()
    return c.Buy() if state.quoted and state.focus is None and not pointed else None
