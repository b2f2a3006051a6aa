"""The busiest request takes a short way to its endpoint."""

from contextlib import suppress

from pydantic import ValidationError
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Match, Route
from starlette.types import Scope

from gateway.http.auth import token_holder
from gateway.http.routes.conversations import ShopperMessage, send_message


class MessageShortcut(Route):
    """Spares a sound message FastAPI's routers and dependency solver, a tenth of a turn's CPU.

    Any other request goes on to the usual route, which words the refusal.
    """

    def __init__(self) -> None:
        super().__init__("/v1/conversations/{conversation_id}/messages", _send, methods=["POST"])

    def matches(self, scope: Scope) -> tuple[Match, Scope]:
        match, found = super().matches(scope)
        if match is Match.FULL:
            with suppress(ValidationError):
                return match, {
                    **found,
                    "message": ShopperMessage.model_validate_json(scope["body"]),
                }
        return Match.NONE, {}


async def _send(request: Request) -> Response:
    conversation_id, caller = request.path_params["conversation_id"], await token_holder(request)
    return await send_message(conversation_id, request.scope["message"], request, caller)
