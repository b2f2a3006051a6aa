"""The reader of claims.yaml."""

from shop.files.formats.yaml_file import YamlFile
from shop.files.problems import BadFile
from shop.model.claim_rules import ClaimRules
from shop.model.profile import Profile


def read_claim_rules(document: YamlFile, profile: Profile) -> ClaimRules:
    rules = document.parse(ClaimRules, profile)
    mistakes = [
        document.problem((name, "stage"), f"{name}: past the shadow stage, {cap} is required")
        for name, rollout in (
            ("price_protection", rules.price_protection),
            ("carrier", rules.carrier),
        )
        for cap in ("per_claim", "per_day")
        if rollout.stage != "shadow" and cap not in rollout.model_fields_set
    ]
    if "cash" not in rules.price_protection.accept:
        place = "price_protection", "accept"
        mistakes.append(document.problem(place, "accept: price protection is paid in cash"))
    if mistakes:
        raise BadFile(*mistakes)
    return rules
