"""What the merchant has told us about a buyer."""

from shop.frozen import Frozen


class Buyer(Frozen):
    id: str
    tags: tuple[str, ...] = ()
    coupons: tuple[str, ...] = ()  # promotions that this buyer holds, each spent once
    personalised: bool = True  # False once they have opted out of personalised copy
