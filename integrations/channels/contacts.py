"""The customers of messaging channels. Keys hold a keyed hash of a user id, never the id."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime, timedelta
from itertools import takewhile
from typing import NamedTuple

from pydantic import BaseModel

from blackboard.changes import Changes, Record
from blackboard.keys import Key, tag_of
from blackboard.store import Store
from coordinator.conversations.repository import digest
from integrations.channels.channel import ChannelAddress, InboundMessage

MAX_REPEATS = 3  # of one text in a row
MAX_IN_AN_HOUR = 100


class LastInbound(NamedTuple):
    at: datetime
    id: str  # this and the text are short digests
    text: str


def short_digest(text: str) -> str:
    return digest(text)[:12]


class ChannelContact(BaseModel):
    address: ChannelAddress
    first_known_as: str | None = None  # their phone number, if it came before the channel's id
    linked_to: str | None = None  # a buyer's id, which only the merchant sets
    conversation_id: str | None = None
    heard: list[LastInbound] = []  # their latest messages, oldest first
    opted_out: bool = False
    followed_up: datetime | None = None

    @property
    def own_buyer_id(self) -> str:
        return f"{self.address.channel}:{self.first_known_as or self.address.user}"

    @property
    def buyer_id(self) -> str:
        return self.own_buyer_id if self.linked_to is None else self.linked_to

    @property
    def last_heard(self) -> datetime | None:
        return self.heard[-1].at if self.heard else None

    def window_is_open(self, at: datetime, window: timedelta) -> bool:
        return self.last_heard is not None and at < self.last_heard + window

    def answers_to(self, buyer_id: str) -> bool:
        names = filter(None, (self.address.user, self.address.phone, self.first_known_as))
        return buyer_id in (self.linked_to, *(f"{self.address.channel}:{each}" for each in names))

    def update_address(self, address: ChannelAddress) -> None:
        """Record the address that they wrote from, without changing their buyer id."""
        known = self.address
        if known.user == address.phone != address.user:
            self.first_known_as, known = known.user, address
        self.address = address.model_copy(
            update={"user": known.user, "phone": address.phone or known.phone}
        )

    def record_inbound(self, inbound: InboundMessage) -> None:
        heard = LastInbound(inbound.at, short_digest(inbound.id), short_digest(inbound.text))
        if heard not in self.heard:
            self.heard = sorted([*self.heard, heard], key=lambda h: h.at)[-MAX_IN_AN_HOUR - 1 :]

    def repeats(self, message_id: str | None = None) -> int:
        """Return how many times in a row, within a day, they sent that message or the latest."""
        ids = [each.id for each in self.heard]
        end = (
            ids.index(short_digest(message_id)) + 1
            if message_id and short_digest(message_id) in ids
            else None
        )
        back = self.heard[:end][::-1]
        same = takewhile(lambda h: h.text == back[0].text and (back[0].at - h.at).days < 1, back)
        return len(list(same))

    def looks_automated(self, message_id: str) -> bool:
        """Return whether they repeat or flood, as an auto-reply or another bot does."""
        full = len(self.heard) > MAX_IN_AN_HOUR
        flood = full and self.heard[-1].at - self.heard[0].at < timedelta(hours=1)
        return flood or self.repeats(message_id) > MAX_REPEATS


def contact_key(contact_id: str, part: str = "state") -> Key:
    return Key(tag_of(contact_id), f"contact/{contact_id}/{part}")


def contact_from(record: Record) -> ChannelContact | None:
    return None if record.value is None else ChannelContact.model_validate_json(record.value)


def _has_both(address: ChannelAddress) -> bool:
    return address.phone not in (None, address.user)


@dataclass(frozen=True)
class Contacts:
    store: Store
    pseudonym: Callable[[str], str]
    kept: timedelta  # a link or an opt-out is kept until it is erased

    def id_of(self, channel: str, user: str) -> str:
        return self.pseudonym(f"{channel}:{user}")

    async def ids_of(self, addresses: list[ChannelAddress]) -> list[str]:
        """Return each address's contact id, whether it has a user id, a phone number or both."""
        both = {(each.channel, each.phone): each for each in addresses if _has_both(each)}
        fullest = [both.get((each.channel, each.user), each) for each in addresses]
        found = {each: await self._find(each) for each in set(fullest)}
        return [found[each] for each in fullest]

    async def _find(self, address: ChannelAddress) -> str:
        own = self.id_of(address.channel, address.user)
        by_phone = self.id_of(address.channel, address.phone or address.user)
        alias, known, earlier = await self.store.read(
            contact_key(own, "alias"), contact_key(own), contact_key(by_phone)
        )
        if alias.value or known.value:
            return alias.value or own
        # A number may pass to somebody else, who must not inherit the conversation.
        first = contact_from(earlier)
        return by_phone if first and first.address.user in (address.phone, address.user) else own

    async def get(self, contact_id: str) -> ChannelContact | None:
        return contact_from(await self.store.get(contact_key(contact_id)))

    async def change(
        self, contact_id: str, address: ChannelAddress, change: Callable[[ChannelContact], None]
    ) -> ChannelContact:
        def decide(records: list[Record], changes: Changes) -> ChannelContact:
            contact = contact_from(records[0]) or ChannelContact(address=address)
            change(contact)
            lasting = contact.opted_out or contact.linked_to is not None
            changes.put(records[0].key, contact.model_dump_json(), None if lasting else self.kept)
            return contact

        return await self.store.update([contact_key(contact_id)], decide)

    def aliases(self, address: ChannelAddress) -> list[Key]:
        """Return the keys that map each of the address's names to its contact."""
        names = (address.user, address.phone) if address.phone and _has_both(address) else ()
        return [contact_key(self.id_of(address.channel, name), "alias") for name in names]

    async def link(self, channel: str, user: str, buyer_id: str | None) -> ChannelContact:
        """Link a contact to a buyer, or unlink it. Their next message opens a new conversation."""
        address = ChannelAddress(channel=channel, account="", user=user)
        [contact_id] = await self.ids_of([address])
        if buyer_id is not None:
            changes = Changes(tag_of(buyer_id))
            changes.index(self._linked(buyer_id), contact_id, 0)
            await self.store.commit(changes)

        def relink(contact: ChannelContact) -> None:
            contact.linked_to = buyer_id

        return await self.change(contact_id, address, relink)

    async def export(self, buyer_id: str) -> list[ChannelContact]:
        return list((await self._of(buyer_id)).values())

    async def forget(self, buyer_id: str) -> None:
        keys: list[Key] = []
        for contact_id, contact in (await self._of(buyer_id)).items():
            keys += [contact_key(contact_id, "mailbox"), contact_key(contact_id)]
            keys += self.aliases(contact.address)
        keys += [contact_key(self.pseudonym(buyer_id), "mailbox"), self._linked(buyer_id)]
        for key in keys:
            changes = Changes(key.tag)
            changes.delete(key)
            await self.store.commit(changes)

    async def _of(self, buyer_id: str) -> dict[str, ChannelContact]:
        own = self.pseudonym(buyer_id)
        alias = await self.store.get(contact_key(own, "alias"))
        linked = [each for _, each in await self.store.members(self._linked(buyer_id))]
        found = {each: await self.get(each) for each in (own, alias.value or own, *linked)}
        return {name: each for name, each in found.items() if each and each.answers_to(buyer_id)}

    def _linked(self, buyer_id: str) -> Key:
        return Key(tag_of(buyer_id), f"contacts-of:{self.pseudonym(buyer_id)}")
