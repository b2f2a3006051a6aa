"""What the service agent hands to the answers agent."""

from typing import Literal

from agents.commands import Command, label_of
from agents.entries import PlacedOrder
from blackboard.board import Entry
from shop.frozen import Frozen
from shop.model.cart import CartLine, Destination

Problem = Literal[
    "which",  # no product, or several, may be meant
    "which_cart",
    "gone",  # the product is no longer sold
    "no_variant",  # it is not made with that option
    "not_in_cart",
    "emptied",
    "too_many",
]


class CommandOutcome(Frozen):
    """A command that needs a reply. With a `problem`, it was not carried out."""

    command: Command
    lines: tuple[CartLine, ...] = ()  # what it is about
    candidates: tuple[str, ...] = ()  # products that it may be about
    carts: tuple[tuple[CartLine, ...], ...] = ()  # or carts
    undo: tuple[CartLine, ...] | None = None  # the cart to go back to, if none of those is meant
    turned: bool = False  # it names a product that was not in view
    problem: Problem | None = None
    resume: tuple[Command, ...] = ()  # what waits for the problem to be settled
    cited: tuple[str, ...] = ()  # the shop's facts on which a model's answer rests
    reviews: tuple[str, ...] = ()  # and buyers' words
    quotable: tuple[str, ...] = ()  # the cited facts as the merchant wrote them

    @property
    def intent(self) -> str:
        return label_of(self.command)[0]

    @property
    def topic(self) -> str:
        return label_of(self.command)[1]

    @property
    def words(self) -> str:
        return getattr(self.command, "words", "")


class PendingQuestions(Frozen):
    """The questions of a turn that does more than calmly price, edit or buy the cart."""

    message_id: str
    questions: tuple[CommandOutcome, ...]
    language: str
    emotion: str = "calm"
    destination: Destination | None = None
    placed: tuple[PlacedOrder, ...] = ()  # from this conversation's quotes
    cart: tuple[CartLine, ...] = ()  # the goods that a quote would be for
    codes: tuple[str, ...] = ()


class Frustration(Frozen):
    """How many turns in a row have gone badly."""

    angry: int = 0
    misread: int = 0


# Written by the service agent.
PENDING_QUESTIONS = Entry("service.heard", PendingQuestions, clear_if_unwritten=True)
# Written by the answers agent.
DISCUSSED = Entry("answers.orders", tuple[str, ...])  # the orders that "it" may mean
FRUSTRATION = Entry("answers.strain", Frustration, clear_if_unwritten=True)
