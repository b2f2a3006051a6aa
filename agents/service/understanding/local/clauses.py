"""Cuts a message into clauses, each of which makes one request at most."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from agents.service.understanding.local.cues import ANY_VERB, VERBS, is_filler
from agents.service.understanding.local.entities.extraction import Entities
from agents.service.understanding.local.entities.names import ProductMention
from agents.service.words import is_blank
from language.spans import Span, blank

_MAX_CLAUSES = 16
_NAME = "\0"  # stands for each character of a name, so that no clause ends inside one
_BREAK = re.compile(
    r"[。!?;\n]+|,(?![0-9]{3}\b)|(?<![0-9])\.+|\.(?![0-9])| [-–—] "
    r"|(?<=[吗呢])(?![?,。 ])|(?<=多少钱)(?![一起?啊呀呢吗])"
    r"|(?<![要得需用])(?=另外|顺便|然后|但是|不过)"
    r"|(?<!everything)(?<!all) (?=but\b)"
    r"| (?=(?:btw|by the way|because|cause|since|also (?:what|how|do|can|is))\b)"
    r"| (?=so (?:i|we|just)\b)| (?=and (?:take|leave|drop|remove|lose) )"
    r"| and(?= (?:then|tell me|how|what'?s?|when|where|which|who|do|does|can|could|is|are|will)\b)"
    r"| and(?= i(?:'?m)?\b)"
)
_SPACE = re.compile(r"(?<=[一-鿿]) +|(?<=[a-z0-9]) +(?=[一-鿿])")
_EDIT = re.compile(
    "|".join(
        f"(?P<{name}>{VERBS[name].pattern})" for name in VERBS if name not in ("price", "total")
    )
)
_AND_A_NAME = re.compile(rf" (?=(?:and|plus) (?:the|an?|some) (?:[^ ]+ ){{0,2}}{_NAME})")
_JOINT = re.compile(r"(?<= )(?=(?:and|then|so)\b)|(?<=了)")


@dataclass(frozen=True, slots=True)
class MessageClause(Span):
    """A clause. Its texts are padded with spaces, so that offsets are the message's."""

    text: str
    plain: str
    rest: str  # without codes, and without names
    mentions: tuple[ProductMention, ...]


def split(entities: Entities) -> list[MessageClause]:
    masked = entities.plain
    for name in entities.mentions:
        masked = masked[: name.start] + _NAME * (name.end - name.start) + masked[name.end :]
    ends = {cut.end() for cut in _BREAK.finditer(masked)}
    ends |= {cut.end() for cut in _SPACE.finditer(entities.plain) if masked[cut.start()] == " "}
    cuts = sorted({0, *ends, len(masked)})
    cuts = sorted({*cuts, *(at for a, b in pairwise(cuts) for at in _between_edits(masked, a, b))})
    cuts = sorted(
        {*cuts, *(at for a, b in pairwise(cuts) for at in _before_first_name(masked, a, b))}
    )
    spans = [Span(a, b) for a, b in pairwise(cuts) if not is_blank(entities.plain[a:b])]
    if len(spans) > _MAX_CLAUSES:
        spans[_MAX_CLAUSES - 1 :] = [Span(spans[_MAX_CLAUSES - 1].start, len(masked))]
    return [clause_of(entities, span) for span in spans]


def clause_of(entities: Entities, span: Span) -> MessageClause:
    def only(text: str) -> str:
        return " " * span.start + span.of(text).rstrip(" ,.。!;\n")

    mentions = tuple(m for m in entities.mentions if span.start <= m.start < span.end)
    rest = blank(only(entities.rest), mentions)
    return MessageClause(
        span.start, span.end, only(entities.text), only(entities.plain), rest, mentions
    )


def _before_first_name(masked: str, start: int, end: int) -> Iterator[int]:
    """Yield the offset where details of the goods in view end and other goods are joined on."""
    joint = _AND_A_NAME.search(masked, start, end)
    before = masked[start : joint.start()] if joint else ""
    if joint and _NAME not in before and not is_filler(ANY_VERB.sub(" ", before)):
        yield joint.start()


def _between_edits(masked: str, start: int, end: int) -> Iterator[int]:
    """Yield each offset where one cart edit ends and another begins without punctuation."""
    for one, other in pairwise(_EDIT.finditer(masked[:end], start)):
        gap, after = masked[one.end() : other.start()], masked[other.end() : end]
        joint = next(_JOINT.finditer(masked, one.end(), other.start() + 1), None)
        if (
            _NAME not in gap
            and is_filler(gap)
            and not (joint and _NAME in masked[start : one.start()])
        ):
            continue
        if joint:
            yield joint.start()
        elif other[0].isascii():
            if _NAME in after or (other.lastgroup == "remove" and not is_filler(after)):
                yield other.start()
        elif gap.endswith(_NAME) and (other.lastgroup == "change" or is_filler(after)):
            name = one.end() + len(gap.rstrip(_NAME))
            if _NAME in masked[start:name] or not is_filler(masked[one.end() : name]):
                yield name
        elif _NAME in after or not is_filler(after):
            yield other.start()
