"""The page itself, and what every part of it needs to know."""

from datetime import datetime

from fastapi import APIRouter
from fastapi.responses import FileResponse

from coordinator.desk.handoff_state import MERCHANT
from gateway.http.auth import CurrentStaff, ServicesDep
from gateway.http.proxies import UnlistedProxy
from gateway.web.pages import WEB
from language.numbers.money import decimals
from shop.frozen import Frozen

router = APIRouter()


class Overview(Frozen):
    name: str
    merchant: bool
    shop: str
    demo: bool
    currency: str
    decimals: int
    timezone: str
    buyer_tags: dict[str, str]
    now: datetime
    counts: dict[str, int]  # what awaits attention, by page
    unlisted_proxy: UnlistedProxy | None


@router.get("/desk", include_in_schema=False)
async def desk_page() -> FileResponse:
    return FileResponse(WEB / "desk/index.html", headers={"Cache-Control": "no-cache"})


@router.get("/v1/desk")
async def get_overview(services: ServicesDep, by: CurrentStaff) -> Overview:
    shop, status = services.shops.current, await services.shops.status()
    profile = shop.profile
    return Overview(
        name=by,
        merchant=by == MERCHANT,
        shop=profile.name,
        demo=services.settings.serves_demo,
        currency=profile.currency,
        decimals=decimals(profile.currency),
        timezone=profile.timezone.key,
        buyer_tags={tag: each.name for tag, each in profile.buyer_tags.items()},
        now=services.clock(),
        unlisted_proxy=await services.proxies.unlisted(),
        counts={
            "inbox": await services.desk.inbox.count_waiting(),
            "tickets": await services.desk.tickets.count_open(),
            "claims": await services.claims.repository.count_for_staff(),
            "changes": bool(status.waiting) + len(shop.promotions.paused),
            "webhooks": await services.webhooks.count_failures(),
        },
    )
