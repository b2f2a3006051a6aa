"""Builds the desk's services, and registers their commit hooks and effect handlers."""

from datetime import timedelta

from coordinator.conversations.buyer_index import BuyerIndex
from coordinator.desk.handoffs import UNATTENDED, Handoffs
from coordinator.desk.inbox import Inbox
from coordinator.desk.questions import UnansweredQuestions
from coordinator.desk.ratings import RATED, Ratings
from coordinator.desk.staff import Staff
from coordinator.desk.tickets import Tickets
from coordinator.effects import EffectRunner
from coordinator.turns import Turns


class Desk:
    def __init__(
        self, turns: Turns, effects: EffectRunner, tickets: Tickets, pickup: timedelta
    ) -> None:
        conversations, store, clock = turns.conversations, effects.store, effects.clock
        self.activity_log = tickets.activity_log
        self.staff = Staff(store, clock)
        self.inbox = Inbox(conversations)
        self.handoffs = Handoffs(conversations, turns, pickup)
        self.tickets = tickets
        self.questions = UnansweredQuestions(store, clock, turns.runner.shops, self.activity_log)
        self.ratings = Ratings(conversations, BuyerIndex(conversations, tickets.pseudonym))
        conversations.before_commit.append(self.handoffs.before_commit)
        conversations.after_commit.append(self.inbox.notice)
        effects.handlers |= {
            "inbox": self.inbox.file,
            "ticket": self.tickets.open,
            "unanswered": self.questions.record,
            RATED: self.ratings.file,
            UNATTENDED: self.handoffs.time_out,
        }
