"""A reply as plain messages, for channels that draw no cards or buttons."""

from coordinator.conversations.models import TranscriptLine
from language.numbers.money import format_money

_BREAKS = ("\n", "。", ". ", " ")


def as_text(line: TranscriptLine, language: str) -> str:
    """Only what the send path has cleared: the text, the cards' labels and the quick replies."""
    rows = [line.text]
    for number, card in enumerate(line.cards, 1):
        link = card.url if card.url.startswith("http") else ""
        if card.title not in line.text:
            total = format_money(card.total, card.currency, language)
            rows.append(
                f"{number}. " + " · ".join(filter(None, (card.title, total, card.note, link)))
            )
        elif link and link not in line.text:
            rows.append(f"{number}. {link}")
    if line.quick_replies:
        rows += ["", *(f"› {reply}" for reply in line.quick_replies)]
    return "\n".join(rows)


def split(text: str, wanted: int, longest: int) -> list[str]:
    """Whole lines, up to `wanted` characters a part. Only a line over `longest` is cut."""
    parts: list[str] = []
    for row in text.split("\n"):
        joins = parts and len(parts[-1]) + 1 + len(row) <= (longest if row[:1] in "›" else wanted)
        if joins:
            parts[-1] += f"\n{row}"
            continue
        while len(row) > longest:
            cuts = (row.rfind(mark, longest // 2, longest) for mark in _BREAKS)
            cut = next((at + 1 for at in cuts if at > 0), longest)
            parts.append(row[:cut])
            row = row[cut:]
        parts.append(row)
    return [part.strip() for part in parts if part.strip()]
