"""The parts of experiments, joined."""

from collections.abc import Callable

from coordinator.conversations import Conversations
from coordinator.experiments.evidence import Evidence, Traffic
from coordinator.experiments.recorder import Recorder
from coordinator.experiments.report import Report, report
from coordinator.experiments.router import Router
from shop.live import LiveShop
from shop.orders import Orders


class Experiments:
    def __init__(
        self,
        router: Router,
        conversations: Conversations,
        shops: LiveShop,
        orders: Orders,
        pseudonym: Callable[[str], str],
    ) -> None:
        self.router = router
        self._shops = shops
        self._evidence = Evidence(conversations.store)
        self.recorder = Recorder(router, self._evidence, conversations, orders, pseudonym)

    async def report(
        self, key: str, traffic: Traffic = "real", language: str | None = None
    ) -> Report:
        experiment, profile = await self.router.get(key), self._shops.current.profile
        tally = await self._evidence.tally(key, traffic)
        return report(experiment, tally, traffic, profile.currency, language or profile.language)

    async def running_reports(self) -> list[Report]:
        await self.router.all()
        if (running := self.router.running) is None:
            return []
        return [await self.report(running.key, "real"), await self.report(running.key, "simulated")]
