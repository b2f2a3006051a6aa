"""The desk's page and its API. A route opens to staff by asking for `CurrentStaff`."""

from fastapi import APIRouter

from gateway.http.routes import console
from gateway.http.routes.desk import (
    changes,
    conversations,
    home,
    questions,
    scripts,
    staff,
    tickets,
    tools,
    webhooks,
)

router = APIRouter(tags=["desk"])
for part in (home, changes, conversations, tickets, questions, scripts, tools, webhooks, staff):
    router.include_router(part.router)
router.include_router(console.router)
