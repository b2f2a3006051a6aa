"""Notices that nobody asked for: how a request ended, and that a photo has arrived."""

from agents.after_sales import Requests
from agents.agent import Agent, Turn, Updates, View
from agents.commands import Handoff
from agents.entries import REQUEST, SIGNALS
from agents.responses import SAY, Response, Utterance, money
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
    name = "notices"
    reads = (SIGNALS, REQUEST)
    writes = (SAY["notices"],)
    activated_by = SIGNALS

    def __init__(self, requests: Requests) -> None:
        self._requests = requests

    async def run(self, board: View, turn: Turn) -> Updates:
        signals = board.get(SIGNALS) or ()
        outcomes = [News.model_validate(each.data) for each in signals if each.kind == OUTCOME]
        says = [utterance for news in outcomes for utterance in _told(news)]
        offers_staff = any(news.ending == "declined" for news in outcomes)
        if count := sum(each.data["count"] for each in signals if each.kind == PHOTO):
            turn.counts["photo_sent"] += count
            key = await self._photo_key(board, turn)
            says.append(Utterance(key=f"notice.{key}", values={"count": count}))
            offers_staff |= key == "photo.alone"
        if not says:
            return {}
        replies = (_STAFF,) if offers_staff else ()
        return {SAY["notices"]: Response(says=tuple(says), quick_replies=replies, rank=5)}

    async def _photo_key(self, board: View, turn: Turn) -> str:
        if board.need(REQUEST).messages:
            return "photo"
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
