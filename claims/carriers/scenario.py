"""The carrier scenario: file through each channel in turn, and verify what is promised."""

from dataclasses import dataclass
from datetime import date, datetime, time, timedelta

from claims.carriers.client import CarrierClient, ChannelUnavailable, Filing
from claims.carriers.letters import letter, wording
from claims.carriers.replies import CarrierReply
from claims.claim import Channel, Claim, ClaimedParcel, ClaimPayment, ClauseMatch, Promise
from claims.transition import Transition
from claims.wording import worded, words
from language.numbers.money import format_money
from shop.model.claim_rules import Carrier
from shop.model.shop import Shop
from shop.orders import Order

_ONLINE: tuple[Channel, ...] = ("api", "form", "chat")
_ANSWERABLE = ("api", "chat")  # a form takes no reply
_FINAL = ("denied", "unavailable")
_LONGEST_PROMISE = timedelta(days=90)
_BANK_DELAY = timedelta(days=3)
_CLOCK_SKEW = timedelta(minutes=5)


def _end_of(day: date, shop: Shop) -> datetime:
    return datetime.combine(day + timedelta(days=1), time(), shop.profile.timezone)


def falls_overdue(order: Order, shop: Shop, carrier: Carrier | None = None) -> dict[str, datetime]:
    """Return when each term starts to apply. An undelivered parcel prefers the `lost` term."""
    carrier = carrier or shop.claims.carrier_named(order.carrier)
    promised = order.promised_date
    if not (carrier and promised and promised.year < 9000):
        return {}
    if order.status == "shipped" and carrier.lost:
        return {"lost": _end_of(promised + timedelta(carrier.lost.after_days), shop)}
    if carrier.late:
        late = _end_of(promised + timedelta(carrier.late.after_days), shop)
        if order.status == "shipped" or (order.delivered_at and order.delivered_at >= late):
            return {"late": late}
    return {}


def overdue_term(
    order: Order, shop: Shop, now: datetime, carrier: Carrier | None = None
) -> str | None:
    return next((t for t, at in falls_overdue(order, shop, carrier).items() if at <= now), None)


def _carrier(claim: Claim) -> Carrier:
    assert claim.parcel
    return claim.parcel.carrier


@dataclass(frozen=True)
class CarrierClaims:
    channels: CarrierClient

    async def gather(self, step: Transition) -> None:
        order, carrier = step.order, step.shop.claims.carrier_named(step.order.carrier)
        if not (carrier and order.promised_date and order.tracking):
            return step.escalate("order_incomplete")
        step.claim.parcel = ClaimedParcel(
            at=step.now, carrier=carrier, promised=order.promised_date
        )
        terms = carrier.model_dump(mode="json", include={"name", "late", "lost"})
        step.note("evidence", order.model_dump_json(), promised=str(order.promised_date), **terms)
        return step.go("clause_matching")

    async def match(self, step: Transition) -> None:
        claim, intent = step.claim, step.claim.intent
        match = claim.match = _match(step)
        claim.amount = match.amount
        if match.amount:
            rebuttals = (name for name in words()["verdicts"] if name.startswith("rebuttal."))
            answers = {name: wording(step, name) for name in rebuttals}
            claim.match = match.model_copy(update={"answers": answers})
        step.note("matched", **claim.match.model_dump(mode="json"))
        if not intent.may("phone_task"):
            step.escalate("shadow")
        elif match.clause not in ("late", "lost"):
            step.close("refused", match.clause)
        elif not match.amount:
            step.escalate("order_incomplete")
        elif match.amount > intent.per_claim:
            step.escalate("claim_cap")
        else:
            _next_channel(step)

    async def negotiate(self, step: Transition) -> None:
        claim = step.claim
        if claim.write and claim.channel:
            filing = _filing(step)._replace(
                key=claim.write.key, text=letter(step, claim.write.action)
            )
            try:
                reply = await self.channels.send(_carrier(claim), claim.channel, filing)
            except ChannelUnavailable as fault:
                reply = CarrierReply("unavailable", str(fault))
            self.hear(step, reply)
        elif self.recheck(step):
            return
        elif claim.channel == "complaint":
            if step.approved("complain"):
                step.intend("complain", wording(step, "complaint"))
                claim.write = None  # staff send it
                step.escalate("complaint")
        elif (claim.channel == "phone" or step.approved("file")) and _reserved(step):
            step.news = not any(link.event == "write" for link in claim.archive.links)
            if claim.channel == "phone":
                step.intend("phone_task", wording(step, "script"))
                claim.write = None
                step.wait("call")
            else:
                step.intend("file", letter(step, "file"))

    def recheck(self, step: Transition) -> bool:
        """Replan if the clause has changed, as when a parcel turns up. Return whether it did."""
        claim = step.claim
        unsent = claim.state == "negotiation" and not claim.write
        changed = unsent and claim.match is not None and _match(step).clause != claim.match.clause
        if changed:
            claim.tried = []
            step.replan()
        return changed

    def hear(self, step: Transition, reply: CarrierReply) -> None:
        claim = step.claim
        said = {"verdict": reply.verdict, "ticket": reply.ticket, "amount": reply.amount}
        step.note("heard", reply.words, None, channel=claim.channel, **said)
        claim.write, claim.promise.ticket = None, reply.ticket or claim.promise.ticket
        objection = _objection(claim, reply)
        if objection is None:
            _take_promise(step, reply)
            step.go("verification")
        elif objection == "stalled":
            step.go("verification")
            step.wait("carrier", step.now + timedelta(hours=claim.intent.wait_hours))
        elif claim.channel in _ANSWERABLE and objection not in (*_FINAL, *claim.answered):
            claim.answered.append(objection)
            step.intend(objection, letter(step, objection))
        else:
            _next_channel(step)

    async def verify(self, step: Transition) -> None:
        """Close the claim as paid on the money and one more proof: its ticket or a deadline."""
        claim, promise = step.claim, step.claim.promise
        time_is_up = claim.awaits is not None
        ticket = await self._look_up(step)
        ahead = promise.pay_by is not None and step.now < promise.pay_by
        money = any(_fits(each, step) for each in claim.received.values())
        found = {"money": money, "ticket": ticket, "deadline": promise.pay_by and (ahead or money)}
        claim.proofs = [name for name, holds in found.items() if holds]
        step.note("verified", proofs=claim.proofs[:])
        if money and len(claim.proofs) >= 2:
            claim.amount = next(m.amount for m in claim.received.values() if _fits(m, step))
            step.close("paid")
        elif claim.received:
            step.escalate("money_unmatched")
        elif ticket is False:
            promise.ticket = None
            step.fail("ticket_unknown")
        elif ticket and ahead:
            claim.outcome = "accepted"
            step.wait("money", promise.pay_by)
        elif ticket and claim.outcome == "accepted" and promise.remedy == "voucher":
            step.close("accepted")
        elif time_is_up and not ahead:
            step.fail("not_paid" if promise.amount else "stalled")
        else:
            claim.outcome, timeout = "pending", timedelta(hours=claim.intent.wait_hours)
            step.wait("carrier", promise.pay_by if ahead else step.now + timeout)

    def receive(self, step: Transition, reference: str, money: ClaimPayment) -> None:
        claim = step.claim
        if reference in claim.received:
            return
        claim.received[reference] = money
        step.note("received", reference=reference, money=money.model_dump(mode="json"))
        if claim.channel and not claim.closed_at:
            claim.write = None
            step.go("verification")

    def settle(self, step: Transition, amount: int) -> None:
        step.claim.write = None

    async def _look_up(self, step: Transition) -> bool | None:
        """Whether the ticket stands; None if there is none, or it cannot be looked up."""
        claim = step.claim
        if claim.promise.ticket is None:
            return None
        try:
            reply = await self.channels.look_up(
                _carrier(claim), claim.promise.ticket, _filing(step)
            )
        except ChannelUnavailable:
            return None
        if reply is None or _objection(claim, reply) not in (None, "stalled"):
            return False
        if claim.promise.amount is None and reply.verdict != "stalled":
            _take_promise(step, reply)
        return True


def _match(step: Transition) -> ClauseMatch:
    claim, order, language = step.claim, step.order, step.shop.profile.language
    if order.status == "cancelled" and claim.match:  # refunding the buyer lets no carrier off
        return claim.match
    name = overdue_term(order, step.shop, step.now, _carrier(claim))
    if name is None:
        return ClauseMatch(clause="not_overdue", wording=worded(language, "clause.not_overdue"))
    term = getattr(_carrier(claim), name)
    amount = term.pays if name == "late" else min(term.pays, order.total or 0)
    if 0 < amount < claim.intent.least:
        least = format_money(claim.intent.least, claim.currency, language)
        return ClauseMatch(clause="least", wording=worded(language, "clause.least", least=least))
    return ClauseMatch(clause=name, wording=term.clause, amount=amount)


def _next_channel(step: Transition) -> None:
    claim, carrier = step.claim, _carrier(step.claim)
    channels: list[Channel] = [
        c for c in _ONLINE if getattr(carrier, c) and claim.intent.may("file")
    ]
    channels += ["phone"] if carrier.phone else []
    channels += ["complaint"] if carrier.complaints and claim.intent.may("complain") else []
    channel = next((each for each in channels if each not in claim.tried), None)
    if channel is None:
        return step.escalate("channels")
    claim.channel, claim.answered, claim.write = channel, [], None
    claim.promise = Promise(ticket=claim.promise.ticket)
    claim.tried.append(channel)
    step.go("negotiation")
    if channel == "phone":
        return None
    draft = wording(step, "complaint") if channel == "complaint" else letter(step, "file")
    return step.note("drafted", draft, channel=channel)


def _reserved(step: Transition) -> bool:
    """Reserve the amount under the daily cap, once for all channels. Return whether it fits."""
    reserved = step.claim.reserved
    return (reserved is not None and reserved[1] == step.claim.amount) or step.reserve()


def _filing(step: Transition) -> Filing:
    claim = step.claim
    return Filing("", "", claim.id, step.order.tracking, claim.amount, claim.currency, step.today)


def _objection(claim: Claim, reply: CarrierReply) -> str | None:
    """Return why the claim's limits reject a reply, or None if they accept it."""
    remedy = {"agreed": "cash", "voucher": "voucher"}.get(reply.verdict)
    if remedy is None:
        return reply.verdict
    if remedy != "cash" and remedy not in claim.intent.accept:
        return "voucher"
    least = claim.intent.least if claim.intent.least > 0 else claim.amount
    return "short" if reply.amount is not None and reply.amount < least else None


def _take_promise(step: Transition, reply: CarrierReply) -> None:
    claim, promise = step.claim, step.claim.promise
    promise.amount = claim.amount if reply.amount is None else min(reply.amount, claim.amount)
    promise.remedy = "voucher" if reply.verdict == "voucher" else "cash"
    if reply.pay_by and step.today <= reply.pay_by <= step.today + _LONGEST_PROMISE:
        promise.pay_by = _end_of(reply.pay_by, step.shop)


def _fits(money: ClaimPayment, step: Transition) -> bool:
    claim, pay_by = step.claim, step.claim.promise.pay_by
    latest = min(step.now + _CLOCK_SKEW, (pay_by or step.now) + _BANK_DELAY)
    in_time = claim.opened_at <= money.at <= latest
    return in_time and money.amount in (claim.amount, claim.promise.amount)
