"""From a quote to the store's payment page: one order on each side, whatever fails."""

from integrations.stores.checkout.attempts import AttemptUnderWay, order_id_for
from integrations.stores.checkout.confirmation import Confirmation, Review
from integrations.stores.checkout.placing import HostedCheckout
from integrations.stores.checkout.purchases import CheckoutLabels

__all__ = [
    "AttemptUnderWay",
    "CheckoutLabels",
    "Confirmation",
    "HostedCheckout",
    "Review",
    "order_id_for",
]
