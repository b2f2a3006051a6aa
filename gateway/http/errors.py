"""The one place where errors become HTTP: RFC 9457 problem details, each kind a stable `type`."""

import re
from collections.abc import Mapping
from http import HTTPStatus
from typing import Any

import structlog
from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from pydantic import BaseModel
from starlette.exceptions import HTTPException

from agents.memory.scripts import UnfitLine, UnknownLine
from blackboard.store import StoreUnavailable
from claims import errors as claims
from coordinator.conversations import photos
from coordinator.conversations.repository import UnknownConversation
from coordinator.desk.ratings import UnknownReply
from coordinator.desk.staff import NameTaken, UnknownStaff
from coordinator.desk.tickets import UnknownTicket
from coordinator.experiments import experiment
from coordinator.turns import MessageIdReused, TooManyUnanswered
from gateway.http.auth import NotAllowed, NotSignedIn
from gateway.http.limits import ConversationFull, RateLimited
from gateway.http.schemas import validation_message
from integrations.channels.channel import FileUnavailable
from integrations.channels.whatsapp import NotFromMeta
from integrations.stores import BadSignature
from integrations.webhooks import UnknownEvent
from shop.live import NothingPublished, NothingWaiting, NotInCatalog
from shop.model.quote import NotQuotable, OutOfStock, OverPurchaseLimit, QuotingPaused
from shop.orders import errors as refusals

log = structlog.get_logger()

# An error's `type` is its class's name (a subclass has its own), so renaming one is a break.
STATUSES: dict[type[Exception], int] = {
    NotSignedIn: 401,
    BadSignature: 401,
    NotAllowed: 403,
    NotFromMeta: 403,
    FileUnavailable: 404,
    UnknownConversation: 404,
    UnknownReply: 404,
    MessageIdReused: 422,
    TooManyUnanswered: 429,
    RateLimited: 429,
    ConversationFull: 409,
    photos.UnknownPhoto: 404,
    photos.NotAPhoto: 415,
    photos.TooManyPhotos: 409,
    photos.PhotoBudgetSpent: 429,
    NameTaken: 409,
    UnknownStaff: 404,
    UnknownTicket: 404,
    UnknownLine: 404,
    UnfitLine: 422,
    UnknownEvent: 404,
    NotQuotable: 422,
    OutOfStock: 409,
    OverPurchaseLimit: 409,
    QuotingPaused: 409,
    refusals.OrderRefused: 409,
    refusals.ForgedQuote: 422,
    refusals.QuoteExpired: 422,
    refusals.BadReturn: 422,
    refusals.FutureDate: 422,
    refusals.UnknownQuote: 404,
    refusals.UnknownOrder: 404,
    claims.UnknownClaim: 404,
    claims.ClaimHasMoved: 409,
    claims.NothingToClaim: 409,
    claims.BadDecision: 422,
    claims.BadReceipt: 422,
    claims.ForgedReceipt: 401,
    NotInCatalog: 404,
    NothingWaiting: 409,
    NothingPublished: 503,
    experiment.UnknownExperiment: 404,
    experiment.UnknownArm: 422,
    experiment.CannotRun: 422,
    experiment.ExperimentStopped: 409,
    experiment.ExperimentUnderWay: 409,
}
_HEADERS = {
    401: {"WWW-Authenticate": "Bearer"},
    429: {"Retry-After": "1"},
    503: {"Retry-After": "1"},
}


class ProblemDetails(BaseModel):
    type: str
    title: str
    status: int
    detail: str


MEDIA_TYPE = "application/problem+json"
_CONTENT = {MEDIA_TYPE: {"schema": {"$ref": "#/components/schemas/ProblemDetails"}}}
RESPONSES: dict[int | str, dict[str, Any]] = {
    "4XX": {"description": "Refused; `type` says why.", "content": _CONTENT},
    503: {"description": "Send the same again after `Retry-After`.", "content": _CONTENT},
}


def problem(
    status: int, kind: str, detail: str, headers: Mapping[str, str] | None = None, **more: Any
) -> JSONResponse:
    body = {
        "type": f"urn:zhanggui:problem:{kind}",
        "title": kind.replace("-", " ").capitalize(),
        "status": status,
        "detail": detail,
    }
    headers = {**_HEADERS.get(status, {}), **(headers or {})}
    return JSONResponse(body | more, status, headers, MEDIA_TYPE)


def install(app: FastAPI) -> None:
    for kind in STATUSES:
        app.add_exception_handler(kind, _refused)
    app.exception_handler(RequestValidationError)(_invalid)
    app.exception_handler(HTTPException)(_plain)
    app.add_exception_handler(StoreUnavailable, _store_unavailable)
    app.add_exception_handler(Exception, _internal_error)
    generate = app.openapi

    def openapi() -> dict[str, Any]:
        """Given the model in `RESPONSES`, FastAPI would list it under each route's own type."""
        document = generate()
        document["components"]["schemas"]["ProblemDetails"] = ProblemDetails.model_json_schema()
        return document

    app.openapi = openapi  # type: ignore[method-assign]


async def _refused(request: Request, error: Exception) -> JSONResponse:
    status = next(STATUSES[kind] for kind in type(error).__mro__ if kind in STATUSES)
    return refusal(status, error)


def refusal(status: int, error: Exception) -> JSONResponse:
    kind = re.sub(r"\B([A-Z])", r"-\1", type(error).__name__).lower()
    wait = {"Retry-After": str(error.retry_after)} if isinstance(error, RateLimited) else None
    return problem(status, kind, str(error), wait)


async def _invalid(request: Request, error: RequestValidationError) -> JSONResponse:
    body = request.scope["route"].body_field
    errors = [
        {
            "field": ".".join(map(str, each["loc"][1:] or each["loc"]))[:100],
            "message": validation_message(each, body and body.field_info.annotation),
        }
        for each in error.errors()[:20]
        if not (each["type"] == "too_short" and each["input"])  # its items were refused, and say so
    ]
    detail = "; ".join("{field}: {message}".format(**each) for each in errors)
    return problem(422, "invalid-request", detail, errors=errors)


async def _plain(request: Request, error: HTTPException) -> JSONResponse:
    kind = HTTPStatus(error.status_code).phrase.lower().replace(" ", "-")
    return problem(error.status_code, kind, error.detail, error.headers)


async def _store_unavailable(request: Request, error: Exception) -> JSONResponse:
    log.error("the store is unavailable", cause=str(error))
    return problem(503, "store-unavailable", "the store is not answering; send the same again")


async def _internal_error(request: Request, error: Exception) -> JSONResponse:
    return problem(500, "internal-error", "this is a fault of ours; the server's log has the cause")
