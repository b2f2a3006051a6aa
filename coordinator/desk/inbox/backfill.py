"""Lists and counts, once for each store, what an earlier version left in it."""

import asyncio
from contextlib import suppress
from dataclasses import dataclass
from datetime import timedelta

from blackboard.changes import Changes
from blackboard.store import Store, StoreUnavailable
from coordinator.desk.handoffs import Handoffs
from coordinator.desk.inbox.history import ConversationIndex
from coordinator.desk.inbox.queues import Queues
from coordinator.desk.keys import DESK, desk_key
from coordinator.home.orders import OrderFigures

_MARK = desk_key("inbox/backfilled")
_LEASE = timedelta(minutes=10)  # after which another worker starts over, which is safe


@dataclass(frozen=True)
class Backfill:
    store: Store
    history: ConversationIndex
    queues: Queues
    handoffs: Handoffs
    orders: OrderFigures

    async def follow(self) -> None:
        """Keep looking, since its worker may die, and an older backup may be restored."""
        while True:
            with suppress(StoreUnavailable):
                await self.run()
            await asyncio.sleep(60)

    async def run(self) -> None:
        claim, done = Changes(DESK), Changes(DESK)
        claim.create(_MARK, "begun", _LEASE)
        if (await self.store.get(_MARK)).value or not await self.store.commit(claim):
            return
        for conversation_id in await self.queues.ids():
            await self.queues.refile(conversation_id)
        await self.handoffs.release_revoked()
        names = (item.key.name async for item in self.store.scan("conversation/", kind="record"))
        parts = (name.split("/") async for name in names)
        await self.history.summarise([each[1] async for each in parts if each[2:] == ["state"]])
        await self.orders.count_recent()
        done.put(_MARK, "done")
        await self.store.commit(done)
