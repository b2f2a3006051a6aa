"""Reads a message that is only a figure, a place or an order number, by what came before."""

from agents import commands as c
from agents.commands import Command
from agents.service.sizes import body_in
from agents.service.understanding.local.command_builder import ORDERS, CommandBuilder, order_numbers
from agents.service.understanding.local.cues import CUES, has_cue, is_filler, is_only
from agents.service.words import is_everyday
from language.numbers.measures import read_body
from language.places import Location, full_name

_CERTAIN = 0.85
_MAX_PICK_WORDS = 5


def read_fragment(builder: CommandBuilder) -> list[Command]:
    """Return the commands that a fragment stands for, or none if the message says more."""
    if commands := _repeated(builder) or _finished(builder):
        return commands
    if any((part.verb and part.edits) or part.named for part in builder.parts):
        return []
    return _place(builder) or _order_number(builder) or _measurements(builder)


def _repeated(builder: CommandBuilder) -> list[Command]:
    """Return the last request again, if the message repeats its bid or asks for its price."""
    plain, parts, last = builder.found.plain, builder.parts, builder.state.last
    if isinstance(last, c.Bid) and last.amount and plain.strip() == f"{last.amount:f}":
        return [last]
    bare = all(part.verb == "price" and part.explained and not part.phrases for part in parts)
    lacking = isinstance(last, c.NotSold) and last.words and not last.version
    return (
        [c.NotSold(items=getattr(last, "items", ()))]
        if bare and lacking and not has_cue("this", plain)
        else []
    )


def _finished(builder: CommandBuilder) -> list[Command]:
    left, finished = CUES["finished"].subn(" ", builder.found.plain)
    return [c.Buy()] if finished and builder.state.quoted and is_filler(left) else []


def _place(builder: CommandBuilder) -> list[Command]:
    entities, last = builder.found, builder.state.last
    if isinstance(last, c.Ask) and (meant := _meant(last.place, builder)):
        return [last.model_copy(update={"place": meant})]
    only = all(part.explained or is_only("no", part.plain.strip()) for part in builder.parts)
    if not (entities.places and only):
        return []
    place = entities.place
    if isinstance(last, c.Ask) and last.topic in ("shipping.fee", "shipping.time"):
        return [last.model_copy(update={"place": place})]
    if isinstance(last, c.CartCommand):
        return [c.ShipTo(place=place), c.Buy() if isinstance(last, c.Buy) else c.Price()]
    return [c.Ask(topic="shipping.region", place=place, words=entities.text)]


def _meant(asked: str, builder: CommandBuilder) -> str:
    """Return the meaning of an ambiguous place that a reply picks, or "" if it picks none."""
    table, entities = builder.context.shop.shipping, builder.found
    meanings = table.meanings(asked) if asked else []
    if len(meanings) < 2 or len(entities.plain.split()) > _MAX_PICK_WORDS:
        return ""
    if entities.places:
        named = entities.places[-1].meanings
        picked = [at for at in meanings if at in named or Location(at.country) in named]
    else:
        kinds = {
            True: has_cue("province", entities.plain),
            False: has_cue("country", entities.plain),
        }
        picked = [at for at in meanings if kinds[at.province is not None]]
    return full_name(picked[0], "en") if len(picked) == 1 else ""


def _order_number(builder: CommandBuilder) -> list[Command]:
    order, guesses = order_numbers(builder.found)[0], (part.guess for part in builder.parts)
    if not (
        order and is_everyday(builder.found.plain.replace(order.lower(), "").replace("号", ""))
    ):
        return []
    if any(guess.label in ORDERS[1:] and guess.probability > _CERTAIN for guess in guesses):
        return []
    topic = getattr(builder.state.last, "topic", "")
    follows = topic.endswith(".policy") or topic == "price_protection.ask"
    return [builder.order(topic.replace("policy", "request") if follows else "order_status.where")]


def _measurements(builder: CommandBuilder) -> list[Command]:
    entities, last = builder.found, builder.state.last
    sizing = isinstance(last, c.Ask) and last.topic == "product.size"
    body = body_in(entities.plain) if sizing else read_body(entities.plain)
    if body and is_everyday(entities.plain[: body.start] + entities.plain[body.end :]):
        return [builder.question("product.size", builder.parts[0], entities.text)]
    return []
