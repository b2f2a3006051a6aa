"""The desk's page and its API. A route opens to staff by asking for `AtDesk`."""

from fastapi import APIRouter

from gateway.http.routes.desk import (
    changes,
    conversations,
    home,
    questions,
    staff,
    tickets,
    tools,
    webhooks,
)
from gateway.http.routes.desk import scripts as lines

router = APIRouter(tags=["desk"])
for part in (home, changes, conversations, tickets, questions, lines, tools, webhooks, staff):
    router.include_router(part.router)
