"""The settlement engine: the cheapest legal price of a cart. See docs/settlement.md."""

from settlement.document import (
    Document,
    InvalidDocument,
    Layer,
    Line,
    Promotion,
    Reward,
    Shipping,
    Tier,
)
from settlement.engine import settle, settle_in_steps
from settlement.result import Applied, Result, SettledLine, Unused, refund
from settlement.signing import ForgedToken, Signer

__all__ = [
    "Applied",
    "Document",
    "ForgedToken",
    "InvalidDocument",
    "Layer",
    "Line",
    "Promotion",
    "Result",
    "Reward",
    "SettledLine",
    "Shipping",
    "Signer",
    "Tier",
    "Unused",
    "refund",
    "settle",
    "settle_in_steps",
]
