"""Builds the experiment services, and produces reports."""

from collections.abc import Callable

from coordinator.conversations.repository import ConversationRepository
from coordinator.experiments.observations import Observations, Traffic
from coordinator.experiments.recorder import ExperimentRecorder
from coordinator.experiments.report import ExperimentReport, report
from coordinator.experiments.router import ExperimentRouter
from shop.live import LiveShop
from shop.orders import Orders


class Experiments:
    def __init__(
        self,
        router: ExperimentRouter,
        conversations: ConversationRepository,
        shops: LiveShop,
        orders: Orders,
        pseudonym: Callable[[str], str],
    ) -> None:
        self.router = router
        self._shops = shops
        self._observations = Observations(conversations.store)
        self.recorder = ExperimentRecorder(
            router, self._observations, conversations, orders, pseudonym
        )

    async def report(
        self, key: str, traffic: Traffic = "real", language: str | None = None
    ) -> ExperimentReport:
        experiment, profile = await self.router.get(key), self._shops.current.profile
        arm_totals = await self._observations.totals(key, traffic)
        return report(
            experiment, arm_totals, traffic, profile.currency, language or profile.language
        )

    async def running_reports(self) -> list[ExperimentReport]:
        await self.router.all()
        if (running := self.router.running) is None:
            return []
        return [await self.report(running.key, "real"), await self.report(running.key, "simulated")]
