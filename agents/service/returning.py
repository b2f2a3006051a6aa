"""Taking a returning buyer up where they left off."""

from datetime import datetime

from agents.entries import Bookmark
from agents.service.clues import Clues
from agents.service.dialogue import Dialogue
from agents.service.words import PRONOUNS
from language.last_time import read_last_time
from shop.cart import CartLine


def last_language(stored: str | None) -> str | None:
    return Bookmark.model_validate_json(stored).language if stored else None


def left_off(dialogue: Dialogue, stored: str | None, now: datetime) -> None:
    """Back after a silence, and on no product's page, they mean what they last looked at."""
    if stored and not (dialogue.page or dialogue.last or dialogue.subjects.focus):
        bookmark = Bookmark.model_validate_json(stored)
        if bookmark.focus and bookmark.is_old(now):
            dialogue.subjects.basket.look_at(CartLine(product_id=bookmark.focus.product_id))


def pointed_back(dialogue: Dialogue, stored: str | None, text: str) -> Clues | None:
    """Reads 上次那件 as 这个, with that product in focus in its size and quantity."""
    pointer = read_last_time(text) if stored else None
    if not (stored and pointer) or (pointer.vague and dialogue.last):
        return None
    bookmark = Bookmark.model_validate_json(stored)
    if bookmark.focus is None:
        return None
    dialogue.subjects.basket.look_at(bookmark.focus)
    dialogue.waiting = None
    if dialogue.cart.destination is None:
        dialogue.cart = dialogue.cart.model_copy(update={"destination": bookmark.destination})
    this = PRONOUNS["en" if text[pointer.start].isascii() else "zh"]
    return dialogue.clues_in(text[: pointer.start] + this + text[pointer.end :])
