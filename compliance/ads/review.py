"""The advertising filter's result: a verdict, findings and a rewrite."""

from dataclasses import dataclass
from typing import Literal

Verdict = Literal["pass", "needs_evidence", "block"]
Source = Literal["rules", "classifier", "model"]


@dataclass(frozen=True, slots=True)
class Finding:
    """One risky phrase: `text[start:end]`, in code points of the text as given."""

    start: int
    end: int
    category: str
    article: str
    advice: str
    source: Source = "rules"


@dataclass(frozen=True, slots=True)
class Review:
    """A text's verdict and findings, and a rewrite that passes (empty if nothing is left).

    `omitted` holds the dropped clauses without which the rewrite says something else.
    """

    text: str
    verdict: Verdict
    findings: tuple[Finding, ...]
    rewrite: str
    omitted: tuple[str, ...] = ()
