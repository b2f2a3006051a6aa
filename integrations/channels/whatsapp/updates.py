"""Parses Meta's webhook deliveries. An unreadable part is skipped, and the others are kept."""

from datetime import datetime
from typing import Annotated, Any

from pydantic import AwareDatetime, BaseModel, ConfigDict, Field, OnErrorOmit

from integrations.channels.channel import ChannelAddress, InboundMessage, SendStatus
from integrations.channels.whatsapp.errors import verdict_on

NAME = "whatsapp"
_NO_MESSAGE = ("system", "reaction", "sticker", "request_welcome", "revoke", "edit")
_DESCRIBING = {"caption", "filename", "name", "address", "latitude", "longitude", "text"}
_DESCRIBING |= {"product_retailer_id", "quantity", "formatted_name", "phone"}  # a cart; a card

_Id = Annotated[str, Field(min_length=1, max_length=256)]


def _details(content: object, name: str = "") -> list[str]:
    match content:
        case dict():
            return [each for key, part in content.items() for each in _details(part, key)]
        case list():
            return [each for part in content for each in _details(part)]
    return [str(content)] if name in _DESCRIBING else []


class _Part(BaseModel):
    model_config = ConfigDict(extra="allow", coerce_numbers_to_str=True)


class _Message(_Part):
    id: _Id
    timestamp: AwareDatetime
    type: str = "unsupported"
    sender: _Id | None = Field(None, alias="from")
    from_user_id: _Id | None = None
    to: _Id | None = None
    to_user_id: _Id | None = None

    def read(self) -> tuple[str, bool]:
        """Return the message's text and True, or a description for staff and False."""
        match self.type, (self.model_extra or {}).get(self.type):
            case (
                ("text", {"body": str(text)})
                | ("button", {"text": str(text)})
                | ("interactive", {"button_reply": {"title": str(text)}})
                | ("interactive", {"list_reply": {"title": str(text)}})
            ):
                return text.strip(), True
            case _, content:
                return " ".join((f"[{self.type}]", *_details(content))), False

    def file(self) -> str | None:
        match (self.model_extra or {}).get(self.type):
            case {"id": str(media_id)} if media_id.isascii() and media_id.isalnum():
                return media_id
        return None


class _Error(_Part):
    code: int


class _Status(_Part):
    id: str
    status: str
    biz_opaque_callback_data: str = ""
    errors: list[OnErrorOmit[_Error]] = []

    def result(self) -> SendStatus:
        code = self.errors[0].code if self.errors else None
        return SendStatus(
            verdict=verdict_on(code) if self.status == "failed" else "accepted",
            reference=self.biz_opaque_callback_data,
            message_id=self.id,
            cause="" if code is None else str(code),
        )


class _Person(_Part):
    wa_id: _Id
    user_id: _Id


class _Metadata(_Part):
    phone_number_id: str = Field(pattern=r"^[0-9A-Za-z_-]{1,64}$")  # it becomes part of a URL
    display_phone_number: str = ""


class _Value(_Part):
    metadata: _Metadata
    contacts: list[OnErrorOmit[_Person]] = []
    messages: list[OnErrorOmit[_Message]] = []
    message_echoes: list[OnErrorOmit[_Message]] = []
    statuses: list[OnErrorOmit[_Status]] = []

    def inbound(self, message: _Message, now: datetime, *, echo: bool) -> InboundMessage | None:
        own_number = "".join(filter(str.isdigit, self.metadata.display_phone_number))
        echo = echo or message.sender == own_number
        phone = message.to if echo else message.sender
        known = next((each.user_id for each in self.contacts if each.wa_id == phone), phone)
        user = (message.to_user_id if echo else message.from_user_id) or known
        text, in_words = message.read()
        if not (user and text) or message.type in _NO_MESSAGE:
            return None
        account = self.metadata.phone_number_id
        return InboundMessage(
            id=message.id,
            address=ChannelAddress(channel=NAME, account=account, user=user, phone=phone),
            at=min(message.timestamp, now),
            kind="echo" if echo else "text" if in_words else "attachment",
            text=text.encode(errors="replace").decode(),  # half an emoji cannot be stored
            file=message.file(),
        )


class _Change(_Part):
    value: _Value


class _Entry(_Part):
    changes: list[OnErrorOmit[_Change]] = []


class _Delivery(_Part):
    entry: list[OnErrorOmit[_Entry]] = []


def read_updates(
    delivery: dict[str, Any], now: datetime
) -> tuple[list[InboundMessage], list[SendStatus]]:
    entries = _Delivery.model_validate(delivery).entry
    values = [change.value for entry in entries for change in entry.changes]
    messages = (
        value.inbound(message, now, echo=echo)
        for value in values
        for messages, echo in ((value.messages, False), (value.message_echoes, True))
        for message in messages
    )
    reports = [status.result() for value in values for status in value.statuses]
    return list(filter(None, messages)), reports
