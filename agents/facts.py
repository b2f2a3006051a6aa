"""The loader of the facts that every role needs."""

from agents.agent import Agent, Turn, Updates, View
from agents.entries import BUYER, SHOP_VERSION
from blackboard.store import Store
from shop.buyers import buyer_from, buyer_key
from shop.live import HEAD, LiveShop


class FactsLoader(Agent):
    name = "facts"
    writes = (SHOP_VERSION, BUYER)
    loader = True

    def __init__(self, store: Store, shops: LiveShop) -> None:
        self._store = store
        self._shops = shops

    async def run(self, board: View, turn: Turn) -> Updates:
        if turn.buyer_id is None:
            head, buyer = await self._store.get(HEAD), None
        else:
            head, record = await self._store.read(HEAD, buyer_key(turn.buyer_id))
            buyer = buyer_from(record, turn.buyer_id)
        shop = await self._shops.catch_up(head)
        return {SHOP_VERSION: shop.version, BUYER: buyer}
