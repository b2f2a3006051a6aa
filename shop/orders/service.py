"""The order service: verify and redeem quotes, apply reports, lapse and import orders."""

import hmac
from collections.abc import Mapping, Sequence
from datetime import timedelta
from functools import partial
from typing import Any, Protocol

from blackboard.changes import Changes, Record, Work
from blackboard.keys import Key
from blackboard.store import Store
from settlement import ForgedToken
from shop.clock import Clock
from shop.ledger import Ledger, spent_key
from shop.live import LiveShop
from shop.model.agreement import Agreements
from shop.model.quote import KEPT_AFTER_EXPIRY, Issued, Quote, quote_key
from shop.orders import creation, errors
from shop.orders.contacts import contacts_in, hashed
from shop.orders.order import Order, order_from, order_key
from shop.orders.reports import Report, accepted, apply_report, check_dates, lapsed
from shop.orders.repository import OrderRepository, Records
from shop.quote_controls import CONTROLS_KEY, controls_from

_BATCH = 500


class Verifier(Protocol):
    def verify(self, token: str) -> Mapping[str, Any]: ...


class Orders(OrderRepository):
    def __init__(
        self,
        store: Store,
        shops: LiveShop,
        ledger: Ledger,
        keys: Verifier,
        clock: Clock,
        lapse_after: timedelta = timedelta(days=1),  # zero is never
    ) -> None:
        super().__init__(store, ledger, clock)
        self._shops = shops
        self._keys = keys
        self._lapse_after = lapse_after

    async def issued(self, quote_id: str) -> Issued:
        stored = (await self._store.get(quote_key(quote_id))).value
        if stored is None:
            raise errors.UnknownQuote
        return Issued.model_validate_json(stored)

    async def verify(self, token: str) -> Quote:
        """Return the quote if it is genuine, unexpired, unrevoked and unspent. Reserve nothing."""
        quote_id, issued = await self._live(token)
        _check_redeemable(
            issued, *await self._store.read(CONTROLS_KEY, *_spent_keys(quote_id, issued))
        )
        return issued.quote

    async def redeem(
        self,
        order_id: str,
        token: str,
        buyer_id: str | None = None,
        *,
        pay_later: bool | None = None,
        hosted: bool = False,
        requoted: Issued | None = None,
    ) -> Order:
        """Create an order, spending the quote, its coupons and its stock atomically.

        A repeat spends nothing more, but may name a guest's buyer or add `pay_later`.
        `requoted` stands in for the stored quote, if `token` was signed for it.
        """

        def repeated(order: Order | None) -> Order:
            if order is None or not _is_from(order, token):
                raise errors.OrderIdTaken(order_id)
            order = _for_buyer(order, buyer_id)
            return accepted(order) if pay_later and order.status == "pending" else order

        if (order := await self.get(order_id)) and _is_from(order, token):
            return await self._change(order_id, await self._shops.fresh(), repeated)
        quote_id, issued = await self._live(token)
        issued, now = requoted or issued, self._clock()
        made = creation.from_quote(order_id, issued, buyer_id, now, hosted=hosted)
        if pay_later is None:  # a presale's checkout takes the deposit, and the balance comes later
            pay_later = issued.quote.presale is not None and not hosted
        if self._lapse_after and not hosted:
            made = made.model_copy(update={"lapses_at": now + self._lapse_after})

        marks = _spent_keys(quote_id, issued)
        agreement_ids = [agreed.id for agreed in issued.quote.agreements]
        held = self._ledger.agreements_key(issued.buyer_id, issued.conversation_id)

        def spend(records: Records, changes: Changes) -> None:
            if records[order_key(order_id)].value is not None:  # a repeat that raced the first
                return
            _check_redeemable(issued, records[CONTROLS_KEY], *(records[mark] for mark in marks))
            lifetime = (issued.quote.expires_at or now) - issued.issued_at
            for mark in marks:
                changes.put(mark, order_id, lifetime + KEPT_AFTER_EXPIRY)
            if agreement_ids and records[held].value is not None:
                left = Agreements.of(records[held]).spending(agreement_ids)
                changes.put(held, left.model_dump_json(), left.kept_for(now))

        shop = await self._shops.fresh()
        guarded = [CONTROLS_KEY, *marks, *([held] if agreement_ids else [])]
        return await self._change(
            order_id, shop, lambda order: repeated(order or made), guarded, spend
        )

    async def update(self, order_id: str, report: Report) -> Order:
        shop, now = await self._shops.fresh(), self._clock()
        check_dates(report, now)
        contacts = hashed(contacts_in(report.email, report.phone), self._ledger.pseudonym)

        def propose(order: Order | None) -> Order:
            if order is None:
                if report.buyer_id is None and not report.lines and not contacts:
                    raise errors.UnknownOrder(order_id)
                order = creation.placed_elsewhere(order_id, report, shop, now)
            outdated = bool(report.updated_at and order.as_of and report.updated_at < order.as_of)
            order = creation.with_contacts(order, contacts, outdated=outdated)
            return apply_report(creation.with_details(order, report, shop), report, now)

        return await self._change(order_id, shop, propose)

    async def cancel_unshipped(self, order_id: str) -> Order:
        """Cancel an order unless it has been reported as shipped, and return it."""
        now = self._clock()

        def propose(order: Order | None) -> Order:
            if order is None:
                raise errors.UnknownOrder(order_id)
            waiting = order.status in ("pending", "paid")
            return apply_report(order, Report(status="cancelled"), now) if waiting else order

        return await self._change(order_id, await self._shops.fresh(), propose)

    async def lapse(self, order_id: str) -> None:
        """Cancel an order that is still pending. A later payment reopens it."""
        now = self._clock()

        def propose(order: Order | None) -> Order:
            if order is None:
                raise errors.UnknownOrder(order_id)
            waiting = order.status == "pending" and not order.pay_later
            return lapsed(order, now) if waiting else order

        await self._change(order_id, await self._shops.fresh(), propose)

    async def lapse_due(self, work: Work) -> None:
        """Handle the "lapse" timer. If lapsing is turned off, only clear the order's deadline."""

        def spared(order: Order | None) -> Order:
            if order is None:
                raise errors.UnknownOrder(work.data["order_id"])
            return order.model_copy(update={"lapses_at": None})

        if self._lapse_after:
            await self.lapse(work.data["order_id"])
        else:
            await self._change(work.data["order_id"], await self._shops.fresh(), spared)

    async def import_orders(self, export: Sequence[Order]) -> int:
        """Import a folder's orders, and return how many changed."""
        shop, now, changed = await self._shops.fresh(), self._clock(), 0
        for start in range(0, len(export), _BATCH):
            rows = list(map(self._hashed, export[start : start + _BATCH]))
            records = await self._store.read(*(order_key(row.id) for row in rows))
            for row, order in zip(rows, map(order_from, records), strict=True):
                propose = partial(creation.from_export, row=row, shop=shop, now=now)
                if propose(order) != order:
                    await self._change(row.id, shop, propose)
                    changed += 1
        return changed

    def _hashed(self, row: Order) -> Order:
        return row.model_copy(update={"contacts": hashed(row.contacts, self._ledger.pseudonym)})

    async def _live(self, token: str) -> tuple[str, Issued]:
        try:
            claims = self._keys.verify(token)
        except ForgedToken as error:
            raise errors.ForgedQuote from error
        if self._clock().timestamp() >= claims["exp"]:
            raise errors.QuoteExpired
        try:
            return claims["id"], await self.issued(claims["id"])
        except errors.UnknownQuote as error:  # erased with its buyer
            raise errors.QuoteExpired from error


def _spent_keys(quote_id: str, issued: Issued) -> list[Key]:
    """Return the keys that mark a quote and its agreements as spent."""
    return [spent_key(quote_id), *(spent_key(agreed.id) for agreed in issued.quote.agreements)]


def _check_redeemable(issued: Issued, controls: Record, *marks: Record) -> None:
    for mark in marks:
        if mark.value is not None:
            raise errors.QuoteSpent(mark.value)
    if controls_from(controls).revokes(issued):
        raise errors.QuoteRevoked


def _is_from(order: Order, token: str) -> bool:
    """Return whether the order was made from this token, even if its key is now retired."""
    ours = order.quote.token if order.quote else None
    return ours is not None and hmac.compare_digest(ours.encode(), token.encode(errors="replace"))


def _for_buyer(order: Order, buyer_id: str | None) -> Order:
    if buyer_id is not None and order.buyer_id not in (None, buyer_id):
        raise errors.AnotherBuyersQuote
    return creation.with_buyer(order, buyer_id)
