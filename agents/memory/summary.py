"""A conversation, compacted: every price, promise and open question, and nothing else."""

from collections.abc import Iterable
from datetime import datetime

from pydantic import BaseModel

from agents.transcripts import PastLine
from compliance.truth import Facts, judge
from shop.frozen import Frozen
from shop.model.quote import Quote

_COMMITS = {"money", "gift", "shipping", "urgency", "promise", "agreement", "action"}


class Excerpt(Frozen):
    at: datetime
    author: str = "shopper"
    text: str


class QuotedTerms(Frozen):
    """A price that was given. It is a record, and never an offer."""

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
        """A thing that is said again is kept once, at its latest."""
        prices = {(each.goods, each.total): each for each in self.prices}
        promises = {each.text: each for each in self.promises}
        questions = {each.text: each for each in self.open_questions}
        for said in lines:
            self.through, words = said.id, Excerpt(at=said.at, author=said.author, text=said.text)
            if said.author == "shopper":
                self.awaiting.append(words)
                continue
            if said.author == "staff":
                questions.clear()
            elif said.passed_on:
                questions |= {each.text: each for each in self.awaiting}
            self.awaiting = []
            if said.quote:
                terms = QuotedTerms.of(said.quote, said.at)
                prices[terms.goods, terms.total] = terms
            elif said.text in promises or _commits(said):
                promises[said.text] = words
        self.prices = sorted(prices.values(), key=lambda each: each.at)
        self.promises = sorted(promises.values(), key=lambda each: each.at)
        self.open_questions = list(questions.values())


def _commits(said: PastLine) -> bool:
    """What the guard would not let a model say binds the shop. So may any word of its staff's."""
    return said.author == "staff" or any(f.kind in _COMMITS for f in judge(said.text, Facts()))
