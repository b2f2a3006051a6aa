"""The outside facts that a price depends on, as an entry that changes only when they do."""

from datetime import datetime

from agents.agent import Agent, Turn, Updates, View
from agents.entries import BARGAINED, BUYER, CART, ROLE_TASK, SHOP_VERSION
from blackboard.board import Entry
from shop.frozen import Frozen
from shop.ledger import LedgerSnapshot
from shop.live import LiveShop
from shop.model.cart import Cart
from shop.model.quote import Quote
from shop.model.shop import Shop
from shop.promotions.unit_prices import shelf_price
from shop.quoting import Quoting

PRICE, PURCHASE, BARGAIN = ASKS = ROLE_TASK["price"], ROLE_TASK["purchase"], ROLE_TASK["bargain"]
NO_CART = Cart()


class LastQuote(Frozen):
    """The last quote given, and the cart that it was asked for."""

    cart: Cart
    quote: Quote
    as_guest: bool = False  # so it is not given again once they have signed in


class EndedQuote(Frozen):
    quote_id: str
    spent: bool


class PriceFacts(Frozen):
    shop_version: int
    balances: LedgerSnapshot
    running: tuple[str, ...]  # the relevant offers whose dates include now
    sale_prices: tuple[int, ...]
    lapse: EndedQuote | None  # of the latest quote that is no longer live


LAST_QUOTE = Entry("standing_quote", LastQuote)
PRICE_FACTS = Entry("price_facts", PriceFacts)


class PriceFactsLoader(Agent):
    name = "price_facts"
    reads = (*ASKS, CART, BUYER, SHOP_VERSION, BARGAINED)
    reads_previous = (LAST_QUOTE,)
    writes = (PRICE_FACTS,)
    loader = True

    def __init__(self, shops: LiveShop, quoting: Quoting) -> None:
        self._shops = shops
        self._quoting = quoting

    async def run(self, board: View, turn: Turn) -> Updates:
        if not any(board.get(ask) for ask in ASKS):
            return {}
        shop, cart, buyer = self._shops.current, board.get(CART) or NO_CART, board.get(BUYER)
        product_ids = [line.product_id for line in cart.lines]
        offers = self._quoting.relevant(shop, product_ids, cart.codes, buyer)
        if not product_ids:
            offers += (offer for offer in shop.promotions.offers if not offer.private)
        standing = board.get(LAST_QUOTE)
        last_id = standing.quote.id if standing else None
        balances = await self._quoting.balances(
            shop, product_ids, offers, buyer, last_id, turn.conversation_id
        )

        # A lapse is remembered after its quote is replaced: forgetting it would be a change too.
        earlier = board.get(PRICE_FACTS)
        lapse = earlier.lapse if earlier else None
        if standing and last_id and not _live(standing.quote, balances, turn.now):
            lapse = EndedQuote(quote_id=last_id, spent=balances.quote_spent)
            balances = balances.model_copy(update={"quote_spent": False, "quote_revoked": False})
        if balances.agreements:  # one that expires is a change as well
            unexpired = tuple(a for a in balances.agreements if turn.now < a.agreed.expires_at)
            balances = balances.model_copy(update={"agreements": unexpired})
        facts = PriceFacts(
            shop_version=shop.stamp,
            balances=balances,
            running=tuple(offer.id for offer in offers if offer.running(turn.now)),
            sale_prices=_sale_prices(shop, product_ids, turn.now),
            lapse=lapse,
        )
        return {PRICE_FACTS: facts}


def _live(quote: Quote, balances: LedgerSnapshot, now: datetime) -> bool:
    expired = quote.expires_at is None or now >= quote.expires_at
    return not (expired or balances.quote_spent or balances.quote_revoked)


def _sale_prices(shop: Shop, product_ids: list[str], now: datetime) -> tuple[int, ...]:
    products = filter(None, map(shop.products.get, product_ids))
    return tuple(shelf_price(v, now) for product in products for v in product.variants if v.sale)
