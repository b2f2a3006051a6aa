"""A conversation's summary: the prices given, the promises made and the open questions."""

from collections.abc import Iterable
from datetime import datetime

from pydantic import BaseModel

from agents.transcripts import PastLine
from compliance.truth import Facts, judge
from shop.frozen import Frozen
from shop.model.quote import Quote

_PROMISE_KINDS = {"money", "gift", "shipping", "urgency", "promise", "agreement", "action"}


class Excerpt(Frozen):
    at: datetime
    author: str = "shopper"
    text: str


class QuotedTerms(Frozen):
    """A record of a price that was given. It cannot be redeemed."""

    at: datetime
    goods: tuple[str, ...]
    total: int
    currency: str
    offers: tuple[str, ...] = ()
    gifts: tuple[str, ...] = ()

    @classmethod
    def of(cls, quote: Quote, at: datetime) -> "QuotedTerms":
        names = (f"{line.title} {line.variant}".strip() for line in quote.lines)
        return cls(
            at=at,
            goods=tuple(
                f"{n} ×{line.quantity}" for n, line in zip(names, quote.lines, strict=True)
            ),
            total=quote.total,
            currency=quote.currency,
            offers=tuple(offer.name for offer in quote.applied),
            gifts=tuple(gift.name for gift in quote.gifts),
        )


class ConversationSummary(BaseModel):
    through: int = 0  # the last line that it covers
    prices: list[QuotedTerms] = []
    promises: list[Excerpt] = []
    open_questions: list[Excerpt] = []
    awaiting: list[Excerpt] = []  # the shopper's words since the last reply

    def add_lines(self, lines: Iterable[PastLine]) -> None:
        """Add transcript lines. Anything that is repeated is kept once, with its latest time."""
        prices = {(each.goods, each.total): each for each in self.prices}
        promises = {each.text: each for each in self.promises}
        questions = {each.text: each for each in self.open_questions}
        for past_line in lines:
            self.through, words = (
                past_line.id,
                Excerpt(at=past_line.at, author=past_line.author, text=past_line.text),
            )
            if past_line.author == "shopper":
                self.awaiting.append(words)
                continue
            if past_line.author == "staff":
                questions.clear()
            elif past_line.passed_on:
                questions |= {each.text: each for each in self.awaiting}
            self.awaiting = []
            if past_line.quote:
                terms = QuotedTerms.of(past_line.quote, past_line.at)
                prices[terms.goods, terms.total] = terms
            elif past_line.text in promises or _is_promise(past_line):
                promises[past_line.text] = words
        self.prices = sorted(prices.values(), key=lambda each: each.at)
        self.promises = sorted(promises.values(), key=lambda each: each.at)
        self.open_questions = list(questions.values())


def _is_promise(past_line: PastLine) -> bool:
    """Return whether a line may bind the shop: it is staff's, or the guard finds a commitment."""
    return past_line.author == "staff" or any(
        f.kind in _PROMISE_KINDS for f in judge(past_line.text, Facts())
    )
