"""The notation of the rule files: a key word, and what must stand on either side of it.

    (本店) SCOPE 的? ~4 *最 好|佳 DIGIT+ $

`*` marks the key (else the first step). Capitals name a word class, `|` separates choices, `?`
makes a step optional and `+` repeats it. `~4` skips up to four characters within the clause,
and `$` is the clause's edge. Steps in brackets must be there but are not part of the finding.
In an exemption, `_` stands for the finding.
"""

from collections.abc import Mapping, Sequence, Set
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple, Protocol

from language.fold import BREAK, Folded, fold

_MAX_REPEATS = 12  # keeps the work per key word bounded


class Step(Protocol):
    def advance(self, folded: Folded, places: set[int]) -> set[int]:
        """Return every place that this step can reach from the given ones, moving away from the
        key.
        """


@dataclass(frozen=True, slots=True)
class Gap:
    most: int
    forward: bool

    def advance(self, folded: Folded, places: set[int]) -> set[int]:
        reached: set[int] = set()
        for at in places:
            if self.forward:
                room = len(folded.text[at : at + self.most].partition(BREAK)[0])
                reached.update(range(at, at + room + 1))
            else:
                room = len(folded.text[max(at - self.most, 0) : at].rpartition(BREAK)[2])
                reached.update(range(at - room, at + 1))
        return reached


@dataclass(frozen=True, slots=True)
class Edge:
    forward: bool

    def advance(self, folded: Folded, places: set[int]) -> set[int]:
        back = 0 if self.forward else 1
        return {at for at in places if folded.text[at - back : at - back + 1] in ("", BREAK)}


class Words:
    def __init__(self, words: Sequence[str], forward: bool) -> None:
        self._forward = forward
        self.longest = max(map(len, words))
        self.by_nearest: dict[str, list[str]] = {}
        for word in words:
            self.by_nearest.setdefault(word[0 if forward else -1], []).append(word)

    def advance(self, folded: Folded, places: set[int]) -> set[int]:
        text, reached = folded.text, set()
        for at in places:
            nearest = text[at : at + 1] if self._forward else text[at - 1 : at]
            for word in self.by_nearest.get(nearest, ()):
                start = at if self._forward else at - len(word)
                end = start + len(word)
                if text[start:end] == word and stands_alone(folded, start, end):
                    reached.add(end if self._forward else start)
        return reached


@dataclass(frozen=True, slots=True)
class Repeat:
    step: Step
    optional: bool

    def advance(self, folded: Folded, places: set[int]) -> set[int]:
        if self.optional:
            return places | self.step.advance(folded, places)
        reached: set[int] = set()
        for _ in range(_MAX_REPEATS):
            if not (places := self.step.advance(folded, places)):
                break
            reached |= places
        return reached


def stands_alone(folded: Folded, start: int, end: int) -> bool:
    """Return whether a span is not part of a longer Latin word or number. One digit may be."""
    word = folded.text[start:end]
    if len(word) == 1 and word.isdigit():
        return True
    return not (folded.splits_word(start) or folded.splits_word(end))


def _walk(steps: Sequence[Step], folded: Folded, at: int) -> set[int]:
    places = {at}
    for step in steps:
        if not (places := step.advance(folded, places)):
            break
    return places


class Prefilter(NamedTuple):
    """A quick pre-check: one of these characters must be this near the key for a match."""

    characters: Set[str]
    within: int


def _prefilter(steps: Sequence[Step]) -> Prefilter | None:
    within = 1
    for step in steps:
        match step:
            case (Words() as words) | Repeat(Words() as words, optional=False):
                return Prefilter(words.by_nearest.keys(), within)
            case Repeat(Words() as words):
                within += words.longest
            case Gap(most):
                within += most
            case _:
                break
    return None


@dataclass(frozen=True, slots=True)
class Side:
    steps: tuple[Step, ...]
    context: tuple[Step, ...]
    forward: bool
    prefilter: Prefilter | None

    def reach(self, folded: Folded, at: int) -> int | None:
        """Return the farthest place to which this side matches, if it does."""
        if not (self.steps or self.context):
            return at
        for place in sorted(_walk(self.steps, folded, at), reverse=self.forward):
            if _walk(self.context, folded, place):
                return place
        return None


@dataclass(frozen=True, slots=True)
class Structure:
    keys: tuple[str, ...]
    before: Side
    after: Side

    def around(self, folded: Folded, start: int, end: int) -> tuple[int, int] | None:
        """Return the span of the whole structure, given that of its key."""
        # Nearly every try fails, and a glance at the cues is far cheaper than a walk.
        text = folded.text
        if (prefilter := self.after.prefilter) and prefilter.characters.isdisjoint(
            text[end : end + prefilter.within]
        ):
            return None
        if (prefilter := self.before.prefilter) and prefilter.characters.isdisjoint(
            text[start - prefilter.within if start > prefilter.within else 0 : start]
        ):
            return None
        if (last := self.after.reach(folded, end)) is None:
            return None
        first = self.before.reach(folded, start)
        return None if first is None else (first, last)


class Notation:
    """Reads structures that are written over the given word classes."""

    def __init__(self, classes: Mapping[str, str]) -> None:
        self._classes = classes
        self._words = cache(self._expand)
        self._fold = cache(fold)
        self._step = cache(self._read_step)

    def read(self, line: str) -> Structure:
        steps = line.split()
        key = next((at for at, step in enumerate(steps) if step[0] in "*_"), 0)
        return Structure(
            keys=() if steps[key] == "_" else self._words(steps[key].lstrip("*")),
            before=self._side(steps[:key][::-1], forward=False),
            after=self._side(steps[key + 1 :], forward=True),
        )

    def _side(self, steps: list[str], forward: bool) -> Side:
        bracket = "(" if forward else ")"
        cut = next((at for at, step in enumerate(steps) if bracket in step), len(steps))
        read = tuple(self._step(step.strip("()"), forward) for step in steps)
        return Side(read[:cut], read[cut:], forward, _prefilter(read))

    def _read_step(self, step: str, forward: bool) -> Step:
        if step == "$":
            return Edge(forward)
        if step[0] == "~":
            return Gap(int(step[1:]), forward)
        if step[-1] in "?+":
            return Repeat(self._step(step[:-1], forward), optional=step[-1] == "?")
        return Words(self._words(step), forward)

    def _expand(self, choices: str) -> tuple[str, ...]:
        words: list[str] = []
        for choice in choices.replace("|", " ").split():
            if choice.isascii() and choice.isupper():
                words += self._words(self._classes[choice])
            else:
                words.append(choice if choice == "%" else self._fold(choice))
        return tuple(dict.fromkeys(words))
