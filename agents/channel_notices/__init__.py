"""Notices that a messaging channel triggers: attachments, follow-ups, lapses and opt-outs."""

from agents.agent import Agent, Turn, Updates, View
from agents.entries import SIGNALS
from agents.handoff import hand_over
from agents.responses import SAY, Response, Utterance
from shop.live import LiveShop

# Each is a signal's kind, and the key of its template.
ATTACHMENT = "courier.attachment"
FOLLOW_UP = "courier.follow_up"
LAPSED = "courier.lapsed"
OPTED_OUT = "courier.opted_out"


class ChannelNotices(Agent):
    name = "courier"
    reads = (SIGNALS,)
    writes = (SAY["courier"],)
    activated_by = SIGNALS

    def __init__(self, shops: LiveShop) -> None:
        self._shops = shops

    async def run(self, board: View, turn: Turn) -> Updates:
        kinds = {signal.kind for signal in board.get(SIGNALS) or ()}
        says = tuple(
            Utterance(key=k) for k in (LAPSED, FOLLOW_UP, OPTED_OUT, ATTACHMENT) if k in kinds
        )
        if ATTACHMENT in kinds:
            notice = hand_over(self._shops.current.profile, turn.now, "attachment")
            return {SAY["courier"]: notice.model_copy(update={"says": says + notice.says})}
        return {SAY["courier"]: Response(says=says, rank=80)} if says else {}
