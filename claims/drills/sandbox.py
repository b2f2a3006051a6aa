"""A made-up shop with the merchant's limits, its own store and its own clock."""

from contextlib import suppress
from datetime import datetime, timedelta
from pathlib import Path

import httpx2

from blackboard.changes import Changes, Work
from blackboard.sqlite_store import SqliteStore
from claims.carriers.client import CarrierClient
from claims.carriers.scenario import CarrierClaims
from claims.claim import Claim, Kind
from claims.decisions import Approve, decide
from claims.drills.stand_ins import TRACKING, StandInCarrier, StandInPayments, WorkerKilled
from claims.price_protection import PriceProtection
from claims.repository import ClaimRepository
from claims.state_machine import ClaimService
from shop.buyers import Buyers
from shop.keys.keyring import Keyring
from shop.ledger import LEDGER, Ledger
from shop.live import LiveShop
from shop.model.catalog import ONLY_VARIANT, Product, Variant
from shop.model.claim_rules import ClaimableGoods, ClaimRules
from shop.model.shop import Shop
from shop.orders import Order, Orders
from shop.orders.order import OrderLine, order_key
from shop.quoting import Quoting

_LEASE = timedelta(seconds=30)
_DEFAULT_CAP = 10_000  # minor units, for a scenario that has no caps yet
_MAX_STEPS = 100


class DrillSandbox:
    """Of the real shop it takes only the profile and one scenario's limits."""

    def __init__(self, real: Shop, kind: Kind, fault: str, folder: Path, now: datetime) -> None:
        self.kind, self.now, self._folder = kind, now, folder
        self.payments, self.carrier = StandInPayments(fault), StandInCarrier(fault)
        rules = real.claims.of(kind)
        if rules.stage == "shadow" and not (rules.per_claim and rules.per_day):
            cap = max(_DEFAULT_CAP, rules.least)
            rules = rules.model_copy(update={"per_claim": cap, "per_day": cap})
        self.amount = max(1, min(rules.per_claim, rules.per_day))  # the most that may be claimed
        changes = {"stage": "expanded", "except_goods": ClaimableGoods()}
        if fault == "daily_cap":  # so that the second claim is the one that does not fit
            changes["per_day"] = min(rules.per_day, self.amount)
        rules = rules.model_copy(update={k: v for k, v in changes.items() if hasattr(rules, k)})
        product = Product("drill", "Drill", (Variant(ONLY_VARIANT, self.amount),))
        self._shop = Shop(
            profile=real.profile.model_copy(update={"price_protection_days": 7}),
            products={product.id: product},
            claims=ClaimRules(carriers=(self.carrier.terms(self.amount),)).model_copy(
                update={kind: rules}
            ),
        )

    async def start(self) -> None:
        """Start a worker that knows only what the store holds."""
        store = self.store = await SqliteStore.open(self._folder / "store.sqlite")
        shops, keys = LiveShop(store, self._clock), Keyring(self._folder, self._clock, _LEASE)
        await shops.publish(self._shop)
        ledger = Ledger(store, keys.pseudonym)
        self.orders = Orders(store, shops, ledger, keys, self._clock)
        quoting = Quoting(store, shops, ledger, keys, _LEASE)
        repository = ClaimRepository(
            store, shops, self.orders, self._clock, keys.pseudonym, lambda kind, event: None
        )
        self.claims = ClaimService(
            repository,
            PriceProtection(repository, quoting, Buyers(store), self.payments),
            CarrierClaims(CarrierClient({}, 10, httpx2.MockTransport(self.carrier.answer))),
            _notify_nobody,
        )

    async def open_claim(self, order_id: str = "drill-1") -> Claim:
        """Return the claim on a new order that was overpaid and is overdue, agreed by its buyer."""
        paid = 2 * self.amount
        order = Order(
            id=order_id,
            status="shipped",
            currency=self._shop.profile.currency,
            total=paid,
            lines=(OrderLine(id="1", product_id="drill", paid=paid),),
            paid_at=self.now,
            placed_at=self.now,
            carrier=self._shop.claims.carriers[0].name,
            tracking=TRACKING,
            promised_date=(self.now - timedelta(days=3)).date(),
        )
        changes = Changes(LEDGER)
        changes.put(order_key(order.id), order.model_dump_json())
        await self.store.commit(changes)
        if self.kind == "carrier":
            return await self.claims.pursue(order)
        claim = await self.claims.ask(order, None)
        return await self.claims.confirm(claim.id, claim.amount)

    async def approve(self, claim: Claim) -> Claim:
        """Approve the step that the claim awaits, if any, and run what follows."""
        if claim.awaits == "approval" and claim.wanted:
            approval = Approve.model_construct(
                do="approve", action=claim.wanted, amount=claim.amount
            )
            await decide(self.claims, claim.id, approval, "drill")
        return await self.run(claim)

    async def run(self, claim: Claim, until: datetime | None = None) -> Claim:
        """Run the claims' timers that are due, after moving the clock on to `until`."""
        self.now = max(self.now, until or self.now)
        for _ in range(_MAX_STEPS):
            if not (leases := await self.store.lease(self.now, self.now + _LEASE, 1)):
                break
            with suppress(WorkerKilled):
                if handler := self.claims.handlers.get(leases[0].work.kind):
                    await handler(leases[0].work)
                changes = Changes(leases[0].tag)
                changes.finish(leases[0])
                await self.store.commit(changes)
                continue
            await self.store.close()
            await self.start()
            self.now += 2 * _LEASE
        return await self.claims.repository.get(claim.id)

    async def paid_out(self, claim: Claim) -> int:
        """Return what the claim's order shows as paid out."""
        order = await self.orders.get(claim.order_id)
        return sum(line.paid_out for line in order.lines) if order else 0

    def _clock(self) -> datetime:
        return self.now


async def _notify_nobody(conversation_id: str, news: Work) -> bool:
    return True
