"""Notices that nobody asked for: how a request ended, and that a photo has arrived."""

from collections.abc import Awaitable, Callable

from agents.after_sales import Requests
from agents.agent import Agent, Turn, Updates, View
from agents.commands import Handoff
from agents.entries import REQUEST, SIGNALS
from agents.responses import LAST_RESPONSE, SAY, Response, Utterance, money
from language.normal import normal
from shop.after_sales import Kind
from shop.frozen import Frozen

OUTCOME, PHOTO = "request.outcome", "photo"  # the signals' kinds

_STAFF = Utterance(key="notice.tap.staff", commands=(Handoff(),))


class News(Frozen):
    ending: str  # names its template
    kind: Kind | None = None
    order: str = ""
    note: str = ""
    refund: int | None = None
    pretend: bool = False


class RequestNotices(Agent):
    """A notice may come between a question and its answer, so it keeps the question open."""

    name = "notices"
    reads = (SIGNALS, REQUEST)
    reads_previous = (LAST_RESPONSE,)
    writes = (SAY["notices"],)
    activated_by = SIGNALS

    def __init__(
        self, requests: Requests, last_buttons: Callable[[str], Awaitable[tuple[str, ...]]]
    ) -> None:
        self._requests = requests
        self._last_buttons = last_buttons  # takes a conversation's id

    async def run(self, board: View, turn: Turn) -> Updates:
        signals = board.get(SIGNALS) or ()
        outcomes = [News.model_validate(each.data) for each in signals if each.kind == OUTCOME]
        says = [utterance for news in outcomes for utterance in _told(news)]
        offers_staff = any(news.ending == "declined" for news in outcomes)
        worded, shown = bool(board.need(REQUEST).messages), board.get(LAST_RESPONSE)
        pending = shown.expectation if shown and not worded else None
        if count := sum(each.data["count"] for each in signals if each.kind == PHOTO):
            turn.counts["photo_sent"] += count
            asking = worded or (pending and pending.resume)
            key = "photo" if asking else await self._photo_key(turn)
            says.append(Utterance(key=f"notice.{key}", values={"count": count}))
            offers_staff |= key == "photo.alone"
        if not says:
            return {}
        replies = [_STAFF] if offers_staff else []
        if shown and pending:
            replies[:0] = (
                Utterance(key="notice.tap.again", values={"text": text}, commands=commands)
                for text in await self._last_buttons(turn.conversation_id)
                if (commands := shown.buttons.get(normal(text)))
            )
        response = Response(
            says=tuple(says), quick_replies=tuple(replies), expectation=pending, rank=5
        )
        return {SAY["notices"]: response}

    async def _photo_key(self, turn: Turn) -> str:
        filed = await self._requests.of(turn)
        here = (each for each in filed if each.conversation_id == turn.conversation_id)
        return "photo.attached" if any(each.state == "open" for each in here) else "photo.alone"


def _told(news: News) -> list[Utterance]:
    values = {"kind": news.kind, "order": news.order}
    says = [Utterance(key=f"notice.{news.ending}", values=values)]
    if news.refund and news.ending in ("carried_out", "done"):
        says.append(Utterance(key="notice.refund", values={"refund": money(news.refund)}))
    if news.note:
        says.append(Utterance(key="notice.note", values={"note": news.note}))
    if news.pretend:
        says.append(Utterance(key="notice.pretend"))
    return says
