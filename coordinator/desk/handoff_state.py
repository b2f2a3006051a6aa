"""What the desk knows of a conversation that needs staff. Shoppers see none of this.

If nobody picks it up, the assistant resumes, but this stays until somebody has read it.
"""

from datetime import datetime

from shop.frozen import Frozen

MERCHANT = "merchant"  # who acted, when the merchant's key was used


class HandoffState(Frozen):
    reason: str | None = None  # why the assistant handed it over, if it did
    by: str | None = None  # who has it; None until somebody picks it up
    waiting_since: datetime | None = None  # None while staff have the last word
