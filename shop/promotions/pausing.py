"""Pauses offers whose wording is ambiguous, or is now parsed differently.

The first release stored each offer's rule but not its wording, so `Offer.wording` is None there.
"""

from collections.abc import Iterator
from decimal import Decimal
from hashlib import blake2b

from language.numbers.money import decimals
from shop.model.promotions import Discount, GiftRule, Offer, Paused, Promotions, Rule
from shop.promotions.grammar.parser import read_rule
from shop.promotions.identity import terms_of

UNREAD = Discount(kind="off")  # stands in for the rule of a refused wording


def reviewed(filed: Offer | Paused, earlier: Offer | Paused | None) -> Offer | Paused:
    """Return a filed offer as it is to be served, given what the shop held for it until now."""
    if earlier is None:
        return filed
    if isinstance(filed, Paused):
        return _refused(filed, earlier) if filed.reason == "ambiguous" else filed
    was = offer_of(earlier)
    if isinstance(earlier, Paused) and earlier.reason != "unchecked":
        if was.wording != filed.wording or earlier.before in (None, filed.rule):
            return filed
        return Paused(offer=filed, reason="reread", before=earlier.before)
    if _is_reread(filed, was):
        return Paused(offer=filed, reason="reread", before=was.rule)
    return filed


def is_unread(rule: Rule) -> bool:
    return isinstance(rule, Discount) and rule.kind == "off" and not rule.tiers


def offer_of(entry: Offer | Paused) -> Offer:
    return entry.offer if isinstance(entry, Paused) else entry


def confirmation_id(paused: Paused) -> str | None:
    """Return the id that resumes the offer, or None if it has no reading to confirm."""
    if paused.reason == "reread" or (paused.reason == "ambiguous" and paused.offer.pinned):
        return digest_of(paused.offer)
    return None


def digest_of(offer: Offer) -> str:
    return _digest(offer.model_dump_json())


def resumed(promotions: Promotions, ids: set[str]) -> Promotions:
    """Return the promotions with the paused offers that have these confirmation ids live."""
    chosen = [each for each in promotions.paused if confirmation_id(each) in ids]
    return Promotions(
        groups=promotions.groups,
        offers=(*promotions.offers, *(each.offer for each in chosen)),
        paused=tuple(each for each in promotions.paused if each not in chosen),
        retired=promotions.retired,
    )


def without_unchecked(promotions: Promotions, currency: str) -> Promotions:
    """Pause the offers of the first release that may have been misread.

    The next publication of the folder brings their wordings, and settles each of them.
    """
    doubted = [o for o in promotions.offers if o.wording is None and _is_doubtful(o, currency)]
    if not doubted:
        return promotions
    return Promotions(
        groups=promotions.groups,
        offers=tuple(offer for offer in promotions.offers if offer not in doubted),
        paused=(*promotions.paused, *(Paused(offer=o, reason="unchecked") for o in doubted)),
        retired=promotions.retired,
    )


def _refused(filed: Paused, earlier: Offer | Paused) -> Offer | Paused:
    """Return a refused offer as paused, or with the earlier reading if that was confirmed for this
    same entry.
    """
    offer, was = filed.offer, offer_of(earlier)
    pin = _digest(f"{offer.wording}{terms_of(offer)}")
    kept = offer.model_copy(update={"rule": was.rule, "group": was.group, "pinned": pin})
    if was.pinned == pin and isinstance(earlier, Offer):
        return kept
    if was.pinned == pin or not (was.pinned or is_unread(was.rule) or _is_reworded(offer, was)):
        return filed.model_copy(update={"offer": kept, "before": was.rule})
    return filed


def _is_reworded(offer: Offer, was: Offer) -> bool:
    known = was.wording or (was.name if was.unnamed else None)
    return known is not None and known != offer.wording


def _is_reread(offer: Offer, was: Offer) -> bool:
    if offer.wording is None or _is_reworded(offer, was):
        return False
    if was.wording or was.unnamed:  # a cap may be a setting, and so may a deposit's dates
        settings = {"cap", "balance_from", "balance_until"}
        return offer.rule.model_dump(exclude=settings) != was.rule.model_dump(exclude=settings)
    return _shape(offer.rule) != _shape(was.rule)  # other figures alone are the merchant's edit


def _shape(rule: Rule) -> object:
    if isinstance(rule, Discount):
        return rule.kind, rule.measure, rule.cap is None, any(tier.from_ for tier in rule.tiers)
    if isinstance(rule, GiftRule):
        return rule.gift, rule.measure, rule.quantity, bool(rule.threshold)
    return rule.kind


def _is_doubtful(offer: Offer, currency: str) -> bool:
    try:
        if offer.unnamed:
            today = {"wording": offer.name, "rule": read_rule(offer.name, currency)}
            return _is_reread(offer.model_copy(update=today), offer)
        return any(
            _shape(read_rule(words, currency)) != shape
            for words, shape in _barest_wordings(offer.rule, currency)
        )
    except ValueError:
        return True


def _barest_wordings(rule: Rule, currency: str) -> Iterator[tuple[str, object]]:
    """Yield each figure or name in a wording with no units, and the shape that it was read as."""

    def bare(minor: int) -> str:
        return f"{Decimal(minor).scaleb(-decimals(currency)).normalize():f}"

    if isinstance(rule, GiftRule):
        words = f"free {rule.gift}" if rule.gift.isascii() else f"赠{rule.gift}"
        yield words, _shape(GiftRule(gift=rule.gift))
    elif isinstance(rule, Discount):
        if rule.kind == "bundle":
            yield f"{rule.n}件{bare(rule.value or 0)}", ("bundle", "amount", True, False)
        if rule.cap:
            yield f"20% off, max {bare(rule.cap)}", ("percent", "amount", False, False)
        for tier in rule.tiers:
            if rule.measure == "amount" and tier.from_:
                yield f"满{bare(tier.from_)}打8折", ("percent", "amount", True, True)


def _digest(text: str) -> str:
    return blake2b(text.encode(), digest_size=6).hexdigest()
