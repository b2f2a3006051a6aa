"""Takes each request as far as it can go: its order, the policy, its details, a yes, a ticket."""

from collections.abc import Sequence
from dataclasses import dataclass

from agents.after_sales import FiledRequest
from agents.commands import OrderRequest
from agents.responses import Utterance
from agents.service.after_sales import changes, filed
from agents.service.after_sales.context import ShopperRecords
from agents.service.after_sales.forms import (
    TOPICS,
    Form,
    form_of,
    kind_of,
    kind_of_filed,
    request_of,
)
from agents.service.after_sales.goods import ALL, describe, other_options
from agents.service.after_sales.questions import CONFIRM, ask, choice, one_question, slot_for
from agents.service.after_sales.slots import value_for
from agents.service.after_sales.status import card, status_lines, status_of, summary
from agents.service.after_sales.which_order import applies, likely_orders, which_order
from agents.service.answers.context import (
    STAFF,
    Answer,
    AnswerContext,
    offering_staff,
    quick_reply,
    say,
)
from agents.service.variants import chosen_in
from language.messages.references import read_contacts
from language.spans import mask_spans
from shop.after_sales import ChangeRequest, judge
from shop.model.promotions import labels_of
from shop.model.request_forms import Slot, worded
from shop.orders import Order
from shop.search.knowledge.answers import CERTAIN

_MAX_STATUSES = 3
_MAX_LINE_BUTTONS = 5
_NO_YES_NEEDED = ("hurry", "problem")  # they change nothing
_NEXT_STEPS = {"pending": ("cancel",), "paid": ("address", "cancel"), "delivered": ("return",)}
_OF_MONEY = ("return", "exchange")  # a refund may be under way with no ticket
_SETTLES_WANTED = {"wanted", "faulty"}  # faulty goods are replaced like for like
_SAME_MATTER = ("return", "exchange", "problem")


def is_after_sales(enquiry: AnswerContext) -> bool:
    taken = enquiry.question.intent == "price_protection" or enquiry.question.topic == "placed"
    return isinstance(enquiry.question.command, OrderRequest) and not taken


async def answer_requests(
    enquiries: Sequence[AnswerContext], discussed: tuple[str, ...]
) -> tuple[list[Answer], tuple[str, ...]]:
    """Return the answers to a turn's requests, and the orders that are now under discussion."""
    first = enquiries[0]
    access, turn = first.records.orders, first.turn
    orders, tickets = await access.of(turn, first.pending.placed), first.records.requests
    records = ShopperRecords(access, turn, orders, await tickets.of(turn), discussed)
    answers = [await _answer(enquiry, records) for enquiry in enquiries]
    if not any(each.says for each in answers):
        answers.append(Answer([say("request.none")]))
    return one_question(answers), records.discussed


async def _answer(enquiry: AnswerContext, records: ShopperRecords) -> Answer:
    request = enquiry.question.command
    assert isinstance(request, OrderRequest)
    if "or_cancel" in request.details and not _open(filed.meant(request, records)):
        request = request.replace(topic=TOPICS["cancel"], details={})  # undo the order itself
    form = form_of(kind_of(request), enquiry.shop)
    if request.declined:
        return Answer([say("request.dropped")])
    if answer := await _without_an_order(request, form, records, enquiry):
        return answer
    order = await which_order(request, form, records, enquiry) if form.spec.order else None
    if isinstance(order, Answer):
        if not (request.asked or request.order or records.orders) and (policy := enquiry.policy()):
            order.says.insert(0, policy)  # they may only want to know the rules
        return order
    if order:
        records.discussed = (order.label,)
        request = request.replace(order=order.label, among=(), contact="", unproven=False)
        request = changes.suited_to(request, order)
    else:
        request = request.replace(contact="", unproven=form.spec.order)
    if form.kind == "withdraw":
        return await filed.withdraw(request, records, enquiry)
    form = form_of(kind_of(request), enquiry.shop)
    return await _Step(form, order, records, enquiry).take(request)


async def _without_an_order(
    request: OrderRequest, form: Form, records: ShopperRecords, enquiry: AnswerContext
) -> Answer | None:
    """Answer what needs no one order: a withdrawal, how requests stand, or several statuses."""
    if form.kind == "withdraw" and not (request.order and request.contact):
        return await filed.withdraw(request, records, enquiry)
    if form.kind == "progress" and not request.asked and (found := filed.meant(request, records)):
        return filed.progress(found, enquiry)
    if form.kind == "progress" and request.details.get("request", "return") not in _OF_MONEY:
        known = records.orders and (not request.order or await records.find(request.order))
        if known:
            return offering_staff(say("request.not_filed"))
    if form.kind == "where" and not (request.order or request.elsewhere):
        orders = likely_orders(request, form, records, enquiry.shop)
        if 1 < len(orders) <= _MAX_STATUSES:
            records.discussed = tuple(order.label for order in orders)
            return _statuses(orders, records, enquiry)
    return None


def _statuses(orders: Sequence[Order], records: ShopperRecords, enquiry: AnswerContext) -> Answer:
    answer = Answer(orders=[card(order, enquiry.shop) for order in orders])
    for order in orders:
        waiting = [each for each in records.about(order.label) if each.state in ("open", "acting")]
        answer.says += status_lines(order, enquiry.shop) + filed.progress(waiting, enquiry).says
    if len(orders) == 1 and not records.about(orders[0].label):
        kinds = _NEXT_STEPS.get(status_of(orders[0]), ())
        answer.quick_replies += (
            quick_reply(k, request_of(k, order=orders[0].label)) for k in kinds
        )
    if any(status_of(order) == "delivered" for order in orders):
        answer.quick_replies.append(STAFF)
    return answer


@dataclass(frozen=True)
class _Step:
    """One turn of one request, whose order is settled. With no order, staff check it."""

    form: Form
    order: Order | None
    records: ShopperRecords
    enquiry: AnswerContext

    async def take(self, request: OrderRequest) -> Answer:
        order, shop = self.order, self.enquiry.shop
        if stop := await self._ruled_out(request):
            return stop
        earlier = self._earlier(request)
        request = self._filled(request, earlier)
        change = changes.change_of(request, order, shop) if order else None
        lacking = next((name for name in self.form.spec.ask if self._lacks(request, name)), None)
        says = [self._read_back(request)]
        if order and change:
            change = changes.joined(change, earlier)
            guest, now = self.records.is_guest_for(order), self.records.turn.now
            verdict = judge(change, order, shop, now, guest=guest)
            undecided = (
                lacking == "items" and verdict.titles and len(order.lines) > len(verdict.titles)
            )
            if not undecided and (refused := changes.refusal(change, verdict, order, shop)):
                return refused
            shown = {name: self._echo(getattr(change, name)) for name in ("address", "wanted")}
            says = changes.read_back(change, verdict, order, shop, shown)
        if earlier and (earlier.state == "acting" or self._repeats(earlier, change, lacking)):
            return filed.progress([earlier], self.enquiry)
        if lacking:
            return self._ask(request, lacking)
        at_once = self.form.kind in _NO_YES_NEEDED and (earlier or "vague" not in request.details)
        if not (request.confirm or at_once):
            return ask(request, CONFIRM, *self._lead(), *says)
        return await self._file(request, change, earlier)

    async def _ruled_out(self, request: OrderRequest) -> Answer | None:
        """Return the whole answer, if this order or product needs or allows no ticket."""
        form, order, enquiry, records = self.form, self.order, self.enquiry, self.records
        if order is None:
            if form.kind == "where":
                return offering_staff(say("cannot_look_up"))
            labels = map(labels_of, enquiry.products)
            fits = (
                form.spec.order or not enquiry.products or any(map(form.spec.scope.admits, labels))
            )
            return None if fits else offering_staff(say("refused.goods", what=self._title))
        status, requests = status_of(order), records.about(order.label)
        if form.kind == "progress" and requests and not request.confirm:
            return filed.progress(requests, enquiry)
        if form.kind == "cancel" and status == "delivered" and _open(requests):
            taking_back = request_of("withdraw", order=order.label, details={"vague": "yes"})
            return await filed.withdraw(taking_back, records, enquiry)
        if form.kind == "where" or (form.kind, status) == ("progress", "refunded"):
            return _statuses([order], records, enquiry)
        if form.kind == "change" and status != "paid" and self._is_too_late(request, status):
            late = say("refused.shipped", order=order.label, kind="change", delivered=False)
            return offering_staff(late) if order.is_paid else _statuses([order], records, enquiry)
        if form.kind in (*_SAME_MATTER, "cancel", "address", "progress"):
            return None
        if applies(form, order, enquiry.shop):
            return None
        if form.kind == "hurry":
            return _statuses([order], records, enquiry)
        refused = say("refused.order", what=self._title, order=order.label)
        return offering_staff(*status_lines(order, enquiry.shop), refused)

    @staticmethod
    def _is_too_late(request: OrderRequest, status: str) -> bool:
        """A parcel on its way can still take a note for its carrier, but no other goods."""
        return status != "pending" and (status != "shipped" or "wanted" in request.details)

    @property
    def _title(self) -> str:
        return worded(self.form.title, self.enquiry.pending.language)

    def _earlier(self, request: OrderRequest) -> FiledRequest | None:
        """Return the standing request that this one repeats or amends."""
        kind, records, order = self.form.kind, self.records, self.order
        standing = records.about(request.order) + (records.about("") if kind == "problem" else [])
        standing = [each for each in standing if each.state in ("open", "acting")]
        same = [each for each in standing if kind_of_filed(each) == kind]
        if "product" in (slot.kind for slot in self.form.spec.ask.values()):
            named = self._filled(request, None).details
            return next((f for f in same if named.get("product") == f.details.get("product")), None)
        items = changes.items_of(request, order, self.enquiry.shop) if order else None
        ids = {item.line_id for item in items or ()}
        related = (
            each
            for each in standing
            if kind in _SAME_MATTER and kind_of_filed(each) in _SAME_MATTER
            if not (ids and each.change and each.change.items)
            or any(item.line_id in ids for item in each.change.items)
        )
        return next(iter(same), None) or next(related, None)

    def _filled(self, request: OrderRequest, earlier: FiledRequest | None) -> OrderRequest:
        """Return the request with its valid details, and those that need not be asked again."""
        details, shop = dict(request.details), self.enquiry.shop
        if earlier and self.form.kind in changes.SENDS_BACK:
            change = earlier.change
            known = {"reason": change.reason if change else earlier.summary}
            known |= (
                {"faulty": "yes"}
                if (change.faulty if change else "faulty" in earlier.details)
                else {}
            )
            details = {name: text for name, text in known.items() if text} | details
            if self.order and self._lacks(request, "items"):
                details["items"] = self._goods_of(earlier, self.order)
        if self.order and self.form.kind == "exchange" and not details.keys() & _SETTLES_WANTED:
            ids = {item.line_id for item in changes.items_of(request, self.order, shop) or ()}
            lines = [line for line in self.order.lines if line.id in ids]
            details["wanted"] = other_options(request.words, lines, shop)
        today = self.records.turn.now.astimezone(shop.profile.timezone).date()
        for name, slot in self.form.spec.ask.items():
            text = details.pop(name, "") or (
                self._product(request) if slot.kind == "product" else ""
            )
            if value := value_for(slot, text, today):
                details[name] = value
        return request.replace(details=details)

    def _goods_of(self, earlier: FiledRequest, order: Order) -> str:
        if earlier.change is None:
            return earlier.summary
        units = earlier.change.units(order)
        return ", ".join(describe(line, n, self.enquiry.shop) for line, n in units)

    def _product(self, request: OrderRequest) -> str:
        """Return the product and options that are being talked about, if that is one."""
        lines, products = self.enquiry.question.lines, self.enquiry.products
        if len(products) != 1:
            return ""
        named = next((item.options for item in request.items), {})
        options = " / ".join((chosen_in(lines[0], products[0]) | named).values())
        return f"{products[0].name} ({options})" if options else products[0].name

    def _lacks(self, request: OrderRequest, name: str) -> bool:
        if name == "items" and self.form.kind in changes.SENDS_BACK:
            order = self.order
            return order is not None and changes.items_of(request, order, self.enquiry.shop) is None
        like_for_like = name == "wanted" and "faulty" in request.details
        return name not in request.details and not like_for_like

    def _repeats(
        self, earlier: FiledRequest, change: ChangeRequest | None, lacking: str | None
    ) -> bool:
        if self.form.kind == "cancel":
            return True
        return not lacking and change is not None and change == earlier.change

    def _ask(self, request: OrderRequest, name: str) -> Answer:
        spec, slot, order = self.form.spec.ask[name], slot_for(name), self.order
        again = (
            [say("ask.again", kind=spec.kind)] if slot in request.asked and _is_typed(spec) else []
        )
        if spec.question:
            question = say("ask.own", question=worded(spec.question, self.enquiry.pending.language))
            replies = [choice(name, each) for each in spec.choices]
            return ask(request, slot, *again, question, replies=replies)
        replies = [choice(name, each, key=each) for each in spec.choices]
        about = summary(order, self.enquiry.shop) if order else {"order": "", "goods": []}
        if name == "items" and order:
            kept = [line for line in order.lines if line.returned < line.quantity]
            names = {f"#{n.id}": describe(n, n.quantity, self.enquiry.shop) for n in kept}
            replies = [choice(name, id_, shown=text) for id_, text in names.items()]
            replies = [*replies[:_MAX_LINE_BUTTONS], choice(name, ALL, key="all")]
        question = say(f"ask.{name}", **about, kind=self.form.kind)
        return ask(request, slot, *again, question, replies=replies)

    def _lead(self) -> list[Utterance]:
        """Return what is known of a refund, before offering to ask staff about it."""
        if self.form.kind != "progress" or self.order is None:
            return []
        policy = self.enquiry.article(CERTAIN)
        return [*([policy] if policy else []), say("request.unknown", order=self.order.label)]

    def _echo(self, words: str) -> str | None:
        """Return the shopper's words to repeat, or None if the send path would reword them."""
        return words if self.enquiry.records.lawful(words) else None

    def _read_back(self, request: OrderRequest) -> Utterance:
        language, order = self.enquiry.pending.language, self.order
        if self.form.kind in _NO_YES_NEEDED and order:
            return say(f"confirm.{self.form.kind}", **summary(order, self.enquiry.shop))
        details = [
            {
                "label": worded(slot.label, language),
                "value": self._echo(request.details.get(name, "")),
            }
            for name, slot in self.form.spec.ask.items()
            if slot.question or name not in ("items", "remedy", "reason")
        ]
        about = (
            summary(order, self.enquiry.shop) if order else {"order": request.order, "goods": []}
        )
        unproven = request.unproven
        return say("confirm.request", **about, what=self._title, details=details, unproven=unproven)

    async def _file(
        self, request: OrderRequest, change: ChangeRequest | None, earlier: FiledRequest | None
    ) -> Answer:
        spec, order, turn = self.form.spec, self.order, self.records.turn
        requests, words = self.enquiry.records.requests, _without_contacts(request.words)
        details = {name: request.details.get(name, "") for name in (*spec.ask, "faulty")}
        details = {} if change else {name: text for name, text in details.items() if text}
        if spec.order:
            details |= {"order": request.order, "verified": "yes" if order else "no"}
        if self.form.kind == "exchange" and not change:
            details["remedy"] = "exchange"
        if self.form.topic == self.form.kind:
            details["request"] = worded(self.form.title, self.enquiry.shop.profile.language)
        details |= {"team": spec.team} if spec.team else {}
        ticket = await (
            requests.amend(turn, earlier, words, details, change)
            if earlier
            else requests.file(turn, self.form.topic, words or self._title, details, change)
        )
        if ticket is None:
            return offering_staff(say("not_passed_on"))
        self.records.note(ticket)
        return Answer(
            self._filed(ticket, amended=earlier is not None),
            handoff="requested" if spec.handoff else None,
        )

    def _filed(self, ticket: FiledRequest, *, amended: bool) -> list[Utterance]:
        kind, enquiry = self.form.kind, self.enquiry
        if kind == "hurry" and self.order:
            return [*status_lines(self.order, enquiry.shop), say("hurried")]
        if amended:
            return [filed.told("request.amended", ticket, enquiry)]
        says = [
            filed.told("requested" if ticket.state == "open" else "request.acting", ticket, enquiry)
        ]
        if kind == "problem" or (ticket.change and ticket.change.faulty):
            says.append(say("request.photo", remedy=kind == "problem"))
        if reply := worded(self.form.spec.reply, enquiry.pending.language):
            says.append(say("request.next", text=reply))
        return says


def _open(requests: list[FiledRequest]) -> bool:
    return any(each.state == "open" for each in requests)


def _is_typed(slot: Slot) -> bool:
    return slot.kind not in ("text", "product")


def _without_contacts(words: str) -> str:
    return mask_spans(words, read_contacts(words), "***")
