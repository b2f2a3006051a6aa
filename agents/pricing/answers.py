"""Chooses the sentences and quick replies that answer a question about a quote."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property

from agents.commands import Add, Bid, Buy, Choose, Code, Expectation, Item, Price
from agents.entries import BargainOutcome, RoleTask
from agents.pricing import changes, quote_lines
from agents.pricing.offer_lines import OfferDescriber, quantity_of
from agents.quote_items import quote_items
from agents.responses import Response, Utterance, day, money
from shop.model.cart import Cart
from shop.model.promotions import code_key
from shop.model.quote import Quote, UnusedOffer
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


@dataclass(frozen=True)
class PriceRequest:
    """What this turn asks of pricing."""

    price: RoleTask | None
    purchase: RoleTask | None
    bargain: RoleTask | None
    bargained: bool = False  # the bargaining role has answered, and explains any new price

    def after(self, bargained: BargainOutcome) -> "PriceRequest":
        purchase = self.purchase or (RoleTask(command=Buy()) if bargained.closing else None)
        return replace(self, purchase=None if bargained.refused else purchase, bargained=True)

    @cached_property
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
    quote: Quote  # the one in force, which may be older than `priced`
    priced: Priced
    cart: Cart
    describer: OfferDescriber
    quoting: Quoting
    last: Quote | None = None  # the previous one in this conversation, whatever its cart
    _utterances: list[Utterance] = field(default_factory=list)
    _replies: list[Utterance] = field(default_factory=list)
    _expectation: Expectation | None = None

    async def respond(
        self, request: PriceRequest, earlier: Quote | None, *, ordered: bool
    ) -> Response:
        """`earlier` is the last quote for the same cart, which may since have been `ordered`."""
        self._preface(request, earlier, ordered)
        self._price(request)
        if request.purchase:
            self._utterances += map(self.describer.unused, self._unused_codes())
            self._check_out()
        else:
            self._replies.append(_BUY)
            await self._advise(request)
        context = self.describer.context
        return Response(
            says=tuple(self._utterances),
            rank=RANK,
            product_id=self.quote.lines[0].product_id,
            quote=self.quote,
            quote_items=quote_items(self.quote, context.shop, context.balances.stock),
            quick_replies=tuple(self._replies),
            expectation=self._expectation,
        )

    def _preface(self, request: PriceRequest, earlier: Quote | None, ordered: bool) -> None:
        total, context = self.quote.total, self.describer.context
        if self.last:
            self._utterances += changes.replaced_variants(self.last, self.quote, self.cart, context)
        if not (ordered and request.purchase):
            self._utterances += changes.lost_agreements(self.last, self.quote, context)
        if ordered and request.purchase:
            self._utterances.append(Utterance(key="price.ordered"))
        elif (
            earlier and earlier.total != total and not (request.bargained and total < earlier.total)
        ):
            values = {
                "was": money(earlier.total),
                "now": money(total),
                "lower": total < earlier.total,
            }
            self._utterances.append(Utterance(key="price.changed", values=values))
        elif total != self.priced.quote.total:
            values = {"now": money(self.priced.quote.total)}
            self._utterances.append(Utterance(key="price.honoured", values=values))
        if request.bargain and not request.bargained:
            gift = isinstance(request.bargain.command, Bid) and request.bargain.command.gift
            self._utterances.append(Utterance(key="price.hold.gift" if gift else "price.hold"))
        if request.price and request.topic == "code":
            if request.has_unknown_code(self.cart):
                self._utterances.append(Utterance(key="price.code.unknown"))
            elif request.asks_how(self.cart):
                self._utterances.append(Utterance(key="price.code.how"))

    def _price(self, request: PriceRequest) -> None:
        quote, describer = self.quote, self.describer
        as_pitch = request.topic in ("total", "offers") and not (
            request.purchase or request.bargain
        )
        as_pitch = as_pitch and not (request.price and request.price.angry)
        as_pitch = as_pitch and not self._amended()  # a pitch may leave the goods unnamed
        buying = request.purchase is not None and not quote.unchosen
        if request.topic == "explain":
            self._utterances += quote_lines.breakdown(quote, describer)
        else:
            said = (
                quote_lines.headline(quote, self.cart, describer)
                if as_pitch
                else quote_lines.summary(
                    "price.purchase" if buying else "price.cart", quote, describer
                )
            )
            values = said.values | {"occasion": self._occasion(request)}
            self._utterances.append(said.model_copy(update={"values": values}))
        listed = request.topic == "offers" and quote.applied and not request.purchase
        if not listed and request.topic not in ("explain", "compare", "top_up"):
            self._utterances += quote_lines.made_of(quote, describer)
        self._utterances += quote_lines.terms(
            quote, self.cart, describer, name_variant=as_pitch or buying, buying=buying
        )

    def _occasion(self, request: PriceRequest) -> str:
        """Why the quote is given: "add", "remove", "amend", "offers", "buy" or just "total"."""
        if request.topic in ("add", "remove", "offers"):
            return request.topic
        return "buy" if request.purchase else "amend" if self._amended() else "total"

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
            self._utterances.append(quote_lines.way_to_pay(self.quote, self.describer))
            return
        question = quote_lines.which_value(self.quote, self.describer)
        values = question.values["choices"]
        self._utterances.append(question)
        open_ = self.quote.unchosen[0]
        for value in values:
            choice = Choose(item=Item(product=open_.product_id, options={open_.option: value}))
            self._replies.append(
                Utterance(key="price.reply.option", values={"value": value}, commands=(choice,))
            )
        only = self._replies[0].commands if len(values) == 1 else ()
        self._expectation = Expectation(yes=only, slot="option", resume=(Buy(),))

    async def _advise(self, request: PriceRequest) -> None:
        if request.topic == "compare":
            await self._compare()
            return
        if request.topic == "offers":
            self._utterances += list(self._offers())[:MAX_OFFERS] or [
                Utterance(key="price.offers.none")
            ]
        elif request.topic == "explain":
            self._utterances += map(self.describer.unused, self._missed()[:MAX_OFFERS])
        else:
            self._utterances += map(self.describer.unused, self._unused_codes())
            if request.topic == "total" and self.last is None:
                members = [unused for unused in self._missed() if unused.obstacle == "needs_tag"]
                hints = map(self.describer.unused, members[:1])
                self._utterances += (hint.model_copy(update={"aside": True}) for hint in hints)
        if self.quote.applied and request.topic != "explain":
            self._replies.append(_EXPLAIN)
        if not (request.price and request.price.angry) and request.topic != "remove":
            await self._thresholds(request.topic)

    def _unused_codes(self) -> list[UnusedOffer]:
        if not self.cart.codes:
            return []
        offer_index = self.describer.context.offer_index
        typed = {offer.id for code in self.cart.codes if (offer := offer_index.coded(code))}
        applied = {offer.id for offer in self.quote.applied}
        unused = (unused for unused in self.priced.quote.unused if unused.id not in applied)
        return [each for each in unused if each.id in typed or each.obstacle == "unknown_code"]

    def _missed(self) -> list[UnusedOffer]:
        """Return the unused offers, typed codes first. Expired ones need a typed code."""
        typed = self._unused_codes()
        public = (unused for unused in self.quote.unused if unused.public and unused not in typed)
        return typed + [unused for unused in public if unused.reason != "expired"]

    def _offers(self) -> Iterator[Utterance]:
        used = {offer.id for item in self.priced.items for offer in item.used}
        used |= {offer.id for offer in self.quote.applied}
        used |= {self.quote.free_shipping.id} if self.quote.free_shipping else set()
        for offer in self.priced.open_offers.values():
            if offer.id in used or offer.rule.kind == "limit":
                yield self.describer.offer(offer, "applied" if offer.id in used else "open")
        yield from map(self.describer.unused, self._missed())

    async def _thresholds(self, topic: str | None) -> None:
        """Mention a nearby threshold. A product is suggested only on request: that takes a read."""
        gaps = [gap for gap in gaps_of(self.priced) if gap.near or topic == "top_up"]
        if not gaps:
            if topic == "top_up":
                self._utterances.append(Utterance(key="price.top_up.needless"))
        elif topic in ("total", None):
            self._utterances.append(Utterance(key="price.near", values=self._gap(gaps[0])))
            self._replies.append(_TOP_UP)
        elif not await self._top_up(gaps[:_MAX_GAPS], topic == "top_up") and topic == "top_up":
            self._utterances.append(
                Utterance(key="price.top_up.nothing", values=self._gap(gaps[0]))
            )

    async def _top_up(self, gaps: list[ThresholdGap], asked: bool) -> bool:
        for gap in gaps:
            context = self.describer.context
            if found := await find_top_up(self.quoting, gap, self.priced, self.cart, context):
                pick = found.addition
                title, variant = pick.product.title, pick.variant.name
                values = {
                    "product": quote_lines.label(pick.product.name, variant, pick.quantity),
                    "new_total": money(found.quote.total),
                    "less": found.quote.total < self.quote.total,
                    "asked": asked,
                }
                self._utterances.append(
                    Utterance(key="price.top_up", values=self._gap(gap) | values)
                )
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
        applied = any(offer.id == gap.offer.id for offer in self.quote.applied)
        named = {"name": self.describer.name(gap.offer.id), "applied": applied}
        return named | quantity_of(gap.short_by, gap.measure)

    async def _compare(self) -> None:
        context = self.describer.context
        others = await price_elsewhere(self.priced, context)
        best = best_elsewhere(self.priced, others)
        if best is None:
            self._utterances.append(Utterance(key="price.compare.unknown"))
            return
        for other in others:
            recorded = other.channel.recorded.astimezone(context.shop.profile.timezone)
            values = {
                "channel": other.channel.name,
                "total": None if other.total is None else money(other.total),
                "with_shipping": other.channel.shipping is not None,
                "recorded": day(recorded.date(), year=True),
            }
            self._utterances.append(Utterance(key="price.compare.channel", values=values))
        verdict = "there" if best.saving > 0 else "here" if best.saving < 0 else "same"
        values = {
            "channel": best.channel.name,
            "difference": money(abs(best.saving)),
            "with_shipping": best.with_shipping,
        }
        self._utterances.append(Utterance(key=f"price.compare.{verdict}", values=values))
