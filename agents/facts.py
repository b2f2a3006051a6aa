"""The loader of the facts that every role needs."""

from collections.abc import Awaitable, Callable

from agents.agent import Agent, Turn, Updates, View
from agents.entries import BUYER, LAST_VISIT, REQUEST, SHOP_VERSION, LastVisit, last_visit_key
from blackboard.keys import Key
from blackboard.store import Store
from language.messages.last_time import read_last_time
from shop.buyers import buyer_from, buyer_key
from shop.live import HEAD, LiveShop


def fact_keys(buyer_id: str | None) -> tuple[Key, ...]:
    """Return the keys that the loader needs. They are read in the trip that accepts a message."""
    return (HEAD,) if buyer_id is None else (HEAD, buyer_key(buyer_id), last_visit_key(buyer_id))


class FactsLoader(Agent):
    name = "facts"
    reads = (REQUEST,)
    writes = (SHOP_VERSION, BUYER, LAST_VISIT)
    loader = True

    def __init__(
        self, store: Store, shops: LiveShop, catch_up: Callable[[str, str], Awaitable[None]]
    ) -> None:
        self._store = store
        self._shops = shops
        self._catch_up = catch_up  # brings a buyer's last visit up to date with their other chats

    async def run(self, board: View, turn: Turn) -> Updates:
        buyer_id, records = turn.buyer_id, turn.facts
        messages = board.need(REQUEST).messages
        if buyer_id is not None and any(read_last_time(message.text) for message in messages):
            await self._catch_up(buyer_id, turn.conversation_id)
            records = ()  # the last visit has moved since they were read
        head, *theirs = records or await self._store.read(*fact_keys(buyer_id))
        buyer = None if buyer_id is None else buyer_from(theirs[0], buyer_id)
        stored = theirs[1].value if buyer and buyer.personalised else None
        last_visit = LastVisit.model_validate_json(stored) if stored else None
        shop = await self._shops.catch_up(head)
        return {SHOP_VERSION: shop.stamp, BUYER: buyer, LAST_VISIT: last_visit}
