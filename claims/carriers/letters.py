"""What is said to a carrier. The buyer is told the same `story`."""

from claims.claim import Claim
from claims.transition import Transition
from claims.wording import worded
from language.numbers.money import format_money


def story(claim: Claim, language: str) -> str:
    assert claim.match
    assert claim.parcel
    return worded(language, f"story.{claim.match.clause}", promised=claim.parcel.promised)


def wording(step: Transition, key: str) -> str:
    claim, profile = step.claim, step.shop.profile
    assert claim.match
    assert claim.parcel
    carrier = claim.parcel.carrier
    values = carrier.model_dump(include={"phone", "complaints"}) | {
        "shop": profile.name,
        "carrier": carrier.name,
        "tracking": step.order.tracking,
        "promised": claim.parcel.promised,
        "story": story(claim, profile.language),
        "clause": claim.match.wording.rstrip("。."),
        "amount": format_money(claim.amount, claim.currency, profile.language),
        "reference": claim.id,
    }
    values["claim"] = worded(profile.language, "claim", **values)
    return worded(profile.language, key, **values)


def letter(step: Transition, action: str) -> str:
    """Return a message to the carrier, which opens by saying that an AI wrote it."""
    return wording(step, "disclosure") + wording(step, "claim" if action == "file" else action)
