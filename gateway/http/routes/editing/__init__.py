"""The console's routes for editing the shop. They are no part of the public API."""

from fastapi import APIRouter

from gateway.http.routes.editing import edits, files, lists

router = APIRouter(prefix="/v1/console/shop", include_in_schema=False)
for part in (edits, lists, files):
    router.include_router(part.router)
