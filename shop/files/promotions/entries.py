"""The schema of promotions.yaml. The validation context is the `Profile`."""

from typing import Any, Literal

from pydantic import Field, model_validator

from shop.files.promotions.terms import GOODS_SETTINGS, goods_of, rule_of, with_goods
from shop.frozen import Frozen
from shop.model.promotions import Discount, Rule, ScopeEntry
from shop.parsing.fields import Count, End, Flag, Label, Money, Names, Start
from shop.promotions.grammar.parser import ParsedOffer, UnknownGift, parse_offer
from shop.promotions.names import GoodsNames, gift_sources


class GroupEntry(Frozen):
    basis: Literal["base", "remaining"] = "base"
    per_order: Count | None = None


class OfferEntry(ScopeEntry):
    offer: str | None = None
    formula: str | None = None
    id: Label | None = None
    name: Label | None = None
    names: dict[str, Label] = {}
    group: str | None = None
    excluded: ScopeEntry = Field(ScopeEntry(), alias="except")
    rewarded: ScopeEntry = Field(ScopeEntry(), alias="get")
    starts_at: Start | None = Field(None, alias="from")
    ends_at: End | None = Field(None, alias="until")
    balance_from: Start | None = None
    balance_until: End | None = None
    buyers: Names = ()
    code: str | None = None
    held: Flag = False
    per_buyer: Count | None = None
    total: Count | None = None
    cap: Money | None = None
    exclusive: Flag = False

    @model_validator(mode="before")
    @classmethod
    def _one_line(cls, written: object) -> object:
        return {"offer": written} if isinstance(written, str) else written

    def completed(self, currency: str, names: GoodsNames) -> "OfferEntry":
        """Return the entry with the code and goods named in its wording copied to its settings."""
        try:
            wording = self._parsed(currency, names)
        except ValueError:
            return self  # `rule` says why
        filled: dict[str, Any] = {"code": wording.code} if wording.code and not self.code else {}
        if wording.scope:
            filled |= wording.scope.model_dump()
        if wording.bought:
            bought = goods_of(wording.bought, self.scope(), names, GOODS_SETTINGS)
            rewarded = goods_of(wording.rewarded, self.rewarded.scope(), names, "`get`")
            filled |= bought.model_dump()
            filled["rewarded"] = ScopeEntry.model_construct(**rewarded.model_dump())
        return self.model_copy(update=filled)

    def rule(self, currency: str, names: GoodsNames) -> Rule:
        if self.offer is not None and self.formula is None:
            return rule_of(self._parsed(currency, names), self.code, self.rewarded.scope())
        if self.formula is not None and self.offer is None:
            formula = ParsedOffer(Discount(kind="formula", formula=self.formula))
            return rule_of(formula, self.code, self.rewarded.scope())
        raise ValueError('give either an offer, such as "10% off", or a formula')

    def _parsed(self, currency: str, names: GoodsNames) -> ParsedOffer:
        """Parse the wording, with the catalogue's help where the grammar alone refuses it."""
        words = self.offer or ""
        try:
            return parse_offer(words, currency)
        except UnknownGift as doubt:
            if gift_sources(doubt.name, names.products):
                return doubt.parsed
            raise
        except ValueError as refusal:
            try:
                parsed = with_goods(words, currency, self.scope(), names)
            except ValueError as cause:
                raise type(refusal)(str(cause)) from None  # an ambiguous one is still only paused
            if parsed is None:
                raise
            return parsed


class PromotionsEntry(Frozen):
    groups: dict[Label, GroupEntry] = {}
    promotions: tuple[OfferEntry, ...] = ()

    @model_validator(mode="before")
    @classmethod
    def _bare_list(cls, written: object) -> object:
        return {"promotions": written} if isinstance(written, list) else written
