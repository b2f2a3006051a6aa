"""One reminder for a customer who was given a price and then went quiet."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime, timedelta

from agents.channel_notices import FOLLOW_UP
from agents.entries import Signal
from blackboard.changes import Changes, Work
from coordinator.conversations.models import Conversation
from coordinator.conversations.repository import ConversationEdit, key_of, parse
from coordinator.turns import Turns
from integrations.channels.channel import Channel
from integrations.channels.contacts import ChannelContact, Contacts
from integrations.channels.outbox import Outbox, outbox_key
from shop.orders import Orders

REMIND = "channel.follow_up"
AT_MOST_EVERY = timedelta(days=7)
_LOOK_BACK = 6  # lines
_MARGIN = timedelta(minutes=10)  # for it to be sent before the window closes


@dataclass(frozen=True)
class FollowUps:
    channels: Mapping[str, Channel]
    contacts: Contacts
    turns: Turns
    orders: Orders
    silence: timedelta

    def before_commit(self, edit: ConversationEdit) -> None:
        """Restart the conversation's reminder timer after each answer."""
        if edit.audit and edit.before.messages:
            data = {"conversation_id": edit.conversation.id, "line": edit.conversation.lines}
            edit.changes.schedule(
                Work(edit.key(REMIND).name, REMIND, data), edit.now + self.silence
            )

    async def remind(self, work: Work) -> None:
        conversation_id, now = work.data["conversation_id"], self.turns.conversations.clock()
        keys = key_of(conversation_id, "state"), outbox_key(conversation_id)
        state, record = await self.contacts.store.read(*keys)
        if state.value is None or record.value is None:
            return
        conversation, outbox = parse(state), Outbox.model_validate_json(record.value)
        contact = await self.contacts.get(outbox.contact_id)
        quiet = conversation.lines == work.data["line"] and conversation.owner == "ai"
        if not (contact and quiet and _may_remind(contact, now)) or outbox.queue or outbox.flying:
            return
        at = _next_active_hour(contact, now)
        window = self.channels[contact.address.channel].window - _MARGIN
        if not (
            contact.window_is_open(at, window) and await self._quoted_without_order(conversation)
        ):
            return
        if at > now:
            changes = Changes(state.key.tag)
            changes.expect(state)  # a newer answer has set its own timer
            changes.schedule(work, at)
            await self.contacts.store.commit(changes)
            return

        def note(contact: ChannelContact) -> None:
            contact.followed_up = now

        await self.contacts.change(outbox.contact_id, contact.address, note)
        signal = Signal(id=f"{FOLLOW_UP}/{conversation.lines}", kind=FOLLOW_UP)
        await self.turns.signal(conversation_id, signal)

    async def _quoted_without_order(self, conversation: Conversation) -> bool:
        """Return whether the last lines showed a price, and no order has followed."""
        start = max(0, conversation.lines - _LOOK_BACK)
        lines = await self.turns.conversations.lines(conversation, after=start)
        priced = [line.at for line in lines if line.quote or line.cards]
        orders = await self.orders.of_buyer(conversation.buyer_id or "", limit=1)
        return bool(priced) and not any(o.placed_at and o.placed_at >= priced[0] for o in orders)


def _may_remind(contact: ChannelContact, now: datetime) -> bool:
    lately = contact.followed_up is not None and now - contact.followed_up < AT_MOST_EVERY
    return not (contact.opted_out or lately or contact.repeats() > 1)


def _next_active_hour(contact: ChannelContact, now: datetime) -> datetime:
    """Return the next time near an hour at which they have written. Their zone is unknown."""
    hours = {
        (each.at.utctimetuple().tm_hour + near) % 24
        for each in contact.heard
        for near in (-1, 0, 1)
    }
    times = (now + timedelta(hours=later) for later in range(24))
    return next((at for at in times if at.utctimetuple().tm_hour in hours), now)
