"""The bargaining agent: plays one round, and stores the agreement for pricing to sign."""

from collections.abc import Callable
from functools import partial

from agents import commands
from agents.agent import Agent, Turn, Updates, View
from agents.bargaining import responses
from agents.bargaining.bids import bid_of, deal_breaker_in
from agents.bargaining.goods import NegotiatedGoods, goods_in, mandate_of
from agents.bargaining.repository import Negotiation, NegotiationRepository
from agents.bargaining.tactics import BuyerBid
from agents.bargaining.turn import NegotiationTurn, Step
from agents.entries import (
    BARGAINED,
    BUYER,
    CART,
    FOCUS,
    LANGUAGE,
    REQUEST,
    ROLE_TASK,
    UNDERSTANDING,
    BargainOutcome,
)
from agents.responses import SAY
from blackboard.board import Entry
from shop.live import LiveShop
from shop.model.cart import Cart
from shop.model.quote import NotQuotable
from shop.model.shop import Shop
from shop.quoting import Quoting

BARGAIN, PURCHASE = ROLE_TASK["bargain"], ROLE_TASK["purchase"]
BEFORE_PRICE, AFTER_PRICE = SAY["bargaining"], SAY["bargaining_sequel"]
UNSIZED = Entry("bargaining.unsized", str)  # the product of an offer whose variant was assumed


class BargainingAgent(Agent):
    name = "bargaining"
    activated_by = BARGAIN
    reads = (BARGAIN, PURCHASE, UNDERSTANDING, REQUEST, CART, FOCUS, BUYER, LANGUAGE)
    writes = (BARGAINED, BEFORE_PRICE, AFTER_PRICE, UNSIZED)

    def __init__(
        self, shops: LiveShop, quoting: Quoting, negotiations: NegotiationRepository
    ) -> None:
        self._shops = shops
        self._quoting = quoting
        self._negotiations = negotiations

    async def run(self, board: View, turn: Turn) -> Updates:
        if turn.dry_run:  # it would spend one of the buyer's real rounds
            return {}
        shop, cart = self._shops.current, board.get(CART) or Cart()
        if (goods := await self._goods(board, cart, shop, turn)) is None:
            return {}  # pricing holds the price, or says why there is none
        request, product_id = board.need(REQUEST), goods.product.id
        assumed = all(x.variant_id is None for x in cart.lines if x.product_id == product_id)
        this_turn = NegotiationTurn(
            goods,
            turn.conversation_id,
            tuple(message.id for message in request.messages) or (turn.message_id,),
            turn.now,
            responses.row_name(board.get(LANGUAGE) or shop.profile.language),
            assumed,
        )
        owner, step = (turn.buyer_id, turn.conversation_id), _step(this_turn, board, shop)
        played = await self._negotiations.reserve(owner, product_id, turn.now, step)
        unsized = product_id if assumed else None
        if played is None:
            return {UNSIZED: unsized} if board.get(UNSIZED) == product_id else {}
        negotiation, round_ = played
        responses.report(negotiation, round_, goods, shop.profile, turn)
        return {
            BARGAINED: BargainOutcome(
                agreement=round_.agreement and round_.agreement.agreed,
                closing=round_.verdict == "accepted",
                refused=round_.verdict in ("deal_breaker", "too_soon", "other_terms"),
            ),
            BEFORE_PRICE: responses.before_price(
                round_, goods, ordering=board.get(BARGAIN) is None
            ),
            AFTER_PRICE: responses.after_price(round_, shop.profile, turn),
            UNSIZED: unsized,
        }

    async def _goods(
        self, board: View, cart: Cart, shop: Shop, turn: Turn
    ) -> NegotiatedGoods | None:
        product_id = _product_to_negotiate(board, cart, shop)
        if product_id is None or (mandate := mandate_of(shop, product_id)) is None:
            return None
        pricing = await self._quoting.context(
            shop, cart, board.get(BUYER), turn.now, conversation_id=turn.conversation_id
        )
        try:
            return await goods_in(cart, shop.products[product_id], mandate, pricing)
        except NotQuotable:
            return None


def _product_to_negotiate(board: View, cart: Cart, shop: Shop) -> str | None:
    """Return the named product, else the one in focus, else any in the cart that has a mandate."""
    held = [line.product_id for line in cart.lines]
    if (ask := board.get(BARGAIN) or board.get(PURCHASE)) is None:
        sized = (line.product_id for line in cart.lines if line.variant_id or line.options)
        return next((each for each in sized if each == board.get(UNSIZED)), None)
    focus = board.get(FOCUS)
    meant = ask.product_ids or (*([focus.product_id] if focus else []), *held)
    return next((each for each in meant if each in held and mandate_of(shop, each)), None)


def _step(
    this_turn: NegotiationTurn, board: View, shop: Shop
) -> Callable[[Negotiation | None], Step]:
    """Return the function that applies this turn's bid, order or variant to the negotiation."""
    goods, profile = this_turn.goods, shop.profile
    understanding = board.get(UNDERSTANDING)
    demands = understanding.demands if understanding else ()
    breaker = deal_breaker_in(demands, goods.context.mandate)
    if (task := board.get(BARGAIN)) and isinstance(said := task.command, commands.Bid):
        if breaker:
            return partial(this_turn.haggle, lambda _: BuyerBid(deal_breaker=breaker))
        today = this_turn.now.astimezone(profile.timezone).date()
        bid = partial(
            bid_of, said, demands, currency=profile.currency, today=today, rest=goods.rest
        )
        return partial(this_turn.haggle, bid)
    if board.get(PURCHASE):
        return partial(this_turn.close, BuyerBid(deal_breaker=breaker))
    return this_turn.follow
