"""The guard's entry point, which runs every check on a draft."""

import re
from functools import lru_cache, partial

from compliance.truth.answers.evidence import CitedEvidence
from compliance.truth.answers.verdict import answer_faults, is_judged_here
from compliance.truth.claims import claim_faults, conduct_faults
from compliance.truth.classified_text import ClassifiedText
from compliance.truth.facts import Facts, Fault
from compliance.truth.figures import figure_faults
from compliance.truth.form import faults_in_any_language, form_faults, without_references
from compliance.truth.placeholders import mark_placeholders, role_faults

MAX_DRAFT_LENGTH = 1000

# Words are compared in pairs within a clause, so a clause has a limit too.
_OVERLONG_CLAUSE = re.compile(r"(?:^|[,，。.!?！？;；\n])[^,，。.!?！？;；\n]{250}")
_read = lru_cache(maxsize=128)(ClassifiedText)  # a shared draft is judged again for every shopper


def judge(draft: str, facts: Facts) -> list[Fault]:
    """Return every fault in a draft with unfilled placeholders. With none, it may be sent."""
    if (
        len(draft) > MAX_DRAFT_LENGTH
        or _OVERLONG_CLAUSE.search(draft)
        or not any(map(str.isalnum, draft))
    ):
        return [Fault(0, len(draft), "unreadable")]
    text, faults = without_references(draft, facts)
    if facts.unchecked:
        return sorted({*faults, *faults_in_any_language(text), *mark_placeholders(text, facts)[1]})
    faults += form_faults(text, facts)
    text, misplaced = mark_placeholders(text, facts)
    reading = _read(text)
    faults += misplaced + role_faults(reading)
    if facts.answer:
        evidence = CitedEvidence(text, facts)
        faults += answer_faults(evidence)
        faults += conduct_faults(reading, facts, partial(is_judged_here, evidence))
    else:
        faults += figure_faults(reading, facts) + claim_faults(reading, facts)
    return sorted(set(faults))
