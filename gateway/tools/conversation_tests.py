"""A shop's example conversations, tests.yaml, played against what the assistant really answers."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Annotated, Literal

from pydantic import AfterValidator, BeforeValidator, Field, ValidationInfo

from agents.commands import INTENTS
from coordinator.conversations.models import TurnOutcome
from gateway.tools.sandbox import Shopper
from gateway.wiring import Services
from language.normal import normal
from language.numbers.money import format_money
from shop.files.formats.yaml_file import Place, read_yaml
from shop.files.problems import BadFile
from shop.frozen import Frozen
from shop.model.quote import QuoteLine
from shop.model.shop import Shop
from shop.parsing.dates import parse_moment
from shop.parsing.fields import Flag, Money

_NO_PRICE = "none"


def _known_intent(intent: str) -> str:
    if intent not in INTENTS:
        raise ValueError(f"{intent!r} is no intent: write one of {', '.join(INTENTS)}")
    return intent


def _moment(written: object, info: ValidationInfo) -> datetime:
    assert info.context
    return parse_moment(str(written), info.context.timezone, end=False)


Words = Annotated[tuple[str, ...], BeforeValidator(lambda v: [v] if isinstance(v, str) else v)]


class ExpectedLine(Frozen):
    """A line that a quote must have. With no `variant`, any will do."""

    product: str
    variant: str | None = None
    quantity: int = Field(1, ge=1)

    def __str__(self) -> str:
        variant = "" if self.variant is None else f" ({self.variant})"
        return f"{self.product}{variant} ×{self.quantity}"


def same_cart(cart: Sequence[ExpectedLine], lines: Sequence[QuoteLine]) -> bool:
    """Whether a quote's lines are exactly these, in any order."""
    wanted = Counter((line.product, line.variant, line.quantity) for line in cart)
    for line in lines:
        exact = line.product_id, line.variant_id, line.quantity
        wanted[exact if wanted[exact] > 0 else (line.product_id, None, line.quantity)] -= 1
    return not any(wanted.values())


def _as_lines(written: object) -> object:
    """One line needs no list, and a product's id alone is one of it."""
    lines = written if isinstance(written, list) else [written]
    return [{"product": line} if isinstance(line, str) else line for line in lines]


Cart = Annotated[tuple[ExpectedLine, ...], BeforeValidator(_as_lines)]


class ExpectedTurn(Frozen):
    """A shopper's message, and whatever the merchant expects of its answer."""

    say: str = Field(pattern=r"\S", max_length=2000)
    intent: Annotated[str, AfterValidator(_known_intent)] | None = None
    total: Money | None = None
    cart: Cart | None = None
    priced: Flag | None = None
    has: Words = ()
    lacks: Words = ()
    cards: Words | None = None
    handoff: Flag = False


class ConversationTest(Frozen):
    name: str
    product: str | None = None
    buyer: str | None = None
    tags: Words | None = None
    language: str | None = None
    at: Annotated[datetime, BeforeValidator(_moment)] | None = None
    messages: tuple[ExpectedTurn, ...] = Field(min_length=1)


@dataclass(frozen=True)
class TurnResult:
    exchange: ExpectedTurn
    outcome: TurnOutcome
    faults: list[str]


def read_scripts(path: Path, shop: Shop) -> tuple[ConversationTest, ...]:
    document = read_yaml(path)
    if not document.data:
        raise BadFile.at(path.name, "there are no conversations in it")
    scripts: tuple[ConversationTest, ...] = document.parse(
        tuple[ConversationTest, ...], shop.profile
    )
    if problems := [document.problem(*each) for each in _not_in_catalogue(scripts, shop)]:
        raise BadFile(*problems)
    return scripts


def _not_in_catalogue(
    scripts: Sequence[ConversationTest], shop: Shop
) -> Iterator[tuple[Place, str]]:
    for at, script in enumerate(scripts):
        named: dict[Place, ExpectedLine] = {
            (at, "messages", turn, "cart", number): line
            for turn, exchange in enumerate(script.messages)
            for number, line in enumerate(exchange.cart or ())
        }
        if script.product is not None:
            named = {(at,): ExpectedLine(product=script.product)} | named
        for place, line in named.items():
            if (product := shop.products.get(line.product)) is None:
                titled = (p.id for p in shop.products.values() if p.title == line.product)
                hint = next((f"; write its id, {each}" for each in titled), "")
                yield (*place, "product"), f"the catalogue has no product {line.product!r}{hint}"
            elif line.variant is not None and _variant_id(line, shop) is None:
                known = ", ".join(variant.name or variant.id for variant in product.variants)
                message = f"{product.id} has no variant {line.variant!r}: write one of {known}"
                yield (*place, "variant"), message


def _variant_id(line: ExpectedLine, shop: Shop) -> str | None:
    """Return the id of a variant written as its id, its SKU, or its options joined by /."""

    def options(text: str) -> list[str]:
        return sorted(part.strip() for part in normal(text).split("/"))

    if line.variant is None:
        return None
    product = shop.products[line.product]
    written = options(line.variant)
    alike = (v for v in product.variants if line.variant == v.sku or written == options(v.name))
    variant = product.variant(line.variant) or next(alike, None)
    return None if variant is None else variant.id


async def play(script: ConversationTest, services: Services) -> list[TurnResult]:
    shopper = await Shopper.arrive(
        services,
        product_id=script.product,
        buyer_id=script.buyer,
        tags=script.tags,
        language=script.language,
    )
    played = []
    for exchange in script.messages:
        outcome = await shopper.say(exchange.say)
        played.append(
            TurnResult(exchange, outcome, _faults(exchange, outcome, services.shops.current))
        )
    return played


def _faults(exchange: ExpectedTurn, outcome: TurnOutcome, shop: Shop) -> list[str]:
    def amount(minor: int | None) -> str:
        currency, language = shop.profile.currency, shop.profile.language
        return _NO_PRICE if minor is None else format_money(minor, currency, language)

    def flag(value: bool | None) -> Literal["yes", "no"] | None:
        return None if value is None else "yes" if value else "no"

    total = outcome.quote.total if outcome.quote else None
    cards = [card.product_id for card in outcome.cards]
    compared = {
        "intent": (exchange.intent, outcome.intent),
        "total": (None if exchange.total is None else amount(exchange.total), amount(total)),
        "priced": (flag(exchange.priced), flag(total is not None)),
        "cards": (None if exchange.cards is None else list(exchange.cards), cards),
        "handoff": (flag(exchange.handoff), flag(outcome.owner == "staff")),
    }
    reply = normal(outcome.reply.text if outcome.reply else "")
    return [
        *(
            f"{name}: expected {expected}, got {got}"
            for name, (expected, got) in compared.items()
            if expected not in (None, got)
        ),
        *_cart_faults(exchange.cart, outcome, shop),
        *(
            f"has: the reply lacks “{words}”"
            for words in exchange.has
            if normal(words) not in reply
        ),
        *(f"lacks: the reply has “{words}”" for words in exchange.lacks if normal(words) in reply),
    ]


def _cart_faults(cart: Cart | None, outcome: TurnOutcome, shop: Shop) -> Iterator[str]:
    if cart is None:
        return
    lines = outcome.quote.lines if outcome.quote else ()
    by_id = [line.model_copy(update={"variant": _variant_id(line, shop)}) for line in cart]
    if not same_cart(by_id, lines):
        got = (
            ExpectedLine(product=q.product_id, variant=q.variant or None, quantity=q.quantity)
            for q in lines
        )
        expected, quoted = (", ".join(map(str, each)) or "no quote" for each in (cart, got))
        yield f"cart: expected {expected}, got {quoted}"
