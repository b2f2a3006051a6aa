"""The history in a model's prompt, within a token budget and with amounts and contacts masked."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from agents.memory.profile import BuyerProfile
from agents.memory.summary import ConversationSummary, Excerpt
from agents.transcripts import PastLine
from language.messages.masks import mask_private

_MAX_LINE_LENGTH = 200  # characters of any one line but a recent turn's
_JSON_TOKENS = 2  # tokens that JSON adds to a line


class History(NamedTuple):
    recent: Sequence[PastLine]
    summary: ConversationSummary
    profile: BuyerProfile | None


def tokens(text: str) -> int:
    """Estimate tokens at three bytes each: a Chinese character, or half an English word."""
    return -(-len(text.encode()) // 3)


def prompt_history(past: History, budget: int) -> dict[str, tuple[str, ...]]:
    """Return the history by section.

    Each section has a share of the budget, filled newest first, and passes on what it leaves.
    """
    recent, summary, profile = past
    remarks = [*profile.objections, *profile.key_quotes] if profile else []
    shown = {past_line.text for past_line in recent}
    parts: list[tuple[str, float, Iterable[str]]] = [
        ("buyer_said_before", 0.15, (_cut(r.text) for r in remarks[::-1] if r.text not in shown)),
        ("open_questions", 0.1, _older(summary.open_questions, shown)),
        ("promised", 0.2, _older(summary.promises, shown)),
        ("already_quoted", 0.1, (", ".join(each.goods) for each in reversed(summary.prices))),
        (
            "recent_turns",
            0.45,
            (f"{past_line.author}: {mask_private(past_line.text)}" for past_line in recent[::-1]),
        ),
    ]
    sections, left = {}, 0.0
    for name, share, lines in parts:
        left += share * budget
        taken: list[str] = []
        for line in lines:
            cost = tokens(line) + _JSON_TOKENS + (0 if taken else tokens(name) + _JSON_TOKENS)
            if cost > left:
                break
            left -= cost
            taken.append(line)
        if taken:
            sections[name] = tuple(reversed(taken))
    return sections


def _older(lines: list[Excerpt], shown: set[str]) -> Iterator[str]:
    return (_cut(each.text) for each in reversed(lines) if each.text not in shown)


def _cut(text: str) -> str:
    return mask_private(text)[:_MAX_LINE_LENGTH]
