"""Builds promotions from promotions.yaml, filling in defaults and reporting errors by line."""

from collections.abc import Collection

from pydantic import ValidationError

from settlement import Layer
from shop.files.formats.yaml_file import Place, YamlFile
from shop.files.problems import BadFile, Problem
from shop.files.promotions.entries import GroupEntry, OfferEntry, PromotionsEntry
from shop.files.promotions.terms import check_exclusions
from shop.model.catalog import Product
from shop.model.profile import Profile
from shop.model.promotions import (
    Deposit,
    Discount,
    GiftRule,
    Offer,
    Paused,
    Promotions,
    PurchaseLimitRule,
    Rule,
    code_key,
    engine_promotion,
    labels_of,
)
from shop.promotions.codes import MAX_CODE_LENGTH
from shop.promotions.grammar.parser import AmbiguousOffer
from shop.promotions.names import GoodsNames
from shop.promotions.pausing import UNREAD, is_unread

BUILT_IN_GROUPS = {
    "offer": GroupEntry(),
    "coupon": GroupEntry(per_order=1),
    "member": GroupEntry(basis="remaining"),
}


class InvalidSetting(ValueError):
    def __init__(self, setting: str, cause: str) -> None:
        super().__init__(f"{setting}: {cause}")
        self.setting = setting


def read_promotions(
    document: YamlFile, profile: Profile, products: Collection[Product] = ()
) -> Promotions:
    written = document.parse(PromotionsEntry, profile)
    return build_promotions(written, profile, document, (), products)


def build_promotions(
    written: PromotionsEntry,
    profile: Profile,
    document: YamlFile,
    place: Place,
    products: Collection[Product] = (),
) -> Promotions:
    """Return the promotions of `written`, which is at `place` in the document.

    An ambiguous offer is paused. Any other error raises BadFile.
    """
    groups = written.groups | {n: g for n, g in BUILT_IN_GROUPS.items() if n not in written.groups}
    layers = {name: _layer(name, group) for name, group in groups.items()}
    offers: dict[str, Offer] = {}
    codes: set[str] = set()
    excepts = any(each.excluded.categories or each.excluded.tags for each in written.promotions)
    labels = {label for product in products if excepts for label in labels_of(product)}
    names = GoodsNames(products)
    problems: list[Problem] = []
    paused: dict[str, Paused] = {}
    for index, entry in enumerate(written.promotions):
        try:
            _check_filled(document, (*place, "promotions", index), entry)
            entry = _completed(entry, profile.currency, names)
            try:
                check_exclusions(entry.excluded.scope(), labels)
                offer = _offer(entry, _rule(entry, profile.currency, names), layers)
            except AmbiguousOffer as ambiguity:
                offer = _offer(entry, UNREAD.model_copy(update={"cap": entry.cap}), layers)
                paused[offer.id] = Paused(
                    offer=offer, reason="ambiguous", cause=str(ambiguity), position=index
                )
            _check_new(offer, offers, codes)
        except InvalidSetting as mistake:
            at = (*place, "promotions", index, mistake.setting)
            problems.append(document.problem(at, str(mistake)))
    if problems:
        raise BadFile(*problems)
    used = {offer.group for offer in offers.values() if isinstance(offer.rule, Discount)}
    ordered = sorted(layers.values(), key=lambda layer: layer.basis == "remaining")
    return Promotions(
        groups=tuple(layer for layer in ordered if layer.id in used),
        offers=tuple(offer for offer in offers.values() if offer.id not in paused),
        paused=tuple(paused.values()),
    )


def _layer(name: str, group: GroupEntry) -> Layer:
    limit = None if group.basis == "remaining" else group.per_order
    return Layer(id=name, basis=group.basis, limit=limit)


def _check_filled(document: YamlFile, place: Place, entry: OfferEntry) -> None:
    """Refuse a blank setting, which would open the offer to every buyer or product."""
    steps = place if place in document.lines else place[1:]
    given = entry.model_dump(by_alias=True, exclude_unset=True)
    for setting in ("code", "held", "products", "categories", "tags", "buyers", "except", "get"):
        if (*steps, setting) in document.lines and setting not in given:
            raise InvalidSetting(setting, "this is blank; fill it in, or remove the line")


def _completed(entry: OfferEntry, currency: str, names: GoodsNames) -> OfferEntry:
    try:
        return entry.completed(currency, names)
    except ValueError as error:
        raise InvalidSetting("offer", str(error)) from None


def _check_new(offer: Offer, offers: dict[str, Offer], codes: set[str]) -> None:
    if offer.code is not None:
        key = code_key(offer.code)
        if not 2 <= len(key) <= MAX_CODE_LENGTH:
            raise InvalidSetting("code", f"a code has 2 to {MAX_CODE_LENGTH} letters or digits")
        if key in codes:
            raise InvalidSetting(
                "code", f"an earlier promotion has a code that reads as {offer.code}"
            )
        codes.add(key)
    if offers.setdefault(offer.id, offer) is not offer:
        raise InvalidSetting(
            "id", f"an earlier promotion is also {offer.id!r}; give one its own id"
        )


def _offer(entry: OfferEntry, rule: Rule, layers: dict[str, Layer]) -> Offer:
    name = entry.name or entry.offer
    if name is None:
        raise InvalidSetting("name", "a formula needs a name for shoppers to read")
    if entry.starts_at and entry.ends_at and entry.ends_at <= entry.starts_at:
        raise InvalidSetting("until", "this is not after `from`")
    offer = Offer(
        id=entry.id or entry.code or name,
        name=name,
        unnamed=entry.name is None and rule.kind != "formula",  # only its name describes a formula
        rule=rule,
        wording=entry.offer or entry.formula,
        group=_group(entry, rule, layers),
        scope=entry.scope(),
        excluded=entry.excluded.scope(),
        rewarded=entry.rewarded.scope(),
        **entry.model_dump(
            include={"names", "starts_at", "ends_at", "buyers", "code", "held"}
            | {"per_buyer", "total", "exclusive"}
        ),
    )
    if isinstance(rule, Discount) and not is_unread(rule):
        try:
            engine_promotion(offer, rule)
        except ValidationError as refusal:
            cause = refusal.errors()[0]["msg"].removeprefix("Value error, ")
            raise InvalidSetting("formula" if entry.formula else "offer", cause) from None
    return offer


def _rule(entry: OfferEntry, currency: str, names: GoodsNames) -> Rule:
    try:
        rule = entry.rule(currency, names)
    except AmbiguousOffer:
        raise
    except ValueError as error:
        cause = error.errors()[0]["msg"] if isinstance(error, ValidationError) else str(error)
        raise InvalidSetting("offer", cause) from None
    _check_settings(entry, rule)
    if "会员价" in (entry.offer or "") and not entry.buyers:
        raise InvalidSetting(
            "offer", "everyone would get this price; name the members' tag in `buyers`"
        )
    if isinstance(rule, Discount) and rule.cap is not None and entry.cap not in (None, rule.cap):
        raise InvalidSetting("cap", "the offer's wording gives another cap")
    if isinstance(rule, Deposit):
        opens, closes = entry.balance_from, entry.balance_until
        if opens and closes and closes <= opens:
            raise InvalidSetting("balance_until", "this is not after `balance_from`")
        return rule.model_copy(update={"balance_from": opens, "balance_until": closes})
    return rule if entry.cap is None else rule.model_copy(update={"cap": entry.cap})


def _check_settings(entry: OfferEntry, rule: Rule) -> None:
    for settings, fits, kind in (
        (("group", "cap", "exclusive"), isinstance(rule, Discount), "a discount"),
        (("balance_from", "balance_until"), isinstance(rule, Deposit), "a deposit"),
        (
            ("code", "held", "per_buyer", "total"),
            not isinstance(rule, PurchaseLimitRule),
            "a benefit",
        ),
    ):
        for setting in settings:
            if not fits and setting in entry.model_fields_set:
                raise InvalidSetting(setting, f"this is only for {kind}")
    if isinstance(rule, GiftRule) and rule.quantity < 1:
        raise InvalidSetting("offer", "a gift's quantity is at least 1")


def _group(entry: OfferEntry, rule: Rule, layers: dict[str, Layer]) -> str:
    if entry.group is None:
        if entry.code is not None or entry.held:
            return "coupon"
        return "member" if entry.buyers and rule.kind == "percent" else "offer"
    if entry.group not in layers:
        raise InvalidSetting(
            "group", f"{entry.group!r} is none of {', '.join(layers)}; add it to groups"
        )
    if layers[entry.group].basis == "remaining" and rule.kind not in ("off", "percent"):
        raise InvalidSetting(
            "group", "a group on what remains takes only an amount or a percentage off"
        )
    return entry.group
