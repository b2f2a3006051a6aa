"""Builds the desk's services, and registers their commit hooks and effect handlers."""

from datetime import timedelta

from coordinator.conversations.buyer_index import BuyerIndex
from coordinator.desk.handoffs import UNATTENDED, Handoffs
from coordinator.desk.inbox.backfill import Backfill
from coordinator.desk.inbox.history import ConversationIndex
from coordinator.desk.inbox.listing import Inbox
from coordinator.desk.inbox.notes import Notes
from coordinator.desk.inbox.queues import Queues
from coordinator.desk.inbox.saved_replies import SavedReplies
from coordinator.desk.questions import UnansweredQuestions
from coordinator.desk.ratings import RATED, Ratings
from coordinator.desk.staff import REVOKED, Staff
from coordinator.desk.tickets import Tickets
from coordinator.effects import EffectRunner
from coordinator.home.days import DailyFigures
from coordinator.home.orders import OrderFigures
from coordinator.turns import Turns


class Desk:
    def __init__(
        self, turns: Turns, effects: EffectRunner, tickets: Tickets, pickup: timedelta
    ) -> None:
        conversations, store, clock = turns.conversations, effects.store, effects.clock
        self.activity_log = tickets.activity_log
        self.staff = Staff(store, clock)
        self.figures = DailyFigures(store, clock, turns.runner.shops)
        self.order_figures = OrderFigures(self.figures, tickets.pseudonym)
        self.queues = Queues(conversations, self.staff)
        self.history = ConversationIndex(conversations, self.figures)
        self.inbox = Inbox(conversations, self.queues, self.history)
        self.handoffs = Handoffs(conversations, turns, pickup, self.staff, self.queues)
        self.backfill = Backfill(
            store, self.history, self.queues, self.handoffs, self.order_figures
        )
        self.notes = Notes(conversations)
        self.saved_replies = SavedReplies(store, self.activity_log)
        self.tickets = tickets
        self.questions = UnansweredQuestions(store, clock, turns.runner.shops, self.activity_log)
        self.ratings = Ratings(conversations, BuyerIndex(conversations, tickets.pseudonym))
        conversations.before_commit += [self.handoffs.before_commit, self.history.before_commit]
        conversations.after_commit.append(self.history.after_commit)
        effects.handlers |= {
            "inbox": self.handoffs.file,
            REVOKED: self.handoffs.release_revoked,
            "ticket": self.tickets.open,
            "unanswered": self.questions.record,
            RATED: self.ratings.file,
            UNATTENDED: self.handoffs.time_out,
        }

    async def resolve(self, conversation_id: str, by: str, *, unless_held: bool = False) -> None:
        """End staff's part, and close its handoff's ticket. A request's ticket stays open."""
        await self.handoffs.resolve(conversation_id, by, unless_held=unless_held)
        for ticket in await self.tickets.of_conversation(conversation_id):
            if (ticket.topic, ticket.status) == ("handoff", "open"):
                await self.tickets.set_status(ticket.id, "closed", by)
