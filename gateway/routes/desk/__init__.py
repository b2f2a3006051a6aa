"""The desk's page and its API. A route opens to staff by asking for `AtDesk`."""

from fastapi import APIRouter

from gateway.routes.desk import (
    changes,
    conversations,
    home,
    lines,
    questions,
    staff,
    tickets,
    tools,
    webhooks,
)

router = APIRouter(tags=["desk"])
for part in (home, changes, conversations, tickets, questions, lines, tools, webhooks, staff):
    router.include_router(part.router)
