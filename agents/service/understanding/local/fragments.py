"""Reads a message that is only a figure, a place or an order number, by what came before."""

from agents import commands as c
from agents.commands import Command
from agents.service.sizes import body_in
from agents.service.understanding.local.cues import CUES, is_idle, is_only, says
from agents.service.understanding.local.requests import ORDERS, Requests, order_numbers
from agents.service.words import is_everyday
from language.numbers.measures import read_body
from language.places import Location, full_name

_CERTAIN = 0.85
_MAX_PICK_WORDS = 5


def read_fragment(requests: Requests) -> list[Command]:
    """Nothing, if the message says more."""
    if commands := _repeated(requests) or _finished(requests):
        return commands
    if any((part.verb and part.edits) or part.named for part in requests.parts):
        return []
    return _place(requests) or _order_number(requests) or _measurements(requests)


def _repeated(requests: Requests) -> list[Command]:
    """The last bid's figure again, or the price of the goods that were just not found."""
    plain, parts, last = requests.found.plain, requests.parts, requests.state.last
    if isinstance(last, c.Bid) and last.amount and plain.strip() == f"{last.amount:f}":
        return [last]
    bare = all(part.verb == "price" and part.explained and not part.phrases for part in parts)
    lacking = isinstance(last, c.NotSold) and last.words and not last.version
    return (
        [c.NotSold(items=getattr(last, "items", ()))]
        if bare and lacking and not says("this", plain)
        else []
    )


def _finished(requests: Requests) -> list[Command]:
    left, finished = CUES["finished"].subn(" ", requests.found.plain)
    return [c.Buy()] if finished and requests.state.quoted and is_idle(left) else []


def _place(requests: Requests) -> list[Command]:
    found, last = requests.found, requests.state.last
    if isinstance(last, c.Ask) and (meant := _meant(last.place, requests)):
        return [last.model_copy(update={"place": meant})]
    only = all(part.explained or is_only("no", part.plain.strip()) for part in requests.parts)
    if not (found.places and only):
        return []
    place = found.place
    if isinstance(last, c.Ask) and last.topic in ("shipping.fee", "shipping.time"):
        return [last.model_copy(update={"place": place})]
    if isinstance(last, c.CartCommand):
        return [c.ShipTo(place=place), c.Buy() if isinstance(last, c.Buy) else c.Price()]
    return [c.Ask(topic="shipping.region", place=place, words=found.text)]


def _meant(asked: str, requests: Requests) -> str:
    """Which of a name's meanings a reply picks: by its country, or as "the state"."""
    table, found = requests.context.shop.shipping, requests.found
    meanings = table.meanings(asked) if asked else []
    if len(meanings) < 2 or len(found.plain.split()) > _MAX_PICK_WORDS:
        return ""
    if found.places:
        named = found.places[-1].meanings
        picked = [at for at in meanings if at in named or Location(at.country) in named]
    else:
        kinds = {True: says("province", found.plain), False: says("country", found.plain)}
        picked = [at for at in meanings if kinds[at.province is not None]]
    return full_name(picked[0], "en") if len(picked) == 1 else ""


def _order_number(requests: Requests) -> list[Command]:
    order, guesses = order_numbers(requests.found)[0], (part.guess for part in requests.parts)
    if not (
        order and is_everyday(requests.found.plain.replace(order.lower(), "").replace("号", ""))
    ):
        return []
    if any(guess.label in ORDERS[1:] and guess.probability > _CERTAIN for guess in guesses):
        return []
    topic = getattr(requests.state.last, "topic", "").replace("policy", "request")
    return [requests.order(topic if topic in ORDERS else "order_status.where")]


def _measurements(requests: Requests) -> list[Command]:
    found, last = requests.found, requests.state.last
    sizing = isinstance(last, c.Ask) and last.topic == "product.size"
    body = body_in(found.plain) if sizing else read_body(found.plain)
    if body and is_everyday(found.plain[: body.start] + found.plain[body.end :]):
        return [requests.question("product.size", requests.parts[0], found.text)]
    return []
