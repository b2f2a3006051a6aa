"""What staff need to judge a payout: its goods and prices, who approved it, and why it failed."""

from claims.claim import Claim
from shop.frozen import Frozen
from shop.model.shop import Shop
from shop.orders.order import Order, OrderLine


class ClaimedGoods(Frozen):
    title: str
    quantity: int
    paid: int | None  # for all the units, less earlier payouts
    now: int | None  # what they would cost, if that is known


def goods_of(claim: Claim, order: Order, shop: Shop) -> list[ClaimedGoods]:
    """Return the order's lines that the claim is about: all of them, unless it names some."""
    shares = claim.match.shares if claim.match else {}
    prices = claim.repricing.prices if claim.repricing else {}
    # A payout lowers the order, so the prices paid come from the copy that was kept as evidence.
    links, texts = claim.archive.links, claim.archive.texts
    copies = [text.words for at, text in texts.items() if links[at].event == "evidence"]
    if copies and claim.repricing:
        order = Order.model_validate_json(copies[-1])
    return [
        ClaimedGoods(
            title=_title(line, shop),
            quantity=line.quantity,
            paid=line.paid,
            now=prices.get(line.id),
        )
        for line in order.lines
        if line.id in shares or not shares
    ]


def _title(line: OrderLine, shop: Shop) -> str:
    product = shop.products.get(line.product_id)
    return line.title or (product.title if product else line.sku or line.product_id)


def approver_of(claim: Claim) -> str | None:
    """Return who last approved a step of the claim, or settled it by hand."""
    decided = (link for link in reversed(claim.archive.links) if link.event == "decided")
    return next((link.by for link in decided if link.facts["do"] in ("approve", "settle")), None)


def failure_of(claim: Claim) -> str | None:
    """Return why an open claim's latest payout failed, or None.

    It is an HTTP status, `timeout`, `unreachable`, `no_receipt` or `payout_failed`.
    """
    failure = None
    if claim.kind != "price_protection" or claim.closed_at:
        return None
    for link in claim.archive.links:
        if link.event in ("write", "sent"):
            failure = link.facts.get("fault")
        elif link.event == "failed" and not (failure and link.facts["why"] == "no_receipt"):
            failure = link.facts["why"]
    return failure
