"""A claim's archive: a hash chain, with texts beside it that can be erased."""

import json
import secrets
from datetime import datetime
from hashlib import sha256
from typing import Any

from pydantic import BaseModel

from shop.frozen import Frozen


def fingerprint(data: Any) -> str:
    text = json.dumps(data, sort_keys=True, separators=(",", ":"), ensure_ascii=False)
    return sha256(text.encode()).hexdigest()


class AuditText(Frozen):
    salt: str  # erased with the words, so that their digest confirms no guess
    words: str

    @property
    def digest(self) -> str:
        return fingerprint([self.salt, self.words])


class AuditEntry(Frozen):
    claim_id: str
    at: datetime
    state: str
    event: str
    by: str | None = None
    facts: dict[str, Any] = {}  # plain JSON, and nothing that names a buyer
    text: str | None = None  # the digest of the text beside it
    previous: str
    hash: str = ""

    def sealed(self) -> "AuditEntry":
        digest = fingerprint(self.model_dump(mode="json", exclude={"hash"}))
        return self.model_copy(update={"hash": digest})


class AuditLog(BaseModel):
    head: str = ""  # the last link's hash
    links: list[AuditEntry] = []
    texts: dict[int, AuditText] = {}  # by the position of their link

    def add(self, words: str | None, **fields: Any) -> None:
        digest = None
        if words:
            text = self.texts[len(self.links)] = AuditText(salt=secrets.token_hex(16), words=words)
            digest = text.digest
        self.links.append(AuditEntry(previous=self.head, text=digest, **fields).sealed())
        self.head = self.links[-1].hash

    def fault(self) -> str | None:
        """Return the first break in the chain, or None. An erased text is not a break."""
        previous = ""
        for position, link in enumerate(self.links):
            if link.previous != previous or link.sealed() != link:
                return f"link {position} was changed, moved or put in"
            previous = link.hash
        if not self.links or previous != self.head:
            return "links are missing from the end"
        for position, text in self.texts.items():
            if position not in range(len(self.links)) or self.links[position].text != text.digest:
                return f"the text of link {position} was changed"
        return None
