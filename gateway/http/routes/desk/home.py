"""The page itself, and what every part of it needs to know."""

from datetime import datetime

from fastapi import APIRouter
from fastapi.responses import FileResponse

from coordinator.desk.handoff_state import MERCHANT
from gateway.http.auth import CurrentStaff
from gateway.http.dependencies import (
    ClaimsDep,
    ClockDep,
    DeskDep,
    ProxyWatchDep,
    SettingsDep,
    ShopsDep,
    WebhooksDep,
)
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
async def get_overview(
    shops: ShopsDep,
    settings: SettingsDep,
    clock: ClockDep,
    proxies: ProxyWatchDep,
    desk: DeskDep,
    claims: ClaimsDep,
    webhooks: WebhooksDep,
    by: CurrentStaff,
) -> Overview:
    shop, status = shops.current, await shops.status()
    profile = shop.profile
    return Overview(
        name=by,
        merchant=by == MERCHANT,
        shop=profile.name,
        demo=settings.serves_demo,
        currency=profile.currency,
        decimals=decimals(profile.currency),
        timezone=profile.timezone.key,
        buyer_tags={tag: each.name for tag, each in profile.buyer_tags.items()},
        now=clock(),
        unlisted_proxy=await proxies.unlisted(),
        counts={
            "inbox": await desk.inbox.count_waiting(),
            "tickets": await desk.tickets.count_open(),
            "claims": await claims.repository.count_for_staff(),
            "changes": bool(status.waiting) + len(shop.promotions.paused),
            "webhooks": await webhooks.count_failures(),
        },
    )
