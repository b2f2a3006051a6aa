"""The numbers of a matched wording, as amounts, counts or rates.

A number with no unit is read only where it can have one meaning.
"""

import re
from decimal import Decimal

from language.numbers.money import to_minor
from settlement.document import WHOLE
from shop.model.cart import MAX_QUANTITY
from shop.model.promotions import Measure
from shop.parsing.values import MAX_AMOUNT
from shop.promotions.grammar.phrases import NUMBER

_FEW = 10
_PACK = 19  # 满20减5 is money, but 满15减2 may not be
_CASE = 24  # the most items that a Chinese offer is taken to ask for
_BULK = 50  # the same in English, where an amount seldom lacks its sign
_HUNDRED = 100  # above this, a number is no percentage and no 折


class AmbiguousOffer(ValueError):
    """A wording that could be taken in more than one way, or that hides a condition."""


def ambiguous(what: str, *ways: str) -> AmbiguousOffer:
    return AmbiguousOffer(f"{what} has two meanings: write {', or '.join(ways)}")


def pattern(text: str) -> re.Pattern[str]:
    """Compile a pattern in which <name> captures a number and its optional unit."""
    return re.compile(re.sub(r"(?<!P)<(\w+)>", lambda n: f"(?P<{n[1]}>{NUMBER}[¤件]?+)", text))


def items(written: str) -> int:
    if written.endswith("¤"):
        raise AmbiguousOffer(f"{written[:-1]:.30} is marked as money, where a count belongs")
    if not (digits := written.rstrip("件")).isdecimal() or not 1 <= int(digits) < MAX_QUANTITY:
        raise ValueError(f"{digits:.30} is not a number of items")
    return int(digits)


class Figures:
    def __init__(self, found: re.Match[str], currency: str) -> None:
        self._groups = {name: t for name, t in found.groupdict().items() if t is not None}
        self._currency = currency

    def has(self, name: str) -> bool:
        return name in self._groups

    def text(self, name: str) -> str:
        return self._groups.get(name, "")

    def number(self, name: str) -> Decimal:
        return Decimal(self._groups[name].rstrip("¤件"))

    def bare(self, name: str) -> bool:
        return self.text(name)[-1:].isdigit()

    def may_be_rate(self, name: str) -> bool:
        """Return whether the number is unmarked, whole and small enough to be a percentage."""
        return self.bare(name) and 0 < self.number(name) <= _HUNDRED and "." not in self.text(name)

    def as_money(self, name: str) -> str:
        """Return the number as a merchant could mark it, for advice."""
        return f"{self.number(name)}{'元' if self._currency == 'CNY' else ' ' + self._currency}"

    def as_count(self, name: str) -> str:
        return f"{self.number(name)}{'件' if self._currency == 'CNY' else ' items'}"

    def money(self, name: str) -> int:
        if self.text(name).endswith("件"):
            raise AmbiguousOffer(f"{self.as_count(name):.30} is a count, where an amount belongs")
        if (minor := to_minor(self.number(name), self._currency)) > MAX_AMOUNT:
            raise ValueError(f"{self.text(name):.30} is too large to be an amount")
        return minor

    def units(self, name: str) -> int:
        return items(self._groups[name])

    def rate(self) -> int:
        """Return the discount in basis points. A wording with no rate means free."""
        points = self.number("rate") * 100 if self.has("rate") else Decimal(WHOLE)
        if not 0 < points <= WHOLE or points % 1:
            raise ValueError("a percentage is above 0 and at most 100, with two decimals at most")
        return int(points)

    def amount_off(self) -> int:
        """Return the amount off.

        Refuse a small unmarked number, which could be a percentage, unless the threshold is an
        unmarked amount too.
        """
        unmarked = self.bare("start") and self.measure == "amount"
        if self.bare("off") and self.number("off") <= _HUNDRED and not unmarked:
            off = self.number("off")
            raise ambiguous(f"{off} off", f'"{self.as_money("off")} off"', f'"{off}% off"')
        return self.money("off")

    def price(self) -> int:
        """Return a bundle's price.

        Refuse a small unmarked number, which could be a rate or count.
        """
        price = self.number("price")
        certain = self.has("only") or price >= _HUNDRED or (price % 1 and price > _FEW)
        if self.bare("price") and not certain:
            other = f"{price}折" if self._currency == "CNY" else '"buy 2 get 1 free" or the like'
            raise ambiguous(f"{price} alone", f"{self.as_money('price')} for a price", other)
        return self.money("price")

    def cap(self) -> int:
        if self.bare("cap") and self.number("cap") < _BULK:
            amount = f'"up to {self.as_money("cap")}" (最高减{self.number("cap")}元)'
            limit = f'a second offer, "limit {self.number("cap")} per customer"'
            raise ambiguous(f"a limit of {self.number('cap')}", amount, limit)
        return self.money("cap")

    def threshold(self) -> int:
        if not self.has("start"):
            return 0
        if self.measure == "amount":
            return self.money("start")
        count = self.units("start")
        if re.search("over|above|morethan|超过", self.text("lead")):
            ways = (f'"{least} or more items"' for least in (count, count + 1))
            raise ambiguous(f"over {count} items", *ways)
        return count

    @property
    def measure(self) -> Measure:
        if not self.bare("start"):
            return "count" if self.text("start").endswith("件") else "amount"
        lead, start = self.text("lead") + self.text("trail"), self.number("start")
        if start % 1 or not start or re.search("spen[dt]|消费", lead):
            return "amount"
        english = lead.isascii() and (lead or self.has("after"))
        if measure := self._in_english(lead, start) if english else self._in_chinese(lead, start):
            return measure
        raise ambiguous(f"{start} alone", self.as_count("start"), self.as_money("start"))

    def _in_english(self, lead: str, start: Decimal) -> Measure | None:
        if re.search("buy|pick|choose", lead) or re.fullmatch(r"order(?:any)?\+?", lead):
            return "count" if start < _BULK else None
        if "+" in lead:
            return "count" if lead == "+" and self.has("after") and start < _FEW else None
        if re.search("over|above", lead):
            return "amount" if start >= _BULK else None
        return "amount" if start >= _HUNDRED and (lead or self.has("off")) else None

    def _in_chinese(self, lead: str, start: Decimal) -> Measure | None:
        if re.search("[买拍选]", lead):
            if start < _FEW and not re.search("[满够]", lead):
                return "count"
            return "amount" if start >= _HUNDRED else None
        less = self.has("off") and self.number("off") < start
        if not (lead.strip("+") or less) and self.has("rate"):
            return None
        return "amount" if start > (_PACK if less else _CASE) else None
