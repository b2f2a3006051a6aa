"""Cuts a message into clauses, each with what it asks for and the orders that it points to."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from agents.service.after_sales.forms import own_kind
from agents.service.after_sales.goods import NamedGoods, find_goods, is_list
from agents.service.after_sales.slots import phrase_in
from agents.service.understanding.local.after_sales.cues import CUES, KINDS, has
from agents.service.understanding.local.after_sales.references import MASK, References, masked
from agents.service.understanding.local.cues import has_cue, is_filler
from agents.service.understanding.state import ReadingContext
from language.messages.references import Reference
from language.spans import Span
from shop.model.shop import Shop

POINTERS = (
    "latest", "earliest", "other", "every", "unshipped", "pending", "shipped", "delivered",
    "today", "yesterday",
)  # fmt: skip
_BREAK = re.compile(
    r"[,。!?;\n]+|\.(?![0-9])| [-–—] |(?=\((?:not |不是))|(?<=\))"
    r"|(?<=[一-鿿]) +(?=[一-鿿])|(?<=[以之]外)"
    r"|(?=另外(?![一那])|顺便|然后|但是|不过)"
    r"| (?=(?:but|except|apart from|other than|also|then"
    r"|and (?:also|can|could|i|please|where|when|keep|leave))\b)"
)
_WANTED = re.compile(
    r"(?:[换改][成为]|换(?![货一个下]|$)|换[一个](?![下])"
    r"|(?:想要|要|发)(?=[^,。]{1,6}[码号色]))的?是?"
    r"(?P<zh>(?:[^,。!?; ]|(?<![一-鿿]) | (?![一-鿿]))+)"
    r"|(?:(?:exchanged?|swap(?:ped)?|trade|switch(?:ed)?|changed?|replaced?)\b"
    r"[^,.!?;]*? (?:for|to|with)"
    r"|make (?:it|that|them)"
    r"|(?:get|want|need|like|have|send me|take)(?=(?:[^,.!?;]|\.[0-9])* instead))"
    r" (?P<en>(?:[^,.!?;]|\.[0-9])+)"
)
_TRAILING = re.compile(
    r"(?:可以|行|好)?[吗么吧呗啊呀]+$|行不行$| (?:instead|please|pls|thanks)\b.*$"
)
_MAX_CLAUSES = 16


@dataclass(frozen=True, slots=True)
class Cue(Span):
    kind: str  # a key of `KINDS`, or the kind of one of the shop's own requests
    negated: bool = False


@dataclass(slots=True)
class Clause:
    span: Span
    text: str
    plain: str  # with `MASK` for numbers, contacts and an address
    rest: str  # and with spaces for its cues and goods
    cues: list[Cue] = field(default_factory=list)
    numbers: list[str] = field(default_factory=list)
    goods: list[NamedGoods] = field(default_factory=list)
    wanted: str = ""  # in place of the goods

    @property
    def pointers(self) -> list[str]:
        return [name for name in POINTERS if has(name, self.plain)]

    @property
    def points(self) -> bool:
        return bool(self.numbers or self.goods or self.pointers)

    @property
    def question(self) -> bool:
        return has_cue("question", self.plain.replace("还是", "  "))  # here it is "after all"

    @property
    def keeps(self) -> bool:
        """Whether it only says that something is to stay as it is."""
        stays = has("keep", self.plain) or (bool(self.goods) and has("content", self.plain))
        stays = stays or (self.points and has("not", self.plain) and self.says_only("not"))
        return stays and not (self.cues or self.plain.endswith(("?", "吗", "么", "呢")))

    @property
    def lists_goods(self) -> bool:
        start = self.span.start
        return is_list(self.plain, [Span(n.start - start, n.end - start) for n in self.goods])

    @property
    def excepts(self) -> bool:
        return self.keeps and has("except", self.plain)

    @property
    def refuses(self) -> bool:
        """Whether it rules out what it names, or takes a request back."""
        denied = any(cue.negated or cue.kind == "withdraw" for cue in self.cues)
        return denied or self.keeps or bool(CUES["not"].match(self.plain.strip()))

    def says_only(self, *cues: str) -> bool:
        """Return whether it holds nothing but its references, its kinds, and these cues."""
        rest = self.rest.replace(MASK, " ")
        for cue in (*cues, *POINTERS, "contact", "courtesy"):
            rest = CUES[cue].sub(" ", rest)
        return is_filler(rest)


def split(text: str, references: References, context: ReadingContext) -> list[Clause]:
    plain = references.masked
    cues = _cues(plain, context.shop)
    wanted = list(_wanted(text, plain))
    words = "".join(
        " " if mask == MASK else char
        for char, mask in zip(text, masked(plain, wanted), strict=True)
    )
    goods = find_goods(words, context.orders, context.shop)
    goods = [
        g
        for g in goods
        if not any(
            c.start <= g.start and g.end <= c.end and c.kind.startswith("request.") for c in cues
        )
    ]
    cuts = sorted({0, len(plain), *(cut.end() for cut in _BREAK.finditer(masked(plain, goods)))})
    targets: list[Span] = [*references.numbers, *goods]
    targets += (
        Span(*found.span()) for name in POINTERS[:3] for found in CUES[name].finditer(plain)
    )
    cuts = sorted(
        {*cuts, *(at for a, b in pairwise(cuts) for at in _between(Span(a, b), cues, targets))}
    )
    cuts[_MAX_CLAUSES:-1] = []
    rest = masked(plain, [*cues, *goods])
    clauses = []
    for span in (Span(a, b) for a, b in pairwise(cuts)):
        clause = Clause(span, span.of(text), span.of(plain).rstrip(" ,.。!;\n"), span.of(rest))
        clause.cues = [each for each in cues if _starts_in(each, span)]
        clause.numbers = [each.value for each in references.numbers if _starts_in(each, span)]
        clause.goods = [each for each in goods if _starts_in(each, span)]
        clause.wanted = next((each.value for each in wanted if _starts_in(each, span)), "")
        if clause.question and has("policy", clause.plain):
            kept = ("progress",) if KINDS["return"].search(clause.plain) else ("where", "progress")
            clause.cues = [each for each in clause.cues if each.kind in kept]
        clause.cues = [each for each in clause.cues if each.kind == "progress"][:1] or clause.cues
        clauses += [clause] if clause.plain.strip() else []
    return clauses


def own_cues(plain: str, shop: Shop) -> list[Cue]:
    """Return the phrases that ask for one of the shop's own requests."""
    return [
        Cue(span.start, span.end, own_kind(name))
        for name, form in shop.profile.requests.items()
        for phrase in form.when
        if (span := phrase_in(plain, phrase))
    ]


def _cues(plain: str, shop: Shop) -> list[Cue]:
    """Return the words that ask for something. The shop's own outrank the built-in requests."""
    found = [Cue(*m.span(), kind) for kind, each in KINDS.items() for m in each.finditer(plain)]
    first = [each for each in found if each.kind in ("withdraw", "progress")]
    cues: list[Cue] = []
    for cue in (*first, *own_cues(plain, shop), *found):
        if not any(each.start < cue.end and cue.start < each.end for each in cues):
            deniable = cue not in first and cue.kind != "where"
            denial = CUES["negation"].search(plain[: cue.start]) if deniable else None
            cues.append(Cue(denial.start(), cue.end, cue.kind, True) if denial else cue)
    cues = [each for each in cues if not (each.negated and each.kind == "problem")]
    return sorted(cues, key=lambda cue: cue.start)


def _starts_in(inner: Span, outer: Span) -> bool:
    return outer.start <= inner.start < outer.end


def _wanted(text: str, plain: str) -> Iterator[Reference]:
    for found in _WANTED.finditer(plain):
        start, end = found.span(found.lastgroup or 0)
        tail = _TRAILING.search(plain[start:end])
        end = start + tail.start() if tail else end
        words = plain[start:end]
        other = MASK in words or any(
            KINDS[k].search(plain[found.start() : end])
            for k in ("address", "invoice", "return", "cancel")
        )
        if not other and not is_filler(KINDS["exchange"].sub(" ", words)):
            yield Reference(start, end, text[start:end].strip())


def _between(clause: Span, cues: Sequence[Cue], targets: Sequence[Span]) -> Iterator[int]:
    """Yield where one order's request ends and another's begins, with no punctuation."""
    marks = sorted(
        (each for each in (*cues, *targets) if _starts_in(each, clause)), key=lambda m: m.start
    )
    for at in range(2, len(marks) - 1):
        asks = [isinstance(each, Cue) for each in marks]
        if asks[at] == asks[0] != asks[at - 1] and (not asks[at]) in asks[at + 1 :]:
            yield marks[at].start
