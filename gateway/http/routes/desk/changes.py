"""The changes to the shop that wait for the merchant, and the offers that are paused."""

from fastapi import APIRouter

from coordinator.desk.handoff_state import MERCHANT
from gateway.http.auth import CurrentStaff
from gateway.http.dependencies import ShopsDep
from gateway.http.routes.editing.common import Language
from shop.files.messages import translated
from shop.frozen import Frozen
from shop.live import HeldChanges, PriceCut
from shop.live.describe import PausedOffer, paused_offers
from shop.model.promotions import Rule
from shop.model.store_rules import StoreRules
from shop.promotions.pausing import is_unread

router = APIRouter()

_MAX_RULES = 50


class PausedAtDesk(PausedOffer):
    rule: Rule | None  # what it would give if it were resumed
    earlier_rule: Rule | None


class WaitingRules(Frozen):
    """A connected store's rules, of which the merchant has not yet said whether they apply."""

    carried: list[str]
    left_out: list[str]


class PendingChanges(Frozen):
    store_rules: WaitingRules | None
    errors: tuple[str, ...]
    waiting: HeldChanges | None
    paused: list[PausedAtDesk]


@router.get("/v1/desk/changes", include_in_schema=False)
async def get_changes(shops: ShopsDep, by: CurrentStaff, language: Language) -> PendingChanges:
    """Staff see no cost, no floor and no file's error, which may quote either."""
    shop, status = await shops.fresh(), await shops.status()

    def shown(cuts: tuple[PriceCut, ...]) -> tuple[PriceCut, ...]:
        if by == MERCHANT:
            return cuts
        return tuple(cut.model_copy(update={"cost": None}) for cut in cuts if not cut.bargained)

    waiting = status.waiting
    return PendingChanges(
        store_rules=_waiting_rules(shop.store, language, by)
        if shop.store.awaits_confirmation
        else None,
        errors=tuple(translated(each, language) for each in status.errors)
        if by == MERCHANT
        else (),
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


def _waiting_rules(rules: StoreRules, language: str, by: str) -> WaitingRules:
    """Staff see none of them, as a code is worth money."""
    from integrations.stores.rules.wording import explain  # few shops are connected

    if by != MERCHANT:
        return WaitingRules(carried=[], left_out=[])
    names = [each.name for each in rules.offers] + [each.zone for each in rules.rates]
    names += (each.questions[-1] for each in rules.articles)
    return WaitingRules(
        carried=list(dict.fromkeys(names))[:_MAX_RULES],
        left_out=[explain(each, language) for each in rules.left_out[:_MAX_RULES]],
    )
