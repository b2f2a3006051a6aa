"""One turn of a plan: all that is known by now, and the reply as it takes shape."""

from dataclasses import dataclass, field
from typing import Any

from agents.agent import Turn, View
from agents.entries import Instruction, Plan
from agents.planner.entries import Progress, Standing
from agents.speech import Card, Say
from shop.cart import CartLine
from shop.needs import Needs
from shop.quote import Quote
from shop.shop import Shop


@dataclass
class Consultation:
    told: Instruction
    before: Needs | None  # None if the plan begins with this turn
    plan: Plan
    progress: Progress
    board: View
    shop: Shop
    turn: Turn
    can_check: bool  # the shop has some source of delivery facts

    says: list[Say] = field(default_factory=list)
    taps: list[Say] = field(default_factory=list)
    cards: list[Card] = field(default_factory=list)
    suggested: Say | None = None
    quote: Quote | None = None
    stage: str = "choice"
    delivery: Standing = "unasked"

    @property
    def needs(self) -> Needs:
        return self.told.needs

    @property
    def simple(self) -> bool:
        """Whether this is only a search: it has no stages, and nothing to check or confirm."""
        return not (self.needs.involves_delivery or self.told.chosen)

    @property
    def place(self) -> str:
        return self.needs.address.label if self.needs.address else ""

    def say(self, key: str, **values: Any) -> None:
        self.says.append(Say(key=f"plan.{key}", values=values))

    def tap(self, key: str, *, suggested: bool = False, **values: Any) -> None:
        self.taps.append(Say(key=f"plan.tap.{key}", values=values))
        if suggested:
            self.suggested = self.taps[-1]

    def note(self, **news: Any) -> None:
        self.progress = self.progress.model_copy(update=news)

    def tell_others(self, **news: Any) -> None:
        self.plan = self.plan.model_copy(update=news)

    def put_forward(self, lines: list[CartLine]) -> None:
        named = dict.fromkeys((*self.progress.named, *(line.product_id for line in lines)))
        self.note(named=tuple(named))
        self.tell_others(offered=tuple(lines))

    def first_time(self, question: str) -> bool:
        asked = self.progress.asked
        self.note(asked=tuple(dict.fromkeys((*asked, question))))
        return question not in asked

    def title(self, line: CartLine) -> str:
        product = self.shop.products.get(line.product_id)
        variant = product.variant(line.variant_id or "") if product else None
        name = product.title if product else line.product_id
        return f"{name} ({variant.name})" if variant and variant.name else name

    def ask_address(self, key: str = "where") -> None:
        """With the countries that the shop serves, where a city alone would not be known."""
        rates = self.shop.shipping.rates
        countries = [r.region[0] for r in rates if r.served and len(r.region) == 1]
        abroad = [] if countries == ["CN"] else countries
        self.say(key, place=self.place, chinese=countries == ["CN"])
        for rate in rates:
            if len(rate.region) == 1 and rate.region[0] in abroad[:4]:
                self.tap("address", place=rate.name)
        self.tell_others(awaits_address=True)
        self.note(warned=self.progress.warned or self.needs.destination is None)

    def report_doubt(self) -> None:
        """A check that gave no answer, with the ways on from it."""
        self.note(warned=True)
        if self.progress.skipped:
            self.say("unverified")
        elif self.delivery == "unavailable":
            self.say("unavailable", again=self.told.move == "retry")
            for way in ("retry", "skip", "staff"):
                self.tap(way)
        else:
            self.say("no_data", place=self.place)
            self.tap("go_on", suggested=True)
            self.tap("stop")
