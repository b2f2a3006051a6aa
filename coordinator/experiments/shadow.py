"""Replays an answered turn against the single-prompt baseline, and scores both replies."""

import time
from collections.abc import Callable
from dataclasses import dataclass

from agents.agent import Turn
from agents.model import Model
from agents.model.provider import ModelFailed, Prompt
from blackboard.changes import Changes, Work
from compliance import AdFilter
from coordinator.conversations.models import Conversation, TranscriptLine
from coordinator.conversations.repository import UnknownConversation
from coordinator.experiments.recorder import LATENCY, ExperimentRecorder
from coordinator.experiments.single_prompt import score, single_prompt
from coordinator.experiments.statistics import band_of
from shop.buyers import Buyers
from shop.live import LiveShop
from shop.model.shop import Shop
from shop.promotions import find_codes
from shop.quoting import Quoting

MAX_SHADOW_CALLS = 4  # at once, in one worker; a turn past that is left unanswered
TIMEOUT_SECONDS = 20  # it must end within the work's lease
_MAX_HISTORY_LINES = 10


@dataclass(frozen=True)
class ShadowRunner:
    """Its `model` has its own breaker and concurrency limit, so shoppers never wait for it."""

    recorder: ExperimentRecorder
    model: Model
    shops: LiveShop
    buyers: Buyers
    quoting: Quoting
    ads: Callable[[Shop], AdFilter]

    async def replay(self, work: Work) -> None:
        conversations, last = self.recorder.conversations, work.data["line"]
        try:
            conversation = await conversations.get(work.data["conversation_id"])
        except UnknownConversation:
            return
        lines = await conversations.lines(
            conversation, after=last - _MAX_HISTORY_LINES, before=last + 1
        )
        if lines and lines[-1].author == "ai":
            figures = await self._compare(conversation, lines)
            await self.recorder.count(work, {f"shadow/{k}": n for k, n in figures.items()})

    async def prompt(self, conversation: Conversation, lines: list[TranscriptLine]) -> Prompt:
        """Return the baseline prompt for the last turn in `lines`, without our reply."""
        *heard, reply = lines
        shop = await self.shops.fresh()
        buyer = await self.buyers.get(conversation.buyer_id) if conversation.buyer_id else None
        ids = [line.product_id for line in reply.quote.lines] if reply.quote else []
        ids += [*(card.product_id for card in reply.cards), conversation.visit.product_id or ""]
        products = {each: shop.products[each] for each in ids if each in shop.products}
        codes = [code for line in heard for code in find_codes(shop, line.text)]
        offers = self.quoting.relevant(shop, products, codes, buyer)
        name = self.model.name
        return single_prompt(name, shop, products.values(), offers, buyer, heard, reply.at)

    async def _compare(
        self, conversation: Conversation, lines: list[TranscriptLine]
    ) -> dict[str, int]:
        prompt, reply, shop = await self.prompt(conversation, lines), lines[-1], self.shops.current
        # As a guest's, its tokens come from the part of the budget that signed-in buyers can spare.
        account = Turn(conversation.id, None, "", reply.at, Changes(0), TIMEOUT_SECONDS)
        account.origin = conversation.origin
        started = time.perf_counter()
        try:
            text = await self.model.call(prompt, account, TIMEOUT_SECONDS)
        except ModelFailed:
            return {"unanswered": 1}
        band = band_of((time.perf_counter() - started) * 1000)
        single, team = (
            score(t, reply.quote, self.ads(shop), shop, reply.at) for t in (text, reply.text)
        )
        return {
            "turns": 1,
            "price_turns": int(reply.quote is not None),
            "right_prices": int(bool(single.right_price)),
            "team_right_prices": int(bool(team.right_price)),
            "violations": int(single.violation),
            "team_violations": int(team.violation),
            "model_tokens": account.model_tokens,
            f"{LATENCY}{band}": 1,
        }
