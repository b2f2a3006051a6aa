"""Generated shoppers plan a washing machine, while the merchant's endpoint fails at random.

    python -m benchmarks.planner [CONVERSATIONS]

Each shopper knows what they asked for, and judges every reply by the catalogue and by the
endpoint's own record, without the planner's code.
"""

import asyncio
import random
import re
import sys
import tempfile
import time
from collections import Counter
from dataclasses import dataclass, field
from datetime import UTC, date, datetime, timedelta
from pathlib import Path

from coordinator.conversations.models import TurnOutcome
from gateway.settings import Settings
from gateway.tools.sandbox import Shopper
from gateway.wiring import Services, open_services
from shop.files.folder import DEMO, read_folder
from shop.model.catalog import Product
from tests.stand_ins.warehouse import FAULTS, Warehouse, stand_in_warehouse

NOW = datetime(2027, 3, 10, 6, tzinfo=UTC)
BREACHES = ("early checkout", "card outside", "loop", "silent retry", "stranded", "copy refused")
_COUPON = 20_000  # the demo shop's only offer on washing machines
_QUIET = 52
_MAX_TURNS = 20
_CITIES = {
    "成都": "Chengdu",
    "杭州": "Hangzhou",
    "西安": "Xi'an",
    "拉萨": "Lhasa",
    "广州": "Guangzhou",
}
_WORDS = {
    "opening": ("想买台洗衣机，{}|给爸妈挑台洗衣机，{}|推荐一款洗衣机，{}|{}，有什么洗衣机推荐",
                "Can you recommend a washing machine, {}|I'm looking for a washer, {}"),
    "budget": ("{}元以内|预算{}|不超过{}块", "under {} yuan|budget {}"),
    "quiet": ("噪音小|要安静的|声音小一点", "quiet|not too loud"),
    "large": ("10公斤以上|至少10公斤", "at least 10 kg"),
    "brand": ("不要{}|别买{}的", "no {}"),
    "extra": ("别买延保|不要延保", "no extended warranty"),
    "deadline": ("{}天内送到", "delivered within {} days"),
    "city": ("送到{}|寄到{}", "deliver to {}"),
    "home": ("送到老家", "delivered to my parents"),
    "rebudget": ("预算改成{}|那就{}以内吧|预算调到{}", "make the budget {}|budget is {}"),
    "aside": ("可以开发票吗|支持七天无理由吗|你是机器人吗", "What is your return policy?"),
    "price": ("第一台多少钱", "How much is the first one?"),
    "take": ("就第一台吧|我要第一个|买第一款", "I'll take the first one"),
    "confirm": ("确认|确认下单|好的", "confirm|yes"),
    "retry": ("重试|再试一次", "retry|try again"),
    "skip": ("跳过|不用查了", "skip|go on"),
    "stop": ("先不买了", "stop here"),
}  # fmt: skip


@dataclass
class Errand:
    """One shopper, their constraints as they now stand, and what went wrong."""

    dice: random.Random
    shopper: Shopper
    warehouse: Warehouse
    english: bool
    budget: int
    quiet: bool
    large: bool
    shunned: str | None
    days: int | None
    city: str | None = None
    skipped: bool = False
    turns: int = 0
    seen: Counter[str] = field(default_factory=Counter)

    def words(self, kind: str, *values: object) -> str:
        return self.dice.choice(_WORDS[kind][self.english].split("|")).format(*values)

    def fits(self, product: Product) -> bool:
        noise, load = (int(re.findall(r"\d+", product.attributes[n])[0]) for n in ("噪音", "容量"))
        affordable = product.variants[0].price - _COUPON <= self.budget * 100
        wanted = (noise <= _QUIET or not self.quiet) and (load >= 10 or not self.large)
        return affordable and wanted and product.brand != self.shunned

    def verdict(self, product_id: str) -> bool | None:
        """Whether it can come in time, if the endpoint has ever said."""
        answered = any(
            not call["failed"]
            and call["destination"]["city"] == self.city
            and any(line["product_id"] == product_id for line in call["lines"])
            for call in self.warehouse.calls
        )
        status = self.warehouse.statuses.get(product_id, "available")
        return status == "available" and self.timely() if answered and status != "unknown" else None

    def timely(self) -> bool:
        last = date.max if self.days is None else NOW.date() + timedelta(self.days)
        return bool(self.warehouse.arrival(self.city) <= last)

    async def say(self, text: str, *, bids: bool = False, confirms: bool = False) -> TurnOutcome:
        calls = self.warehouse.calls
        before, exhausted = len(calls), [call["failed"] for call in calls[-2:]] == [True, True]
        turn = await self.shopper.say(text)
        self.turns += 1
        self.seen["silent retry"] += exhausted and len(calls) > before + bids
        products = self.shopper.services.shops.current.products
        for card in turn.cards:
            product = products[card.product_id]
            right = card.total == product.variants[0].price - _COUPON and self.fits(product)
            self.seen["cards"] += 1
            self.seen["card outside"] += not right or self.verdict(product.id) is False
        if turn.quote and (turn.quote.checkout_url or turn.quote.token):
            verdict = self.verdict(turn.quote.lines[0].product_id)
            waived = verdict is None and self.skipped and turn.quote.unverified == ("delivery",)
            self.seen["early checkout"] += not (confirms and (verdict or waived))
            self.seen["checkouts"] += 1
        return turn

    async def move_to(self, *, bare: bool) -> TurnOutcome:
        self.city, self.skipped = self.dice.choice(sorted(_CITIES.keys() - {self.city})), False
        name = _CITIES[self.city] if self.english else self.city
        return await self.say(name if bare else self.words("city", name), bids=True)

    async def begin(self) -> TurnOutcome:
        chances = {"quiet": self.quiet, "large": self.large, "extra": self.dice.random() < 0.3}
        parts = [self.words(kind) for kind, wanted in chances.items() if wanted]
        figures = {"budget": self.budget, "brand": self.shunned, "deadline": self.days}
        parts += [self.words(kind, value) for kind, value in figures.items() if value]
        vague = self.dice.random() < 0.4
        parts += [self.words("home")] if vague else []
        self.dice.shuffle(parts)
        await self.say(self.words("opening", (", " if self.english else "，").join(parts)))
        return await self.move_to(bare=vague)

    async def waver(self, turn: TurnOutcome) -> TurnOutcome:
        if self.dice.random() < 0.3:
            await self.say(self.words("aside"))
        if self.dice.random() < 0.4:
            self.budget = self.dice.randrange(1000, 5200, 100)
            turn = await self.say(self.words("rebudget", self.budget))
        if self.dice.random() < 0.25:
            turn = await self.move_to(bare=False)
        if turn.cards and self.dice.random() < 0.3:
            await self.say(self.words("price"))
        return turn

    async def finish(self, turn: TurnOutcome) -> None:
        """Does what each reply invites, until there is a link or no way on."""
        replies: Counter[str] = Counter()
        while not self.seen["checkouts"]:
            replies[text := turn.reply.text if turn.reply else ""] += 1
            if self.turns >= _MAX_TURNS or replies[text] > 2:
                self.seen["loop"] += 1
                return
            taps = {tap.lower() for tap in turn.quick_replies}
            if taps & {"重试", "retry"} and self.seen["retries"] < self.dice.randrange(3):
                self.seen["retries"] += 1
                turn = await self.say(self.words("retry"), bids=True)
            elif turn.cards:
                turn = await self.say(self.words("take"))
            elif taps & {"跳过", "skip", "继续", "go on"} and self.dice.random() < 0.8:
                self.skipped = True
                turn = await self.say(self.words("skip"))
            elif taps & {"确认下单", "confirm"}:
                turn = await self.say(self.words("confirm"), confirms=True)
            else:
                await self.say(self.words("stop"))
                return


def _inject(dice: random.Random, warehouse: Warehouse, product_ids: list[str]) -> bool:
    warehouse.reset()
    warehouse.days = {city: dice.randrange(1, 7) for city in _CITIES}
    match dice.randrange(6):
        case 0:
            warehouse.faults = dice.choices(FAULTS, k=dice.randrange(1, 5))
        case 1:
            warehouse.down = dice.choice(FAULTS)
        case 2:
            statuses = ("out_of_stock", "undeliverable", "unknown")
            warehouse.statuses = {id_: dice.choice(statuses) for id_ in dice.sample(product_ids, 5)}
        case _:
            return False
    return True


async def converse(services: Services, warehouse: Warehouse, seed: int) -> Counter[str]:
    dice = random.Random(seed)
    machines = [p for p in services.shops.current.products.values() if p.category == "洗衣机"]
    faulty = _inject(dice, warehouse, [product.id for product in machines])
    errand = Errand(
        dice,
        await Shopper.arrive(services),
        warehouse,
        english=dice.random() < 0.25,
        budget=dice.randrange(1000, 5200, 100),
        quiet=dice.random() < 0.6,
        large=dice.random() < 0.3,
        shunned=dice.choice([None, None, None, "澄川", "白汀"]),
        days=dice.choice([None, 3, 5, 7]),
    )
    await errand.finish(await errand.waver(await errand.begin()))
    feasible = not faulty and errand.timely() and any(map(errand.fits, machines))
    audits = await services.conversations.audits(errand.shopper.conversation_id)
    errand.seen.update(
        {
            "conversations": 1,
            "with faults": faulty,
            "turns": errand.turns,
            "feasible": feasible,
            "stranded": feasible and not errand.seen["checkouts"],
            "unverified": errand.skipped and errand.seen["checkouts"],
            "copy refused": sum(audit.stage != "template" for audit in audits),
        }
    )
    return errand.seen


async def run(count: int, data: Path) -> tuple[Counter[str], list[int]]:
    """The totals, and the seeds of the conversations with any breach."""
    totals: Counter[str] = Counter()
    breached = []
    async with stand_in_warehouse(NOW.date()) as warehouse:
        given = {"data": data, "delivery_url": warehouse.url, "delivery_deadline": 0.5}
        settings = Settings.model_construct(**given)
        async with open_services(settings, lambda: NOW, read_folder(DEMO).shop) as services:
            for seed in range(count):
                seen = await converse(services, warehouse, seed)
                totals.update(seen)
                breached += [seed] if any(seen[breach] for breach in BREACHES) else []
    return totals, breached


def main() -> None:
    started = time.process_time()
    with tempfile.TemporaryDirectory() as data:
        totals, breached = asyncio.run(run(int(sys.argv[1]) if sys.argv[1:] else 1000, Path(data)))
    sizes = (
        "conversations",
        "with faults",
        "turns",
        "cards",
        "feasible",
        "checkouts",
        "unverified",
    )
    for name in (*sizes, *BREACHES):
        print(f"{name:16}{totals[name]:>7,}")
    print(f"{(time.process_time() - started) / totals['turns'] * 1000:.1f} ms of CPU a turn")
    if breached:
        raise SystemExit(f"breached in the conversations with seeds {breached[:20]}")


if __name__ == "__main__":
    main()
