"""How learning grows with the chats, and how a turn and its prompt grow with a conversation."""

import asyncio
import json
import random
import resource
import subprocess
import time
from datetime import timedelta
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from agents.memory.history import tokens
from gateway.settings import Settings
from gateway.tools.sandbox import Shopper
from gateway.wiring import open_services
from shop.files.folder import DEMO, read_folder
from tests.stand_ins.model import stand_in_model
from tests.support.chats import SELLER, export
from tests.support.servers import COMMAND, clean_environment

LINES, LINES_A_CHAT, TURNS = 35_000, 350, 1000
_ASKED = ("太贵了，{}元行不行", "这{}件会不会掉色", "订{}件什么时候能到", "有{}号的吗")
_ANSWERED = ("理解您想省一点，{}用得久才划算", "您先看看{}的买家评价", "您哪天要用{}，我来看看")
_REACTED = ("好的，就要这{}件", "算了，{}件太多了", "那{}件呢")


def write_chats(folder: Path, lines: int) -> None:
    """Few lines repeat, so that no cache flatters the larger run."""
    draw = random.Random(lines)
    for number in range(lines // LINES_A_CHAT):
        turns: list[object] = []
        for _ in range(LINES_A_CHAT // 5):
            goods = "".join(draw.choices("红蓝长短厚薄棉麻衣裤帽鞋", k=4))
            for wordings in (_ASKED, _ANSWERED, _ANSWERED, _REACTED, _REACTED):
                sells = wordings is _ANSWERED
                text = draw.choice(wordings).format(goods if sells else draw.randrange(99999))
                turns.append((SELLER if sells else f"buyer {number}", text))
            turns.append(timedelta(hours=draw.choice((0, 1, 100))))
        (folder / f"{number}.txt").write_text(export(*turns), encoding="utf-8")


def learning_cpu(lines: int) -> float:
    with TemporaryDirectory() as folder:
        write_chats(Path(folder), lines)
        before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
        command = [COMMAND, "learn", ".", "--seller", SELLER, "--dates", "dmy", "--data", "data"]
        subprocess.run(
            command, cwd=folder, env=clean_environment(), stdout=subprocess.DEVNULL, check=True
        )
        return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before


async def long_conversation() -> None:
    """Every tenth turn has a prompt with history; the rest ask for a new price."""
    with TemporaryDirectory() as folder, stand_in_model() as model:
        settings = Settings(
            data=Path(folder), model="stand-in", openai_base_url=model.url, model_deadline=20
        )
        async with open_services(settings, publish=read_folder(DEMO).shop) as services:
            shopper = await Shopper.arrive(services, product_id="SKU_88921", buyer_id="member")
            plain, told, sizes = [], [], []
            for turn in range(1, TURNS + 1):
                started = time.process_time()
                await shopper.say(f"{turn % 47 + 1}件多少钱" if turn % 10 else "什么面料")
                (plain if turn % 10 else told).append(1000 * (time.process_time() - started))
                if turn % 10 == 0:
                    history = json.loads(model.requests[-1]["messages"][1]["content"])["history"]
                    sizes.append(tokens(json.dumps(history, ensure_ascii=False)))
    print(
        f"price turn, ms:   {median(plain[9:54]):.1f} at first, {median(plain[-45:]):.1f} at last"
    )
    print(f"history turn, ms: {median(told[1:6]):.1f} at first, {median(told[-5:]):.1f} at last")
    print(f"history, tokens:  {max(sizes)} at most, of {settings.memory_tokens}")


def main() -> None:
    start_up, small, large = (learning_cpu(lines) for lines in (LINES_A_CHAT, LINES, 10 * LINES))
    for lines, seconds in ((LINES_A_CHAT, start_up), (LINES, small), (10 * LINES, large)):
        print(f"{lines:>7,} lines: {seconds:.1f} s of CPU")
    print(
        f"ten times the lines, start-up aside: {(large - start_up) / (small - start_up):.1f} times"
    )
    asyncio.run(long_conversation())


if __name__ == "__main__":
    main()
