"""Mining sales scripts from exported chats and from the desk's transcripts."""

from collections.abc import AsyncIterator, Callable, Iterable
from typing import NamedTuple

from agents.memory.chat_exports import ChatLine
from agents.memory.script_mining import ScriptMiner
from agents.memory.scripts import SalesScript, ScriptRepository
from agents.service.classifier import IntentClassifier
from blackboard.opening import open_store
from blackboard.store import Store
from coordinator.conversations.models import Conversation, TranscriptLine
from coordinator.conversations.repository import key_of
from gateway.settings import Settings
from shop.buyers import Buyers
from shop.clock import system_clock

_STAFF = "\0"  # no buyer's id, and nothing to mask

Track = Callable[[Iterable[object], int], Iterable[object]]  # shows progress over so many steps


class ChatExport(NamedTuple):
    lines: list[ChatLine]
    sellers: set[str]


async def learn_scripts(
    settings: Settings, chats: list[ChatExport], *, transcripts: bool, track: Track
) -> list[SalesScript]:
    """Propose the scripts found in these chats, and return all that the store then holds."""
    async with await open_store(settings.data_folder, settings.store_url) as store:
        keyring = settings.keyring(system_clock)
        await keyring.bind(store)
        if transcripts:
            chats = [*chats, *[chat async for chat in _transcripts(store)]]
        repository = ScriptRepository(store, keyring.pseudonym)
        miner = ScriptMiner(IntentClassifier.load().read, repository.source_of)
        steps = (step for chat in chats for step in miner.mine(*chat))
        total = sum(len(chat.lines) for chat in chats)
        for _ in track(steps, total):
            pass
        await repository.propose(miner.scripts())
        return await repository.listed()


async def _transcripts(store: Store) -> AsyncIterator[ChatExport]:
    """Yield what shoppers and staff said to each other, leaving out buyers who opted out."""
    async for item in store.scan("conversation/", kind="index"):
        _, conversation_id, part = item.key.name.split("/", 2)
        rows = item.rows if part == "lines" else []
        lines = [TranscriptLine.model_validate_json(row.partition(":")[2]) for _, row in rows]
        if not any(line.author == "staff" for line in lines):
            continue
        if (state := (await store.get(key_of(conversation_id, "state"))).value) is None:
            continue
        buyer_id = Conversation.model_validate_json(state).buyer_id
        if buyer_id is None or (await Buyers(store).get(buyer_id)).personalised:
            speakers = {"staff": _STAFF, "shopper": buyer_id or conversation_id}
            said = [ChatLine(x.at, speakers[x.author], x.text) for x in lines if x.author != "ai"]
            yield ChatExport(said, {_STAFF})
