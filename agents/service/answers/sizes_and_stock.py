"""Answers about sizes, options and stock. A size comes from the chart, and is never guessed."""

from agents.commands import Ask, Choose, Expectation, Item, ItemCommand
from agents.responses import Utterance
from agents.service.answers.context import (
    PRICE,
    STAFF,
    Answer,
    AnswerContext,
    offering_staff,
    quick_reply,
    say,
)
from agents.service.answers.product_facts import attributes, label
from agents.service.answers.questions import answer, known_facts
from agents.service.sizes import SizeMatch, body_in, fit
from agents.service.variants import amended, chosen_in, having, options_of
from agents.service.vocabulary import ASPECTS
from language.normal import normal
from shop.model.cart import CartLine
from shop.model.catalog import Product, Variant
from shop.model.knowledge import Size

_MAX_LISTED = 8
_MAX_SHOWN = 3


async def size(enquiry: AnswerContext) -> Answer:
    if not enquiry.products:
        return await answer(enquiry)
    product = enquiry.products[0]
    chart = enquiry.shop.size_charts.get(product.id, ())
    body = body_in(enquiry.question.words)
    if not (chart or body or _choices(enquiry, product, "Size")):
        return await answer(enquiry)
    if found := fit(chart, body) if body else None:
        return _advice(product, found, enquiry.question.lines[0])
    facts = [] if body and not chart else known_facts(enquiry)
    charted = any(product.name in fact and " cm" in fact for each in facts for fact in each.facts)
    if facts and not (chart and charted):
        return Answer(facts)
    if chart:
        rows = [_row(row, enquiry.pending.language) for row in chart]
        return Answer([say("size_chart", title=product.name, rows=rows)])
    guide = enquiry.on_topic()
    if body and guide and any(map(str.isdigit, "".join(guide.facts))):
        return Answer([guide])
    stated = (
        known_facts(enquiry)
        or _stated(enquiry, product, "Size", "Fit")
        or _choices(enquiry, product, "Size")
    )
    return offering_staff(say("no_size_chart", title=product.name), *stated, unanswered=True)


async def stock(enquiry: AnswerContext) -> Answer:
    """Say what is in stock. A variant that is in stock becomes the focus."""
    products, question = enquiry.products, enquiry.question
    if not products:
        return await answer(enquiry)
    balances = await enquiry.records.ledger.read(enquiry.shop, [p.id for p in products], (), None)
    told = Answer(cards=await enquiry.cards(products) if question.turned else [])
    for product, item in zip(products, _asked(enquiry), strict=False):
        left = {variant.id: balances.stock(product.id, variant.id) for variant in product.variants}
        on_hand = [variant for variant in product.variants if left[variant.id] != 0]
        asked, wanted = having(product, item.options), item.quantity or 1
        there = [variant for variant in asked if variant in on_hand]
        values = {"title": product.name, "variant": " ".join(item.options.values())}
        most = max((wanted if (n := left[v.id]) is None else n for v in there), default=0)
        if not there:
            near = [v for v in on_hand if v.options.items() & item.options.items()] or on_hand
            told.says.append(say("sold_out", **values, others=_names(near)))
            told.quick_replies += [] if on_hand else [STAFF]
        elif most < wanted:
            told.says.append(say("few_left", **values, left=most))
        else:
            told.says += _in_stock(values, asked, there, left)
            told.quick_replies.append(PRICE)
            line = next(each for each in question.lines if each.product_id == product.id)
            told.focus = amended(line, product, item.options, item.quantity)
    return told


async def show(enquiry: AnswerContext) -> Answer:
    products = (enquiry.products or enquiry.candidates)[:_MAX_SHOWN]
    if not (cards := await enquiry.cards(products)):
        return await stock(enquiry)
    titles = [enquiry.shop.products[card.product_id].name for card in cards]
    return Answer([say("shown", titles=titles)], cards)


def no_variant(enquiry: AnswerContext) -> Answer:
    """List the options that the product comes in, and resume the request once one is chosen."""
    product, question = enquiry.products[0], enquiry.question
    options, asked = options_of(product), chosen_in(question.lines[0], product)
    unmade = {name: value for name, value in asked.items() if value not in options.get(name, ())}
    lacking = [name for name in unmade if name not in options and name in ASPECTS]
    stated = _stated(enquiry, product, *lacking)
    waiting, *later = question.resume
    if isinstance(waiting, ItemCommand):
        items = tuple(
            item.model_copy(
                update={
                    "options": {k: v for k, v in item.options.items() if k not in (unmade or asked)}
                }
            )
            for item in waiting.items
        )
        waiting = waiting.model_copy(update={"items": items})
    if lacking:
        says = [say("no_such_option", title=product.name, option=lacking[0].lower()), *stated]
        if isinstance(waiting, Ask):
            return Answer(says, unanswered=not stated)
        expectation = Expectation(yes=(waiting, *later))
        return Answer([*says, say("if_ours")], expectation=expectation)
    near = {
        name: fits
        for name, value in unmade.items()
        if (fits := [v for v in options.get(name, ()) if normal(value) in normal(v)]) and fits[1:]
    }
    name = next(iter(near or unmade or asked))
    values = (near.get(name) or options.get(name, []))[:_MAX_LISTED]
    replies = [
        quick_reply("option", Choose(item=Item(product=product.id, options={name: v})), value=v)
        for v in values
    ]
    says = [say("no_variant", title=product.name), *_choices(enquiry, product)]
    if near:
        says = [say("which_option", title=product.name, choices=values)]
    return Answer(
        says,
        quick_replies=replies,
        expectation=Expectation(slot="option", resume=(waiting, *later)),
    )


def _asked(enquiry: AnswerContext) -> list[Item]:
    items: tuple[Item, ...] = getattr(enquiry.question.command, "items", ())
    return [next((i for i in items if i.product == p.id), Item()) for p in enquiry.products]


def _in_stock(
    values: dict[str, str], asked: list[Variant], there: list[Variant], left: dict[str, int | None]
) -> list[Utterance]:
    """Say which variants are in stock. A backorder with a live stock figure counts as in stock."""
    shelved = [each for each in there if not each.backorder or left[each.id] is not None]
    if not shelved:
        return [say("backorder", **values)]
    gone = _names([variant for variant in asked if variant not in there])
    return [say("in_stock", **values, there=_names(shelved) if asked[1:] else [], gone=gone)]


def _choices(
    enquiry: AnswerContext, product: Product, aspect: str | None = None
) -> list[Utterance]:
    rows = [
        [label(name, enquiry.pending.language), values]
        for name, values in options_of(product).items()
        if aspect is None or ASPECTS[aspect].search(normal(name))
    ]
    return [say("choices", rows=rows)] if rows else []


def _stated(enquiry: AnswerContext, product: Product, *aspects: str) -> list[Utterance]:
    table = {
        name: value
        for name, value in product.attributes.items()
        if any(ASPECTS[aspect].search(normal(name)) for aspect in aspects)
    }
    return [attributes(enquiry, product, table)] if table else []


def _advice(product: Product, found: SizeMatch, line: CartLine) -> Answer:
    """Recommend the chart's size, and make it the focus for later price questions."""
    height, weight = (row.name if row else "" for row in (found.by_height, found.by_weight))
    if found.size is None:
        outside = say("size_outside", title=product.name, height=height, weight=weight)
        return offering_staff(outside)
    key = "size_between" if height and weight and height != weight else "size"
    name = found.size.name
    advice = say(key, title=product.name, size=name, height=height, weight=weight)
    options = {
        o: v
        for o, values in options_of(product).items()
        for v in values
        if normal(v) == normal(name)
    }
    line = amended(line, product, options, None)
    return Answer([advice], quick_replies=[PRICE], focus=line)


def _row(row: Size, language: str) -> dict[str, str]:
    """Return a chart's row for a template, with weights in 斤 for Chinese."""
    weights = row.weight_kg and [bound * (2 if language == "zh" else 1) for bound in row.weight_kg]
    height, weight = (
        "-".join(f"{round(bound, 1).normalize():f}" for bound in bounds or ())
        for bounds in (row.height_cm, weights)
    )
    return {"name": row.name, "height": height, "weight": weight}


def _names(variants: list[Variant]) -> list[str]:
    names = [" ".join(variant.options.values()) for variant in variants]
    return [name for name in names if name] if len(names) <= _MAX_LISTED else []
