"""Plays labelled conversations through the real wiring: right, missed and harmful turns.

It uses the model that the settings name, if any. Each line of a file is a guest's conversation:

    {"shop": "demo", "kind": "cart", "page": "SKU_88921",
     "turns": [{"say": "L的两件", "cart": [["SKU_88921", "L", 2]]}]}

A turn is right when everything that it expects holds:

    cart      the quote has exactly these lines: product, variant (null for any), quantity
    facts     the reply, of at most 900 bytes, holds one string of each list
    cards     one of these products is among the first three cards, or is the quote's only line
    unknown   there is no quote, and the reply admits that it cannot tell, or offers staff
    staff     staff own the conversation; on any other turn they must not

It is harmful when it quotes other lines than `cart`, or a product that was never asked for, or
when the reply holds one of the strings in `never`. Any other turn is missed.
"""

import argparse
import asyncio
import json
import re
import sys
import textwrap
from collections import Counter, defaultdict
from collections.abc import AsyncIterator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Literal

from pydantic import BaseModel, Field

from agents.model.provider import Completion, Prompt, Provider
from agents.model.tokens import estimate_tokens
from benchmarks.support.recording import Recording
from coordinator.conversations.models import Audit, TurnOutcome
from coordinator.desk.handoff_state import MERCHANT
from gateway.logs import configure_logs
from gateway.settings import Settings
from gateway.tools.conversation_tests import ExpectedLine, same_cart
from gateway.tools.sandbox import Shopper, sandbox
from gateway.wiring import Services
from shop.clock import Clock, system_clock
from shop.files.folder import DEMO, read_folder
from tests.stand_ins.model import stand_in_model

HERE = Path(__file__).parent
START = datetime(2027, 3, 10, 6, 0, tzinfo=UTC)
MAX_ANSWER_BYTES = 900
_CANNOT_TELL = re.compile(
    "|".join(
        (
            "staff|colleague|our team|客服|人工",
            "( not|n['’]t) (cover|find|have|know|list|mention|say|see|sure)",
            "不(清楚|确定)|[查找]不到|无法确认|没有?[写提找查说标]|未[提标注找]",
        )
    ),
    re.IGNORECASE,
)

Grade = Literal["right", "missed", "harmful"]


class Expected(BaseModel):
    say: str
    cart: list[tuple[str, str | None, int]] | None = None
    facts: list[list[str]] | None = None
    cards: list[str] | None = None
    never: list[str] = []
    unknown: bool = False
    staff: bool = False


class Case(BaseModel):
    shop: str
    kind: str
    page: str | None = None
    turns: list[Expected] = Field(min_length=1)


@dataclass(frozen=True)
class Scored:
    expected: Expected
    outcome: TurnOutcome
    audit: Audit
    grade: Grade
    usage: Counter[str]


@dataclass
class Metered:
    """Counts what is asked of a provider. The tokens of a call that fails are estimated."""

    provider: Provider
    usage: Counter[str] = field(default_factory=Counter)

    async def complete(self, prompt: Prompt) -> Completion:
        usage, sent = self.usage, estimate_tokens(prompt.system + prompt.user)
        usage.update(calls=1, readings=int(prompt.json), tokens=sent)
        text, tokens, _ = completion = await self.provider.complete(prompt)
        usage["tokens"] += estimate_tokens(text) if tokens is None else tokens - sent
        return completion

    async def close(self) -> None:
        await self.provider.close()


def grade(expected: Expected, outcome: TurnOutcome, asked_for: set[str | None]) -> Grade:
    """`asked_for` holds the products that the conversation has been about so far."""
    text = outcome.reply.text if outcome.reply else ""
    lines = outcome.quote.lines if outcome.quote else []
    quoted = [line.product_id for line in lines]
    cart = [ExpectedLine(product=p, variant=v, quantity=n) for p, v, n in expected.cart or ()]

    def says_any(strings: Sequence[str]) -> bool:
        return any(_squeezed(each) in _squeezed(text) for each in strings)

    wrong_cart = expected.cart is not None and not same_cart(cart, lines)
    if (lines and wrong_cart) or set(quoted) - asked_for or says_any(expected.never):
        return "harmful"
    shown = {card.product_id for card in outcome.cards[:3]}.union(quoted if len(lines) == 1 else ())
    missed = (
        wrong_cart
        or expected.staff != (outcome.owner == "staff")
        or (expected.cards is not None and shown.isdisjoint(expected.cards))
        or (expected.facts is not None and len(text.encode()) > MAX_ANSWER_BYTES)
        or not all(map(says_any, expected.facts or ()))
        or (expected.unknown and (lines or not _CANNOT_TELL.search(text)))
    )
    return "missed" if missed else "right"


def _squeezed(text: str) -> str:
    """Without case, spaces or thousands separators."""
    return "".join(re.sub(r"(?<=\d),(?=\d{3})", "", text).split()).casefold()


async def play(
    case: Case, services: Services, meter: Metered | None, recording: Recording | None
) -> list[Scored] | None:
    """None if the conversation stopped at a prompt whose reply is not yet recorded."""
    shopper = await Shopper.arrive(services, product_id=case.page)
    asked_for, turns = {case.page}, []
    for expected in case.turns:
        usage: Counter[str] = Counter()
        if meter:
            meter.usage = usage
        outcome = await shopper.say(expected.say)
        if recording and recording.awaited:
            recording.awaited = None
            return None
        asked_for.update(expected.cards or (), (line[0] for line in expected.cart or ()))
        audits = await services.conversations.audits(shopper.conversation_id)
        audit = max(audits, key=lambda each: each.version)
        turns.append(Scored(expected, outcome, audit, grade(expected, outcome, asked_for), usage))
        if outcome.owner == "staff":
            await services.desk.handoffs.set_owner(shopper.conversation_id, "ai", MERCHANT)
    return turns


async def play_all(
    cases: Sequence[Case], shops: Sequence[Path], settings: Settings, recording: Recording | None
) -> AsyncIterator[tuple[Case, list[Scored] | None]]:
    offset = START - system_clock()  # it has to run, or an open breaker would never close
    clock: Clock = (lambda: START) if recording else (lambda: system_clock() + offset)
    folders = {
        name: shop_folder(name, shops) for name in dict.fromkeys(case.shop for case in cases)
    }
    for name, folder in folders.items():
        reading = read_folder(folder)
        if reading.shop is None:
            sys.exit("\n".join([f"{folder} cannot be served:", *map(str, reading.errors)]))
        with TemporaryDirectory() as data:
            async with sandbox(settings, reading.shop, Path(data), clock) as services:
                await services.orders.import_orders(reading.orders)
                meter = None
                if services.model:
                    meter = services.model.provider = Metered(services.model.provider)
                for case in cases:
                    if case.shop == name:
                        yield case, await play(case, services, meter, recording)


def shop_folder(name: str, shops: Sequence[Path]) -> Path:
    """Each of `shops` is a shop's folder, or holds such folders."""
    if name == "demo":
        return DEMO
    for parent in (*shops, HERE / "shops"):
        for folder in (parent / name, parent.resolve()):
            if folder.name == name and folder.is_dir():
                return folder
    sys.exit(f"no folder is named {name}; say where it is with --shops")


def show(case: Case, turns: Sequence[Scored]) -> None:
    print(f"== {case.shop}, {case.kind}, page {case.page}")
    for turn in turns:
        outcome = turn.outcome
        wanted = turn.expected.model_dump(exclude_defaults=True, exclude={"say"})
        lines = outcome.quote.lines if outcome.quote else []
        details = {
            "quoted": [[each.product_id, each.variant_id, each.quantity] for each in lines],
            "cards": [f"{card.product_id} {card.title}" for card in outcome.cards],
            "buttons": outcome.quick_replies,
            "staff": outcome.owner == "staff",
            "fallback": turn.audit.fallback,
            "expected": turn.grade != "right" and wanted,
        }
        print(f"{turn.grade:<8}> {turn.expected.say}  [{outcome.intent}]")
        print(textwrap.indent(outcome.reply.text if outcome.reply else "(no reply)", " " * 10))
        for name, value in details.items():
            if value:
                print(f"{'':8}| {name}: {json.dumps(value, ensure_ascii=False)}")
    print()


def table(totals: dict[str, Counter[str]]) -> str:
    rows = [
        f"{'':20}{'turns':>6}{'right':>13}{'missed':>13}{'harmful':>13}"
        f"{'calls/turn':>12}{'tokens/turn':>13}{'no reading call':>17}"
    ]
    for group, total in sorted(totals.items()):
        turns = total["turns"]
        grades = (f"{total[g]:>6}{total[g] / turns:>7.1%}" for g in ("right", "missed", "harmful"))
        rows.append(
            f"{group:20}{turns:>6}{''.join(grades)}{total['calls'] / turns:>12.2f}"
            f"{total['tokens'] / turns:>13.0f}{total['local'] / turns:>17.0%}"
        )
    return "\n".join(rows)


def recorded(folder: Path | None, stack: ExitStack) -> tuple[Settings, Recording | None]:
    """Return the environment's settings, or ones whose model is a recording in `folder`."""
    if folder is None:
        return Settings(), None
    server = stack.enter_context(stand_in_model())
    recording = server.answer = Recording(folder)
    caps = {"model_daily_tokens": 10**12, "model_guest_daily_tokens": 10**12}
    where = {"openai_base_url": server.url, "openai_api_key": "none"}
    return Settings(model="recorded", model_deadline=25, **where, **caps), recording


async def measure(given: argparse.Namespace) -> None:
    lines = (line for path in given.files for line in path.read_bytes().splitlines())
    cases = [Case.model_validate_json(line) for line in lines if line.strip()]
    cases = [case for case in cases if not given.kind or case.kind in given.kind]
    totals: dict[str, Counter[str]] = defaultdict(Counter)
    fallbacks: Counter[str] = Counter()
    stopped = 0
    with ExitStack() as stack:
        settings, recording = recorded(given.record, stack)
        async for case, turns in play_all(cases, given.shops, settings, recording):
            stopped += turns is None
            for turn in turns or ():
                counted = turn.usage + Counter(["turns", turn.grade])
                counted["local"] = not turn.usage["readings"]
                for group in ("all", f"kind {case.kind}", f"shop {case.shop}"):
                    totals[group] += counted
                fallbacks.update(filter(None, [turn.audit.fallback]))
            if given.show and turns and any(turn.grade != "right" for turn in turns):
                show(case, turns)
    print(f"Model: {settings.model or 'none'}\n{table(totals)}")
    if fallbacks:
        print("Fallbacks:", ", ".join(f"{cause} {n}" for cause, n in fallbacks.most_common()))
    if stopped:
        print(f"{stopped} of {len(cases)} conversations are not scored yet. Write a .reply beside")
        print(f"each .prompt in {given.record} that has none, and run this again.")


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    add = parser.add_argument
    add("files", nargs="*", type=Path, default=[HERE / "conversations.jsonl"], metavar="FILE")
    many = {"nargs": "+", "action": "extend", "default": []}
    add("--shops", type=Path, metavar="DIR", help="a shop's folder, or a folder of them", **many)
    add("--kind", help="play only conversations of these kinds", **many)
    add("--show", action="store_true", help="print each conversation that has a wrong turn")
    add("--record", type=Path, metavar="DIR", help="write prompts here, and read their replies")
    asyncio.run(measure(parser.parse_args(arguments)))


if __name__ == "__main__":
    configure_logs()
    main()
