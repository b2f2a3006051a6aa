"""One message, read for its budget, deadline, address and goods."""

import re
from dataclasses import dataclass, field
from datetime import date
from decimal import Decimal
from typing import Any

from agents.service.clues import Clues
from agents.service.names import Mention, Names
from agents.service.planning.cues import CUES, is_idle, is_refused, precedes
from agents.service.words import any_of, is_option
from language.amounts import Amount, bare, is_round, read_amounts
from language.dates import read_dates
from language.normal import normal
from language.numerals import read_numerals
from language.spans import Span, blank
from settlement.document import major_unit
from shop.cart import Destination
from shop.needs import Address, Budget, Goods, Needs, Want
from shop.shop import Shop

_ABOUT = Decimal("1.1")  # 三千左右 reaches a little over
_SMALLEST_BARE = 10  # a smaller number picks from a list
_LARGEST = 10**12
_LONGEST_LABEL = 30
_MOST_WANTS = 12
_MOST_DATES = 6  # each costs a pass over the message
_CLAUSE = re.compile(r"[^,;。、!?]+")


@dataclass
class Statement:
    """Each `read_` method takes its words out of `rest`, and changes `needs`."""

    clues: Clues
    shop: Shop
    needs: Needs
    rest: str
    earlier: tuple[Want, ...]  # those from before this message
    stated: set[str] = field(default_factory=set)  # the kinds of constraint that it spoke of
    fresh: bool = False  # it is about other goods altogether

    def put(self, kind: str, value: Any) -> None:
        self.stated.add(kind)
        self.needs = self.needs.model_copy(update={kind: value})

    def want(self, want: Want, *, instead_of: tuple[Want, ...] = ()) -> None:
        kept = [w for w in self.needs.wants if w.label != want.label and w not in instead_of]
        wants = self.needs.wants if want in self.needs.wants else (*kept, want)[-_MOST_WANTS:]
        self.needs = self.needs.model_copy(update={"wants": wants})
        self.stated.add("refusal" if want.refused else want.kind)

    def take(self, start: int, end: int) -> str:
        self.rest = blank(self.rest, [Span(start, end)])
        return self.clues.text[start:end].strip()[:_LONGEST_LABEL]

    def read_dropped(self) -> None:
        """预算不限, or 去掉条件：安静 as a chip sends it."""
        plain = self.clues.plain
        for cue in CUES["drop"].finditer(plain):
            clause = next(c for c in _CLAUSE.finditer(plain) if c.end() >= cue.end())
            start, end = clause.span()
            if plain.startswith(":", cue.end()):
                start, end = cue.start(), len(plain)
            words, before = plain[start:end], self.needs
            gone = {kind: None for kind in ("budget", "deadline") if CUES[kind].search(words)}
            wants = tuple(want for want in before.wants if not _names(words, want))
            self.needs = before.model_copy(update=gone | {"wants": wants})
            if gone or wants != before.wants:
                self.stated.add("drop")
                self.take(start, end)

    def read_deadline(self, today: date, *, following: bool) -> None:
        plain, dates = self.clues.plain, read_dates(self.rest, today)[:_MOST_DATES]
        for days in dates:
            self.take(days.start, days.end)
            clause = next(c[0] for c in _CLAUSE.finditer(plain) if c.end() > days.start)
            meant = CUES["delivery"].search(clause) or (following and is_idle(self.rest))
            if meant and days.last >= today:
                self.put("deadline", days.last)

    def read_address(self) -> None:
        plain, place, known = self.clues.plain, self.clues.place, self.needs.address
        called = ""
        for found in CUES["somewhere"].finditer(plain):
            if place or precedes("towards", plain, found.start()):
                called = re.sub("^my ", "your ", self.take(*found.span())).replace("我", "您")
        if place and (where := self.clues.destination):
            self._send_to(self.take(place.start, place.end), where, called)
        elif called:
            again = known is not None and known.called == called
            self.put("address", known if again else Address(label=called, called=called))

    def read_country_code(self) -> None:
        """US is a word as well, so it counts only in capitals and if the shop's table has it."""
        for rate in self.shop.shipping.rates if self.clues.place is None else ():
            code = rate.region[0] if len(rate.region) == 1 else None
            if code and (found := re.search(rf"\b{code}\b(?!\$)", self.clues.text)):
                self._send_to(self.take(*found.span()), Destination(country=code))

    def read_budget(self, *, following: bool) -> None:
        amounts = read_amounts(self.rest) or self._bare_sum(following=following)
        amounts = [amount for amount in amounts if 0 < amount.value < _LARGEST]
        if not amounts:
            return
        unit = major_unit(self.shop.profile.currency)
        last, old = amounts[-1], self.needs.budget
        least = next((int(a.value * unit) for a in amounts if a.bound == "at_least"), 0)
        most = int(_reach(last, self.rest) * unit)
        if old and old.most and last.bound is None:
            if precedes("more", self.clues.plain, last.start):
                most += old.most
            elif precedes("less", self.clues.plain, last.start) and most < old.most:
                most = old.most - most
        open_ended = last.bound == "at_least" or most < least
        self.put("budget", Budget(least=least, most=None if open_ended else most))
        for amount in amounts:
            self.take(amount.start, amount.end)

    def read_goods(self, names: Names, *, following: bool) -> None:
        """A name that is refused, or that only narrows the goods, is left to be read as a want."""
        found = [m for m in names.find(self.rest) if not is_option(m.of(self.rest))]
        wanted = [m for m in found if not is_refused(self.clues.plain, m.start, m.end)]
        old = set(self.needs.goods.product_ids) if self.needs.goods else set()
        named = [m for m in wanted if m.plain and not set(m.product_ids) < old]
        if named := named or ([] if old or following else wanted[:1]):
            self._switch_to(named, old)
        goods = set(self.needs.goods.product_ids) if self.needs.goods else set()
        for mention in found:
            if mention not in wanted and goods.isdisjoint(mention.product_ids):
                label = self.take(mention.start, mention.end)
                self.want(
                    Want(kind="product", label=label, refused=True, terms=mention.product_ids)
                )

    def _send_to(self, typed: str, where: Destination, called: str = "") -> None:
        known, label = self.needs.address, typed.title() if typed.islower() else typed
        if known and known.destination is None:  # this is where 老家 is
            called = known.called
        same = known is not None and known.destination == where
        self.put(
            "address", known if same else Address(label=label, destination=where, called=called)
        )

    def _switch_to(self, named: list[Mention], old: set[str]) -> None:
        """冲锋衣还是羽绒服 is both kinds; in 洗衣机，白汀的 the second name is one of the first."""
        kinds: list[Mention] = []
        for mention in sorted(named, key=lambda each: -len(each.product_ids)):
            if all(set(kind.product_ids).isdisjoint(mention.product_ids) for kind in kinds):
                kinds.append(mention)
        ids = tuple(id_ for kind in kinds for id_ in kind.product_ids)
        label = " / ".join(self.take(kind.start, kind.end) for kind in kinds)
        self.fresh = bool(old) and old.isdisjoint(ids)
        self.put(
            "goods", self.needs.goods if old == set(ids) else Goods(label=label, product_ids=ids)
        )

    def _bare_sum(self, *, following: bool) -> list[Amount]:
        sums = [n for n in read_numerals(self.rest) if n.value >= _SMALLEST_BARE and bare(n)]
        sums = sums if following else list(filter(is_round, sums))
        alone = len(sums) == 1 and is_idle(blank(self.rest, sums))
        return [Amount(sums[0].start, sums[0].end, sums[0].value)] if alone else []


def _reach(amount: Amount, plain: str) -> Decimal:
    if amount.bound != "about":
        return amount.value
    if "多" in plain[amount.start : amount.end + 1]:  # 一千多 is anything up to 两千
        return amount.value + Decimal(10) ** int(amount.value.normalize().as_tuple().exponent)
    return amount.value * _ABOUT


def _names(words: str, want: Want) -> bool:
    aspects = (normal(want.label), *(want.attributes if not want.thrifty else ()))
    by_kind = want.kind in CUES and CUES[want.kind].search(words)
    return bool(by_kind or re.search(any_of(aspects), words))
