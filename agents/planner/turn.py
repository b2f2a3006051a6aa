"""One turn of a plan: all that is known by now, and the reply as it takes shape."""

from dataclasses import dataclass, field
from typing import Any

from agents.agent import Turn, View
from agents.commands import Command, Expectation, Handoff, Search, Steer
from agents.entries import Plan, PlannerInstruction
from agents.planner.entries import DeliveryStatus, PlanProgress
from agents.responses import Card, Utterance
from language.places import Location, full_name
from shop.model.cart import CartLine
from shop.model.quote import Quote
from shop.model.shop import Shop
from shop.search.catalog.needs import Needs, variant_satisfies

_BUTTONS: dict[str, Command] = {
    "current": Steer(move="show"),
    "others": Steer(move="others"),
    "retry": Steer(move="retry"),
    "skip": Steer(move="skip"),
    "go_on": Steer(move="skip"),
    "stop": Steer(move="stop"),
    "confirm": Steer(move="take"),
    "staff": Handoff(),
}


@dataclass
class PlanTurn:
    told: PlannerInstruction
    before: Needs | None  # None if the plan begins with this turn
    plan: Plan
    progress: PlanProgress
    board: View
    shop: Shop
    turn: Turn
    can_check: bool  # the shop has some source of delivery facts

    says: list[Utterance] = field(default_factory=list)
    taps: list[Utterance] = field(default_factory=list)
    cards: list[Card] = field(default_factory=list)
    expectation: Expectation | None = None
    quote: Quote | None = None
    stage: str = "choice"
    delivery: DeliveryStatus = "unasked"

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
        self.says.append(Utterance(key=f"plan.{key}", values=values))

    def tap(self, key: str, *commands: Command, suggested: bool = False, **values: Any) -> None:
        """Offers a quick reply. If it is `suggested`, a bare "yes" stands for it."""
        commands = commands or (_BUTTONS[key],)
        self.taps.append(Utterance(key=f"plan.tap.{key}", values=values, commands=commands))
        if suggested:
            self.expect(yes=commands, okay=key != "take")

    def expect(self, **news: Any) -> None:
        self.expectation = (self.expectation or Expectation()).model_copy(update=news)

    def note(self, **news: Any) -> None:
        self.progress = self.progress.model_copy(update=news)

    def tell_others(self, **news: Any) -> None:
        self.plan = self.plan.model_copy(update=news)

    def put_forward(self, lines: list[CartLine]) -> None:
        named = dict.fromkeys((*self.progress.named, *(line.product_id for line in lines)))
        self.note(named=tuple(named))
        self.tell_others(offered=tuple(map(self._as_wanted, lines)))

    def _as_wanted(self, line: CartLine) -> CartLine:
        """The line with only the options that the shopper asked for, since the rest are assumed."""
        product = self.shop.products[line.product_id]
        variant, options = product.variant(line.variant_id or ""), dict[str, str]()
        for want in self.needs.wants:
            suited = [
                each.options for each in product.variants if variant_satisfies(product, each, want)
            ]
            if variant and want.kind in ("size", "colour") and not want.refused:
                alike = (o for o in variant.options.items() if all(o in s.items() for s in suited))
                options.update(alike)
        return CartLine(product_id=product.id, options=tuple(options.items()))

    def first_time(self, question: str) -> bool:
        asked = self.progress.asked
        self.note(asked=tuple(dict.fromkeys((*asked, question))))
        return question not in asked

    def title(self, line: CartLine) -> str:
        product = self.shop.products.get(line.product_id)
        variant = product.variant(line.variant_id or "") if product else None
        name = product.name if product else line.product_id
        return f"{name} ({variant.name})" if variant and variant.name else name

    def ask_address(self, key: str = "where") -> None:
        """With the countries that the shop serves, where a city alone would not be known."""
        rates = self.shop.shipping.rates
        countries = [r.region[0] for r in rates if r.served and len(r.region) == 1]
        abroad = [] if countries == ["CN"] else countries
        self.say(key, place=self.place, chinese=countries == ["CN"])
        language = self.shop.profile.language
        for rate in rates:
            if len(rate.region) == 1 and rate.region[0] in abroad[:4]:
                place = full_name(Location(rate.region[0]), "en")
                self.tap("address", Search(place=place), place=rate.place(language))
        self.expect(slot="place")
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
