"""The quoting service, from which every role and route gets previews and signed quotes."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from datetime import datetime, timedelta
from typing import TYPE_CHECKING

from blackboard.changes import Changes
from blackboard.keys import new_id, tag_of_id
from blackboard.store import Store
from shop.buyers import Buyer
from shop.keys.keyring import Keyring
from shop.ledger import Ledger, LedgerSnapshot
from shop.model.cart import Cart, CartLine
from shop.model.quote import KEPT_AFTER_EXPIRY, Issued, NotQuotable, Quote, quote_key
from shop.model.shop import PerEdition, Shop
from shop.promotions import Offer
from shop.quoting.context import PricingContext
from shop.quoting.offer_index import OfferIndex
from shop.quoting.pricing import Priced, price_cart
from shop.quoting.requoting import CheckoutTerms, requoted
from shop.quoting.stored import StoredQuotes

if TYPE_CHECKING:  # publishing prices the shop, so it imports this package
    from shop.live import LiveShop


class Quoting:
    def __init__(
        self, store: Store, shops: "LiveShop", ledger: Ledger, signer: Keyring, lifetime: timedelta
    ) -> None:
        self._store = store
        self._shops = shops
        self._ledger = ledger
        self._signer = signer
        self._lifetime = lifetime
        self.stored = StoredQuotes(store, ledger.pseudonym, lifetime + KEPT_AFTER_EXPIRY)
        self.offer_index = PerEdition(lambda shop: OfferIndex(shop.promotions))

    async def preview(self, cart: Cart, buyer: Buyer | None, now: datetime) -> Quote:
        context = await self.context(self._shops.current, cart, buyer, now)
        return (await price_cart(cart, context)).quote

    async def issue_now(self, cart: Cart, buyer: Buyer | None, now: datetime) -> Quote:
        context = await self.context(await self._shops.fresh(), cart, buyer, now)
        quote_id = new_id()
        changes = Changes(tag_of_id(quote_id))
        quote = self.sign(await price_cart(cart, context), context, changes, quote_id, None)
        if buyer:
            await self.stored.note(buyer.id, quote_id, now)
        await self._store.commit(changes)
        return quote

    async def requote(self, issued: Issued, terms: CheckoutTerms, now: datetime) -> Issued:
        """Return an issued quote on a store's terms, signed anew. Nothing is stored.

        It keeps its id and expiry, so that only one of the two can be redeemed.
        """
        shop = self._shops.current
        quote = requoted(issued.quote, shop, terms)
        if quote.shipping > issued.quote.shipping:
            issued = await self._with_free_shipping(issued, terms, now)
            quote = requoted(issued.quote, shop, terms)
        if quote.total != issued.quote.total and quote.id and quote.expires_at:
            token = self._token(quote, quote.id, quote.expires_at)
            quote = quote.model_copy(update={"token": token})
        return issued.model_copy(update={"quote": quote})

    async def _with_free_shipping(
        self, issued: Issued, terms: CheckoutTerms, now: datetime
    ) -> Issued:
        """Apply a free-shipping offer that the quote did not need where it was first going."""
        shop, quote = self._shops.current, issued.quote
        spare = (shop.promotions.by_id.get(o.id) for o in quote.unused if o.reason == "beaten")
        if not any(offer and offer.rule.kind == "shipping" for offer in spare):
            return issued
        fields = {"product_id", "variant_id", "quantity"}
        lines = tuple(CartLine(**line.model_dump(include=fields)) for line in quote.lines)
        cart = Cart(lines=lines, codes=issued.codes, destination=terms.destination)
        buyer = Buyer(id=issued.buyer_id, tags=issued.tags) if issued.buyer_id else None
        with suppress(NotQuotable):
            priced = await price_cart(cart, await self.context(shop, cart, buyer, now))
            if free := priced.quote.free_shipping:
                spends = (each for each in priced.spends if each.promotion_id == free.id)
                updates = {
                    "quote": quote.model_copy(update={"free_shipping": free}),
                    "spends": (*issued.spends, *spends),
                    "shaped_by": (*issued.shaped_by, free.id),
                }
                return issued.model_copy(update=updates)
        return issued

    async def cards(
        self, product_ids: Sequence[str], buyer: Buyer | None, now: datetime
    ) -> dict[str, Quote]:
        """What one of each would cost, in one read. Those that cannot be sold are left out."""
        context = await self.context(self._shops.current, Cart(), buyer, now, also=product_ids)
        quotes = {}
        for product_id in product_ids:
            with suppress(NotQuotable):
                one = Cart(lines=(CartLine(product_id=product_id),))
                quotes[product_id] = (await price_cart(one, context)).quote
        return quotes

    async def context(
        self,
        shop: Shop,
        cart: Cart,
        buyer: Buyer | None,
        now: datetime,
        *,
        also: Iterable[str] = (),
        conversation_id: str | None = None,
    ) -> PricingContext:
        """Reads what it takes to price the cart, with or without the products in `also`."""
        product_ids = [*(line.product_id for line in cart.lines), *also]
        offers = self.relevant(shop, product_ids, cart.codes, buyer)
        balances = await self.balances(shop, product_ids, offers, buyer, None, conversation_id)
        return PricingContext(shop, self.offer_index(shop), buyer, balances, now)

    def relevant(
        self, shop: Shop, product_ids: Iterable[str], codes: Sequence[str], buyer: Buyer | None
    ) -> list[Offer]:
        """The offers that were typed or are held, and the public ones on these products."""
        offer_index = self.offer_index(shop)
        offers = offer_index.unlocked(codes, buyer.coupons if buyer else ())
        for product_id in product_ids:
            if product := shop.products.get(product_id):
                offers.update((offer.id, offer) for offer in offer_index.public(product))
        return list(offers.values())

    async def balances(
        self,
        shop: Shop,
        product_ids: Iterable[str],
        offers: Sequence[Offer],
        buyer: Buyer | None,
        quote_id: str | None = None,
        conversation_id: str | None = None,
    ) -> LedgerSnapshot:
        """Read the balances of these products and offers, and the stock of any gifts."""
        wanted, offer_index = dict.fromkeys(product_ids), self.offer_index(shop)
        limited = [offer.id for offer in offers if offer.total is not None]
        names = [offer.rule.gift for offer in offers if offer.rule.kind == "gift"]
        names += (mandate.gift.name for mandate in shop.mandates if buyer and mandate.gift)
        gifts = {
            each: None for name in names for each in offer_index.gift_sources(name, shop.products)
        }
        buyer_id = buyer.id if buyer else None
        read = await self._ledger.read(
            shop, wanted | gifts, limited, buyer_id, quote_id, conversation_id
        )
        if not gifts:
            return read
        paused = tuple(each for each in read.paused_products if each in wanted)
        agreements = tuple(each for each in read.agreements if each.agreed.product_id in wanted)
        return read.model_copy(update={"paused_products": paused, "agreements": agreements})

    def sign(
        self,
        priced: Priced,
        context: PricingContext,
        changes: Changes,
        quote_id: str,
        conversation_id: str | None,
    ) -> Quote:
        draft, buyer = priced.quote, context.buyer
        link = None if draft.unchosen else context.shop.profile.checkout_url
        expires_at = (context.now + self._lifetime).replace(microsecond=0)
        quote = draft.model_copy(
            update={
                "id": quote_id,
                "expires_at": expires_at,
                "checkout_url": link and link.replace("{quote_id}", quote_id),
                "token": self._token(draft, quote_id, expires_at),
            }
        )
        issued = Issued(
            quote=quote,
            issued_at=context.now,
            buyer_id=buyer.id if buyer else None,
            tags=buyer.tags if buyer else (),
            codes=priced.codes,
            conversation_id=conversation_id,
            shaped_by=priced.shaped_by,
            spends=priced.spends,
            purchase_limits=priced.purchase_limits,
        )
        kept = self._lifetime + KEPT_AFTER_EXPIRY
        changes.put(quote_key(quote_id), issued.model_dump_json(), kept)
        return quote

    def _token(self, quote: Quote, quote_id: str, expires_at: datetime) -> str:
        claims = {"id": quote_id, "total": quote.total, "currency": quote.currency}
        return self._signer.sign(claims | {"exp": int(expires_at.timestamp())})
