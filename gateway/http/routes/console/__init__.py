"""Routes that serve only the console's own pages. They are no public API, and may change."""

from fastapi import APIRouter

from gateway.http.auth import STAFF_ONLY
from gateway.http.routes.console import claims, home, inbox, team, trials

router = APIRouter(prefix="/v1/console", dependencies=STAFF_ONLY, include_in_schema=False)
for part in (home, inbox, claims, team, trials):
    router.include_router(part.router)
