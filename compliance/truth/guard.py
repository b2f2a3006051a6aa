"""The checks, in order."""

from compliance.truth.claims import claim_faults
from compliance.truth.facts import Facts, Fault
from compliance.truth.figures import figure_faults
from compliance.truth.form import form_faults, without_references
from compliance.truth.placeholders import marked, role_faults
from compliance.truth.reading import Reading

LONGEST = 2000


def judge(draft: str, facts: Facts) -> list[Fault]:
    """Every fault of a draft whose placeholders are still unfilled. With none, it may be sent."""
    if len(draft) > LONGEST or not any(map(str.isalnum, draft)):
        return [Fault(0, len(draft), "unreadable")]
    text, faults = without_references(draft, facts)
    faults += form_faults(text, facts)
    text, misplaced = marked(text, facts)
    reading = Reading(text)
    faults += misplaced + role_faults(reading)
    faults += figure_faults(reading, facts) + claim_faults(reading, facts)
    return sorted(set(faults))
