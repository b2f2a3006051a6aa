"""The channels' parts, joined to conversations and to background work."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import timedelta

from coordinator.conversations.repository import ConversationEdit
from coordinator.desk.handoffs import Handoffs
from coordinator.effects import EffectRunner
from integrations.channels.channel import Channel, FileUnavailable
from integrations.channels.contacts import Contacts
from integrations.channels.follow_up import REMIND, FollowUps
from integrations.channels.inbound import RECEIVE, REPORT, InboundProcessor
from integrations.channels.outbound import OutboundSender, Pacing
from integrations.channels.outbox import SEND, send_work
from integrations.channels.whatsapp import WhatsApp, WhatsAppConfig
from shop.orders import Orders


@dataclass(frozen=True)
class ChannelsConfig:
    whatsapp: WhatsAppConfig | None
    burst: timedelta  # messages this close together get one reply
    pacing: Pacing
    follow_up_after: timedelta | None  # None sends no reminder


class ChannelService:
    def __init__(
        self,
        config: ChannelsConfig,
        contacts: Contacts,
        handoffs: Handoffs,
        orders: Orders,
        background: EffectRunner,
        count: Callable[[str, str], None],
    ) -> None:
        self.whatsapp = WhatsApp(config.whatsapp) if config.whatsapp else None
        channels: dict[str, Channel] = {each.name: each for each in (self.whatsapp,) if each}
        self._channels, turns = channels, handoffs.turns
        self.inbound = InboundProcessor(channels, contacts, turns, handoffs, config.burst)
        delivery = OutboundSender(channels, contacts, turns, config.pacing, count)
        self._follow_ups: FollowUps | None = None
        if config.follow_up_after is not None:
            self._follow_ups = FollowUps(channels, contacts, turns, orders, config.follow_up_after)
            background.handlers[REMIND] = self._follow_ups.remind
        if channels:
            turns.conversations.before_commit.append(self._before_commit)
            background.handlers |= {
                RECEIVE: self.inbound.receive,
                SEND: delivery.send,
                REPORT: delivery.report,
            }

    async def attachment(self, conversation_id: str, line_id: int) -> tuple[bytes, str]:
        conversations = self.inbound.turns.conversations
        conversation = await conversations.get(conversation_id)
        channel = self._channels.get(conversation.visit.channel)
        for line in await conversations.lines(conversation, after=line_id - 1, before=line_id + 1):
            if channel and (file := (line.model_extra or {}).get("attachment")):
                return await channel.fetch(file)
        raise FileUnavailable("that line has no attachment")

    async def close(self) -> None:
        for channel in self._channels.values():
            await channel.close()

    def _before_commit(self, edit: ConversationEdit) -> None:
        """Schedule a send after any new line. A customer's own releases those that are held."""
        conversation = edit.conversation
        if conversation.visit.channel not in self._channels:
            return
        changed = edit.lines or conversation.owner != edit.before.owner
        if changed and not conversation.messages:
            edit.changes.schedule(send_work(conversation.id), edit.now)
        if self._follow_ups:
            self._follow_ups.before_commit(edit)
