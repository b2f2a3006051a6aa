"""Sales scripts: proposed by `zhanggui learn`, and used only once staff have approved them."""

import re
from collections.abc import Callable, Iterable
from functools import lru_cache, partial
from hashlib import sha256
from typing import Literal, TypeVar

from pydantic import BaseModel, TypeAdapter

from agents.memory.situations import SITUATIONS, Situation
from blackboard.changes import Changes, Record
from blackboard.keys import Key, tag_of
from blackboard.store import Store
from compliance import AdFilter
from compliance.truth import Facts, judge
from language.detect import detect_language
from language.messages.masks import MASK, mask_private

T = TypeVar("T")
State = Literal["proposed", "approved", "rejected"]

MAX_SCRIPT_LENGTH = 300
MAX_PROPOSED = 50  # in each situation
_MAX_REJECTED = 500
_MAX_BUYERS = 200  # whose trials are kept, for one line
_MAX_CUES = 3
_PHONE = re.compile(r"(?:whatsapp:)?\+?[\d ()-]{7,}")


class UnknownLine(Exception):
    def __init__(self) -> None:
        super().__init__("no line has this id; its buyer may have been erased")


class UnfitLine(Exception):
    def __init__(self, faults: list[tuple[str, str]]) -> None:
        listed = "; ".join(f"{words!r} ({kind})" for kind, words in faults)
        super().__init__(f"this line could not be sent; take out {listed}")


class ScriptUse(BaseModel):
    """How one buyer reacted to a script."""

    good: int = 0
    failed: int = 0
    unclear: int = 0
    cue: str = ""  # what they had said, masked


class SalesScript(BaseModel):
    id: str
    situation: Situation
    text: str
    language: str | None
    state: State = "proposed"
    by: str | None = None
    trials: dict[str, ScriptUse] = {}  # by a keyed hash of the buyer

    @classmethod
    def new(cls, situation: Situation, text: str, language: str | None) -> "SalesScript":
        name = f"{situation}-{sha256(text.encode()).hexdigest()[:16]}"
        return cls(id=name, situation=situation, text=text, language=language)

    def times(self, reaction: str) -> int:
        return sum(getattr(use, reaction) for use in self.trials.values())

    @property
    def success_rate(self) -> float:
        """The share of good reactions, smoothed towards a half while there are few."""
        good = self.times("good")
        return (good + 1) / (good + self.times("failed") + 2)

    @property
    def cues(self) -> list[str]:
        return list(dict.fromkeys(each.cue for each in self.trials.values() if each.cue))


_SCRIPTS = TypeAdapter(list[SalesScript])
_parsed = lru_cache(len(SITUATIONS))(_SCRIPTS.validate_json)


def script_problems(text: str, ads: AdFilter) -> list[tuple[str, str]]:
    """Return each problem's kind and words.

    A script must pass the guards with no facts behind it.
    """
    faults = [("masked", found[0]) for found in MASK.finditer(mask_private(text))]
    text = MASK.sub(" ", text)
    faults += ((each.kind, text[each.start : each.end]) for each in judge(text, Facts()))
    faults += (("advertising", text[each.start : each.end]) for each in ads.check(text).findings)
    return list(dict.fromkeys(faults))


def _key(situation: str, part: str) -> Key:
    return Key(tag_of("playbook"), f"playbook/{situation}/{part}")


class ScriptRepository:
    def __init__(self, store: Store, pseudonym: Callable[[str], str]) -> None:
        self._store = store
        self._pseudonym = pseudonym

    def source_of(self, buyer: str) -> str:
        """Return a buyer's pseudonym. A phone number gives the same one however it is written."""
        plain = re.sub(r"\D", "", buyer) if _PHONE.fullmatch(buyer) else buyer
        return self._pseudonym(plain)[:12]

    async def listed(self) -> list[SalesScript]:
        records = await self._store.read(*(_key(each, "all") for each in SITUATIONS))
        return [each for record in records for each in _SCRIPTS.validate_json(record.value or "[]")]

    async def approved(self, situation: Situation) -> list[SalesScript]:
        return _parsed((await self._store.get(_key(situation, "approved"))).value or "[]")

    async def propose(self, scripts: Iterable[SalesScript]) -> None:
        """Merge newly mined scripts. A buyer's uses are replaced, and staff's decisions stay."""
        scripts = list(scripts)
        for situation in SITUATIONS:
            fresh = [each for each in scripts if each.situation == situation]
            await self._change(situation, partial(_merge, fresh))

    async def approve(self, line_id: str, text: str, ads: AdFilter, by: str) -> SalesScript:
        if faults := script_problems(text, ads):
            raise UnfitLine(faults)
        language = detect_language(text)
        return await self._decide(line_id, state="approved", text=text, language=language, by=by)

    async def reject(self, line_id: str, by: str) -> SalesScript:
        return await self._decide(line_id, state="rejected", by=by)

    async def export(self, buyer_id: str) -> list[dict[str, object]]:
        source = self.source_of(buyer_id)
        return [
            each.model_dump(exclude={"trials", "by"}) | each.trials[source].model_dump()
            for each in await self.listed()
            if source in each.trials
        ]

    async def forget(self, buyer_id: str) -> None:
        """Remove a buyer's uses, and any script, even an approved one, that only they took well."""
        source = self.source_of(buyer_id)

        def without(scripts: dict[str, SalesScript]) -> None:
            for script in scripts.values():
                script.trials.pop(source, None)

        for situation in {each.situation for each in await self.listed() if source in each.trials}:
            await self._change(situation, without)

    async def _decide(self, line_id: str, **decision: object) -> SalesScript:
        def decide(scripts: dict[str, SalesScript]) -> SalesScript:
            if line_id not in scripts:
                raise UnknownLine
            scripts[line_id] = scripts[line_id].model_copy(update=decision)
            return scripts[line_id]

        return await self._change(line_id.partition("-")[0], decide)

    async def _change(self, situation: str, change: Callable[[dict[str, SalesScript]], T]) -> T:
        def decide(records: list[Record], changes: Changes) -> T:
            scripts = {each.id: each for each in _SCRIPTS.validate_json(records[0].value or "[]")}
            outcome = change(scripts)
            kept = _worth_keeping(scripts.values())
            approved = [each for each in kept if each.state == "approved"]
            changes.put(_key(situation, "all"), _SCRIPTS.dump_json(kept).decode())
            changes.put(_key(situation, "approved"), _SCRIPTS.dump_json(approved).decode())
            return outcome

        return await self._store.update([_key(situation, "all")], decide)


def _merge(fresh: list[SalesScript], scripts: dict[str, SalesScript]) -> None:
    for script in fresh:
        known = scripts.get(script.id, script)
        trials, cues = {}, 0
        for source, use in list((known.trials | script.trials).items())[:_MAX_BUYERS]:
            cues += bool(use.cue)
            trials[source] = use if cues <= _MAX_CUES else use.model_copy(update={"cue": ""})
        scripts[script.id] = known.model_copy(update={"trials": trials})


def _worth_keeping(scripts: Iterable[SalesScript]) -> list[SalesScript]:
    """Return the scripts with a good reaction, best first, up to each state's limit."""
    vouched = (each for each in scripts if each.times("good"))
    ranked = sorted(vouched, key=lambda each: each.success_rate, reverse=True)
    most = {"proposed": MAX_PROPOSED, "approved": None, "rejected": _MAX_REJECTED}
    return [
        script
        for state, limit in most.items()
        for script in [each for each in ranked if each.state == state][:limit]
    ]
