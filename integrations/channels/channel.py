"""The interface that a messaging app implements, and the values that it exchanges."""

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


class SendStatus(Frozen):
    """The outcome of a send, from its response or from a later status report."""

    verdict: Verdict
    reference: str
    message_id: str = ""
    cause: str = ""


class Channel(ABC):
    """A messaging app. Sends never raise for network or provider faults: see the result."""

    name: str
    max_length: int  # characters in one message
    window: timedelta  # for how long after a customer's message the shop may write freely

    @abstractmethod
    async def send(self, to: ChannelAddress, text: str, reference: str) -> SendStatus:
        """Send a text. Later status reports on it must carry `reference`."""

    @abstractmethod
    async def send_reopen_prompt(
        self, to: ChannelAddress, language: str, reference: str
    ) -> SendStatus:
        """Ask a customer whose messaging window has closed to write, which reopens it."""

    @abstractmethod
    async def show_typing(self, to: ChannelAddress, message_id: str) -> None: ...

    @abstractmethod
    async def fetch(self, file: str) -> tuple[bytes, str]:
        """Return an attachment and its media type, or raise `FileUnavailable`."""

    @abstractmethod
    async def close(self) -> None: ...
