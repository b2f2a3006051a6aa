"""The one short question, or notice, for a command that could not be carried out."""

from dataclasses import replace

from agents import commands as c
from agents.commands import Command, Expectation, Item
from agents.responses import Card, money
from agents.service.answers.enquiry import FITTING, STAFF, Answer, Enquiry, offering_staff, say, tap
from agents.service.answers.questions import known
from agents.service.answers.sizes_and_stock import no_variant
from agents.service.variants import chosen_in
from shop.model.cart import CartLine
from shop.search.catalog.needs import kinds_of
from shop.search.knowledge.answers import CERTAIN
from shop.search.knowledge.concepts import PROMISES, read_text

_MAX_CARDS = 5
_MAX_PRICED = 12
_MAX_KINDS = 6
_YES = tap("yes", c.Yes())


async def clarify(enquiry: Enquiry) -> Answer:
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


async def not_sold(enquiry: Enquiry) -> Answer:
    """No card and no price of goods: either could be taken for that of what was asked for."""
    command = enquiry.question.command
    assert isinstance(command, c.NotSold)
    guess = enquiry.products[:1]
    fee = c.Ask(topic="product.fee", words=command.words)
    asking = replace(enquiry, question=enquiry.question.model_copy(update={"command": fee}))
    if command.words and not command.version and (facts := known(asking)):
        return Answer(facts)
    if not guess:
        kinds = _browse(enquiry)
        return Answer([say("missing"), *kinds.says], taps=kinds.taps, unanswered=True)
    title = guess[0].name
    says = [say("missing"), say("if_you_meant", title=title)]
    return Answer(
        [say("unlike", title=title), say("if_ours")] if command.version else says,
        taps=[_YES, STAFF],
        expectation=Expectation(yes=(c.Price(items=command.items),)),
        unanswered=True,
    )


def unclear(enquiry: Enquiry) -> Answer:
    command = enquiry.question.command
    if facts := known(enquiry):
        return Answer(facts)
    if enquiry.heard.emotion == "angry":
        return offering_staff(say("tell_me_more"), misread=True)
    if not (isinstance(command, c.Unclear) and command.guess):
        return offering_staff(say("unclear"), unanswered=True, misread=True)
    return Answer(
        [say(f"guess.{c.label_of(command.guess[0])[0]}")],
        taps=[_YES, STAFF],
        expectation=Expectation(yes=command.guess),
        unanswered=True,
        misread=True,
    )


async def _which(enquiry: Enquiry) -> Answer:
    products, question = enquiry.candidates, enquiry.question
    least = FITTING if read_text(question.words, asking=True).concepts & PROMISES else CERTAIN
    if isinstance(question.command, c.Ask) and (article := enquiry.article(least)):
        return Answer([article])
    if not products:
        taps = _browse(enquiry).taps
        return Answer([say("what_product")], taps=taps, expectation=_choosing(enquiry, []))
    if len(products) == 1:
        asking = say("did_you_mean", title=products[0].name)
        return Answer([asking], taps=[_YES], expectation=_choosing(enquiry, [products[0].id]))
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


def _choosing(enquiry: Enquiry, product_ids: list[str]) -> Expectation:
    yes = (c.Choose(item=Item(product=product_ids[0])),) if len(product_ids) == 1 else ()
    resume = enquiry.question.resume
    return Expectation(yes=yes, slot="product", choices=tuple(product_ids), resume=resume)


def _which_cart(enquiry: Enquiry) -> Answer:
    """Each reading is a button, and nothing is quoted until one is pressed."""
    products, question = enquiry.shop.products, enquiry.question
    buying = (c.Buy(),) if any(isinstance(each, c.Buy) for each in question.resume) else ()

    def item(line: CartLine) -> Item:
        options = chosen_in(line, products[line.product_id])
        return Item(product=line.product_id, options=options, quantity=line.quantity)

    def goods(line: CartLine) -> dict[str, object]:
        variant = " / ".join(item(line).options.values())
        name = products[line.product_id].name
        return {"title": name, "variant": variant, "quantity": line.quantity}

    taps = [
        tap("cart", c.Keep(items=tuple(map(item, cart))), *buying, lines=list(map(goods, cart)))
        for cart in dict.fromkeys(question.carts)
    ]
    carts = [each.values["lines"] for each in taps]
    expectation = Expectation(slot="cart", resume=question.resume)
    if question.undo is not None:
        taps.append(tap("not_that", c.Keep(items=tuple(map(item, question.undo)))))
        yes = () if carts[1:] else taps[0].commands
        expectation = Expectation(slot="cart", yes=yes, no=taps[-1].commands)
    asking = say("which_cart", carts=carts) if carts[1:] else say("this_cart", lines=carts[0])
    return Answer([asking], taps=taps, expectation=expectation)


def _browse(enquiry: Enquiry) -> Answer:
    """Asks what kind of thing, naming some that the shop has."""
    kinds = kinds_of(enquiry.shop)[:_MAX_KINDS]
    taps = [tap("kind", c.Search(words=kind, new=True), kind=kind) for kind in kinds]
    return Answer([say("what_kind", kinds=kinds)], taps=taps)


def _items(command: Command) -> tuple[Item, ...]:
    return getattr(command, "items", ())


def _listed(cards: list[Card], enquiry: Enquiry) -> list[dict[str, object]]:
    products = enquiry.shop.products
    return [{"title": products[x.product_id].name, "total": money(x.total)} for x in cards]
