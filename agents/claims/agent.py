"""The claims agent: price protection in chat, and news of a claim."""

from agents.agent import Agent, Turn, Updates, View
from agents.commands import Command, Expectation, Handoff, OrderRequest
from agents.entries import LANGUAGE, ROLE_TASK, SIGNALS
from agents.responses import SAY, Response, Utterance, money
from blackboard.board import Entry
from claims.carriers.letters import story
from claims.claim import Claim
from claims.price_protection import PRETEND, cite
from claims.state_machine import ClaimService
from shop.frozen import Frozen
from shop.orders import Order
from shop.orders.lookup import RECENT, find_order

_MAX_TAPS = 3


class Offered(Frozen):
    """What the buyer was last asked to confirm in this conversation."""

    claim_id: str
    order_id: str
    amount: int


OFFERED = Entry("claims.offered", Offered)


def _say(key: str, **values: object) -> Utterance:
    return Utterance(key=f"claims.{key}", values=values)


def _tap(key: str, command: Command, **values: object) -> Utterance:
    return Utterance(key=f"claims.tap.{key}", values=values, commands=(command,))


def _order_tap(order: Order) -> Utterance:
    request = OrderRequest(topic="price_protection.ask", order=order.label)
    return _tap("order", request, order=order.label)


_STAFF = _tap("staff", Handoff())
_CONFIRM = _tap("confirm", OrderRequest(topic="price_protection.ask", confirm=True))


class ClaimsAgent(Agent):
    name = "claims"
    reads = (ROLE_TASK["price_protection"], SIGNALS)
    reads_previous = (LANGUAGE,)
    writes = (SAY["claims"], OFFERED)

    def __init__(self, claims: ClaimService) -> None:
        self._claims = claims
        self._repository = claims.repository

    async def run(self, board: View, turn: Turn) -> Updates:
        if turn.dry_run:  # it would open or confirm a real claim
            return {}
        news = [each for each in board.get(SIGNALS) or () if each.kind == "claim"]
        others: list[Order] = []
        task = board.get(ROLE_TASK["price_protection"])
        if task and isinstance(ask := task.command, OrderRequest):
            orders, lacking = await self._orders(ask, turn)
            if lacking:
                return {SAY["claims"]: lacking}
            claim, others = await self._claim(ask, orders, board.get(OFFERED), turn)
        elif news:
            claim = await self._repository.get(news[-1].data["claim_id"])
        else:
            return {}
        language = board.get(LANGUAGE) or self._repository.shops.current.profile.language
        offered = Offered(claim_id=claim.id, order_id=claim.order_id, amount=claim.amount)
        return {
            SAY["claims"]: _response(claim, others, language),
            OFFERED: offered if claim.awaits == "buyer" else None,
        }

    async def _orders(self, ask: OrderRequest, turn: Turn) -> tuple[list[Order], Response | None]:
        """Return the orders that the buyer may mean, newest first, or else the whole reply."""
        days = self._repository.shops.current.profile.price_protection_days
        policy = _say("policy", days=days) if days else _say("no_policy")
        if turn.buyer_id is None:
            return [], _with_staff(policy, *([_say("sign_in")] if days else []))
        own = await self._repository.orders.of_buyer(turn.buyer_id, RECENT)
        if not days and not await self._claims.protection.covers_any(own):
            return [], _with_staff(policy)
        number, named = await find_order(
            ask.order, ask.numbers, turn.buyer_id, own, self._repository.orders
        )
        if number:
            return ([named], None) if named else ([], _with_staff(_say("no_such_order")))
        paid = [order for order in own if order.is_paid]
        named_goods = {item.product for item in ask.items}
        about = [o for o in paid if any(line.product_id in named_goods for line in o.lines)]
        if not paid:
            return [], _with_staff(policy, _say("no_orders"))
        meant = about or paid
        ids = [order.id for order in meant]
        owed, unknown = await self._assess(meant, turn)
        if owed or unknown or await self._repository.latest("price_protection", *ids):
            return meant, None
        # It may be only a question about the policy, so no claim is opened until an order is named.
        taps = tuple(_order_tap(order) for order in meant[:_MAX_TAPS])
        return [], Response(says=(policy, _say("which_order")), quick_replies=taps)

    async def _claim(
        self, ask: OrderRequest, orders: list[Order], offered: Offered | None, turn: Turn
    ) -> tuple[Claim, list[Order]]:
        """Return the claim to reply about, and the other orders that have money waiting."""
        if offered and ask.confirm and any(order.id == offered.order_id for order in orders):
            claim = await self._claims.confirm(offered.claim_id, offered.amount)
            owed, _ = await self._assess(orders, turn)
            return claim, [order for order in owed if order.id != claim.order_id]
        owed, unknown = await self._assess(orders, turn) if orders[1:] else ([], [])
        latest = await self._repository.latest("price_protection", *(order.id for order in orders))
        granted = [o for o in orders if o.id in latest and latest[o.id].outcome != "refused"]
        under_way = [order for order in granted if not latest[order.id].closed_at]
        order = (owed or under_way or unknown or granted or orders)[0]
        return await self._claims.ask(order, turn.conversation_id), owed[1:]

    async def _assess(self, orders: list[Order], turn: Turn) -> tuple[list[Order], list[Order]]:
        """Return the orders that have money waiting, and those on which only staff can tell."""
        shop, owed, unknown = self._repository.shops.current, [], []
        latest = await self._repository.latest("price_protection", *(order.id for order in orders))
        for order in orders:
            last = latest.get(order.id)
            today = await self._claims.protection.assess(order, shop, turn.now)
            if today.unclaimed(last) or (last and last.awaits == "buyer"):
                owed.append(order)
            elif today.needs_staff(last):
                unknown.append(order)
        return owed, unknown


def _with_staff(*says: Utterance) -> Response:
    return Response(says=says, quick_replies=(_STAFF,))


def _response(claim: Claim, others: list[Order], language: str) -> Response:
    if claim.kind == "carrier":
        return Response(
            says=(_say("carrier", order=claim.order_label, story=story(claim, language)),)
        )
    if not claim.intent.may("tell_buyer") and not claim.closed_at:
        return Response(says=(_passed_on(claim),))
    says = [_standing(claim, language), *([_say("others")] if others else [])]
    taps = [_order_tap(order) for order in others[:_MAX_TAPS]]
    confirm = _CONFIRM if claim.awaits == "buyer" else None
    if confirm:
        taps.insert(0, confirm)
    elif claim.outcome == "refused":
        taps.append(_STAFF)
    panels = {"claim": claim.panel()}
    expectation = confirm and Expectation(yes=confirm.commands)
    return Response(
        says=tuple(says), quick_replies=tuple(taps), expectation=expectation, panels=panels
    )


def _passed_on(claim: Claim) -> Utterance:
    unknown = (
        claim.repricing and claim.repricing.gap and claim.match and claim.match.clause == "drop"
    )
    return _say("cannot_tell" if unknown else "passed_on", order=claim.order_label)


def _standing(claim: Claim, language: str) -> Utterance:
    order, found = claim.order_label, claim.repricing
    if claim.outcome == "refused" and claim.reason == "staff":
        texts = claim.archive.texts
        return _say("refused", order=order, clause=texts[max(texts)].words.rstrip("。."))
    if claim.outcome == "refused" and claim.reason and found:
        clause = cite(claim.reason, found, claim.intent, claim.currency, language)
        return _say("refused", order=order, clause=clause)
    if claim.state == "escalation":
        return _passed_on(claim)
    if PRETEND in claim.proofs:
        return _say("pretend_paid", order=order, amount=money(claim.amount))
    key: str = claim.outcome if claim.closed_at else claim.awaits or "payment_system"
    return _say(key, order=order, amount=money(claim.amount))
