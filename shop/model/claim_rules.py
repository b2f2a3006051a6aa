"""How far the shop lets claims go by themselves, and its carriers' terms: claims.yaml."""

from typing import Annotated, Literal, get_args

from pydantic import AfterValidator, Field, HttpUrl

from language.normal import normal
from shop.frozen import Frozen
from shop.model.promotions import ScopeEntry
from shop.parsing.fields import AS_LIST, Label, StoredMoney, Words

Kind = Literal["price_protection", "carrier"]
Stage = Literal["shadow", "controlled", "closed_loop", "expanded"]  # in rising order
Reversible = Literal["tell_buyer", "phone_task"]
Remedy = Literal["cash", "voucher"]
FormField = Literal["tracking", "amount", "reference", "text"]


def _address(url: str) -> str:
    try:
        parts = HttpUrl(url)
    except ValueError:
        raise ValueError("expected an address that starts with https://") from None
    if parts.username or parts.password:
        raise ValueError("keep secrets out of this file: use ZHANGGUI_CARRIER_TOKENS")
    if "{" in (parts.host or ""):
        raise ValueError("{ticket} belongs in the path or the query, not in the host")
    return url


def _holds_ticket(url: str) -> str:
    if "{ticket}" not in url:
        raise ValueError("the address must hold {ticket}")
    return url


Address = Annotated[str, AfterValidator(_address)]
Days = Annotated[int, Field(ge=0, le=3650)]


class ClaimableGoods(ScopeEntry):
    """As in promotions.yaml, but empty lists are read back from the store."""

    products: Words = ()
    categories: Words = ()
    tags: Words = ()


class PayoutLimits(Frozen):
    """What a claim takes with it when it is opened."""

    stage: Stage = "shadow"
    allow: Annotated[tuple[Reversible, ...], AS_LIST] = ()  # at the controlled stage
    per_claim: StoredMoney = 0
    per_day: StoredMoney = 0
    least: StoredMoney = 0
    accept: Annotated[tuple[Remedy, ...], AS_LIST, Field(min_length=1)] = ("cash",)
    failures: int = Field(3, ge=1, le=10)  # failed verifications before staff take over
    wait_hours: int = Field(48, ge=1, le=24 * 90)  # for a receipt, or for a carrier that stalls


class Rollout(PayoutLimits):
    # Until the stage is `expanded`, claims on other goods stay in shadow.
    pilot: ClaimableGoods = ClaimableGoods()

    def held_to(self, served: "Rollout") -> "Rollout":
        """Return these rules at no higher a stage than the one being served.

        A held stage keeps its `allow` and `pilot` if these rules have dropped them.
        """
        stages = get_args(Stage)
        if stages.index(self.stage) <= stages.index(served.stage):
            return self
        pilot = served.pilot if self.pilot == ClaimableGoods() else self.pilot
        kept = {"stage": served.stage, "allow": self.allow or served.allow, "pilot": pilot}
        return self.model_copy(update=kept)


class Protection(Rollout):
    except_goods: ClaimableGoods = ClaimableGoods()
    except_promotions: Words = ()


class CarrierTerm(Frozen):
    clause: str = Field(min_length=1, max_length=1000)  # quoted from the contract
    after_days: Days = 0  # past the promised date
    pays: StoredMoney  # for a late parcel; for a lost one, the most


class CarrierForm(Frozen):
    url: Address
    fields: dict[FormField, Label] = Field(min_length=4)  # ours -> the name in their form


class Carrier(Frozen):
    name: Label
    aliases: Words = ()
    late: CarrierTerm | None = None
    lost: CarrierTerm | None = None
    api: Address | None = None
    form: CarrierForm | None = None
    chat: Address | None = None
    lookup: Annotated[Address, AfterValidator(_holds_ticket)] | None = None
    phone: Label | None = None
    complaints: Label | None = None  # who hears a complaint


class ClaimRules(Frozen):
    price_protection: Protection = Protection()
    carrier: Rollout = Rollout()
    carriers: tuple[Carrier, ...] = ()

    def of(self, kind: Kind) -> Rollout:
        return self.carrier if kind == "carrier" else self.price_protection

    def held_to(self, served: "ClaimRules") -> "ClaimRules":
        """Return these rules without their steps up from `served`, which wait for their gates."""
        held = {kind: self.of(kind).held_to(served.of(kind)) for kind in get_args(Kind)}
        return self.model_copy(update=held)

    def carrier_named(self, name: str) -> Carrier | None:
        wanted = normal(name).strip()
        found = (c for c in self.carriers if wanted in map(normal, (c.name, *c.aliases)))
        return next(found, None)
