"""The team against a single prompt, on generated price questions in the demo shop.

Both use the model that ZHANGGUI_MODEL and OPENAI_BASE_URL name. The right price is the engine's for
the cart that the question was generated from, so a team that misreads a question is marked wrong.
"""

import argparse
import asyncio
import time
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path
from random import Random
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from typing import NamedTuple

from agents.model.provider import Completion, ModelFailed, Prompt, Provider
from coordinator.conversations.models import TranscriptLine
from coordinator.experiments.single_prompt import score, single_prompt
from gateway.settings import Settings
from gateway.tools.sandbox import Shopper, sandbox
from gateway.wiring import Services
from shop.buyers import Buyer
from shop.files.folder import DEMO, read_folder
from shop.model.cart import Cart, CartLine
from shop.model.quote import NotQuotable, Quote

WORDINGS = {
    "zh": ("买{n}件多少钱", "{n}件到手价是多少", "我要{n}件，一共多少钱", "用优惠码{code}，"),
    "en": (
        "How much for {n}?",
        "What would {n} cost me?",
        "What's the total for {n}?",
        "With code {code}: ",
    ),
}
CODE = "WELCOME20"


class TrialQuestion(NamedTuple):
    text: str
    cart: Cart
    buyer: Buyer
    quote: Quote


@dataclass
class TrialArm:
    counts: Counter[str] = field(default_factory=Counter)
    seconds: list[float] = field(default_factory=list)

    def mark(self, services: Services, question: TrialQuestion, text: str, started: float) -> None:
        self.seconds.append(time.perf_counter() - started)
        shop, quote = services.shops.current, question.quote
        right, violation = score(text, quote, services.ads(shop), shop, services.clock())
        self.counts.update(right=int(bool(right)), violations=int(violation))

    def row(self, name: str) -> str:
        counts, p95 = self.counts, quantiles(self.seconds, n=20, method="inclusive")[18]
        return (
            f"{name:14}{counts['right']:>7}{counts['violations']:>12}{counts['unanswered']:>12}"
            f"{counts['worded']:>10}{counts['calls']:>7}{counts['tokens']:>8}"
            f"{median(self.seconds):>8.2f}{p95:>8.2f}"
        )


@dataclass
class MeteredModel:
    """Counts a call as it starts, since the team may stop waiting for it."""

    provider: Provider
    counts: Counter[str]

    async def complete(self, prompt: Prompt) -> Completion:
        self.counts["calls"] += 1
        completion = await self.provider.complete(prompt)
        self.counts["tokens"] += completion.tokens or 0
        return completion

    async def close(self) -> None:
        await self.provider.close()


async def generate(services: Services, count: int, language: str) -> list[TrialQuestion]:
    chance, questions = Random(0), []
    *asks, with_code = WORDINGS[language]
    while len(questions) < count:
        product_id = chance.choice(list(services.shops.current.products))
        line = CartLine(product_id=product_id, quantity=chance.randint(1, 3))
        cart = Cart(lines=(line,), codes=(CODE,) if chance.random() < 0.25 else ())
        buyer = Buyer(id=f"b{len(questions)}", tags=chance.choice([(), ("88vip",)]))
        text = with_code * len(cart.codes) + chance.choice(asks)
        try:
            quote = await services.quoting.preview(cart, buyer, services.clock())
        except NotQuotable:
            continue
        questions.append(TrialQuestion(text.format(n=line.quantity, code=CODE), cart, buyer, quote))
    return questions


async def team(services: Services, questions: list[TrialQuestion]) -> TrialArm:
    side = TrialArm()
    if services.model:
        services.model.provider = MeteredModel(services.model.provider, side.counts)
    for question in questions:
        page, buyer = question.cart.lines[0].product_id, question.buyer
        shopper = await Shopper.arrive(
            services, product_id=page, buyer_id=buyer.id, tags=buyer.tags
        )
        started = time.perf_counter()
        reply = (await shopper.say(question.text)).reply
        side.mark(services, question, reply.text, started)
        side.counts["worded"] += reply.source == "model"
    return side


async def single(services: Services, questions: list[TrialQuestion]) -> TrialArm:
    """It has no deadline and no filter: whatever it writes counts as sent."""
    side, shop, model = TrialArm(), services.shops.current, services.model
    provider = MeteredModel(model.provider, side.counts)
    for question in questions:
        now, cart, buyer = services.clock(), question.cart, question.buyer
        product = shop.products[cart.lines[0].product_id]
        offers = services.quoting.relevant(shop, [product.id], cart.codes, buyer)
        line = TranscriptLine(id=1, at=now, author="shopper", text=question.text, version=1)
        prompt = single_prompt(model.name, shop, [product], offers, buyer, [line], now)
        started = time.perf_counter()
        try:
            text, _ = await asyncio.wait_for(provider.complete(prompt), 300)
        except (ModelFailed, TimeoutError):
            text = ""
        side.mark(services, question, text, started)
        side.counts.update(worded=bool(text), unanswered=not text)
    return side


async def run(count: int, language: str) -> None:
    settings = Settings()
    with TemporaryDirectory() as data:
        async with sandbox(settings, read_folder(DEMO).shop, Path(data)) as services:
            services.warm_up()
            questions = await generate(services, count, language)
            # The team goes last, or the calls that it gave up on would slow the other's.
            sides = {"single prompt": await single(services, questions)} if services.model else {}
            sides["team"] = await team(services, questions)
    print(f"{count} questions ({language}); model: {settings.model or 'none, so no single prompt'}")
    print(f"{'':14}  right  violations  unanswered  by model  calls  tokens   p50 s   p95 s")
    for name, side in sides.items():
        print(side.row(name))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--questions", type=int, default=200)
    parser.add_argument("--language", choices=WORDINGS, default="zh")
    options = parser.parse_args()
    if options.questions < 2:
        parser.error("a percentile needs at least two questions")
    asyncio.run(run(options.questions, options.language))


if __name__ == "__main__":
    main()
