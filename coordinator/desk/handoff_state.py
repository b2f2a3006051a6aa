"""What the desk knows of a conversation while staff own it. Shoppers see none of this."""

from datetime import datetime

from shop.frozen import Frozen

MERCHANT = "merchant"  # who acted, when the merchant's key was used


class HandoffState(Frozen):
    reason: str | None = None  # why the assistant handed it over, if it did
    by: str | None = None  # who has it; None until somebody picks it up
    waiting_since: datetime | None = None  # None while staff have the last word
