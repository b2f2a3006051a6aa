"""What a merchant's own site would do, played for the built-in demo shop and for no other."""

from fastapi import APIRouter

from gateway.http.routes.demo import account, catalog, checkout

router = APIRouter(include_in_schema=False)
for part in (catalog, account, checkout):
    router.include_router(part.router)
