"""The product in focus and the cart, and the edits that a shopper makes to them in chat."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from agents.service.entries import Thread
from shop.cart import MAX_LINES, MAX_QUANTITY, CartLine


class TooMany(Exception):
    pass


@dataclass(frozen=True, slots=True)
class Pick:
    """A product, with only as much as the message says about it."""

    product_id: str
    variant_id: str | None = None
    quantity: int | None = None

    def fits(self, line: CartLine) -> bool:
        return line.product_id == self.product_id and self.variant_id in (None, line.variant_id)

    def applied_to(self, line: CartLine | None) -> CartLine:
        quantity = self.quantity if self.quantity is not None else line.quantity if line else 1
        if quantity > MAX_QUANTITY:
            raise TooMany
        variant_id = self.variant_id or (line.variant_id if line else None)
        return CartLine(product_id=self.product_id, variant_id=variant_id, quantity=quantity)


class Basket:
    def __init__(self, focus: CartLine | None, lines: Iterable[CartLine], thread: Thread) -> None:
        self.focus = focus
        self.lines = list(lines)
        self.before = thread.before
        self.rival = thread.rival
        self.built = thread.built
        self.aside = list(thread.aside)
        self.aside_built = thread.aside_built
        self.offered: tuple[CartLine, ...] = ()  # by a plan, in the size and colour it asks for
        self.ruled_out: CartLine | None = None  # a new size still keeps its colour

    def line_for(self, product_id: str) -> CartLine | None:
        """The variant and quantity in which this product was last talked about."""
        known = (self.focus, *self.lines, *self.aside, *self.offered, self.before)
        return next((line for line in known if line and line.product_id == product_id), None)

    def holds(self, product_id: str) -> bool:
        return any(line.product_id == product_id for line in self.lines)

    def look_at(self, line: CartLine | None) -> None:
        if self.focus and not (line and line.product_id == self.focus.product_id):
            self.before, self.rival = self.focus, None
        elif self.focus and line and self.focus.variant_id not in (None, line.variant_id):
            self.rival = self.focus
        self.focus = line

    def turn_to(self, product_id: str) -> None:
        self.look_at(self.line_for(product_id) or CartLine(product_id=product_id))

    def rule_out(self, line: CartLine) -> None:
        """Asking after something that is sold out chooses nothing, so the earlier choice stands."""
        self.ruled_out = line
        if self.focus == line:
            known = (*self.lines, self.rival, *self.aside, CartLine(product_id=line.product_id))
            self.focus = next(each for each in known if each and each.product_id == line.product_id)
            self.rival = None

    def variant_of(self, product_id: str) -> str | None:
        """The one that a new size or colour is a change to."""
        asked = self.ruled_out and self.ruled_out.product_id == product_id
        line = self.ruled_out if asked else self.line_for(product_id)
        return line.variant_id if line else None

    def pair(self) -> list[Pick]:
        """What "both" means with no cart of several: the last two things talked about."""
        other = self.rival or (None if self.aside else self.before)
        if not (self.focus and other) or len(self.lines) > 1:
            return []
        return [
            Pick(line.product_id, line.variant_id, line.quantity) for line in (other, self.focus)
        ]

    def switch(self, picks: list[Pick]) -> None:
        """Prices these alone. The cart as it was is put aside, for 一起多少钱."""
        lines = [pick.applied_to(self.line_for(pick.product_id)) for pick in picks]
        others = {line.product_id for line in self.lines} - {pick.product_id for pick in picks}
        if others and (self.built or not self.aside_built):
            self.aside, self.aside_built = self.lines, self.built
        self.built = len(lines) > 1 or (self.built and not others)
        self._keep(lines, lines[-1])

    def replace(self, lines: Iterable[CartLine]) -> None:
        self.aside, self.aside_built = [], False
        self._keep(list(lines), None)
        self.built = bool(self.lines)

    def change(self, pick: Pick) -> None:
        """Gives a line of the cart another variant or quantity."""
        same = [line for line in self.lines if line.product_id == pick.product_id]
        old = next(filter(pick.fits, same), None) if pick.variant_id else None
        old = old or (self.focus if self.focus in same else same[0])
        if self.focus and self.focus.product_id == pick.product_id and self.focus not in same:
            pick = replace(pick, variant_id=pick.variant_id or self.focus.variant_id)
        new = pick.applied_to(old)
        self._keep([new if line == old else line for line in self.lines], new)

    def add(self, pick: Pick) -> None:
        if self.focus and self.focus.product_id == pick.product_id and not pick.variant_id:
            pick = Pick(pick.product_id, self.focus.variant_id, pick.quantity)
        held = next(filter(pick.fits, self.lines), None)
        if held is None:
            line = pick.applied_to(None)
            self._keep([*self.lines, line], line)
        elif pick.quantity is not None:
            self.change(Pick(held.product_id, held.variant_id, held.quantity + pick.quantity))
        self.built = True

    def remove(self, pick: Pick) -> bool:
        """Takes out that many, or else all. False if the cart has none."""
        held = list(filter(pick.fits, self.lines))
        if held and pick.quantity and pick.quantity < held[0].quantity:
            self.change(Pick(pick.product_id, held[0].variant_id, held[0].quantity - pick.quantity))
        elif held:
            gone = held[:1] if pick.quantity else held
            self._keep([line for line in self.lines if line not in gone], None)
        return bool(held)

    def bring_back(self) -> None:
        """Joins what was put aside to what is being priced now."""
        current = {line.product_id for line in self.lines}
        kept = [line for line in self.aside if line.product_id not in current]
        self.replace([*kept, *self.lines])

    def forget(self, product_id: str) -> None:
        self.remove(Pick(product_id))
        self.aside = [line for line in self.aside if line.product_id != product_id]
        if self.focus and self.focus.product_id == product_id:
            self.focus = None

    def start_over(self, product_ids: Iterable[str]) -> None:
        """Goes back to choosing among these, with none of them picked."""
        for product_id in filter(self.line_for, product_ids):
            self.forget(product_id)
        self.focus = self.before = self.rival = None

    def _keep(self, lines: list[CartLine], focus: CartLine | None) -> None:
        merged: dict[tuple[str, str | None], CartLine] = {}
        for line in lines:
            key = line.product_id, line.variant_id
            twin = merged.get(key)
            merged[key] = (
                Pick(*key, twin.quantity + line.quantity).applied_to(None) if twin else line
            )
        if len(merged) > MAX_LINES:
            raise TooMany
        self.lines = list(merged.values())
        if focus:
            self.look_at(merged[focus.product_id, focus.variant_id])
        elif self.lines and self.focus not in self.lines:
            self.look_at(self.lines[-1])
