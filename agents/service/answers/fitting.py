"""Sizes, from the chart and never guessed, and stock."""

from agents.service.answers.enquiry import Answer, Enquiry, no_fact, offering_staff, say, tap
from agents.service.answers.features import (
    asked_about,
    attributes,
    from_attributes,
    from_description,
    label,
)
from agents.service.options import Choice, fitting, options_of, read_choices, unmatched, wanted
from agents.service.sizes import Fit, body_in, fit
from agents.service.vocabulary import ASPECTS
from agents.speech import Say
from language.normal import normal
from shop.catalog import Product, Variant
from shop.knowledge import Size

_MOST_LISTED = 8


async def size(enquiry: Enquiry) -> Answer:
    product = enquiry.products[0]
    chart = enquiry.shop.size_charts.get(product.id, ())
    body = body_in(enquiry.question.words)
    if found := fit(chart, body) if body else None:
        return _advice(product, found)
    if not body and (article := enquiry.article()) and chart:
        return Answer([article])
    aspects = asked_about(list(product.attributes), enquiry.question.words)
    if not body and aspects and not ASPECTS["Size"].search(enquiry.question.words):
        return Answer(from_attributes(enquiry))  # 女生能穿吗
    if chart:
        rows = [_row(row, enquiry.heard.language) for row in chart]
        return Answer([say("size_chart", title=product.title, rows=rows)])
    stated = _stated(enquiry, product, "Size", "Fit", "Dimensions")
    if not body and (facts := stated or from_description(enquiry)):
        return Answer(facts)
    known = stated or choices(enquiry, product, "Size")
    return offering_staff(say("no_size_chart", title=product.title), *known, unanswered=True)


async def stock(enquiry: Enquiry) -> Answer:
    first = enquiry.products[0]
    if aspects := unmatched(first, enquiry.question.words):
        stated = _stated(enquiry, first, *aspects)
        return Answer(stated) if stated else no_fact(first)
    ids = [product.id for product in enquiry.products]
    balances = await enquiry.records.ledger.read(enquiry.shop, ids, (), None)
    answer = Answer()
    for product in enquiry.products:
        line = next(line for line in enquiry.question.lines if line.product_id == product.id)
        left = {variant.id: balances.stock(product.id, variant.id) for variant in product.variants}
        on_hand = [variant for variant in product.variants if left[variant.id] != 0]
        words = enquiry.question.words
        chosen = wanted(read_choices(product, words), words)
        asked = (fitting(product, chosen) if chosen else None) or list(product.variants)
        there = [variant for variant in asked if variant in on_hand]
        named = " ".join({choice.option: "/".join(choice.values) for choice in chosen}.values())
        values = {"title": product.title, "variant": named}
        most = max((line.quantity if (n := left[v.id]) is None else n for v in there), default=0)
        if most < line.quantity or (line.variant_id and left.get(line.variant_id) == 0):
            answer.ruled_out = line
        if not there:
            answer.says.append(say("sold_out", **values, others=_names(_nearest(on_hand, chosen))))
            answer.taps += [tap("staff")] if not on_hand else []
        elif most < line.quantity:
            answer.says.append(say("few_left", **values, left=most))
        else:
            gone = _names([variant for variant in asked if variant not in on_hand])
            listed = _names(there) if len(asked) > 1 else []
            answer.says.append(say("in_stock", **values, there=listed, gone=gone))
            answer.taps.append(tap("price"))
    return answer


def choices(enquiry: Enquiry, product: Product, aspect: str | None = None) -> list[Say]:
    rows = [
        [label(name, enquiry.heard.language), values]
        for name, values in options_of(product).items()
        if aspect is None or ASPECTS[aspect].search(normal(name))
    ]
    return [say("choices", rows=rows)] if rows else []


def _stated(enquiry: Enquiry, product: Product, *aspects: str) -> list[Say]:
    table = {
        name: value
        for name, value in product.attributes.items()
        if any(ASPECTS[aspect].search(normal(name)) for aspect in aspects)
    }
    return [attributes(enquiry, product, table)] if table else []


def _advice(product: Product, found: Fit) -> Answer:
    height, weight = (row.name if row else "" for row in (found.by_height, found.by_weight))
    if found.size is None:
        outside = say("size_outside", title=product.title, height=height, weight=weight)
        return offering_staff(outside)
    key = "size_between" if height and weight and height != weight else "size"
    advice = say(key, title=product.title, size=found.size.name, height=height, weight=weight)
    return Answer([advice], taps=[tap("price")])


def _row(row: Size, language: str) -> dict[str, str]:
    """Chinese shoppers weigh themselves in 斤."""
    weights = row.weight_kg and [bound * (2 if language == "zh" else 1) for bound in row.weight_kg]
    height, weight = (
        "-".join(f"{round(bound, 1).normalize():f}" for bound in bounds or ())
        for bounds in (row.height_cm, weights)
    )
    return {"name": row.name, "height": height, "weight": weight}


def _nearest(on_hand: list[Variant], chosen: list[Choice]) -> list[Variant]:
    """Those that share the size or the colour that was asked for, or else all."""
    near = [v for v in on_hand if any(v.options.get(c.option) in c.values for c in chosen)]
    return near if near else on_hand


def _names(variants: list[Variant]) -> list[str]:
    names = [" ".join(variant.options.values()) for variant in variants]
    return [name for name in names if name] if len(names) <= _MOST_LISTED else []
