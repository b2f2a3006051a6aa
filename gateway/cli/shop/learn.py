"""`zhanggui learn`"""

import asyncio
import sys
from collections import Counter
from collections.abc import Iterable
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer
from rich.console import Console
from rich.progress import track

from agents.memory.chat_exports import ChatLine, DateOrder, read_export
from agents.memory.scripts import SalesScript
from agents.memory.situations import SITUATIONS
from gateway.cli.shop.output import printable
from gateway.cli.startup import DataFlag, RedisFlag, ShopFlag, fail, plain_failures, settings_from
from gateway.tools.learning import ChatExport, learn_scripts
from shop.files.problems import BadFile

_OFFERED = 30  # speakers, when it asks who sells


class Dates(StrEnum):
    dmy = "dmy"
    mdy = "mdy"
    ymd = "ymd"


def learn(
    files: Annotated[
        list[Path] | None, typer.Argument(help="WhatsApp exports: .txt, .zip, or folders of them.")
    ] = None,
    seller: Annotated[
        list[str] | None, typer.Option(help="A speaker who sells. Without any, it asks.")
    ] = None,
    dates: Annotated[
        Dates | None, typer.Option(help="The order of dates, where a file leaves it in doubt.")
    ] = None,
    transcripts: Annotated[
        bool, typer.Option("--transcripts", help="Learn from staff's replies at the desk too.")
    ] = False,
    shop: ShopFlag = None,
    data: DataFlag = None,
    redis_url: RedisFlag = None,
) -> None:
    """Find what your sellers say that works, for staff to approve at the desk."""
    settings = settings_from(shop=shop, data=data, redis_url=redis_url)
    if not (files or transcripts):
        fail("give chat exports, or --transcripts")
    exports = _read(files or [], dates.value if dates else None)
    speakers = Counter(line.author for lines in exports for line in lines)
    if files:
        typer.echo(f"Read {speakers.total()} messages of {len(speakers)} speakers.")
    sellers = _sellers(seller, speakers) if speakers else set()
    chats = [ChatExport(lines, sellers) for lines in exports]
    with plain_failures():
        _report(asyncio.run(learn_scripts(settings, chats, transcripts=transcripts, track=_track)))


def _read(paths: list[Path], order: DateOrder | None) -> list[list[ChatLine]]:
    exports, problems = [], []
    for path in paths:
        within = sorted(each for each in path.rglob("*") if each.suffix.lower() in (".txt", ".zip"))
        if path.is_dir() and not within:
            problems.append(f"{path} holds no .txt or .zip file")
        for file in within if path.is_dir() else [path]:
            try:
                exports.append(tuple(read_export(file, order)))
            except BadFile as error:
                problems.append(str(error))
    if problems:
        fail("\n  ".join(["nothing was learnt:", *problems]))
    return list(map(list, dict.fromkeys(exports)))  # a chat that is given twice counts once


def _sellers(named: list[str] | None, speakers: Counter[str]) -> set[str]:
    offered = [name for name, _ in speakers.most_common(_OFFERED)]
    if not named:
        for number, name in enumerate(offered, 1):
            typer.echo(f"{number:3}  {printable(name)}  ({speakers[name]})")
        typer.echo("Which of them are sellers? Give their numbers: ", nl=False)
        numbers = sys.stdin.readline().replace(",", " ").replace("，", " ").split()
        by_number = {str(number): name for number, name in enumerate(offered, 1)}
        if not numbers or not by_number.keys() >= set(numbers):
            fail(f"answer with numbers from 1 to {len(offered)}, or give --seller NAME")
        named = [by_number[number] for number in numbers]
    if unknown := [name for name in named if name not in speakers]:
        fail(f"nobody named {unknown[0]!r} speaks in these chats; there are {', '.join(offered)}")
    return set(named)


def _track(steps: Iterable[object], total: int) -> Iterable[object]:
    return track(steps, "Learning", total, console=Console(stderr=True))


def _report(scripts: list[SalesScript]) -> None:
    proposed = [each for each in scripts if each.state == "proposed"]
    for situation in SITUATIONS:
        found = [each for each in proposed if each.situation == situation]
        typer.echo(f"{situation}: {len(found)} proposed")
        for script in found[:3]:
            record = f"worked {script.times('good')}, failed {script.times('failed')}"
            typer.echo(f"  {record}: {printable(script.text)}")
    if proposed:
        typer.echo("None is used until it is approved at /desk#lines.")
