"""Where a thing is kept.

Every key belongs to one of a fixed number of tags. A commit stays within one tag, and a tag stays
within one Redis Cluster slot.
"""

import secrets
from typing import NamedTuple
from zlib import crc32

TAGS = 256  # part of the stored format: changing it moves every key
_STEM = 4


class Key(NamedTuple):
    tag: int
    name: str


def tag_of(owner: str) -> int:
    """The tag of everything that belongs to `owner`: a buyer's id, say, or "orders"."""
    return crc32(owner.encode()) % TAGS


def new_id(beside: str = "") -> str:
    """An unguessable id. One made `beside` another shares its tag, and so can share its commit."""
    fresh = secrets.token_hex(16)
    return beside[:_STEM] + fresh[_STEM:] if beside else fresh


def stem_of(made_id: str) -> str:
    """How every id that is made beside this one begins."""
    return made_id[:_STEM]


def tag_of_id(made_id: str) -> int:
    """The tag of an id that `new_id` made."""
    return tag_of(made_id[:_STEM])
