"""A reply as plain messages, for channels that draw no cards or buttons."""

from coordinator.conversations.models import TranscriptLine
from language.numbers.money import format_money

_BREAKS = ("\n", "。", ". ", " ")


def as_text(line: TranscriptLine, language: str) -> str:
    """Return what the send path has cleared: the text, card labels and quick replies."""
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


def split(text: str, wanted: int, max_length: int) -> list[str]:
    """Split at line ends into parts of up to `wanted` characters. Cut lines over `max_length`."""
    parts: list[str] = []
    for row in text.split("\n"):
        joins = parts and len(parts[-1]) + 1 + len(row) <= (
            max_length if row[:1] in "›" else wanted
        )
        if joins:
            parts[-1] += f"\n{row}"
            continue
        while len(row) > max_length:
            cuts = (row.rfind(separator, max_length // 2, max_length) for separator in _BREAKS)
            cut = next((at + 1 for at in cuts if at > 0), max_length)
            parts.append(row[:cut])
            row = row[cut:]
        parts.append(row)
    return [part.strip() for part in parts if part.strip()]
