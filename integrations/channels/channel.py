"""What a messaging app has to offer, and what it tells us."""

from abc import ABC, abstractmethod
from datetime import datetime, timedelta
from typing import Literal

from shop.frozen import Frozen

Verdict = Literal[
    "accepted",
    "unclear",  # it may or may not have gone out
    "retry",
    "window_closed",
    "undeliverable",
    "alert",  # the merchant has to mend the account
]


class ChannelAddress(Frozen):
    channel: str
    account: str  # which of the shop's numbers
    user: str  # the channel's id for the customer, or else their phone number
    phone: str | None = None


class InboundMessage(Frozen):
    """A customer's message, or the `echo` of one that the shop's side sent."""

    id: str
    address: ChannelAddress
    at: datetime
    kind: Literal["text", "attachment", "echo"]
    text: str
    file: str | None = None  # what `fetch` takes


class FileUnavailable(Exception):
    pass


class SendResult(Frozen):
    """What became of a send, as told at once or by a later report."""

    verdict: Verdict
    reference: str
    message_id: str = ""
    cause: str = ""


class Channel(ABC):
    """No send raises for a fault of the network or of the provider: it is in the result."""

    name: str
    longest: int  # characters in one message
    window: timedelta  # for how long after a customer's message the shop may write freely

    @abstractmethod
    async def send(self, to: ChannelAddress, text: str, reference: str) -> SendResult:
        """Later reports on this message must carry its `reference`."""

    @abstractmethod
    async def knock(self, to: ChannelAddress, language: str, reference: str) -> SendResult:
        """Asks a customer whose window has closed to write, so that it opens again."""

    @abstractmethod
    async def show_typing(self, to: ChannelAddress, message_id: str) -> None: ...

    @abstractmethod
    async def fetch(self, file: str) -> tuple[bytes, str]:
        """An attachment and its media type, or `FileUnavailable`."""

    @abstractmethod
    async def close(self) -> None: ...
