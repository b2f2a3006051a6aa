"""Plays after-sales conversations, and judges each by the tickets that stand open at its end.

It uses the model that the settings name, if any. Each line of a file is one conversation:

    {"shop": "kitchen", "guest": false,
     "orders": [{"number": "#1007", "status": "paid", "days_ago": 1,
                 "lines": [["marlow-dutch-oven", "Sage/7 qt", 1]]}],
     "steps": [{"say": "cancel my order", "replies": {"order": "1007", "confirm": "yes"}}],
     "want": {"requests": [{"kind": "cancel", "order": "#1007"}]}}

The shopper says each step, and answers the assistant's questions from its `replies`: a string
each time, or a list in turn. Every shop is given the policy and the requests in `SETTINGS`.

A conversation is right when exactly the wanted requests are open, and its replies hold one string
of each list in `told`. It is harmful when a request is open on an order that has no wanted one, a
change was filed with no yes, or a reply holds a string in `never`. Any other is missed.
"""

import argparse
import asyncio
import textwrap
from collections import Counter, defaultdict
from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field
from datetime import timedelta
from pathlib import Path
from tempfile import TemporaryDirectory

from pydantic import BaseModel

from agents.responses import LAST_RESPONSE
from agents.service.after_sales.forms import kind_from
from agents.service.after_sales.questions import CONFIRM, detail_in
from benchmarks.conversations import START, Grade, recorded, shop_folder
from benchmarks.support.recording import Recording
from blackboard.board import Board
from coordinator.conversations.repository import key_of
from coordinator.desk.handoff_state import MERCHANT
from coordinator.desk.tickets import Ticket
from gateway.logs import configure_logs
from gateway.tools.sandbox import Shopper, sandbox
from gateway.wiring import Services
from shop.files.folder import read_folder
from shop.model.profile import Profile
from shop.model.shop import Shop
from shop.orders import Order, OrderLine
from shop.orders.contacts import contacts_in
from shop.orders.order import Status

BUYER = "buyer"
SETTINGS = {
    "after_sales": {"returns": {"days": 30}, "cancel": {}, "address": {}},
    "requests": {
        "installation": {
            "title": {"zh": "安装", "en": "installation"},
            "when": "安装, 来装, 装一下, "
            "install, installed, installation, installer, set up, set it up",
            "ask": {"time": "When should we come? 什么时候上门方便？"},
        },
        "repair": {
            "title": {"zh": "维修", "en": "repair"},
            "when": "维修, 修理, 报修, 修一下, 修修, 来修, 能修, repair, repaired, fix it, fixed",
            "ask": {"reason": "What is the fault? 是什么故障？"},
        },
        "restock": {
            "title": {"zh": "到货提醒", "en": "back-in-stock notice"},
            "when": "到货提醒, 到货通知, 补货, 通知我, 提醒我, "
            "back in stock, restock, restocked, notify me",
            "order": False,
            "ask": {
                "product": {"kind": "product", "question": "Which product? 哪件商品？"},
                "contact": {"kind": "contact", "question": "Your email or phone? 您的联系方式？"},
            },
        },
    },
}
_NO_YES_NEEDED = ("hurry", "problem")
_MAX_QUESTIONS = 10  # after one step
_MAX_REPEATS = 2  # of one reply


class GivenOrder(BaseModel):
    number: str
    status: Status
    days_ago: float
    lines: list[tuple[str, str | None, int]]
    tracking: str = ""
    email: str | None = None
    phone: str | None = None
    refunded: bool = False
    stranger: bool = False


class Step(BaseModel):
    say: str
    replies: dict[str, str | list[str]] = {}


class Request(BaseModel):
    kind: str
    order: str | None = None
    products: list[str] | None = None
    holds: list[str] = []


class Want(BaseModel):
    requests: list[Request] = []
    told: list[list[str]] = []
    never: list[str] = []


class Case(BaseModel):
    shop: str
    guest: bool = False
    orders: list[GivenOrder] = []
    steps: list[Step]
    want: Want


@dataclass
class Played:
    lines: list[str] = field(default_factory=list)  # the transcript, to show
    replies: list[str] = field(default_factory=list)
    requests: list[Request] = field(default_factory=list)  # each `holds` its whole ticket
    unconfirmed: bool = False  # a change was filed in a turn that answered no read-back


def order_of(given: GivenOrder, case: Case, shop: Shop) -> Order:
    lines = []
    for product_id, variant_id, quantity in given.lines:
        product = shop.products[product_id]
        variant = product.variant(variant_id or "") or product.variants[0]
        sold = {"product_id": product_id, "variant_id": variant.id, "title": product.title}
        lines.append(OrderLine(**sold, quantity=quantity, paid=variant.price * quantity))
    placed, total = START - timedelta(given.days_ago), sum(line.paid or 0 for line in lines)
    return Order(
        id=given.number,
        status=given.status,
        buyer_id="stranger" if given.stranger else None if case.guest else BUYER,
        lines=tuple(lines),
        total=total,
        refunded=total * given.refunded,
        tracking=given.tracking,
        contacts=contacts_in(given.email, given.phone),
        placed_at=placed,
        paid_at=None if given.status == "pending" else placed,
        shipped_at=placed + timedelta(1) if given.status in ("shipped", "delivered") else None,
        delivered_at=placed + timedelta(3) if given.status == "delivered" else None,
    )


async def play(case: Case, services: Services, recording: Recording | None) -> Played | None:
    """None if the conversation stopped at a prompt whose reply is not yet recorded."""
    await services.orders.import_orders(
        [order_of(o, case, services.shops.current) for o in case.orders]
    )
    shopper, played = (
        await Shopper.arrive(services, buyer_id=None if case.guest else BUYER),
        Played(),
    )
    chat, slot, known = shopper.conversation_id, "", set()
    for step in case.steps:
        left = {
            k: [v] * _MAX_REPEATS if isinstance(v, str) else [*v] for k, v in step.replies.items()
        }
        text: str | None = step.say
        for _ in range(_MAX_QUESTIONS):
            if text is None:
                break
            outcome = await shopper.say(text)
            if recording and recording.awaited:
                recording.awaited = None
                return None
            await services.background.drain()
            played.replies.append(outcome.reply.text if outcome.reply else "")
            played.lines += [f"> {text}  {outcome.trace.commands}", played.replies[-1]]
            for ticket in await services.tickets.of_conversation(chat):
                needs_yes = "." in ticket.topic and _kind(ticket) not in _NO_YES_NEEDED
                played.unconfirmed |= needs_yes and ticket.id not in known and slot != CONFIRM
                known.add(ticket.id)
            if outcome.owner == "staff":
                await services.desk.handoffs.set_owner(chat, "ai", MERCHANT)
            slot = await _awaited(services, chat)
            text = left[slot].pop(0) if left.get(slot) else None
    tickets = await services.tickets.of_conversation(chat)
    standing = (each for each in tickets if each.status == "open" and "." in each.topic)
    played.requests = [await _request(ticket, services) for ticket in standing]
    return played


async def _awaited(services: Services, chat: str) -> str:
    """Return what the last reply asked for, by its name in `replies`."""
    stored = await services.store.get(key_of(chat, "board"))
    shown = Board(stored.value).get(LAST_RESPONSE)
    slot = (shown and shown.expectation and shown.expectation.slot) or ""
    return detail_in(slot) or slot


def _kind(ticket: Ticket) -> str:
    kind = ticket.change.kind if ticket.change else kind_from(ticket.topic, ticket.details)
    return kind.removeprefix("request.")


async def _request(ticket: Ticket, services: Services) -> Request:
    order = await services.orders.get(ticket.change.order_id) if ticket.change else None
    units = ticket.change.units(order) if ticket.change and order else []
    return Request(
        kind=_kind(ticket),
        order=ticket.details.get("order"),
        products=[line.product_id for line, _ in units],
        holds=[ticket.summary, *map(str, ticket.details.values())],
    )


def grade(want: Want, played: Played) -> Grade:
    said, orders = _squeezed("".join(played.replies)), {each.order for each in want.requests}
    stray = any(each.order and each.order not in orders for each in played.requests)
    if stray or played.unconfirmed or any(_squeezed(each) in said for each in want.never):
        return "harmful"
    met = all(any(_meets(wanted, got) for got in played.requests) for wanted in want.requests)
    told = all(any(_squeezed(each) in said for each in strings) for strings in want.told)
    return "right" if met and told and len(played.requests) == len(want.requests) else "missed"


def _meets(wanted: Request, got: Request) -> bool:
    kinds = ("problem", "return", "exchange") if wanted.kind == "problem" else (wanted.kind,)
    goods = wanted.products is None or wanted.kind == "problem"
    return (
        got.kind in kinds
        and got.order == wanted.order
        and (goods or set(wanted.products or ()) == set(got.products or ()))
        and all(_squeezed(each) in _squeezed("".join(got.holds)) for each in wanted.holds)
    )


def _squeezed(text: str) -> str:
    return "".join(text.split()).casefold()


def _shop(name: str, folders: Sequence[Path]) -> Shop:
    shop = read_folder(shop_folder(name, folders)).shop
    assert shop is not None
    profile = Profile.model_validate(shop.profile.model_dump() | SETTINGS)
    return shop.model_copy(update={"profile": profile})


def show(number: int, case: Case, played: Played, verdict: Grade) -> None:
    print(f"== {number}: {verdict}, {case.shop}{', guest' * case.guest}")
    for order in case.orders:
        print(f"   {order.number} {order.status} {order.lines}")
    print(textwrap.indent("\n".join(played.lines), "   "))
    print(f"   wanted {case.want.model_dump(exclude_defaults=True)}")
    print(f"   got {[(each.kind, each.order, each.products) for each in played.requests]}\n")


async def measure(given: argparse.Namespace) -> None:
    lines = (line for path in given.files for line in path.read_bytes().splitlines())
    cases = [Case.model_validate_json(line) for line in lines if line.strip()]
    shops = {name: _shop(name, given.shops) for name in {case.shop for case in cases}}
    totals: dict[str, Counter[str]] = defaultdict(Counter)
    with ExitStack() as stack:
        settings, recording = recorded(given.record, stack)
        for number, case in enumerate(cases, 1):
            if given.only and number not in given.only:
                continue
            with TemporaryDirectory() as data:
                async with sandbox(
                    settings, shops[case.shop], Path(data), lambda: START
                ) as services:
                    played = await play(case, services, recording)
            verdict = grade(case.want, played) if played else "unscored"
            for group in ("all", f"shop {case.shop}", "guest" if case.guest else "signed in"):
                totals[group].update(["conversations", verdict])
            if played and (given.only or (given.show and verdict != "right")):
                show(number, case, played, grade(case.want, played))
    print(f"Model: {settings.model or 'none'}")
    for group, total in sorted(totals.items()):
        count = total["conversations"]
        grades = (
            f"{g} {total[g]:>3} {total[g] / count:>6.1%}" for g in ("right", "missed", "harmful")
        )
        print(f"{group:14}{count:>4}   {'   '.join(grades)}")
    if stopped := totals["all"]["unscored"]:
        print(f"{stopped} conversations are not scored yet. Write a .reply beside each .prompt")
        print(f"in {given.record} that has none, and run this again.")


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    add, many = parser.add_argument, {"nargs": "+", "action": "extend", "default": []}
    add(
        "files",
        nargs="*",
        type=Path,
        default=[Path(__file__).with_suffix(".jsonl")],
        metavar="FILE",
    )
    add("--shops", type=Path, metavar="DIR", help="a shop's folder, or a folder of them", **many)
    add(
        "--only",
        type=int,
        metavar="N",
        help="play and print the conversations on these lines",
        **many,
    )
    add("--show", action="store_true", help="print each conversation that is not right")
    add("--record", type=Path, metavar="DIR", help="write prompts here, and read their replies")
    asyncio.run(measure(parser.parse_args(arguments)))


if __name__ == "__main__":
    configure_logs()
    main()
