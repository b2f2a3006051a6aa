"""The changes to the shop that wait for the merchant, and the offers that are paused."""

from fastapi import APIRouter

from coordinator.desk.handoff_state import MERCHANT
from gateway.http.auth import CurrentStaff
from gateway.http.dependencies import ShopsDep
from shop.frozen import Frozen
from shop.live import HeldChanges, PriceCut
from shop.live.describe import PausedOffer, paused_offers
from shop.model.promotions import Rule
from shop.promotions.pausing import is_unread

router = APIRouter()


class PausedAtDesk(PausedOffer):
    rule: Rule | None  # what it would give if it were resumed
    earlier_rule: Rule | None


class PendingChanges(Frozen):
    errors: tuple[str, ...]
    waiting: HeldChanges | None
    paused: list[PausedAtDesk]


@router.get("/v1/desk/changes", include_in_schema=False)
async def get_changes(shops: ShopsDep, by: CurrentStaff) -> PendingChanges:
    """Staff see no cost, no floor and no file's error, which may quote either."""
    shop, status = await shops.fresh(), await shops.status()

    def shown(cuts: tuple[PriceCut, ...]) -> tuple[PriceCut, ...]:
        if by == MERCHANT:
            return cuts
        return tuple(cut.model_copy(update={"cost": None}) for cut in cuts if not cut.bargained)

    waiting = status.waiting
    return PendingChanges(
        errors=status.errors if by == MERCHANT else (),
        waiting=waiting.model_copy(update={"cuts": shown(waiting.cuts)}) if waiting else None,
        paused=[
            PausedAtDesk(
                **dict(notice) | {"cuts": shown(notice.cuts)},
                rule=None if is_unread(paused.offer.rule) else paused.offer.rule,
                earlier_rule=paused.before,
            )
            for notice, paused in zip(
                paused_offers(shop, status), shop.promotions.paused, strict=True
            )
        ],
    )
