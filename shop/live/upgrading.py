"""Makes a shop stored by the first release safe to serve until its folder is read again."""

from shop.model.shop import Shop
from shop.promotions.pausing import without_unchecked


def upgraded(shop: Shop) -> Shop:
    """Pause the offers that may have been misread, and leave out the channels that have any."""
    currency = shop.profile.currency
    channels = (c for c in shop.channels if not without_unchecked(c.promotions, currency).paused)
    promotions = without_unchecked(shop.promotions, currency)
    return shop.model_copy(update={"promotions": promotions, "channels": tuple(channels)})
