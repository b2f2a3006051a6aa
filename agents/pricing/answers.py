"""Which lines answer which question about a quote."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from agents.commands import Add, Bid, Buy, Choose, Code, Expectation, Item, Price
from agents.entries import BargainOutcome, HandoffTask
from agents.pricing import changes, quote_lines
from agents.pricing.offer_lines import OfferDescriber, quantity_of
from agents.responses import Response, Utterance, day, money
from shop.model.cart import Cart
from shop.model.quote import Quote, UnusedOffer
from shop.promotions.offers import code_key
from shop.quoting import Quoting
from shop.quoting.comparing import best_elsewhere, price_elsewhere
from shop.quoting.pricing import Priced
from shop.quoting.top_up import ThresholdGap, find_top_up, gaps_of

RANK = 40
MAX_OFFERS = 6
_MAX_GAPS = 3
_BUY = Utterance(key="price.reply.buy", commands=(Buy(),))
_EXPLAIN = Utterance(key="price.reply.explain", commands=(Price(topic="explain"),))
_TOP_UP = Utterance(key="price.reply.top_up", commands=(Price(topic="top_up"),))


class PriceRequest(NamedTuple):
    price: HandoffTask | None
    purchase: HandoffTask | None
    bargain: HandoffTask | None
    bargained: bool = False  # the bargaining role has answered, and explains any new price

    def after(self, bargained: BargainOutcome) -> "PriceRequest":
        purchase = self.purchase or (HandoffTask(command=Buy()) if bargained.closing else None)
        return self._replace(purchase=None if bargained.refused else purchase, bargained=True)

    @property
    def topic(self) -> str | None:
        return self.price.topic if self.price else None

    def has_unknown_code(self, cart: Cart) -> bool:
        code = self.price and self.price.command
        if not (isinstance(code, Code) and code.code) or code.remove:
            return False
        return code_key(code.code) not in map(code_key, cart.codes)

    def asks_how(self, cart: Cart) -> bool:
        return not cart.codes and self.price is not None and self.price.command == Code()


@dataclass
class PriceAnswer:
    quote: Quote  # the one that stands, which may be older than `priced`
    priced: Priced
    cart: Cart
    teller: OfferDescriber
    quoting: Quoting
    last: Quote | None = None  # the previous one in this conversation, whatever its cart
    _says: list[Utterance] = field(default_factory=list)
    _replies: list[Utterance] = field(default_factory=list)
    _expectation: Expectation | None = None

    async def speak(self, wish: PriceRequest, earlier: Quote | None, *, ordered: bool) -> Response:
        """`earlier` is the last quote for the same cart, which may since have been `ordered`."""
        self._preface(wish, earlier, ordered)
        self._price(wish)
        if wish.purchase:
            self._says += map(self.teller.unused, self._typed_in_vain())
            self._check_out()
        else:
            self._replies.append(_BUY)
            await self._advise(wish)
        return Response(
            says=tuple(self._says),
            rank=RANK,
            product_id=self.quote.lines[0].product_id,
            quote=self.quote,
            quick_replies=tuple(self._replies),
            expectation=self._expectation,
        )

    def _preface(self, wish: PriceRequest, earlier: Quote | None, ordered: bool) -> None:
        total, occasion = self.quote.total, self.teller.occasion
        if self.last:
            self._says += changes.replaced_variants(self.last, self.quote, self.cart, occasion)
        if not (ordered and wish.purchase):
            self._says += changes.lost_agreements(self.last, self.quote, occasion)
        if ordered and wish.purchase:
            self._says.append(Utterance(key="price.ordered"))
        elif earlier and earlier.total != total and not (wish.bargained and total < earlier.total):
            values = {"was": money(earlier.total), "now": money(total)}
            self._says.append(Utterance(key="price.changed", values=values))
        elif total != self.priced.quote.total:
            values = {"now": money(self.priced.quote.total)}
            self._says.append(Utterance(key="price.honoured", values=values))
        if wish.bargain and not wish.bargained:
            gift = isinstance(wish.bargain.command, Bid) and wish.bargain.command.gift
            self._says.append(Utterance(key="price.hold.gift" if gift else "price.hold"))
        if wish.price and wish.topic == "code":
            if wish.has_unknown_code(self.cart):
                self._says.append(Utterance(key="price.code.unknown"))
            elif wish.asks_how(self.cart):
                self._says.append(Utterance(key="price.code.how"))

    def _price(self, wish: PriceRequest) -> None:
        quote, teller = self.quote, self.teller
        pitched = wish.topic in ("total", "offers") and not (wish.purchase or wish.bargain)
        pitched = pitched and not (wish.price and wish.price.angry)
        pitched = pitched and not self._amended()  # a pitch may leave the goods unnamed
        buying = wish.purchase is not None and not quote.unchosen
        if wish.topic == "explain":
            self._says += quote_lines.breakdown(quote, teller)
        elif pitched:
            self._says.append(quote_lines.headline(quote, self.cart, teller))
        else:
            key = "price.purchase" if buying else "price.cart"
            self._says.append(quote_lines.summary(key, quote, teller))
        listed = wish.topic == "offers" and quote.applied and not wish.purchase
        if not listed and wish.topic not in ("explain", "compare", "top_up"):
            self._says += quote_lines.made_of(quote, teller)
        self._says += quote_lines.terms(quote, self.cart, teller, name_variant=pitched or buying)

    def _amended(self) -> bool:
        """Whether a product of the last quote is now in another variant or quantity."""
        return any(
            changes.units_in(self.last, line.product_id)
            not in ((), changes.units_in(self.quote, line.product_id))
            for line in (self.quote.lines if self.last else ())
        )

    def _check_out(self) -> None:
        """Gives the way to pay, or else asks for the first option that is still unchosen."""
        if not self.quote.unchosen:
            self._says.append(quote_lines.way_to_pay(self.quote, self.teller))
            return
        question = quote_lines.which_value(self.quote, self.teller)
        values = question.values["choices"]
        self._says.append(question)
        open_ = self.quote.unchosen[0]
        for value in values:
            choice = Choose(item=Item(product=open_.product_id, options={open_.option: value}))
            self._replies.append(
                Utterance(key="price.reply.option", values={"value": value}, commands=(choice,))
            )
        only = self._replies[0].commands if len(values) == 1 else ()
        self._expectation = Expectation(yes=only, slot="option", resume=(Buy(),))

    async def _advise(self, wish: PriceRequest) -> None:
        if wish.topic == "compare":
            await self._compare()
            return
        if wish.topic == "offers":
            self._says += list(self._offers())[:MAX_OFFERS] or [Utterance(key="price.offers.none")]
        elif wish.topic == "explain":
            self._says += map(self.teller.unused, self._missed()[:MAX_OFFERS])
        else:
            self._says += map(self.teller.unused, self._typed_in_vain())
            if wish.topic == "total" and self.last is None:
                members = [unused for unused in self._missed() if unused.obstacle == "needs_tag"]
                hints = map(self.teller.unused, members[:1])
                self._says += (hint.model_copy(update={"aside": True}) for hint in hints)
        if self.quote.applied and wish.topic != "explain":
            self._replies.append(_EXPLAIN)
        if not (wish.price and wish.price.angry) and wish.topic != "remove":
            await self._thresholds(wish.topic)

    def _typed_in_vain(self) -> list[UnusedOffer]:
        if not self.cart.codes:
            return []
        book = self.teller.occasion.book
        typed = {offer.id for code in self.cart.codes if (offer := book.coded(code))}
        applied = {offer.id for offer in self.quote.applied}
        unused = (unused for unused in self.priced.quote.unused if unused.id not in applied)
        return [each for each in unused if each.id in typed or each.obstacle == "unknown_code"]

    def _missed(self) -> list[UnusedOffer]:
        """Typed codes first. An offer that has ended is history, unless its code was typed."""
        typed = self._typed_in_vain()
        public = (unused for unused in self.quote.unused if unused.public and unused not in typed)
        return typed + [unused for unused in public if unused.reason != "expired"]

    def _offers(self) -> Iterator[Utterance]:
        used = {offer.id for item in self.priced.items for offer in item.used}
        used |= {offer.id for offer in self.quote.applied}
        used |= {self.quote.free_shipping.id} if self.quote.free_shipping else set()
        for offer in self.priced.open_offers.values():
            if offer.id in used or offer.rule.kind == "limit":
                yield self.teller.offer(offer, "applied" if offer.id in used else "open")
        yield from map(self.teller.unused, self._missed())

    async def _thresholds(self, topic: str | None) -> None:
        """Naming an addition takes a search and a second read, so a plain price only hints."""
        gaps = [gap for gap in gaps_of(self.priced) if gap.near or topic == "top_up"]
        if not gaps:
            if topic == "top_up":
                self._says.append(Utterance(key="price.top_up.needless"))
        elif topic in ("total", None):
            self._says.append(Utterance(key="price.near", values=self._gap(gaps[0])))
            self._replies.append(_TOP_UP)
        elif not await self._top_up(gaps[:_MAX_GAPS]) and topic == "top_up":
            self._says.append(Utterance(key="price.top_up.nothing", values=self._gap(gaps[0])))

    async def _top_up(self, gaps: list[ThresholdGap]) -> bool:
        for gap in gaps:
            occasion = self.teller.occasion
            if found := await find_top_up(self.quoting, gap, self.priced, self.cart, occasion):
                pick = found.addition
                title, variant = pick.product.title, pick.variant.name
                values = {
                    "product": quote_lines.label(pick.product.name, variant, pick.quantity),
                    "new_total": money(found.quote.total),
                    "less": found.quote.total < self.quote.total,
                }
                self._says.append(Utterance(key="price.top_up", values=self._gap(gap) | values))
                reply = {"product": title, "variant": variant, "quantity": pick.quantity}
                item = Item(
                    product=pick.product.id, options=pick.variant.options, quantity=pick.quantity
                )
                adding = (Add(items=(item,)),)
                self._expectation = Expectation(yes=adding, okay=False)
                self._replies.append(
                    Utterance(key="price.reply.add", values=reply, commands=adding)
                )
                return True
        return False

    def _gap(self, gap: ThresholdGap) -> dict[str, object]:
        return {"name": self.teller.name(gap.offer.id)} | quantity_of(gap.short_by, gap.measure)

    async def _compare(self) -> None:
        occasion = self.teller.occasion
        others = await price_elsewhere(self.priced, occasion)
        best = best_elsewhere(self.priced, others)
        if best is None:
            self._says.append(Utterance(key="price.compare.unknown"))
            return
        for other in others:
            recorded = other.channel.recorded.astimezone(occasion.shop.profile.timezone)
            values = {
                "channel": other.channel.name,
                "total": None if other.total is None else money(other.total),
                "with_shipping": other.channel.shipping is not None,
                "recorded": day(recorded.date(), year=True),
            }
            self._says.append(Utterance(key="price.compare.channel", values=values))
        verdict = "there" if best.saving > 0 else "here" if best.saving < 0 else "same"
        values = {
            "channel": best.channel.name,
            "difference": money(abs(best.saving)),
            "with_shipping": best.with_shipping,
        }
        self._says.append(Utterance(key=f"price.compare.{verdict}", values=values))
