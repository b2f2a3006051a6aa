"""Gathers what a turn's messages say of a plan into one instruction."""

import re
from dataclasses import dataclass
from datetime import date, datetime

from agents.commands import Search
from agents.entries import Instruction, Move, Plan, Style
from agents.service.classifier import Reading
from agents.service.clues import Clues
from agents.service.dialogue import Dialogue
from agents.service.entries import Question
from agents.service.planning import steering
from agents.service.understanding.search import amend, is_constraint, read_search
from agents.service.words import says
from shop.cart import CartLine
from shop.needs import Address, Needs
from shop.search import ShopIndex
from shop.shop import Shop

_KEEP_CHOICE = ("take", "retry", "skip")
_CLAUSE = re.compile(r"[^,;。!?]+\??")


@dataclass(slots=True)
class Listener:
    dialogue: Dialogue
    plan: Plan | None
    index: ShopIndex
    now: datetime
    told: Instruction | None = None
    _earlier: tuple[Question, ...] = ()  # those of this turn's earlier messages

    def follows(self, clues: Clues, reading: Reading) -> bool:
        """Takes a message that only steers the open plan, whatever the classifier made of it."""
        plan, self._earlier = self._current(), tuple(self.dialogue.questions)
        if plan is None or self.dialogue.errand:
            return False
        self.dialogue.subjects.basket.offered = plan.offered
        if move := steering.move_of(self.dialogue, plan, clues, reading):
            self._tell(move, plan.needs, self._order(plan, move))
        elif said := self._amendment(plan, clues):
            self._amend(said, plan.needs)
        elif steering.is_strange_place(self.dialogue, plan, clues, reading):
            self._tell("unknown_place", plan.needs, plan.chosen)
        else:
            return False
        buying = move == "take"
        intent, topic = ("purchase", "buy") if buying else ("recommend", "choose")
        question = Question(intent=intent, topic=topic)
        dialogue = self.dialogue
        dialogue.questions = [*(q for q in dialogue.questions if q.intent != intent), question]
        dialogue.last, dialogue.waiting, dialogue.said, dialogue.suggested = question, None, (), ""
        return True

    def overhear(self, clues: Clues) -> None:
        """After a message was read as usual: a request for advice, or to buy a planned product."""
        new = [q for q in self.dialogue.questions if not (q.snag or q in self._earlier)]
        if asked := next((q for q in new if q.intent == "recommend"), None):
            self._begin(asked, clues)
        elif (plan := self._current()) and any(q.intent == "purchase" for q in new):
            lines = tuple(self.dialogue.subjects.basket.lines)
            buying = any(q.lines or q.topic != "pay" for q in new if q.intent == "purchase")
            if buying and any(line.product_id in plan.held for line in lines):
                said = read_search(clues.text, self._shop, self._today, following=False)
                sent = Search(place=said.place, deadline=said.deadline)
                needs, _ = amend(plan.needs, sent, self._shop, self.index, ())
                self._tell("show" if steering.hedges(clues) else "take", needs, lines)

    def instruction(self, style: Style) -> Instruction | None:
        codes, detail = self.dialogue.cart.codes, style.plan_detail
        return self.told and self.told.model_copy(update={"codes": codes, "detail": detail})

    def _order(self, plan: Plan, move: Move) -> tuple[CartLine, ...]:
        """The cart may have been edited since it was chosen, and then that is what they mean."""
        if move not in _KEEP_CHOICE or not plan.chosen:
            return ()
        lines = tuple(self.dialogue.subjects.basket.lines)
        return lines if any(line.product_id in plan.held for line in lines) else plan.chosen

    def _amendment(self, plan: Plan, clues: Clues) -> Search | None:
        if not steering.may_amend(self.dialogue, clues):
            return None
        following = steering.is_following(self.dialogue) or plan.awaits_address
        said = read_search(clues.text, self._shop, self._today, following=following)
        limits = is_constraint(said, plan.needs, self._shop, self.index)
        return said if limits and steering.amends(self.dialogue, plan, said, clues) else None

    def _begin(self, asked: Question, clues: Clues) -> None:
        dialogue, plan = self.dialogue, self._current()
        said = read_search(asked.text, self._shop, self._today, following=plan is not None)
        if not any(
            says("question", clause[0]) and clause[0] == clues.rest[slice(*clause.span())]
            for clause in _CLAUSE.finditer(clues.plain)
        ):  # 别买延保 and 送到成都 are constraints here, and no questions of their own
            dialogue.questions = [q for q in dialogue.questions if q is asked or q in self._earlier]
        dialogue.last, dialogue.waiting = asked, None
        in_view = asked.candidates or tuple(line.product_id for line in asked.lines)
        self._amend(said, plan.needs if plan else self._blank(), () if clues.mentions else in_view)

    def _amend(self, said: Search, before: Needs, in_view: tuple[str, ...] = ()) -> None:
        plan = self._current()
        needs, fresh = amend(before, said, self._shop, self.index, in_view)
        same_goods = said == Search(place=said.place, deadline=said.deadline) != Search()
        self._tell("show", needs, plan.chosen if plan and same_goods else (), fresh=fresh)

    def _tell(
        self, move: Move, needs: Needs, chosen: tuple[CartLine, ...], *, fresh: bool = False
    ) -> None:
        """Keeps the cart in step, so that the pricing role quotes the order that was checked."""
        dialogue, plan = self.dialogue, self._current()
        basket = dialogue.subjects.basket
        if chosen and tuple(basket.lines) != chosen:
            basket.replace(chosen)
        elif plan and not chosen:
            basket.start_over(plan.held)
        if chosen or (needs.destination and self._shop.shipping.rates_for(needs.destination)):
            dialogue.cart = dialogue.cart.model_copy(update={"destination": needs.destination})
        fresh = fresh or plan is None or (self.told is not None and self.told.fresh)
        self.told = Instruction(move=move, needs=needs, chosen=chosen, fresh=fresh)

    def _current(self) -> Plan | None:
        """The plan, as the earlier messages of this turn have left it."""
        if self.told is None:
            return self.plan
        if self.told.move == "stop":
            return None
        news = {"needs": self.told.needs, "chosen": self.told.chosen}
        return (self.plan or Plan(needs=Needs())).model_copy(update=news)

    def _blank(self) -> Needs:
        """An address that was given earlier in the conversation is not asked for again."""
        to = self.dialogue.cart.destination
        label = to and (to.city or to.province or to.country)
        return Needs(address=Address(label=label, destination=to) if label else None)

    @property
    def _shop(self) -> Shop:
        return self.dialogue.subjects.shop

    @property
    def _today(self) -> date:
        return self.now.astimezone(self._shop.profile.timezone).date()
