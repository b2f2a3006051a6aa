"""A conversation as it is stored, and what is told about its turns."""

from datetime import datetime
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict

from agents.agent import Reader
from agents.entries import Message, PlacedOrder, Signal, Visit
from agents.quote_items import QuoteItem
from agents.responses import Card
from coordinator.desk.handoff_state import HandoffState
from coordinator.scheduler import AgentRun
from coordinator.send import Refusal, Stage
from shop.frozen import Frozen
from shop.model.quote import Quote

Owner = Literal["ai", "staff"]


class Conversation(BaseModel):
    id: str
    token_digest: str
    opened_at: datetime
    visit: Visit
    buyer_id: str | None = None
    origin: str | None = None  # a keyed hash of the address from which a guest opened it
    arm: str | None = None
    experiment: str | None = None  # the one that `arm` belongs to
    forced: bool = False  # the merchant chose the arm, so this is no evidence
    owner: Owner = "ai"
    desk: HandoffState | None = None  # while staff own it
    version: int = 1
    stamp: str = ""  # new with every version, since a store that loses writes uses a number again
    lines: int = 0  # the id of the transcript's last line
    pace: tuple[int, int, int] = (0, 0, 0)  # for limits: a minute, messages in it, and in all
    messages: list[Message] = []  # accepted, and not yet answered
    signals: list[Signal] = []
    photos: dict[str, bool] = {}  # by the id of each that is uploaded: whether it has been sent
    ordered: tuple[PlacedOrder, ...] = ()  # the latest few


class TranscriptLine(Frozen):
    """One message of the transcript. Roles may add fields, such as `claim`."""

    model_config = ConfigDict(extra="allow")

    id: int
    at: datetime
    author: Literal["shopper", "ai", "staff"]
    text: str
    version: int  # of the conversation, when this line was committed
    message_id: str | None = None
    name: str | None = None  # the display name of the member of staff who wrote it
    short_text: str | None = None
    links: tuple[str, ...] = ()
    quote: Quote | None = None
    quote_items: tuple[QuoteItem, ...] = ()
    notes: tuple[str, ...] = ()
    cards: tuple[Card, ...] = ()
    quick_replies: tuple[str, ...] = ()


class Reply(Frozen):
    id: int  # its line in the transcript
    text: str
    short_text: str | None = None  # to show in its place, beside the cards, quote and notes
    links: tuple[str, ...] = ()  # the addresses in either that may be clicked
    author: Literal["ai"] = "ai"
    source: Literal["model", "template"]


class Trace(Frozen):
    ran: tuple[str, ...] = ()
    reused: tuple[str, ...] = ()
    reader: Reader | None = None
    commands: list[dict[str, Any]] = []


class TurnOutcome(Frozen):
    """What became of a message. Roles may add fields."""

    model_config = ConfigDict(extra="allow")

    status: Literal["answered", "superseded", "with_staff"]
    version: int
    owner: Owner = "ai"
    intent: str | None = None
    reply: Reply | None = None
    quote: Quote | None = None
    quote_items: tuple[QuoteItem, ...] = ()
    notes: tuple[str, ...] = ()  # small print for the quote's card
    cards: tuple[Card, ...] = ()
    quick_replies: tuple[str, ...] = ()
    claim: dict[str, Any] | None = None
    arm: str | None = None
    trace: Trace = Trace()


class MessageReceipt(Frozen):
    """Kept under a message's id, so that a repeat gets the first outcome."""

    text_digest: str
    outcome: TurnOutcome | None = None


class Audit(Frozen):
    """Why a turn answered as it did."""

    version: int
    at: datetime
    inputs: tuple[str, ...]  # the ids of the messages and signals that it answers
    intent: str | None
    reader: Reader | None = None  # which one made the commands
    commands: list[dict[str, Any]] = []  # without anybody's sentences
    steps: list[AgentRun]
    stage: Stage | None  # which text was sent; None if there was nothing to say
    refusals: list[Refusal]
    fallback: str | None  # why the model's wording, or the agents' work, was not used
    notes: list[str]
    handoff: str | None
    model_tokens: int
    counts: dict[str, int] = {}  # what agents counted, such as a plan begun
    milliseconds: float
