"""What the two service agents tell each other, and remember between turns."""

from typing import Literal

from blackboard.board import Entry
from shop.cart import CartLine, Destination
from shop.frozen import Frozen

BUYING = ("price", "purchase", "bargain")  # the intents that are about the cart

Snag = Literal[
    "unclear",  # the intent is only a guess
    "what",  # no product is named or in focus
    "which",  # several products fit
    "missing",  # the shop has no such product
    "unlike",  # nor has it this one second-hand, for children or the like
    "gone",  # the product is no longer sold
    "no_variant",  # it is not made in that size or colour
    "not_in_cart",
    "emptied",
    "too_many",
]


class Question(Frozen):
    """One thing that the shopper wants. With a `snag`, it waits for their next message."""

    intent: str
    topic: str
    text: str = ""
    words: str = ""  # the text, normalised and without the names of products
    lines: tuple[CartLine, ...] = ()  # what it is about
    candidates: tuple[str, ...] = ()  # products that it may be about
    snag: Snag | None = None
    replying: bool = False  # it gives the detail that an errand awaits
    settled: tuple[str, ...] = ()  # candidates that the shopper has since chosen


class Heard(Frozen):
    """A request that is more than calmly pricing, editing or buying the cart."""

    message_id: str
    questions: tuple[Question, ...]
    language: str
    emotion: str = "calm"
    destination: Destination | None = None


class Thread(Frozen):
    """What a fragment such as 那个呢 leans on."""

    last: Question | None = None
    sought: Question | None = None  # the last request for suggestions
    page: str | None = None
    before: CartLine | None = None  # the previous focus
    rival: CartLine | None = None  # the variant of the focus that was talked about before it
    built: bool = False  # the shopper put the cart together, rather than asking about one thing
    aside: tuple[CartLine, ...] = ()  # the cart before they asked the price of something else
    aside_built: bool = False


class Errand(Frozen):
    """A request for staff, while its details are being collected."""

    intent: str
    topic: str
    text: str
    details: dict[str, str] = {}
    awaited: str


class Strain(Frozen):
    """How many turns in a row have gone badly."""

    angry: int = 0
    misread: int = 0


# Written by the service agent.
HEARD = Entry("service.heard", Heard, passing=True)
THREAD = Entry("service.thread", Thread)

# Written by the answers agent.
ERRAND = Entry("answers.errand", Errand, passing=True)
STRAIN = Entry("answers.strain", Strain, passing=True)
SINGLED_OUT = Entry("answers.singled_out", str, passing=True)  # a verdict's product
RULED_OUT = Entry("answers.ruled_out", CartLine, passing=True)  # asked about, and not in stock
