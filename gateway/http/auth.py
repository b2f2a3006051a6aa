"""Authentication: the merchant, staff, the holder of a conversation's token, or anyone."""

from dataclasses import dataclass
from hmac import compare_digest
from typing import Annotated

from fastapi import Depends, Request
from fastapi.security import HTTPBearer

from coordinator.conversations.models import Conversation
from coordinator.conversations.repository import UnknownConversation, digest
from coordinator.desk.handoff_state import MERCHANT
from gateway.http.dependencies import DeskDep


class NotSignedIn(Exception):
    def __init__(self, needed: str) -> None:
        super().__init__(f"send {needed} in the header `Authorization: Bearer ...`")


class NotAllowed(Exception):
    pass


@dataclass(frozen=True)
class Caller:
    token_digest: str | None
    merchant: bool

    def need_merchant(self, purpose: str = "this") -> None:
        if self.token_digest is None:
            raise NotSignedIn(f"the merchant's key, which {purpose} needs,")
        if not self.merchant:
            raise NotAllowed(f"{purpose} needs the merchant's key")

    def admit(self, conversation: Conversation) -> None:
        """Raise `UnknownConversation` for a wrong token, so that it cannot probe for ids."""
        if not (self.merchant or self.holds(conversation.token_digest)):
            raise UnknownConversation

    def holds(self, token_digest: str) -> bool:
        return self.token_digest is not None and compare_digest(self.token_digest, token_digest)


class _Bearer(HTTPBearer):
    """Reads the caller, and tells OpenAPI how one signs in."""

    def __init__(self, needs: str | None) -> None:
        super().__init__(scheme_name="bearer")
        self._needs = needs

    async def __call__(self, request: Request) -> Caller:  # type: ignore[override]
        scheme, _, token = request.headers.get("authorization", "").partition(" ")
        token_digest = digest(token.strip()) if scheme.lower() == "bearer" and token else None
        expected = request.state.services.merchant_key_digest
        caller = Caller(token_digest, compare_digest(token_digest or "", expected))
        if self._needs == "merchant":
            caller.need_merchant()
        if self._needs == "token" and token_digest is None:
            raise NotSignedIn("the conversation's token")
        return caller


Anyone = Annotated[Caller, Depends(_Bearer(None))]
TokenHolder = Annotated[Caller, Depends(_Bearer("token"))]  # the route then calls `admit`
MERCHANT_ONLY = [Depends(_Bearer("merchant"))]


async def _staff_name(desk: DeskDep, caller: Anyone) -> str:
    """Return the name under which the caller's actions are recorded. Keys are never cached."""
    if caller.token_digest is None:
        raise NotSignedIn("a staff key or the merchant's key")
    if caller.merchant:
        return MERCHANT
    if member := await desk.staff.holder(caller.token_digest):
        return member.name
    raise NotAllowed("the desk needs a staff key or the merchant's key")


CurrentStaff = Annotated[str, Depends(_staff_name)]
STAFF_ONLY = [Depends(_staff_name)]  # and the merchant
