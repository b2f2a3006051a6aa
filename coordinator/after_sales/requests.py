"""Files, amends and withdraws shoppers' requests.

A ticket lives in the desk's tag, so a turn cannot commit it. The turn commits a copy to its own
conversation, which the next turn reads, and an effect that stores the ticket.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from agents.after_sales import FiledRequest, GuestOrders
from agents.agent import Turn
from blackboard.changes import Work
from coordinator.conversations.repository import Retention, digest, key_of
from coordinator.desk.tickets import Ticket, Tickets
from language.numbers.money import format_money
from shop.after_sales import ChangeRequest, Kind, Verdict, judge
from shop.live import LiveShop
from shop.model.shop import Shop
from shop.orders import Order, Orders

FILE, ACT = "request.file", "request.act"  # effects
SHOPPER = "shopper"

_MAX_SUMMARY_LENGTH = 4000
_OF_A_CHANGE = ("items", "address", "wanted", "faulty", "refund", "postage", "policy")


@dataclass(frozen=True)
class RequestService:
    """Implements `Requests`."""

    tickets: Tickets
    guests: GuestOrders
    orders: Orders
    shops: LiveShop
    retention: Retention
    can_act: Callable[[Kind, Order], bool]

    async def of(self, turn: Turn) -> list[FiledRequest]:
        """Of another person's or another visit's, a guest learns no words and no address."""
        own = await self._own(turn)
        others = [_bare(each) for each in await self._of_verified(turn) if each.id not in own]
        return sorted([*own.values(), *others], key=lambda each: each.opened_at, reverse=True)

    async def file(
        self,
        turn: Turn,
        topic: str,
        summary: str,
        details: dict[str, str],
        change: ChangeRequest | None = None,
    ) -> FiledRequest | None:
        if turn.buyer_id is None and not await self._has_room(turn):
            return None
        automatic = False
        if change:
            facts, automatic = await self._judged(turn, change)
            details = details | facts
        filed = FiledRequest(
            id=digest(f"{turn.conversation_id}/{turn.message_id}/{len(turn.changes.steps)}")[:16],
            topic=topic,
            summary=summary[:_MAX_SUMMARY_LENGTH],
            details=details,
            change=change,
            state="acting" if automatic else "open",
            opened_at=turn.now,
            conversation_id=turn.conversation_id,
        )
        turn.counts["request_filed"] += 1
        return self._commit(turn, filed)

    async def amend(
        self,
        turn: Turn,
        filed: FiledRequest,
        summary: str = "",
        details: dict[str, str] | None = None,
        change: ChangeRequest | None = None,
    ) -> FiledRequest:
        whole = await self._whole(turn, filed)
        merged = whole.details | (details or {})
        if change:
            merged = {name: text for name, text in merged.items() if name not in _OF_A_CHANGE}
            merged |= (await self._judged(turn, change))[0]
        said = "\n".join(dict.fromkeys(filter(None, (whole.summary, summary))))
        updates = {"summary": said[-_MAX_SUMMARY_LENGTH:], "details": merged}
        turn.counts["request_amended"] += 1
        return await self._revise(turn, whole, updates | {"change": change or whole.change})

    async def withdraw(self, turn: Turn, filed: FiledRequest) -> FiledRequest:
        turn.counts["request_withdrawn"] += 1
        return await self._revise(turn, await self._whole(turn, filed), {"state": "withdrawn"})

    async def store_ticket(self, work: Work) -> None:
        """Handle the effect `FILE`."""
        await self.tickets.save(Ticket.model_validate(work.data["ticket"]))

    async def _own(self, turn: Turn) -> dict[str, FiledRequest]:
        """Return the conversation's and its buyer's requests. A ticket overrules an equal copy."""
        found = {each.id: each for each in await self._copies(turn)}
        tickets = await self.tickets.of_conversation(turn.conversation_id)
        if turn.buyer_id:
            tickets += await self.tickets.export(turn.buyer_id)
        for ticket in filter(_is_a_request, tickets):
            if ticket.id not in found or _overrules(ticket, found[ticket.id]):
                found[ticket.id] = _filed(ticket)
        mine = {each.id for each in tickets}
        return {
            id_: each
            for id_, each in found.items()
            if id_ in mine or each.conversation_id == turn.conversation_id
        }

    async def _of_verified(self, turn: Turn) -> list[FiledRequest]:
        orders = await self.guests.verified(turn)
        tickets = [each for order in orders for each in await self.tickets.of_order(order.id)]
        copies = {each.id: each for each in await self._copies(turn)} if tickets else {}
        return [
            copy if (copy := copies.get(each.id)) and not _overrules(each, copy) else _filed(each)
            for each in tickets
        ]

    async def _copies(self, turn: Turn) -> list[FiledRequest]:
        rows = await self.tickets.store.entries(key_of(turn.conversation_id, "requests"))
        return [FiledRequest.model_validate_json(text) for _, text in rows]

    async def _whole(self, turn: Turn, filed: FiledRequest) -> FiledRequest:
        """Return the request with whatever `of` left out."""
        if filed.conversation_id == turn.conversation_id:
            return filed
        return next((each for each in await self._of_verified(turn) if each.id == filed.id), filed)

    async def _has_room(self, turn: Turn) -> bool:
        filed = len(await self._copies(turn)) + turn.counts.get("request_filed", 0)
        room = filed < self.tickets.limits.per_guest
        return room and await self.tickets.has_room(turn.conversation_id)

    async def _judged(self, turn: Turn, change: ChangeRequest) -> tuple[dict[str, str], bool]:
        """Return the change's details for staff, and whether the assistant carries it out."""
        order, shop = await self.orders.get(change.order_id), self.shops.current
        if order is None:
            raise LookupError("a change was filed for an order that does not exist")
        guest = turn.buyer_id is None or order.buyer_id != turn.buyer_id
        verdict = judge(change, order, shop, turn.now, guest=guest)
        details = _details(change, order, verdict, shop) | ({"guest": "yes"} if guest else {})
        return details, verdict.decision == "automatic" and self.can_act(change.kind, order)

    async def _revise(
        self, turn: Turn, whole: FiledRequest, updates: dict[str, Any]
    ) -> FiledRequest:
        if whole.state != "open":
            raise ValueError(f"a request that is {whole.state} cannot be changed")
        revised = whole.model_copy(update=updates | {"revision": whole.revision + 1})
        self._commit(turn, revised)
        own = whole.conversation_id == turn.conversation_id or whole.id in await self._own(turn)
        return revised if own else _bare(revised)

    def _commit(self, turn: Turn, filed: FiledRequest) -> FiledRequest:
        kept = self.retention.conversations if turn.buyer_id else self.retention.guests
        copies = key_of(turn.conversation_id, "requests")
        kept = min(kept, self.tickets.limits.kept)
        turn.changes.append(copies, int(filed.id[:12], 16), filed.model_dump_json(), kept)
        ticket = Ticket(**filed.model_dump(exclude={"state"}), buyer_id=turn.buyer_id)
        if filed.revision > 1:
            amended = {"amended_at": turn.now, "amended_in": turn.conversation_id}
            ticket = ticket.model_copy(update=amended)
        if filed.state == "withdrawn":
            ticket = ticket.closed("withdrawn", SHOPPER, turn.now)
        data = {"ticket": ticket.model_dump(mode="json")}
        turn.effect(ACT if filed.state == "acting" else FILE, data)
        return filed


def _is_a_request(ticket: Ticket) -> bool:
    """Return whether the shopper asked for it, unlike a handoff, a flag or a channel's alert."""
    has_intent = "." in ticket.topic and not ticket.topic.startswith("channel.")
    return ticket.revision > 0 or has_intent


def _overrules(ticket: Ticket, copy: FiledRequest) -> bool:
    return ticket.status == "closed" or ticket.revision >= copy.revision


def _filed(ticket: Ticket) -> FiledRequest:
    shared = {name: getattr(ticket, name) for name in FiledRequest.model_fields if name != "state"}
    details = {name: text for name, text in ticket.details.items() if isinstance(text, str)}
    return FiledRequest(**shared | {"details": details}, state=ticket.outcome or ticket.status)


def _bare(filed: FiledRequest) -> FiledRequest:
    change = filed.change and filed.change.model_copy(update={"address": "", "reason": ""})
    details = {"order": filed.details.get("order", "")}
    note = "" if change and change.kind == "address" else filed.note
    return filed.model_copy(
        update={"summary": "", "note": note, "details": details, "change": change}
    )


def written(amount: int | None, order: Order, shop: Shop) -> str:
    """Return an amount of the order's as staff read it, or nothing if there is none."""
    currency = order.currency or shop.profile.currency
    return format_money(amount, currency, shop.profile.language) if amount else ""


def _details(change: ChangeRequest, order: Order, verdict: Verdict, shop: Shop) -> dict[str, str]:
    items = []
    for line, units in change.units(order) if change.kind != "address" else ():
        product = shop.products.get(line.product_id)
        variant = product.variant(line.variant_id or "") if product else None
        names = line.title or line.product_id, variant.name if variant else ""
        items.append(f"{' '.join(filter(None, names))} × {units}")
    details = {
        "order": order.label,
        "verified": "yes",
        "items": ", ".join(items),
        "address": change.address,
        "wanted": change.wanted,
        "reason": change.reason,
        "faulty": "yes" if change.faulty else "",
        "refund": written(verdict.refund, order, shop),
        "postage": verdict.postage,
        "policy": "within" if verdict.within else verdict.reason or "unstated",
    }
    return {name: text for name, text in details.items() if text}
