"""The loader of the facts that every role needs."""

from collections.abc import Awaitable, Callable

from agents.agent import Agent, Turn, Updates, View
from agents.entries import BOOKMARK, BUYER, REQUEST, SHOP_VERSION, bookmark_key
from blackboard.store import Store
from language.last_time import read_last_time
from shop.buyers import buyer_from, buyer_key
from shop.live import HEAD, LiveShop


class FactsLoader(Agent):
    name = "facts"
    reads = (REQUEST,)
    writes = (SHOP_VERSION, BUYER, BOOKMARK)
    loader = True

    def __init__(
        self, store: Store, shops: LiveShop, catch_up: Callable[[str, str], Awaitable[None]]
    ) -> None:
        self._store = store
        self._shops = shops
        self._catch_up = catch_up  # brings a buyer's bookmark up to date with their other chats

    async def run(self, board: View, turn: Turn) -> Updates:
        if turn.buyer_id is None:
            head, buyer, bookmark = await self._store.get(HEAD), None, None
        else:
            if any(read_last_time(message.text) for message in board.need(REQUEST).messages):
                await self._catch_up(turn.buyer_id, turn.conversation_id)
            keys = HEAD, buyer_key(turn.buyer_id), bookmark_key(turn.buyer_id)
            head, record, marked = await self._store.read(*keys)
            buyer = buyer_from(record, turn.buyer_id)
            bookmark = marked.value if buyer.personalised else None
        shop = await self._shops.catch_up(head)
        return {SHOP_VERSION: shop.version, BUYER: buyer, BOOKMARK: bookmark}
