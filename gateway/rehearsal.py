"""A shop's example conversations, tests.yaml, played against what the assistant really answers."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BeforeValidator, Field

from agents.service.second_opinion import INTENTS
from coordinator.conversation import Outcome
from gateway.fitting_room import Shopper
from gateway.wiring import Services
from language.money import format_money
from language.normal import normal
from shop.files.documents import read_yaml
from shop.files.fields import Flag, Money
from shop.frozen import Frozen
from shop.problems import BadFile
from shop.shop import Shop

_NO_PRICE = "none"


def _known_intent(intent: str) -> str:
    if intent not in INTENTS:
        raise ValueError(f"{intent!r} is no intent: write one of {', '.join(INTENTS)}")
    return intent


Words = Annotated[tuple[str, ...], BeforeValidator(lambda v: [v] if isinstance(v, str) else v)]


class CartLine(Frozen):
    """A line that a quote must have. With no `variant`, any will do."""

    product: str
    variant: str | None = None
    quantity: int = Field(1, ge=1)


def same_cart(cart: Sequence[CartLine], lines: Sequence[Mapping[str, Any]]) -> bool:
    """Whether a quote's lines are exactly these, in any order."""
    wanted = Counter((line.product, line.variant, line.quantity) for line in cart)
    for line in lines:
        exact = line["product_id"], line["variant_id"], line["quantity"]
        wanted[exact if wanted[exact] > 0 else (line["product_id"], None, line["quantity"])] -= 1
    return not any(wanted.values())


class Exchange(Frozen):
    """A shopper's message, and whatever the merchant expects of its answer."""

    say: str = Field(pattern=r"\S", max_length=2000)
    intent: Annotated[str, AfterValidator(_known_intent)] | None = None
    total: Money | None = None
    priced: Flag | None = None
    has: Words = ()
    lacks: Words = ()
    cards: Words | None = None
    handoff: Flag = False


class Script(Frozen):
    name: str
    product: str | None = None
    buyer: str | None = None
    tags: Words | None = None
    language: str | None = None
    messages: tuple[Exchange, ...] = Field(min_length=1)


@dataclass(frozen=True)
class Played:
    exchange: Exchange
    outcome: Outcome
    faults: list[str]


def read_scripts(path: Path, shop: Shop) -> tuple[Script, ...]:
    document = read_yaml(path)
    if not document.data:
        raise BadFile.at(path.name, "there are no conversations in it")
    scripts: tuple[Script, ...] = document.parse(tuple[Script, ...], shop.profile)
    unknown = [
        document.problem((at, "product"), f"the catalogue has no product {script.product!r}")
        for at, script in enumerate(scripts)
        if script.product is not None and script.product not in shop.products
    ]
    if unknown:
        raise BadFile(*unknown)
    return scripts


async def play(script: Script, services: Services) -> list[Played]:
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
        played.append(Played(exchange, outcome, _faults(exchange, outcome, services.shops.current)))
    return played


def _faults(exchange: Exchange, outcome: Outcome, shop: Shop) -> list[str]:
    def amount(minor: int | None) -> str:
        currency, language = shop.profile.currency, shop.profile.language
        return _NO_PRICE if minor is None else format_money(minor, currency, language)

    def flag(value: bool | None) -> Literal["yes", "no"] | None:
        return None if value is None else "yes" if value else "no"

    total = outcome.quote["total"] if outcome.quote else None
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
        *(
            f"has: the reply lacks “{words}”"
            for words in exchange.has
            if normal(words) not in reply
        ),
        *(f"lacks: the reply has “{words}”" for words in exchange.lacks if normal(words) in reply),
    ]
