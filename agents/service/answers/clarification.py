"""The one short question, or notice, for a command that could not be carried out."""

from dataclasses import replace

from agents import commands as c
from agents.commands import Command, Expectation, Item
from agents.responses import Card, money
from agents.service.answers.context import (
    FITTING,
    STAFF,
    Answer,
    AnswerContext,
    offering_staff,
    quick_reply,
    say,
)
from agents.service.answers.questions import known_facts
from agents.service.answers.sizes_and_stock import no_variant
from agents.service.variants import chosen_in
from shop.model.cart import CartLine
from shop.search.catalog.needs import kinds_of
from shop.search.knowledge.answers import CERTAIN
from shop.search.knowledge.concepts import PROMISES, read_text

_MAX_CARDS = 5
_MAX_PRICED = 12
_MAX_KINDS = 6
_YES = quick_reply("yes", c.Yes())


async def clarify(enquiry: AnswerContext) -> Answer:
    match enquiry.question.problem:
        case "which":
            return await _which(enquiry)
        case "which_cart":
            return _which_cart(enquiry)
        case "gone":
            return offering_staff(say("gone"))
        case "no_variant":
            return no_variant(enquiry)
        case "too_many":
            return offering_staff(say("cart.too_many"))
    return Answer([say(f"cart.{enquiry.question.problem}")])


async def not_sold(enquiry: AnswerContext) -> Answer:
    """Say that the goods are not sold, with no card or price that could be taken for theirs."""
    command = enquiry.question.command
    assert isinstance(command, c.NotSold)
    guess = enquiry.products[:1]
    fee = c.Ask(topic="product.fee", words=command.words)
    asking = replace(enquiry, question=enquiry.question.model_copy(update={"command": fee}))
    if command.words and not command.version and (facts := known_facts(asking)):
        return Answer(facts)
    if not guess:
        kinds = _browse(enquiry)
        return Answer(
            [say("missing"), *kinds.says], quick_replies=kinds.quick_replies, unanswered=True
        )
    title = guess[0].name
    says = [say("missing"), say("if_you_meant", title=title)]
    return Answer(
        [say("unlike", title=title), say("if_ours")] if command.version else says,
        quick_replies=[_YES, STAFF],
        expectation=Expectation(yes=(c.Price(items=command.items),)),
        unanswered=True,
    )


def unclear(enquiry: AnswerContext) -> Answer:
    command = enquiry.question.command
    if facts := known_facts(enquiry):
        return Answer(facts)
    if enquiry.pending.emotion == "angry":
        return offering_staff(say("tell_me_more"), misread=True)
    if not (isinstance(command, c.Unclear) and command.guess):
        return offering_staff(say("unclear"), unanswered=True, misread=True)
    return Answer(
        [say(f"guess.{c.label_of(command.guess[0])[0]}")],
        quick_replies=[_YES, STAFF],
        expectation=Expectation(yes=command.guess),
        unanswered=True,
        misread=True,
    )


async def _which(enquiry: AnswerContext) -> Answer:
    products, question = enquiry.candidates, enquiry.question
    least = FITTING if read_text(question.words, asking=True).concepts & PROMISES else CERTAIN
    if isinstance(question.command, c.Ask) and (article := enquiry.article(least)):
        return Answer([article])
    if not products:
        replies = _browse(enquiry).quick_replies
        return Answer(
            [say("what_product")], quick_replies=replies, expectation=_choosing(enquiry, [])
        )
    if len(products) == 1:
        asking = say("did_you_mean", title=products[0].name)
        return Answer(
            [asking], quick_replies=[_YES], expectation=_choosing(enquiry, [products[0].id])
        )
    cards = await enquiry.cards(products[:_MAX_CARDS])
    if len(cards) < _MAX_CARDS:  # some are sold out
        cards = (cards + await enquiry.cards(products[_MAX_CARDS:_MAX_PRICED]))[:_MAX_CARDS]
    if not cards:
        return offering_staff(say("none_in_stock"))
    rows = _listed(cards, enquiry)
    if len(cards) == 1:
        expectation = _choosing(enquiry, [cards[0].product_id])
        return Answer([say("one_in_stock", **rows[0])], cards, [_YES], expectation)
    if question.topic == "remove":
        asking = say("remove_which", titles=[row["title"] for row in rows])
    else:
        stock = question.topic == "stock" and any(i.candidates for i in _items(question.command))
        asking = say("which", cards=rows, more=len(products) > _MAX_CARDS, stock=stock)
    return Answer([asking], cards, expectation=_choosing(enquiry, [p.id for p in products]))


def _choosing(enquiry: AnswerContext, product_ids: list[str]) -> Expectation:
    yes = (c.Choose(item=Item(product=product_ids[0])),) if len(product_ids) == 1 else ()
    resume = enquiry.question.resume
    return Expectation(yes=yes, slot="product", choices=tuple(product_ids), resume=resume)


def _which_cart(enquiry: AnswerContext) -> Answer:
    """Ask which cart is meant, with a quick reply for each reading."""
    products, question = enquiry.shop.products, enquiry.question
    buying = (c.Buy(),) if any(isinstance(each, c.Buy) for each in question.resume) else ()

    def item(line: CartLine) -> Item:
        options = chosen_in(line, products[line.product_id])
        return Item(product=line.product_id, options=options, quantity=line.quantity)

    def goods(line: CartLine) -> dict[str, object]:
        variant = " / ".join(item(line).options.values())
        name = products[line.product_id].name
        return {"title": name, "variant": variant, "quantity": line.quantity}

    replies = [
        quick_reply(
            "cart", c.SetCart(items=tuple(map(item, cart))), *buying, lines=list(map(goods, cart))
        )
        for cart in dict.fromkeys(question.carts)
    ]
    carts = [each.values["lines"] for each in replies]
    expectation = Expectation(slot="cart", resume=question.resume)
    if question.undo is not None:
        replies.append(quick_reply("not_that", c.SetCart(items=tuple(map(item, question.undo)))))
        yes = () if carts[1:] else replies[0].commands
        expectation = Expectation(slot="cart", yes=yes, no=replies[-1].commands)
    asking = say("which_cart", carts=carts) if carts[1:] else say("this_cart", lines=carts[0])
    return Answer([asking], quick_replies=replies, expectation=expectation)


def _browse(enquiry: AnswerContext) -> Answer:
    """Ask what kind of goods are wanted, naming some that the shop has."""
    kinds = kinds_of(enquiry.shop)[:_MAX_KINDS]
    replies = [quick_reply("kind", c.Search(words=kind, new=True), kind=kind) for kind in kinds]
    return Answer([say("what_kind", kinds=kinds)], quick_replies=replies)


def _items(command: Command) -> tuple[Item, ...]:
    return getattr(command, "items", ())


def _listed(cards: list[Card], enquiry: AnswerContext) -> list[dict[str, object]]:
    products = enquiry.shop.products
    return [{"title": products[x.product_id].name, "total": money(x.total)} for x in cards]
