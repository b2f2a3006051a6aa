"""What a conversation still has to send, and what is known of the send under way."""

import re
from datetime import datetime, timedelta
from typing import NamedTuple

from pydantic import BaseModel

from blackboard.changes import Work
from blackboard.keys import Key
from coordinator.conversations.repository import key_of
from integrations.channels.channel import SendStatus
from integrations.channels.contacts import short_digest

SEND = "channel.send"
REPLY_REQUEST = 0  # in place of a line's id
MAX_TRIES = 12  # about four hours, with these pauses
_FIRST_PAUSE, _LONGEST_PAUSE = timedelta(seconds=6), timedelta(hours=1)
_REFERENCE = re.compile(r"([0-9a-f]{32})\.(\d{1,9})\.(\d{1,9})\.(\d{1,9})")
_REMEMBERED = 40


class OutboundMessage(NamedTuple):
    """One message: a part of a transcript's line."""

    line: int
    part: int = 0
    tries: int = 0

    def reference(self, conversation_id: str) -> str:
        return ".".join(map(str, (conversation_id, *self)))


def parse_reference(reference: str) -> tuple[str, OutboundMessage] | None:
    """Return the conversation id and message, or None for another program's reference."""
    found = _REFERENCE.fullmatch(reference)
    return (found[1], OutboundMessage(*map(int, found.groups()[1:]))) if found else None


def outbox_key(conversation_id: str) -> Key:
    return key_of(conversation_id, "outbox")


def send_work(conversation_id: str) -> Work:
    return Work(key_of(conversation_id, SEND).name, SEND, {"conversation_id": conversation_id})


class Outbox(BaseModel):
    contact_id: str
    through: int = 0  # the last line that has been queued or passed over
    queue: list[OutboundMessage] = []
    flying: OutboundMessage | None = None  # handed to the channel, with no word of it yet
    not_before: datetime | None = None
    closed_at: datetime | None = None  # when the channel last said that the window had closed
    knocked_at: datetime | None = None
    failed: list[OutboundMessage] = []  # so that a report that comes twice counts once
    sent: list[str] = []  # marks of our latest messages' ids and texts, to know their echoes

    def remember(self, id_or_text: str) -> None:
        self.sent = [*self.sent, short_digest(id_or_text)][-_REMEMBERED:]

    def settle(self, message: OutboundMessage, result: SendStatus, now: datetime) -> bool:
        """Apply the result of a send. Return False if it changes nothing."""
        if message in self.failed or result.verdict == "unclear":
            return False
        awaited = self.flying is not None and self.flying[:2] == message[:2]
        if result.verdict == "accepted":
            if not (awaited or any(each[:2] == message[:2] for each in self.queue)):
                return False
            self.remember(result.message_id)
        else:
            self.failed = [*self.failed, message][-_REMEMBERED:]
        self.queue = [each for each in self.queue if each[:2] != message[:2]]
        if awaited:
            self.flying = self.not_before = None
        if result.verdict == "window_closed" and message.line != REPLY_REQUEST:
            self.closed_at = now
            self.requeue(message)
        elif result.verdict in ("retry", "alert") and self.requeue(message) and not self.flying:
            self.not_before = now + min(_FIRST_PAUSE * 2**message.tries, _LONGEST_PAUSE)
        return True

    def requeue(self, message: OutboundMessage) -> bool:
        """Queue the message again. Return False if it has had all its tries."""
        if again := message.tries + 1 < MAX_TRIES:
            self.queue = sorted([*self.queue, message._replace(tries=message.tries + 1)])
        return again
