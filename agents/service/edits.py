"""Which edit of the cart a question about buying comes to."""

from agents.service.basket import Basket, Pick
from agents.service.entries import Snag
from agents.service.words import says


def edit(basket: Basket, topic: str, picks: list[Pick], plain: str, *, named: bool) -> Snag | None:
    """`picks` are the products that the message has `named`, or else the one in focus."""
    swapping = says("swap", plain)
    only = says("only", plain) and (named or len(basket.lines) < 2)
    if (topic == "remove" and not (swapping or (only and named))) or any(
        pick.quantity == 0 for pick in picks
    ):
        return _remove(basket, picks, plain, named=named)
    if only:
        basket.replace([pick.applied_to(basket.line_for(pick.product_id)) for pick in picks])
    elif says("only", plain) and picks[0].variant_id and any(map(picks[0].fits, basket.lines)):
        _keep_variants(basket, picks)
    elif swapping and named and basket.lines:
        _swap(basket, picks)
    elif not swapping and (topic == "add" or (says("add", plain) and _adds(picks, named))):
        _add(basket, picks, plain)
    elif says("together", plain) and (basket.aside or named) and len(picks) == 1:
        _add(basket, picks, plain, together=True)
    elif says("together", plain) and topic == "total" and not basket.built and basket.pair():
        basket.switch(picks if len(picks) > 1 else basket.pair())
    elif says("whole", plain) and not named and basket.lines and not _detailed(picks[0]):
        if basket.aside_built:
            basket.bring_back()
    else:
        _price(basket, picks, named=named)
    return None


def _price(basket: Basket, picks: list[Pick], *, named: bool) -> None:
    first = picks[0]
    if (
        not (named or _detailed(first))
        and basket.focus in basket.lines
        and _is_focus(first, basket)
    ):
        return  # the same question again
    in_place = _detailed(first) or len(basket.lines) == 1 or not named
    if len(picks) == 1 and basket.holds(first.product_id) and in_place:
        basket.change(first)
    else:
        restated = basket.built and all(_detailed(p) and basket.holds(p.product_id) for p in picks)
        kept = [
            line for line in basket.lines if all(p.product_id != line.product_id for p in picks)
        ]
        basket.switch(picks)
        if restated and kept:
            basket.bring_back()


def _add(basket: Basket, picks: list[Pick], plain: str, *, together: bool = False) -> None:
    """Adding the product that was just priced takes it as priced, rather than doubling it."""
    just_priced = not basket.built and all(basket.holds(pick.product_id) for pick in picks)
    joining = together or says("together", plain) or says("too", plain)
    if just_priced and basket.aside and (basket.aside_built or joining):
        for pick in picks:
            basket.change(pick)
        basket.bring_back()
        return
    if basket.aside_built:
        basket.bring_back()
    elif not basket.lines and basket.focus and picks[0].product_id != basket.focus.product_id:
        basket.switch([Pick(basket.focus.product_id)])
    for pick in picks:
        held = any(map(pick.fits, basket.lines))
        if held and pick.quantity is None and says("more", plain):
            basket.add(Pick(pick.product_id, pick.variant_id, 1))
        elif held and (together or not says("more", plain)) and just_priced:
            basket.change(pick)
            basket.built = True
        else:
            basket.add(pick)


def _keep_variants(basket: Basket, picks: list[Pick]) -> None:
    """只要L drops the other sizes of that product, and no other product."""
    others = [line for line in basket.lines if line.product_id != picks[0].product_id]
    kept = [pick.applied_to(next(filter(pick.fits, basket.lines), None)) for pick in picks]
    basket.replace([*others, *kept])


def _swap(basket: Basket, picks: list[Pick]) -> None:
    new = picks[-1]
    old = picks[0] if picks[0].product_id != new.product_id else None
    if old is None and basket.holds(new.product_id):
        basket.change(new)
    elif len(basket.lines) == 1:
        basket.switch([new])
    else:
        basket.remove(Pick((old or basket.focus or basket.lines[-1]).product_id))
        basket.add(new)


def _remove(basket: Basket, picks: list[Pick], plain: str, *, named: bool) -> Snag | None:
    if not named and says("clear", plain):
        basket.replace([])
        return "emptied"
    if basket.aside_built:
        basket.bring_back()
    removed = [basket.remove(pick) for pick in picks]
    return "not_in_cart" if not any(removed) else None if basket.lines else "emptied"


def _is_focus(pick: Pick, basket: Basket) -> bool:
    return basket.focus is not None and pick.fits(basket.focus)


def _adds(picks: list[Pick], named: bool) -> bool:
    return named or _detailed(picks[0])


def _detailed(pick: Pick) -> bool:
    return pick.variant_id is not None or pick.quantity is not None
