"""Price protection (价保): a buyer's claim against the shop."""

from collections import Counter
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from typing import NamedTuple

from blackboard.changes import Changes, Record
from blackboard.keys import Key
from claims.claim import Claim, ClaimIntent, ClaimPolicy, ClaimReview, ClauseMatch, Repricing
from claims.coupons import coupons_of
from claims.errors import BadDecision, BadReceipt, ClaimHasMoved
from claims.payouts import PaymentReceipt, PaymentSystem
from claims.repository import ClaimRepository, intent_for
from claims.repricing import (
    REFUND_UNCLEAR,
    Terms,
    in_window,
    owed,
    policy_of,
    reprice,
    spread,
)
from claims.transition import Transition
from claims.wording import worded
from language.numbers.money import format_money
from shop.buyers import Buyers
from shop.ledger import LEDGER
from shop.model.shop import Shop
from shop.orders import Order
from shop.orders.payouts import has_unclear_refund, paid_out, refunded_apart, still_paid
from shop.promotions import Promotions
from shop.quote_controls import CONTROLS_KEY, ControlState, controls_from
from shop.quoting import Quoting

OFFER_DAYS = 7  # for the buyer to confirm
PRETEND = "pretend"  # in place of a proof
_RETRY_AFTER = timedelta(
    minutes=5
)  # after a request that was not taken, or with nowhere to send it
_REBUTTALS = ("price_rose", "bargain", "paid_before")


def _policy_key(order_id: str) -> Key:
    return Key(LEDGER, f"claim-policy:{order_id}")


def _coupons_key(order_id: str) -> Key:
    return Key(LEDGER, f"claim-coupons:{order_id}")


def cite(clause: str, found: Repricing, intent: ClaimIntent, currency: str, language: str) -> str:
    least = format_money(intent.least, currency, language)
    values = {"days": found.policy.days, "least": least, "offer_days": OFFER_DAYS}
    return worded(language, f"clause.{clause}", **values)


def _match_for(order: Order, found: Repricing, intent: ClaimIntent, shop: Shop) -> ClauseMatch:
    clause, shares = owed(order, found)
    if 0 < sum(shares.values()) < intent.least:
        clause, shares = "least", {}
    language = shop.profile.language
    return ClauseMatch(
        clause=clause,
        wording=cite(clause, found, intent, shop.profile.currency, language),
        amount=sum(shares.values()),
        shares=shares,
        refunded_apart=refunded_apart(order),
        answers={name: worded(language, f"protection.{name}") for name in _REBUTTALS if shares},
    )


class Assessment(NamedTuple):
    """What a claim on an order would find, if it were opened now."""

    found: Repricing
    match: ClauseMatch

    def is_new_ground(self, last: Claim | None) -> bool:
        """Return whether this justifies a new claim after `last`. One drop gets one claim."""
        if last is None:
            return True
        if last.state != "archive":
            return False
        if last.outcome == "refused" and last.reason != "staff":
            return last.reason != self.match.clause
        before = last.repricing.prices if last.repricing else {}
        now, then = sum(self.found.prices.values()), sum(before.values())
        # What staff refused may have been a mistyped price, under any real one.
        moved = now != then if last.outcome == "refused" else now < then
        may_be_owed = self.match.amount > 0 or self.found.gap == REFUND_UNCLEAR
        return may_be_owed and (not before or moved)

    def needs_staff(self, last: Claim | None) -> bool:
        """Whether the order may be owed something that nobody has yet been asked to work out."""
        return bool(self.found.gap) and self.match.clause == "drop" and self.is_new_ground(last)

    def unclaimed(self, last: Claim | None) -> int:
        return self.match.amount if self.is_new_ground(last) else 0


@dataclass(frozen=True)
class PriceProtection:
    repository: ClaimRepository
    quoting: Quoting
    buyers: Buyers
    payments: PaymentSystem | None

    async def keep_policy(self, order_id: str, shop: Shop, now: datetime) -> None:
        """Store the policy and coupons that an order was paid under, unless already stored."""
        policy, order = policy_of(shop, now), await self.repository.orders.get(order_id)
        coupons, kept = order and coupons_of(order, shop.promotions), timedelta(policy.days + 90)

        def decide(records: list[Record], changes: Changes) -> None:
            if records[0].value is None:
                changes.put(records[0].key, policy.model_dump_json(), kept)
            if records[1].value is None and coupons and coupons.offers:
                changes.put(records[1].key, coupons.model_dump_json(), kept)

        await self.repository.store.update([_policy_key(order_id), _coupons_key(order_id)], decide)

    async def covers_any(self, orders: list[Order]) -> bool:
        """Whether one of them was paid for under a policy, which may since have been withdrawn."""
        kept = await self.repository.store.read(*(_policy_key(order.id) for order in orders))
        return any(record.value for record in kept)

    async def still_covered(self, orders: list[Order], shop: Shop, now: datetime) -> list[Order]:
        pairs = zip(orders, await self._policies(orders, shop, now), strict=True)
        return [order for order, policy in pairs if in_window(order, policy, now)]

    async def assess(self, order: Order, shop: Shop, now: datetime) -> Assessment:
        found = await reprice(order, await self._terms(order, shop, now), shop, self.quoting, now)
        intent = intent_for("price_protection", order, shop)
        return Assessment(found, _match_for(order, found, intent, shop))

    async def _policies(self, orders: list[Order], shop: Shop, now: datetime) -> list[ClaimPolicy]:
        kept = await self.repository.store.read(*(_policy_key(order.id) for order in orders))
        todays = policy_of(shop, now)
        return [
            ClaimPolicy.model_validate_json(each.value) if each.value else todays for each in kept
        ]

    async def _terms(
        self, order: Order, shop: Shop, now: datetime, claim: Claim | None = None
    ) -> Terms:
        [policy] = await self._policies([order], shop, now)
        tags = order.tags
        if order.source != "quote" and order.buyer_id:  # its tags at the time are not known
            tags = (await self.buyers.get(order.buyer_id)).tags
        kept = (await self.repository.store.get(_coupons_key(order.id))).value
        coupons = (
            Promotions.model_validate_json(kept) if kept else coupons_of(order, shop.promotions)
        )
        return Terms(policy, tags, coupons, await self._claimed(order, shop, claim))

    async def _claimed(self, order: Order, shop: Shop, claim: Claim | None) -> Counter[str]:
        """Count, by offer, the buyer's other orders whose claims rest on it, unless refused."""
        limited = (
            each.per_buyer is not None for each in shop.promotions.offers if not each.private
        )
        if order.buyer_id is None or not any(limited):
            return Counter()
        uses = {
            (other.order_id, offer_id)
            for other in await self.repository.of_buyer(order.buyer_id)
            if other.repricing and other.outcome != "refused" and other.order_id != order.id
            if claim is None or other.opened_at <= claim.opened_at or other.write or other.closed_at
            for offer_id in other.repricing.offers
        }
        return Counter(offer_id for _, offer_id in uses)

    async def _evidence(self, step: Transition, at: datetime, *, unsold: bool = False) -> Repricing:
        claim, order = step.claim, step.order
        terms = await self._terms(order, step.shop, at, claim)
        if claim.repricing:
            terms = replace(terms, policy=claim.repricing.policy)
        found = await reprice(order, terms, step.shop, self.quoting, at, unsold=unsold)
        return found.model_copy(update={"asked_at": claim.opened_at})

    async def gather(self, step: Transition) -> None:
        step.claim.review = None
        _record(step, await self._evidence(step, step.now))

    async def match(self, step: Transition) -> None:
        claim = step.claim
        if claim.write:  # it may have been paid, so only the same request may follow
            return step.go("negotiation")
        match = claim.match = _match(step)
        claim.amount = match.amount
        step.note("matched", **match.model_dump(mode="json"))
        if not claim.intent.may("tell_buyer"):
            step.escalate("shadow")
        elif match.clause != "drop":
            step.news = claim.agreed
            step.close("refused", match.clause)
        elif claim.repricing and claim.repricing.gap:
            step.escalate(claim.repricing.gap)
        elif match.amount > claim.intent.per_claim:
            step.escalate("claim_cap")
        else:
            step.go("negotiation")
        return None

    async def negotiate(self, step: Transition) -> None:
        claim = step.claim
        if claim.awaits == "buyer":
            step.close("refused", "lapsed")
        elif not claim.agreed:
            step.wait("buyer", step.now + timedelta(days=OFFER_DAYS))
        elif not claim.intent.may("pay"):
            step.escalate("by_hand")
        elif await self.review(step) or not step.approved("pay"):
            return
        elif self.payments is None:
            step.wait("payment_system", step.now + _RETRY_AFTER)
        elif claim.write:
            fault = await self.payments.request(claim, claim.write.key, step.now)
            step.go("verification")
            step.note("sent", key=claim.write.key, fault=fault)
            timeout = _RETRY_AFTER if fault else timedelta(hours=claim.intent.wait_hours)
            step.wait("receipt", step.now + timeout)
        else:
            _begin_payout(step)

    async def pretend_to_pay(self, step: Transition) -> None:
        """Close a demo claim as paid with the proof `pretend`. No money moves."""
        if step.claim.awaits != "payment_system" or step.claim.write:
            raise ClaimHasMoved("the claim does not await a payment system")
        if not await self.review(step) and _begin_payout(step):
            step.note(PRETEND)
            _close_as_paid(step, PRETEND)

    async def verify(self, step: Transition) -> None:
        """Fail the verification. A receipt that came in time would have closed the claim."""
        step.fail("no_receipt")

    def recheck(self, step: Transition) -> bool:
        """Replan if a return or cancellation changed what is owed. Return whether it did."""
        claim = step.claim
        changed = claim.state == "negotiation" and not claim.write and _match(step) != claim.match
        if changed:
            step.replan()
        return changed

    async def review(self, step: Transition) -> bool:
        """Reprice an open claim that no money has left for. Return whether it was sent back.

        A price that was revoked gives way to today's. One that ran its course stands. Any other
        fall in what is owed needs the approval of somebody who has seen it.
        """
        claim, then = step.claim, step.claim.repricing
        waiting = claim.state == "negotiation" or (
            claim.state == "escalation" and claim.reason != "paid_after_failing"
        )
        if not waiting or claim.write or then is None or then.gap:
            return False
        if self.recheck(step):
            return True
        step.shop = await self.repository.shops.fresh()
        today = await self._evidence(step, step.now)
        claimed, amount = _match(step).amount, _match(step, today).amount
        if amount == claimed:
            if claim.review and claim.review.reason != "revoked":
                claim.review = None
            return False
        reason = "fell" if amount > claimed else await self._why_less(step, then, today)
        review = ClaimReview(reason=reason, claimed=claimed, today=amount)
        if review == claim.review and reason != "revoked":
            return False
        claim.review = review
        step.note("reviewed", **review.model_dump())
        if reason == "revoked":
            _record(step, today)
            claim.approval, step.news = None, claim.agreed
            await self.match(step)
            if claim.state == "negotiation":
                await self.negotiate(step)
            return True
        if review.in_doubt and claim.approval:
            claim.approval = None
            step.approved("pay")
            return True
        return False

    async def _why_less(self, step: Transition, then: Repricing, today: Repricing) -> str:
        if _revoked(controls_from(await self.repository.store.get(CONTROLS_KEY)), step.order, then):
            return "revoked"
        if today.gap:
            return today.gap
        # If the shop as it now stands would have given that price then, it was no slip.
        again = await self._evidence(step, then.at, unsold=True)
        return "ended" if _match(step, again).amount >= _match(step).amount else "changed"

    def confirm(self, step: Transition, amount: int) -> None:
        """Record the buyer's agreement, if `amount` is still the claim's."""
        if step.claim.awaits == "buyer" and step.claim.amount == amount:
            step.claim.agreed = True
            step.note("agreed", amount=amount)
            if step.reserve():
                step.go("negotiation")

    def take(self, step: Transition, receipt: PaymentReceipt) -> None:
        claim, payment = step.claim, receipt.data
        facts = payment.model_dump() | {"type": receipt.type}
        earlier = [link.facts for link in claim.archive.links if link.event == "receipt"]
        if facts in earlier:
            return
        awaited = claim.write is not None and claim.write.key == payment.payout_id
        given_up = not claim.closed_at and any(e["payout_id"] == payment.payout_id for e in earlier)
        if not (awaited or (given_up and receipt.type == "payout.paid")):
            raise BadReceipt("this claim awaits no receipt for that payout_id")
        step.note("receipt", **facts)
        if not awaited:  # the next confirmation would pay it a second time
            step.escalate("paid_after_failing")
        elif receipt.type == "payout.failed":
            step.order = paid_out(step.order, {n: -share for n, share in _shares(claim).items()})
            claim.write = claim.approval = None
            step.release()
            step.fail("payout_failed")
        elif (payment.amount, payment.currency.upper()) != (claim.amount, claim.currency):
            step.escalate("wrong_amount")
        else:
            _close_as_paid(step, "receipt")

    def settle(self, step: Transition, amount: int) -> None:
        """Deduct from the order what staff paid by hand. An amount of 0 is a refusal."""
        if step.claim.write:
            raise ClaimHasMoved("a payout is on its way: only its receipt can close this claim")
        shares, lines = _shares(step.claim), step.order.lines
        left = {line.id: still_paid(line) for line in lines if still_paid(line)}
        if lines and all(ln.paid is not None for ln in lines) and amount > sum(left.values()):
            raise BadDecision("that is more than the buyer has paid and not had back")
        if amount > sum(shares.values()) or any(n > left.get(id_, 0) for id_, n in shares.items()):
            shares = left
        if amount and shares:
            _pay_out(step, spread(min(amount, sum(shares.values())), shares))


def _match(step: Transition, found: Repricing | None = None) -> ClauseMatch:
    found = found or step.claim.repricing
    assert found
    return _match_for(step.order, found, step.claim.intent, step.shop)


def _record(step: Transition, found: Repricing) -> None:
    step.claim.repricing = found
    step.note("evidence", step.order.model_dump_json(), **found.model_dump(mode="json"))
    step.go("clause_matching")


def _revoked(controls: ControlState, order: Order, found: Repricing) -> bool:
    """Whether a quote issued with this repricing would since have been revoked."""
    times = [
        controls.revoked_at,
        *(controls.revoked_products.get(line.product_id) for line in order.lines),
        *map(controls.revoked_promotions.get, found.offers),
    ]
    return any(time is not None and found.at <= time for time in times)


def _begin_payout(step: Transition) -> bool:
    """Reserve and record a payout, and return whether it fits the daily cap.

    The order is lowered before the money leaves, so that a return cannot refund it too.
    """
    if fits := step.reserve():
        _pay_out(step, _shares(step.claim))
        step.claim.channel = "payment_system"
        step.intend("pay")
    return fits


def _close_as_paid(step: Transition, proof: str) -> None:
    step.claim.write, step.claim.proofs, step.news = None, [proof], True
    step.close("paid")


def _pay_out(step: Transition, shares: dict[str, int]) -> None:
    """Deduct a payout from the order, keeping it apart from earlier refunds."""
    unclear = has_unclear_refund(step.order)
    step.order = paid_out(step.order, shares)
    if (match := step.claim.match) and not unclear:
        step.order = step.order.model_copy(update={"refunded_apart": match.refunded_apart})


def _shares(claim: Claim) -> dict[str, int]:
    return claim.match.shares if claim.match else {}
