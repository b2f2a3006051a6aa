"""One turn of a plan: its inputs, and the reply that is being built."""

from dataclasses import dataclass, field
from typing import Any

from agents.agent import Turn, View
from agents.commands import Command, Expectation, Handoff, Search, Steer
from agents.entries import LANGUAGE, Plan, PlannerInstruction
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
    instruction: PlannerInstruction
    before: Needs | None  # None if the plan begins with this turn
    plan: Plan
    progress: PlanProgress
    board: View
    shop: Shop
    turn: Turn
    can_check: bool  # the shop has some source of delivery facts

    says: list[Utterance] = field(default_factory=list)
    quick_replies: list[Utterance] = field(default_factory=list)
    cards: list[Card] = field(default_factory=list)
    expectation: Expectation | None = None
    quote: Quote | None = None
    stage: str = "choice"
    delivery: DeliveryStatus = "unasked"

    @property
    def needs(self) -> Needs:
        return self.instruction.needs

    @property
    def simple(self) -> bool:
        """Whether this is only a search, with no stages and nothing to check or confirm."""
        return not (self.needs.involves_delivery or self.instruction.chosen)

    @property
    def place(self) -> str:
        return self.needs.address.label if self.needs.address else ""

    def say(self, key: str, *, card: str = "", **values: Any) -> None:
        self.says.append(Utterance(key=f"plan.{key}", values=values, card=card))

    def quick_reply(
        self, key: str, *commands: Command, suggested: bool = False, **values: Any
    ) -> None:
        """Add a quick reply. If it is `suggested`, a bare "yes" stands for it."""
        commands = commands or (_BUTTONS[key],)
        self.quick_replies.append(
            Utterance(key=f"plan.tap.{key}", values=values, commands=commands)
        )
        if suggested:
            self.expect(yes=commands, okay=key != "take")

    def expect(self, **changes: Any) -> None:
        self.expectation = (self.expectation or Expectation()).model_copy(update=changes)

    def update_progress(self, **changes: Any) -> None:
        self.progress = self.progress.model_copy(update=changes)

    def update_plan(self, **changes: Any) -> None:
        self.plan = self.plan.model_copy(update=changes)

    def offer(self, lines: list[CartLine]) -> None:
        """Record the products that this reply offers."""
        named = dict.fromkeys((*self.progress.named, *(line.product_id for line in lines)))
        self.update_progress(named=tuple(named))
        self.update_plan(offered=tuple(map(self._as_wanted, lines)))

    def _as_wanted(self, line: CartLine) -> CartLine:
        """Return the line with only the options that the shopper asked for."""
        product = self.shop.in_language(self.board.get(LANGUAGE)).products[line.product_id]
        variant, options = product.variant(line.variant_id or ""), dict[str, str]()
        for want in self.needs.wants:
            suited = [
                each.options for each in product.variants if variant_satisfies(product, each, want)
            ]
            if variant and want.kind in ("size", "colour") and not want.refused:
                alike = (o for o in variant.options.items() if all(o in s.items() for s in suited))
                options.update(alike)
        listed = product.options_as_listed(options.items())
        return CartLine(product_id=product.id, options=tuple(listed.items()))

    def first_time(self, question: str) -> bool:
        """Mark a question as asked, and return whether it had not been before."""
        asked = self.progress.asked
        self.update_progress(asked=tuple(dict.fromkeys((*asked, question))))
        return question not in asked

    def title(self, line: CartLine) -> str:
        product = self.shop.products.get(line.product_id)
        variant = product.variant(line.variant_id or "") if product else None
        name = product.name if product else line.product_id
        return f"{name} ({variant.name})" if variant and variant.name else name

    def ask_address(self, key: str = "where") -> None:
        """Ask for an address, with a quick reply for each country that the shop serves."""
        rates = self.shop.shipping.rates
        countries = [r.region[0] for r in rates if r.served and len(r.region) == 1]
        abroad = [] if countries == ["CN"] else countries
        self.say(key, place=self.place, chinese=countries == ["CN"])
        language = self.shop.profile.language
        for rate in rates:
            if len(rate.region) == 1 and rate.region[0] in abroad[:4]:
                place = full_name(Location(rate.region[0]), "en")
                self.quick_reply("address", Search(place=place), place=rate.place(language))
        self.expect(slot="place")
        self.update_plan(awaits_address=True)
        self.update_progress(warned=self.progress.warned or self.needs.destination is None)

    def report_doubt(self) -> None:
        """Say that the delivery check gave no answer, and offer the ways to go on."""
        self.update_progress(warned=True)
        if self.progress.skipped:
            self.say("unverified")
        elif self.delivery == "unavailable":
            self.say("unavailable", again=self.instruction.move == "retry")
            for way in ("retry", "skip", "staff"):
                self.quick_reply(way)
        else:
            self.say("no_data", place=self.place)
            self.quick_reply("go_on", suggested=True)
            self.quick_reply("stop")
