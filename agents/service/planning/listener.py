"""Decides which messages belong to a plan, and gathers them into one instruction."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from datetime import date, datetime
from typing import cast

from agents.entries import Instruction, Move, Plan, Style
from agents.service.classifier import Reading
from agents.service.clues import Clues, read_clues
from agents.service.dialogue import Dialogue
from agents.service.entries import Question
from agents.service.fragments import is_ranking
from agents.service.names import Mention
from agents.service.planning.cues import CUES, MOVES, is_idle, is_refused, move_in
from agents.service.planning.statement import Statement
from agents.service.planning.wants import Wishes, read_figures, read_options, read_words
from agents.service.subjects import BUYING
from agents.service.words import says
from language.normal import normal
from language.numerals import read_numerals
from language.spans import without
from shop.cart import CartLine
from shop.needs import Address, Goods, Needs
from shop.shop import Shop

_OF_DELIVERY = {"address", "deadline"}
_OF_THE_CART = {"size", "colour", "word", "goods", "figure"}  # beside a product, they are about it
_OF_SHOPPING = ("recommend", "product", "shipping", *BUYING)  # else a number may be an order's
_KEEP_CHOICE = ("take", "retry", "skip")
_ASKS_TO_CONFIRM = "plan.confirm"
_ASKS_WHERE = {"plan.where", "plan.where_to_check", "plan.unknown_place"}
_CLAUSE = re.compile(r"[^,;。!?]+\??")
_LONGEST_PLACE = 24
_LONGEST_YES = 16


@dataclass(slots=True)
class Listener:
    dialogue: Dialogue
    plan: Plan | None
    wishes: Callable[[Shop], Wishes]
    now: datetime
    told: Instruction | None = None
    _earlier: tuple[Question, ...] = ()  # those of this turn's earlier messages

    def follows(self, clues: Clues, reading: Reading) -> bool:
        """Takes a message that only steers the open plan, whatever the classifier made of it."""
        plan, self._earlier = self._current(), tuple(self.dialogue.questions)
        if plan is None or self.dialogue.errand:
            return False
        self.dialogue.subjects.basket.offered = plan.offered
        if move := self._move(plan, clues, reading):
            self._tell(move, plan.needs, self._order(plan, move))
        elif said := self._amendment(plan, clues):
            self._amend(said)
        elif self._is_strange_place(plan, clues, reading):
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
                said = Statement(clues, self._shop, plan.needs, clues.plain, ())
                said.read_address()
                said.read_deadline(self._today, following=False)
                self._tell("show" if _hedges(clues) else "take", said.needs, lines)

    def instruction(self, style: Style | None) -> Instruction | None:
        codes, detail = self.dialogue.cart.codes, style.plan_detail if style else None
        return self.told and self.told.model_copy(update={"codes": codes, "detail": detail})

    def _move(self, plan: Plan, clues: Clues, reading: Reading) -> Move | None:
        plain, last = clues.plain, self.dialogue.last
        if clues.mentions:
            return None
        move = move_in(plain)
        agrees = reading.sure and reading.topic in ("yes", "okay") and _is_bare(clues)
        if move == "take" or (agrees and not move and _ASKS_TO_CONFIRM in self.dialogue.said):
            elsewhere = last and last.intent == "purchase" and not self._engaged(plan)
            hedged = clues.quantities or _hedges(clues)
            return "take" if plan.chosen and not (elsewhere or hedged) else None
        if move == "others":
            return "others" if self._browsing() else None
        if move == "earlier":
            return self._looking_back(plan, reading)
        return cast(Move | None, move) if move in ("retry", "skip") or self._engaged(plan) else None

    def _looking_back(self, plan: Plan, reading: Reading) -> Move | None:
        """刚才那台 is the earlier shortlist's or, after talk of something else, the latest's."""
        if reading.sure and reading.intent not in ("price", "product", "recommend"):
            return None
        if self._browsing():
            return "earlier" if plan.recallable else "show"
        return None if self.dialogue.subjects.basket.before or self._engaged(plan) else "show"

    def _order(self, plan: Plan, move: Move) -> tuple[CartLine, ...]:
        """The cart may have been edited since it was chosen, and then that is what they mean."""
        if move not in _KEEP_CHOICE or not plan.chosen:
            return ()
        lines = tuple(self.dialogue.subjects.basket.lines)
        return lines if any(line.product_id in plan.held for line in lines) else plan.chosen

    def _amendment(self, plan: Plan, clues: Clues) -> Statement | None:
        """The constraints in a message that says nothing else, and is not about one product."""
        about_one = any(_singles_out(mention, clues) for mention in clues.mentions)
        if clues.codes or is_ranking(clues) or (about_one and not CUES["drop"].search(clues.plain)):
            return None
        before = self.dialogue.last.intent if self.dialogue.last else "recommend"
        seeking = before != "shipping" and CUES["seeking"].search(clues.plain)  # not 那西藏呢
        if says("question", clues.plain) and not seeking:
            return None
        browsing = self._browsing()
        said = self._read(clues, plan.needs, following=browsing and before in _OF_SHOPPING)
        if not said.stated or not is_idle(said.rest):
            return None
        if "goods" in said.stated and plan.needs.goods and said.stated <= _OF_THE_CART:
            return None  # a bare name asks about that product
        return said if browsing or self._despite_focus(plan, said) else None

    def _despite_focus(self, plan: Plan, said: Statement) -> bool:
        """With a product in focus, a sum may be an offer for it, and a size an edit of the cart."""
        plain, basket = said.clues.plain, self.dialogue.subjects.basket
        if "budget" in said.stated and says("budget", plain):
            return True
        if says("here", plain) or any(map(basket.holds, _named(said.clues))):
            return False
        ours = said.stated - _OF_THE_CART - {"budget"}
        if self._engaged(plan):
            return bool(ours)
        owed = plan.awaits_address and plan.needs.address is not None  # 老家 is still unplaced
        return "drop" in ours or (owed and "address" in ours)

    def _is_strange_place(self, plan: Plan, clues: Clues, reading: Reading) -> bool:
        """An answer to "where?", or a new address, that names no place we know."""
        asked = not _ASKS_WHERE.isdisjoint(self.dialogue.said) or (
            CUES["send_to"].match(clues.plain) and self._engaged(plan)
        )
        if (
            not asked
            or clues.place
            or clues.mentions
            or clues.ordinary
            or says("question", clues.plain)
        ):
            return False
        again = "plan.unknown_place" in self.dialogue.said
        unread = not reading.sure or reading.intent in ("shipping", "product")
        sent = CUES["send_to"].match(clues.plain) is not None
        return (sent or (unread and not again)) and len(clues.plain) <= _LONGEST_PLACE

    def _begin(self, asked: Question, clues: Clues) -> None:
        dialogue, plan = self.dialogue, self._current()
        if asked.text != clues.text:  # a "yes" took up an earlier question
            clues = read_clues(asked.text, self._shop, dialogue.names, ())
        said = self._read(clues, plan.needs if plan else self._blank(), following=plan is not None)
        if said.needs.goods is None and (goods := self._in_view(asked, said)):
            said = self._read(clues, said.needs.model_copy(update={"goods": goods}), following=True)
        if not any(
            says("question", clause[0]) and clause[0] == said.rest[slice(*clause.span())]
            for clause in _CLAUSE.finditer(clues.plain)
        ):  # 别买延保 and 送到成都 are constraints here, and no questions of their own
            dialogue.questions = [q for q in dialogue.questions if q is asked or q in self._earlier]
        dialogue.last, dialogue.waiting = asked, None
        self._amend(said)

    def _read(self, clues: Clues, needs: Needs, *, following: bool) -> Statement:
        said = Statement(clues, self._shop, needs, clues.plain, needs.wants)
        said.read_dropped()
        said.read_deadline(self._today, following=following)
        said.read_address()
        said.read_country_code()
        self.wishes(self._shop).read(said)
        read_figures(said)
        said.read_budget(following=following)
        said.read_goods(self.dialogue.names, following=following)
        if said.fresh:  # other goods have another budget, but go to the same place
            said = self._read(clues, Needs(address=needs.address), following=False)
            said.fresh = True
            return said
        read_options(said)
        read_words(said)
        return said

    def _amend(self, said: Statement) -> None:
        plan = self._current()
        same_goods = plan is not None and bool(said.stated) and said.stated <= _OF_DELIVERY
        self._tell("show", said.needs, plan.chosen if plan and same_goods else (), fresh=said.fresh)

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

    def _in_view(self, asked: Question, said: Statement) -> Goods | None:
        """The products just listed or compared, or else the others of the kind in focus."""
        if asked.candidates and not said.clues.mentions:
            return Goods(product_ids=asked.candidates)
        for line in asked.lines if not said.clues.mentions else ():
            category = self._shop.products[line.product_id].category
            for kind in self.dialogue.names.find(normal(category)):
                if ids := tuple(id_ for id_ in kind.product_ids if id_ != line.product_id):
                    return Goods(product_ids=ids)
        return None

    def _browsing(self) -> bool:
        """Whether the talk is of the shortlist as a whole, with no one product in focus."""
        return self.dialogue.subjects.basket.focus is None

    def _engaged(self, plan: Plan) -> bool:
        last, focus = self.dialogue.last, self.dialogue.subjects.basket.focus
        if last and last.intent == "recommend":
            return True
        return focus.product_id in plan.held if focus else self._browsing()

    @property
    def _shop(self) -> Shop:
        return self.dialogue.subjects.shop

    @property
    def _today(self) -> date:
        return self.now.astimezone(self._shop.profile.timezone).date()


def _is_bare(clues: Clues) -> bool:
    """好的，送到杭州 agrees to nothing yet."""
    return not (clues.place or read_numerals(clues.text)) and len(clues.plain) <= _LONGEST_YES


def _hedges(clues: Clues) -> bool:
    """确定吗 and 先别确认 may read as a purchase, but they confirm nothing."""
    return CUES["doubt"].search(without(MOVES["take"], clues.plain)) is not None


def _singles_out(mention: Mention, clues: Clues) -> bool:
    one = mention.plain and len(mention.product_ids) == 1
    return mention.counted or (one and not is_refused(clues.plain, mention.start, mention.end))


def _named(clues: Clues) -> list[str]:
    return [id_ for mention in clues.mentions for id_ in mention.product_ids]
