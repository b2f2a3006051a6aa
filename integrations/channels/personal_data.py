"""Export and erasure of a buyer's contacts, and of what they said before they were linked."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from coordinator.privacy.personal_data import PersonalDataStore, erase, export
from integrations.channels.contacts import Contacts
from shop.buyers import Buyers


@dataclass(frozen=True)
class LinkedContacts:
    contacts: Contacts
    others: Mapping[str, PersonalDataStore]
    buyers: Buyers

    async def export(self, buyer_id: str) -> list[dict[str, Any]]:
        found = []
        for contact in await self.contacts.export(buyer_id):
            linked = contact.own_buyer_id != buyer_id
            before = await export(self.others, contact.own_buyer_id) if linked else None
            found.append(dict(contact) | {"before_linking": before})
        return found

    async def forget(self, buyer_id: str) -> None:
        for contact in await self.contacts.export(buyer_id):
            if contact.own_buyer_id != buyer_id:
                await erase(self.others, contact.own_buyer_id)
                await self.buyers.forget(contact.own_buyer_id)
        await self.contacts.forget(buyer_id)
