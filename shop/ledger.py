"""The ledger: stock levels, promotion uses, spent quotes and quote controls.

Its keys share one hash tag with the orders, so that a checkout is one commit.
"""

from collections.abc import Callable, Iterable
from secrets import token_hex
from typing import NamedTuple

from blackboard.changes import Changes, Record
from blackboard.keys import Key, tag_of
from blackboard.store import Store
from shop.frozen import Frozen
from shop.model.agreement import Agreement, Agreements
from shop.model.catalog import Variant
from shop.model.quote import Issued, quote_key
from shop.model.shop import Shop
from shop.quote_controls import CONTROLS_KEY, controls_from

LEDGER = tag_of("orders")


def stock_key(product_id: str, variant_id: str) -> Key:
    return Key(LEDGER, f"stock:{len(product_id)}:{product_id}:{variant_id}")


def used_key(promotion_id: str) -> Key:
    return Key(LEDGER, f"used:{promotion_id}")


def spent_key(quote_id: str) -> Key:
    """Return the key that holds the id of the order that redeemed the quote."""
    return Key(LEDGER, f"spent:{quote_id}")


class StockLevel(NamedTuple):
    """The units left of one stock figure that the merchant gave."""

    counted: int  # with `given`, the catalogue's figure that this one stands in for
    given: int | None
    left: int | None  # None is untracked; below zero, more was paid for than there is
    stocktake: str = ""  # an id that is new with each figure, and that sales keep

    @classmethod
    def start(cls, variant: Variant, left: int | None) -> "StockLevel":
        return cls(variant.counted, variant.stock, left, token_hex(4))

    @classmethod
    def of(cls, record: Record, variant: Variant) -> "StockLevel | None":
        """Return the stored level, or None if the catalogue has given a newer figure."""
        level = None if record.value is None else cls.load(record.value)
        return level if level and level.counted >= variant.counted else None

    @classmethod
    def load(cls, text: str) -> "StockLevel":
        counted, given, left, *stocktake = text.split(":")
        figures = (int(each) if each else None for each in (given, left))
        return cls(int(counted), next(figures), next(figures), *stocktake)

    def dump(self) -> str:
        return ":".join("" if each is None else str(each) for each in self)


def stock_from(record: Record, variant: Variant) -> int | None:
    """Return the units that can be sold, or None if stock is not tracked."""
    if (level := StockLevel.of(record, variant)) is None:
        return variant.stock
    return None if level.left is None else max(level.left, 0)


def put_stock(changes: Changes, product_id: str, variant: Variant, left: int | None) -> None:
    """Set a new stock figure. Cancelling an earlier order does not add to it."""
    changes.put(stock_key(product_id, variant.id), StockLevel.start(variant, left).dump())


def counted_from(record: Record, variant: Variant) -> int | None:
    """Return the stored level's `counted`, if it began from the variant's present figure."""
    level = None if record.value is None else StockLevel.load(record.value)
    return level.counted if level and level.given == variant.stock else None


def used_from(record: Record) -> int:
    return 0 if record.value is None else int(record.value)


class Usage(Frozen):
    """One buyer's uses of limited promotions, and units of limited products."""

    promotions: dict[str, int] = {}
    products: dict[str, int] = {}

    @classmethod
    def of(cls, record: Record) -> "Usage":
        return _UNUSED if record.value is None else cls.model_validate_json(record.value)


_UNUSED, _NO_AGREEMENTS = Usage(), Agreements()


def _rests_on(issued: str | None, agreement_ids: tuple[str, ...]) -> bool:
    if issued is None or not agreement_ids:
        return False
    quote = Issued.model_validate_json(issued).quote
    return any(agreed.id in agreement_ids for agreed in quote.agreements)


class LedgerSnapshot(Frozen):
    """A consistent snapshot of the ledger entries that were asked for."""

    stocks: dict[str, dict[str, int | None]] = {}
    uses: dict[str, int] = {}
    usage: Usage = _UNUSED
    agreements: tuple[Agreement, ...] = ()  # on these products, and unspent
    paused_products: tuple[str, ...] = ()
    quote_spent: bool = False
    quote_revoked: bool = False

    def stock(self, product_id: str, variant_id: str) -> int | None:
        return self.stocks[product_id][variant_id]

    def used(self, promotion_id: str) -> int:
        return self.uses.get(promotion_id, 0)

    def used_by_buyer(self, promotion_id: str) -> int:
        return self.usage.promotions.get(promotion_id, 0)

    def bought(self, product_id: str) -> int:
        return self.usage.products.get(product_id, 0)

    def paused(self, product_id: str) -> bool:
        return product_id in self.paused_products


class Ledger:
    def __init__(self, store: Store, pseudonym: Callable[[str], str]) -> None:
        self._store = store
        self.pseudonym = pseudonym  # a keyed hash, so that a limit outlives its buyer's erasure

    def usage_key(self, buyer_id: str) -> Key:
        return Key(LEDGER, f"usage:{self.pseudonym(buyer_id)}")

    def agreements_key(self, buyer_id: str | None, conversation_id: str | None = None) -> Key:
        """Return the key of a buyer's agreements, or of a guest's by conversation."""
        whose = self.pseudonym(buyer_id) if buyer_id else f"guest:{conversation_id}"
        return Key(LEDGER, f"agreements:{whose}")

    async def read(
        self,
        shop: Shop,
        product_ids: Iterable[str],
        promotion_ids: Iterable[str],
        buyer_id: str | None,
        quote_id: str | None = None,
        conversation_id: str | None = None,
    ) -> LedgerSnapshot:
        """Return the balances in one round trip, leaving out unknown products."""
        products = [shop.products[each] for each in product_ids if each in shop.products]
        promotions = list(promotion_ids)
        keys = [CONTROLS_KEY]
        holders = {each.id: each.stock_holders() for each in products}
        keys += (stock_key(each, v.id) for each, held in holders.items() for v in held.values())
        keys += map(used_key, promotions)
        keys += [self.usage_key(buyer_id)] if buyer_id else []
        may_bargain = shop.mandates and (buyer_id or conversation_id)
        keys += [self.agreements_key(buyer_id, conversation_id)] if may_bargain else []
        keys += [spent_key(quote_id), quote_key(quote_id)] if quote_id else []

        records = iter(await self._store.read(*keys))
        controls = controls_from(next(records))
        stocks = {
            each: {name: stock_from(next(records), holder) for name, holder in held.items()}
            for each, held in holders.items()
        }
        uses = {each: used for each in promotions if (used := used_from(next(records)))}
        usage = Usage.of(next(records)) if buyer_id else _UNUSED
        agreements = Agreements.of(next(records)) if may_bargain else _NO_AGREEMENTS
        spent, issued = (record.value for record in records) if quote_id else (None, None)
        return LedgerSnapshot(
            stocks=stocks,
            uses=uses,
            usage=usage,
            agreements=tuple(each for name, each in agreements.open.items() if name in stocks),
            paused_products=tuple(filter(controls.pauses, stocks)),
            quote_spent=spent is not None or _rests_on(issued, agreements.spent),
            quote_revoked=issued is not None
            and controls.has_revoked
            and controls.revokes(Issued.model_validate_json(issued)),
        )
