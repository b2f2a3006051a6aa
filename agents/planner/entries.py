"""The planner's entries on the board: the constraints, and each step's results."""

from datetime import date
from decimal import Decimal
from typing import Literal

from blackboard.board import Entry
from shop.buyers import Buyer
from shop.endpoints.delivery import Availability
from shop.frozen import Frozen
from shop.ledger import LedgerSnapshot
from shop.model.cart import Cart, CartLine, Destination
from shop.search.catalog.needs import Budget, Goods, SearchKeyword, Want

DeliveryStatus = Literal[
    "ok", "unasked", "unavailable", "no_data", "out_of_stock", "unserved", "late"
]
IMPOSSIBLE: tuple[DeliveryStatus, ...] = ("out_of_stock", "unserved", "late")


class SearchContext(Frozen):
    """The shop's edition and the day. When either changes, earlier results are stale."""

    edition: int
    today: date


class Candidate(Frozen):
    product_id: str
    variant_ids: tuple[str, ...]  # those in the wanted size and colour, cheapest first
    misses: tuple[int, ...] = ()  # the wants that it fails, by position
    figures: tuple[Decimal | None, ...] = ()  # for each want that prefers one; lower is better
    facts: tuple[str, ...] = ()
    relevance: float = 0  # to the keywords
    lacks: tuple[str, ...] = ()  # stated keywords and wishes that it is not known to have
    titled: bool = False  # its title says the kind that was asked for


class SearchResults(Frozen):
    candidates: tuple[Candidate, ...] = ()
    unjudged: tuple[str, ...] = ()  # wants on which the catalogue says nothing


class PriceInputs(Frozen):
    """All that the candidates' prices depend on."""

    shop_version: int
    buyer: Buyer | None
    codes: tuple[str, ...]
    balances: LedgerSnapshot
    running: tuple[str, ...]
    shelf_prices: tuple[int, ...]


class CandidatePrice(Frozen):
    line: CartLine
    goods: int  # after offers, before shipping
    base: int  # what counts towards free shipping
    ships_free: bool = False  # by an offer


class PriceList(Frozen):
    prices: dict[str, CandidatePrice]  # by product
    message_id: str  # here and below: of the turn that did the work


class ReviewEvidence(Frozen):
    count: int
    stars: Decimal | None
    praise: int  # reviews that bear out a wish
    complaints: int
    message_id: str


class ReviewResults(Frozen):
    edition: int
    wishes: tuple[str, ...]
    evidence: dict[str, ReviewEvidence]  # by product


class DeliveryCheck(Availability):
    message_id: str


class DeliveryChecks(Frozen):
    destination: Destination
    setting: SearchContext
    answers: dict[str, DeliveryCheck] = {}  # by `line_key` the line
    failures: int = 0  # calls in a row that brought no answer
    retried: str | None = None

    def delivery_status(
        self, line: CartLine, deadline: date | None
    ) -> tuple[DeliveryStatus, date | None]:
        """Return a line's delivery status against the deadline, and its arrival date."""
        check = self.answers.get(line_key(line))
        if check is None:
            return "unavailable", None
        if check.status in ("out_of_stock", "undeliverable"):
            return ("out_of_stock" if check.status == "out_of_stock" else "unserved"), None
        if check.status == "unknown" or (deadline and check.arrives_by is None):
            return "no_data", None
        late = deadline and check.arrives_by and check.arrives_by > deadline
        return ("late" if late else "ok"), check.arrives_by


def line_key(line: CartLine) -> str:
    return f"{line.quantity}:{len(line.product_id)}:{line.product_id}:{line.variant_id}"


class Option(Frozen):
    """A candidate, with all that the steps found out about it."""

    line: CartLine
    total: int
    shipping: int | None  # the part of the total that is, if it is known
    final: bool  # checkout adds nothing to the total
    facts: tuple[str, ...]
    evidence: ReviewEvidence
    delivery: DeliveryStatus
    arrives_by: date | None
    misses: tuple[int, ...]
    affordable: bool
    relevance: float = 0
    lacks: tuple[str, ...] = ()
    titled: bool = False

    @property
    def faults(self) -> int:
        """The number of constraints that it fails."""
        return len(self.misses) + (not self.affordable) + (self.delivery in IMPOSSIBLE)


class OrderSummary(Frozen):
    """The order that the shopper was asked to confirm."""

    cart: Cart
    total: int
    verified: bool


class PlanProgress(Frozen):
    version: int = 0
    shortlists: tuple[tuple[str, ...], ...] = ()  # oldest first
    named: tuple[str, ...] = ()  # every product that the plan has put forward
    asked: tuple[str, ...] = ()  # what has had its one question
    warned: bool = False  # the shopper has heard that delivery is not checked, so may skip it
    skipped: bool = False
    summary: OrderSummary | None = None


# Written by the constraint splitter.
GOODS = Entry("constraint.goods", Goods)
KEYWORDS = Entry("constraint.keywords", tuple[SearchKeyword, ...])
BUDGET = Entry("constraint.budget", Budget)
WANTS = Entry("constraint.wants", tuple[Want, ...])
DESTINATION = Entry("constraint.destination", Destination)
DEADLINE = Entry("constraint.deadline", date)
SEARCH_CONTEXT = Entry("plan.setting", SearchContext)
CHOICE = Entry("plan.choice", tuple[CartLine, ...])
RETRY = Entry("plan.retry", str)  # the message that last asked for one

# Written by the steps, in their order.
SEARCH_RESULTS = Entry("plan.found", SearchResults)
PRICE_INPUTS = Entry("plan.market", PriceInputs)
PRICES = Entry("plan.prices", PriceList)
SELLABLE = Entry("plan.sellable", tuple[CartLine, ...])
REVIEWS = Entry("plan.reviews", ReviewResults)
CHECKS = Entry("plan.checks", DeliveryChecks)
OPTIONS = Entry("plan.options", tuple[Option, ...])  # the best first
PROGRESS = Entry("plan.progress", PlanProgress)
