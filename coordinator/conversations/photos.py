"""Shoppers' photos. They are stored under their conversation, and expire and are erased with it."""

import re
from base64 import b64decode, b64encode
from dataclasses import dataclass
from datetime import datetime, timedelta

from agents.entries import Signal
from agents.request_notices import PHOTO
from blackboard.changes import Changes, Record, Work
from blackboard.keys import Key, tag_of
from blackboard.store import CounterIncrement, Store
from coordinator.conversations.models import Conversation
from coordinator.conversations.repository import (
    ConversationEdit,
    ConversationRepository,
    digest,
    key_of,
    parse,
)
from shop.frozen import Frozen

MAX_BYTES = 2 * 1024 * 1024
MAX_IN_CONVERSATION = 10
MAX_IN_MESSAGE = 4
RENEW, SENT = "photos.renew", "photos.sent"  # effects

_RENEWAL_DELAY = timedelta(hours=1)
_SIGNATURES = {
    "image/jpeg": re.compile(rb"\xff\xd8\xff"),
    "image/png": re.compile(rb"\x89PNG\r\n\x1a\n\0\0\0\rIHDR"),
    "image/gif": re.compile(rb"GIF8[79]a"),
    "image/webp": re.compile(rb"RIFF....WEBPVP8", re.DOTALL),
}


class UnknownPhoto(Exception):
    def __init__(self) -> None:
        super().__init__("this conversation has no photo with this id; it may have expired")


class NotAPhoto(Exception):
    def __init__(self) -> None:
        super().__init__("the body must be the bytes of a JPEG, PNG, WebP or GIF image")


class TooManyPhotos(Exception):
    def __init__(self) -> None:
        super().__init__(f"a conversation takes {MAX_IN_CONVERSATION} photos")


class PhotoBudgetSpent(Exception):
    def __init__(self) -> None:
        super().__init__("the limit daily_photo_megabytes is reached; try again tomorrow")


class Photo(Frozen):
    id: str
    type: str
    size: int


class StoredPhoto(Photo):
    base64: str

    @property
    def content(self) -> bytes:
        return b64decode(self.base64)


@dataclass(frozen=True)
class Photos:
    conversations: ConversationRepository
    daily_bytes: int  # for all guests. An address, or a signed-in buyer, has a tenth of it

    async def add(self, conversation: Conversation, content: bytes, sender: str | None) -> Photo:
        """Store a photo, once however often it is sent. A `sender` is held to the daily limits."""
        kind = next((name for name, start in _SIGNATURES.items() if start.match(content)), None)
        if kind is None:
            raise NotAPhoto
        text = b64encode(content).decode()
        photo = Photo(id=digest(conversation.id + text)[:32], type=kind, size=len(content))

        def store(edit: ConversationEdit) -> None:
            if _is_new(photo, edit.before):
                edit.conversation.photos = edit.before.photos | {photo.id: False}
                stored = StoredPhoto(**dict(photo), base64=text).model_dump_json()
                edit.changes.put(_key(conversation.id, photo.id), stored, edit.ttl)

        if _is_new(photo, conversation) and sender is not None:
            await self._spend(sender, photo.size, self.daily_bytes // 10)
            if conversation.buyer_id is None:
                await self._spend("guests", photo.size, self.daily_bytes)
        await self.conversations.change(conversation.id, store)
        return photo

    async def get(self, conversation: Conversation, photo_id: str) -> StoredPhoto:
        if photo_id in conversation.photos:
            record = await self.conversations.store.get(_key(conversation.id, photo_id))
            if record.value is not None:
                return StoredPhoto.model_validate_json(record.value)
        raise UnknownPhoto

    def before_commit(self, edit: ConversationEdit) -> None:
        """Have the photos' lives follow the conversation's, once it has gone quiet."""
        if edit.before.photos:
            data = {"conversation_id": edit.before.id, "until": (edit.now + edit.ttl).isoformat()}
            work = Work(edit.key(RENEW).name, RENEW, data)
            edit.changes.schedule(work, edit.now + min(_RENEWAL_DELAY, edit.ttl / 4))

    async def renew(self, work: Work) -> None:
        store, conversation_id = self.conversations.store, work.data["conversation_id"]
        state = await store.get(key_of(conversation_id, "state"))
        left = datetime.fromisoformat(work.data["until"]) - self.conversations.clock()
        for photo_id in _uploaded(state):
            if (record := await store.get(_key(conversation_id, photo_id))).value is not None:
                changes = Changes(record.key.tag)
                changes.expect(state)  # a later commit has set a renewal of its own
                changes.put(record.key, record.value, left)
                await store.commit(changes)

    async def _spend(self, who: str, size: int, most: int) -> None:
        name = f"limit/photo_bytes/{self.conversations.clock().date()}/{who}"
        increment = CounterIncrement(Key(tag_of(name), name), size, timedelta(days=1))
        if (await self.conversations.store.count(increment))[0] > most:
            raise PhotoBudgetSpent


def send_photos(edit: ConversationEdit, message_id: str, photo_ids: tuple[str, ...]) -> None:
    """Mark uploaded photos as sent with a message, and let the assistant and the tickets know."""
    conversation = edit.conversation
    if not conversation.photos.keys() >= set(photo_ids):
        raise UnknownPhoto
    conversation.photos = conversation.photos | dict.fromkeys(photo_ids, True)
    if conversation.owner == "ai":
        signal = Signal(id=message_id, kind=PHOTO, data={"count": len(photo_ids)})
        conversation.signals = [*conversation.signals, signal]
    work = Work(edit.key(SENT).name, SENT, {"conversation_id": conversation.id})
    edit.changes.schedule(work, edit.now)


async def sent_photos(store: Store, conversation_id: str) -> tuple[str, ...]:
    uploaded = _uploaded(await store.get(key_of(conversation_id, "state")))
    return tuple(photo_id for photo_id, sent in uploaded.items() if sent)


async def exported_photos(store: Store, conversation_id: str) -> list[StoredPhoto]:
    uploaded = _uploaded(await store.get(key_of(conversation_id, "state")))
    records = await store.read(*(_key(conversation_id, each) for each in uploaded))
    return [StoredPhoto.model_validate_json(each.value) for each in records if each.value]


def _is_new(photo: Photo, conversation: Conversation) -> bool:
    """Return whether the conversation lacks the photo. Raise if it also has no room for it."""
    if photo.id not in conversation.photos and len(conversation.photos) >= MAX_IN_CONVERSATION:
        raise TooManyPhotos
    return photo.id not in conversation.photos


def _uploaded(state: Record) -> dict[str, bool]:
    return parse(state).photos if state.value else {}


def _key(conversation_id: str, photo_id: str) -> Key:
    return key_of(conversation_id, f"photo/{photo_id}")
