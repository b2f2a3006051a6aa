"""Records turns and orders for the running experiment, off the reply's path."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

from blackboard.changes import Work
from coordinator.conversations.models import Audit, Conversation
from coordinator.conversations.repository import (
    ConversationEdit,
    ConversationRepository,
    UnknownConversation,
)
from coordinator.experiments.assignment import bucket
from coordinator.experiments.experiment import Arm, Experiment
from coordinator.experiments.observations import Conversion, Observations, Participant, traffic_of
from coordinator.experiments.router import ExperimentRouter
from coordinator.experiments.statistics import band_of
from shop.orders import Order, Orders

EARLY = timedelta(hours=24)
LATENCY = "latency/"  # begins the name of a figure that counts the turns in one band


def figures_of(audit: Audit) -> dict[str, int]:
    """Return what a turn adds to its arm. Figures that `ArmReport` names appear in the report."""
    return audit.counts | {
        "turns": 1,
        "handoffs": int(audit.handoff is not None),
        "fallbacks": int(audit.fallback is not None),
        "guard_refusals": int(any(each.what != "label" for each in audit.refusals)),
        "model_tokens": audit.model_tokens,
        f"{LATENCY}{band_of(audit.milliseconds)}": 1,
    }


@dataclass(frozen=True)
class ExperimentRecorder:
    router: ExperimentRouter
    observations: Observations
    conversations: ConversationRepository
    orders: Orders
    pseudonym: Callable[[str], str]

    def before_commit(self, edit: ConversationEdit) -> None:
        """Schedule the recording of a turn's figures, in the turn's own commit."""
        conversation, experiment = edit.conversation, self.router.running
        if experiment is None or edit.audit is None or conversation.experiment != experiment.key:
            return
        if conversation.forced or not (conversation.buyer_id or experiment.counts_guests):
            return
        turn = f"{conversation.id}/{conversation.version}"
        data: dict[str, Any] = {
            "subject": self._participant(experiment, conversation.buyer_id, conversation.id),
            "arm": conversation.arm,
            "at": edit.now,
        }
        work = Work(f"evidence/{turn}", "evidence", data | {"figures": figures_of(edit.audit)})
        edit.changes.schedule(work, edit.now)
        worded = any(message.text for message in edit.before.messages)
        if worded and self.router.has_model and _sampled(turn, experiment.shadow):
            data |= {"conversation_id": conversation.id, "line": conversation.lines}
            edit.changes.schedule(Work(f"shadow/{turn}", "shadow", data), edit.now)

    async def record_turn(self, work: Work) -> None:
        await self.count(work, work.data["figures"])

    async def count(self, work: Work, figures: dict[str, int]) -> None:
        participant, at = (
            Participant(*work.data["subject"]),
            datetime.fromisoformat(work.data["at"]),
        )
        await self.observations.enter(
            participant, work.data["arm"], at, self.pseudonym(work.id), figures
        )

    async def assign(self, key: str, buyer_id: str) -> Arm | None:
        """Return the arm of a buyer whom a storefront routes itself, and count them in it."""
        experiment = await self.router.get(key)
        arm = experiment.assign(buyer_id) if experiment.stopped_at is None else None
        if arm is not None:
            participant = self._participant(experiment, buyer_id)
            await self.observations.enter(participant, arm.name, self.conversations.clock())
        return arm

    async def order_changed(self, work: Work) -> None:
        """Record the order's present state, so that events may repeat or arrive out of order."""
        experiments = await self.router.all()
        order = await self.orders.get(work.data["order_id"]) if experiments else None
        if order is None or (placed_at := order.placed_at) is None:
            return
        for experiment in experiments.values():
            if experiment.was_running(placed_at) and (
                who := await self._participant_of(experiment, order, placed_at)
            ):
                purchase = _conversion(order, placed_at)
                await self.observations.purchase(who, self.pseudonym(order.id), purchase)

    async def _participant_of(
        self, experiment: Experiment, order: Order, at: datetime
    ) -> Participant | None:
        """Return the order's participant. A guest who signs in at checkout stays that guest."""
        if order.conversation_id is not None:
            chat = await self._conversation(order.conversation_id)
            guest = self._participant(experiment, None, order.conversation_id)
            if chat and chat.forced:
                return None
            if experiment.counts_guests and (
                chat.buyer_id is None if chat else await self.observations.knows(guest)
            ):
                return None if experiment.left_out(order.conversation_id, at) else guest
        if order.buyer_id is None or experiment.left_out(order.buyer_id, at):
            return None
        return self._participant(experiment, order.buyer_id)

    async def _conversation(self, conversation_id: str) -> Conversation | None:
        try:
            return await self.conversations.get(conversation_id)
        except UnknownConversation:
            return None

    def _participant(
        self, experiment: Experiment, buyer_id: str | None, chat_id: str = ""
    ) -> Participant:
        return Participant(
            experiment.key, traffic_of(buyer_id), self.pseudonym(buyer_id or chat_id)
        )


def _sampled(turn: str, share: float) -> bool:
    return share > 0 and bucket("shadow", turn) < share


def _conversion(order: Order, placed_at: datetime) -> Conversion:
    cancelled_at = order.cancelled_at if order.status == "cancelled" else None
    return Conversion(
        revision=order.revision,
        placed_at=placed_at,
        paid=order.is_paid,
        revenue=None if order.total is None else max(0, order.total - (order.refunded or 0)),
        cancelled_early=cancelled_at is not None and cancelled_at - placed_at <= EARLY,
    )
