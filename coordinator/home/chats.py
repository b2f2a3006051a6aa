"""What a conversation's lines and turns add to the days' figures."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from datetime import date

from pydantic import BaseModel

from coordinator.conversations.models import Audit, Conversation, TranscriptLine
from coordinator.experiments.observations import traffic_of
from coordinator.home.days import DailyFigures, Figures

TOPIC, FALLBACK = "topic/", "fallback/"  # these begin the names of figures
_QUESTIONS = {"ask", "search", "steer", "not_sold", "chat"}  # commands that can go unanswered
_NO_TOPIC = {None, "unknown", "smalltalk"}


class ChatTally(BaseModel):
    """What has been counted for a conversation on its latest day, so that nothing counts twice."""

    day: date | None = None
    counted: list[str] = []
    quote_id: str | None = None

    def count(
        self,
        conversation: Conversation,
        lines: Sequence[TranscriptLine],
        audits: Sequence[Audit],
        passed_on: Collection[int],
        days: DailyFigures,
    ) -> Iterator[tuple[date, Figures]]:
        """Yield what each new line adds to its day. A simulated buyer adds nothing."""
        if traffic_of(conversation.buyer_id) != "real":
            return
        turns = {audit.version: audit for audit in audits}
        for line in lines:
            figures: Figures = Counter()
            if line.author == "shopper":
                if self.day is None or days.day_of(line.at) > self.day:
                    self.day, self.counted = days.day_of(line.at), []
                self._once(figures, "conversations")
            elif line.author == "staff":
                self._once(figures, "handoffs", "needed_staff")
            elif audit := turns.get(line.version):
                self._turn(figures, audit, line.id in passed_on)
            if line is lines[-1] and conversation.owner == "staff":
                self._once(figures, "handoffs", "needed_staff")
            if line.quote and line.quote.id not in (None, self.quote_id):
                figures["quotes"], self.quote_id = 1, line.quote.id
            if self.day:  # a reply belongs to the day of the message that it answers
                yield self.day, figures

    def _turn(self, figures: Figures, audit: Audit, passed_on: bool) -> None:
        commands = {each.get("do") for each in audit.commands}
        if audit.handoff:
            self._once(figures, "handoffs", "needed_staff")
        elif (passed_on and commands & _QUESTIONS) or commands == {"unclear"}:
            self._once(figures, "unanswered", "needed_staff")
        if audit.intent not in _NO_TOPIC and commands:
            self._once(figures, f"{TOPIC}{audit.intent}")
        figures["replies"] += 1
        figures["model_replies"] += audit.reader == "model" or audit.stage == "model"
        figures["model_tokens"] += audit.model_tokens
        if audit.fallback:
            figures[f"{FALLBACK}{audit.fallback}"] += 1

    def _once(self, figures: Figures, *names: str) -> None:
        for name in names:
            if name not in self.counted:
                self.counted = [*self.counted, name]
                figures[name] += 1
