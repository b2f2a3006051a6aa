"""The state machine that every claim runs on. Each step is one commit, and safe to repeat."""

from collections.abc import Awaitable, Callable, Hashable
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import timedelta
from typing import Protocol, get_args

from blackboard.changes import Changes, Work
from claims.carriers.scenario import CarrierClaims, falls_overdue, overdue_term
from claims.claim import Claim, ClaimPayment, Kind
from claims.errors import BadReceipt, NothingToClaim
from claims.payouts import PaymentReceipt
from claims.price_protection import PriceProtection
from claims.repository import ClaimRepository
from claims.transition import Transition
from shop.ledger import LEDGER
from shop.orders import Order
from shop.quote_controls import CONTROLS_KEY

_NEWS_RETRY = timedelta(minutes=2)  # between looks at whether they have handed back


class Scenario(Protocol):
    async def gather(self, step: Transition) -> None: ...
    async def match(self, step: Transition) -> None: ...
    async def negotiate(self, step: Transition) -> None: ...
    async def verify(self, step: Transition) -> None: ...
    def recheck(self, step: Transition) -> bool: ...
    def settle(self, step: Transition, amount: int) -> None: ...


@dataclass(frozen=True)
class ClaimService:
    repository: ClaimRepository
    protection: PriceProtection
    carriers: CarrierClaims
    notify: Callable[[str, Work], Awaitable[bool]]  # a conversation; False while staff own it
    _reviewed: dict[Hashable, set[str]] = field(default_factory=dict, init=False)

    @property
    def handlers(self) -> dict[str, Callable[[Work], Awaitable[None]]]:
        return {"claim": self._work, "claim.news": self._send_news, "claim.overdue": self._overdue}

    def scenario(self, kind: Kind) -> Scenario:
        return self.carriers if kind == "carrier" else self.protection

    async def ask(self, order: Order, conversation_id: str | None) -> Claim:
        """Return the order's price protection claim, opening one if there is new ground."""
        repository, shop = self.repository, await self.repository.shops.fresh()
        last = (await repository.latest("price_protection", order.id)).get(order.id)
        today = await self.protection.assess(order, shop, repository.clock())
        if last is None or today.is_new_ground(last):
            last = await repository.open("price_protection", order, last, conversation_id)

        async def refresh(step: Transition) -> None:
            claim = step.claim
            if conversation_id and not (claim.erased or claim.closed_at):
                claim.conversation_id = conversation_id
            if claim.awaits == "buyer" and today.match.amount > claim.amount:
                step.go("evidence")
            else:
                await self.protection.review(step)

        return await self.advance_now(await repository.change(last.id, refresh))

    async def review(self, claim: Claim) -> Claim:
        """Return the claim after a fresh look at what is owed, if it is for price protection."""

        async def look(step: Transition) -> None:
            await self.protection.review(step)

        if claim.kind != "price_protection" or claim.closed_at:
            return claim
        return await self.advance_now(await self.repository.change(claim.id, look))

    async def listed(self, claim_ids: list[str]) -> list[Claim]:
        """Return claims for the desk, which polls it.

        Each claim is reviewed after a change of the shop or its controls, and else once a minute.
        """
        repository = self.repository
        shop, controls = await repository.shops.fresh(), await repository.store.get(CONTROLS_KEY)
        moment = shop.stamp, controls.value, repository.clock().replace(second=0, microsecond=0)
        seen = self._reviewed.get(moment, set())
        self._reviewed.clear()
        self._reviewed[moment] = seen
        for claim in await repository.read(claim_ids):
            if claim.id not in seen:
                await self.review(claim)
                seen.add(claim.id)
        return await repository.read(claim_ids)

    async def confirm(self, claim_id: str, amount: int) -> Claim:
        async def agree(step: Transition) -> None:
            if not await self.protection.review(step):
                self.protection.confirm(step, amount)

        return await self.advance_now(await self.repository.change(claim_id, agree))

    async def pursue(self, order: Order) -> Claim:
        """Return the order's only carrier claim, opening it if the parcel is overdue."""
        if last := (await self.repository.latest("carrier", order.id)).get(order.id):
            return last
        if (
            overdue_term(order, await self.repository.shops.fresh(), self.repository.clock())
            is None
        ):
            raise NothingToClaim(
                "the order is not overdue under any carrier's terms in claims.yaml"
            )
        return await self.advance_now(
            await self.repository.open("carrier", order, None, order.conversation_id)
        )

    async def take(self, receipt: PaymentReceipt) -> Claim:
        async def record(step: Transition) -> None:
            claim, payment = step.claim, receipt.data
            if (receipt.type == "payment.received") != (claim.kind == "carrier"):
                raise BadReceipt(f"a {claim.kind} claim takes no {receipt.type}")
            if claim.kind == "price_protection":
                self.protection.take(step, receipt)
            elif payment.reference is None or payment.currency.upper() != claim.currency:
                raise BadReceipt(f"money received needs its reference, and is in {claim.currency}")
            else:
                money = ClaimPayment(amount=payment.amount, at=receipt.timestamp)
                self.carriers.receive(step, payment.reference, money)

        return await self.repository.change(receipt.data.claim_id, record)

    async def advance_now(self, claim: Claim) -> Claim:
        """Take at once every step that needs no outside party, and return the claim."""

        async def inward(step: Transition) -> None:
            if _is_internal_step(step.claim):
                await self._advance(step)

        while _is_internal_step(claim):
            claim = await self.repository.change(claim.id, inward)
        return claim

    async def order_changed(self, work: Work) -> None:
        """Handle an order's event: keep its policy, recheck its claims and watch its parcel."""
        repository, order_id, event = self.repository, work.data["order_id"], work.data["event"]
        shop, now = repository.shops.current, repository.clock()
        if work.data["status"] == "pending":
            return
        just_paid = event in ("created", "paid", "shipped", "delivered")
        if just_paid and shop.profile.price_protection_days and work.data["source"] != "import":
            await self.protection.keep_policy(order_id, shop, now)
        for kind in get_args(Kind):
            if claim := (await repository.latest(kind, order_id)).get(order_id):
                await repository.change(claim.id, self._recheck)
        if shop.claims.carriers and work.data["status"] in ("shipped", "delivered"):
            await self._watch(order_id)

    async def _recheck(self, step: Transition) -> None:
        self.scenario(step.claim.kind).recheck(step)

    async def _watch(self, order_id: str) -> None:
        order = await self.repository.orders.get(order_id)
        if order and order.source != "import":  # past orders are for the scan to list
            changes = Changes(LEDGER)
            for term, at in falls_overdue(order, self.repository.shops.current).items():
                name = f"claim-overdue:{term}:{order_id}"
                changes.schedule(Work(name, "claim.overdue", {"order_id": order_id}), at)
            if changes.steps:
                await self.repository.store.commit(changes)

    async def _overdue(self, work: Work) -> None:
        if order := await self.repository.orders.get(work.data["order_id"]):
            with suppress(NothingToClaim):
                await self.pursue(order)

    async def _work(self, work: Work) -> None:
        async def if_due(step: Transition) -> None:
            if step.claim.due and step.claim.due <= step.now:
                await self._advance(step)
            elif step.claim.due:  # woken early, by a clock that is ahead: keep the timer
                raise TimeoutError

        await self.repository.change(work.data["claim_id"], if_due)

    async def _advance(self, step: Transition) -> None:
        scenario = self.scenario(step.claim.kind)
        match step.claim.state:
            case "intent":
                step.go("evidence")
            case "evidence":
                await scenario.gather(step)
            case "clause_matching":
                await scenario.match(step)
            case "negotiation":
                await scenario.negotiate(step)
            case "verification":
                await scenario.verify(step)

    async def _send_news(self, work: Work) -> None:
        claim = await self.repository.get(work.data["claim_id"])
        if claim.conversation_id and not await self.notify(claim.conversation_id, work):
            changes = Changes(LEDGER)
            changes.schedule(work, self.repository.clock() + _NEWS_RETRY)
            await self.repository.store.commit(changes)


def _is_internal_step(claim: Claim) -> bool:
    outward = claim.state == "verification" or (claim.state == "negotiation" and claim.write)
    return claim.due is not None and claim.awaits is None and not outward
