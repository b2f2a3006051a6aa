"""Messages that answer what we last said: a yes, a choice, a detail, or a fragment."""

from dataclasses import replace

from agents.service.classifier import Label, Reading
from agents.service.clues import Clues
from agents.service.dialogue import AWAITS_PRODUCT, NOT_SOLD, Dialogue, question_of
from agents.service.entries import BUYING, Errand, Question
from agents.service.fragments import bare_number, continued, count_in, is_budget, is_ranking
from agents.service.haggling import haggled
from agents.service.settling import settle
from agents.service.sizes import body_in
from agents.service.vocabulary import scale_in
from agents.service.words import says
from language.references import read_contacts, read_order_numbers
from shop.catalog import Product

_LONGEST_CONTEXT = 200
_NO_DETAIL = ("person", "buy", "bye", "identity", "thanks", "greeting", "okay", "yes")
_STAFF_OFFER = "service.offer_staff"
_YES_OR_NO = ("service.guess.", "service.did_you_mean", "service.if_", "service.one_in")
# To these, 好 is a yes.
_PROPOSALS = {"plan.relax", "plan.impossible.late", "plan.no_data", "claims.buyer"}
_CART_TOPICS = ("top_up", "add", "remove")
_TAKES_SUMS = ("bargain", "recommend")


def accepted(dialogue: Dialogue, clues: Clues, reading: Reading) -> Clues | None:
    """The last reply's suggestion, if this message is a "yes" or a 那就加上 to it."""
    if not dialogue.suggested or clues.mentions or clues.quantities or not reading.sure:
        return None
    about_cart = dialogue.last is not None and dialogue.last.topic in _CART_TOPICS
    agrees = reading.topic == "yes" or (reading.topic == "add" and clues.ordinary and about_cart)
    okay = reading.topic == "okay" or clues.plain.strip(" .!") == "confirm"
    agrees = agrees or (okay and not _PROPOSALS.isdisjoint(dialogue.said))
    return dialogue.clues_in(dialogue.suggested) if agrees else None


def by_context(dialogue: Dialogue, clues: Clues, reading: Reading) -> bool:
    """Reads the message as a reply or a fragment. False if it has to speak for itself."""
    agrees = reading.intent == "smalltalk" and reading.topic in ("yes", "okay")
    if dialogue.errand and _continues(dialogue.errand, clues, reading):
        reply = question_of((dialogue.errand.intent, dialogue.errand.topic), clues)
        dialogue.questions.append(reply.model_copy(update={"replying": True}))
        return True
    if agrees and _STAFF_OFFER in dialogue.said and not (clues.mentions or clues.quantities):
        dialogue.ask(question_of(("human", "person"), clues), clues)
        return True
    if dialogue.waiting and (best := _best_listed(dialogue, dialogue.waiting, clues)):
        _again(dialogue, dialogue.waiting, (best,))
        return True
    if is_ranking(clues) and len(dialogue.subjects.ranked(clues)) > 1:
        dialogue.ask(question_of(("product", "rank"), clues), clues)
        return True
    ever_said = () if dialogue.waiting or _asks_figures(dialogue) else dialogue.ever_said
    if bid := haggled(clues, reading, dialogue.said, ever_said):
        dialogue.ask(question_of(bid, clues), clues)
        return True
    agrees = agrees and any(key.startswith(_YES_OR_NO) for key in dialogue.said)
    if dialogue.waiting and _resumed(dialogue, dialogue.waiting, clues, reading, agrees=agrees):
        return True
    product = dialogue.product_in(clues)
    if dialogue.subjects.focus and not (dialogue.last and dialogue.last.intent in _TAKES_SUMS):
        count_in(clues, product)
    if label := _fragment(dialogue, clues, reading, product):
        dialogue.ask(_following(dialogue, label, clues), clues)
        return True
    return False


def _best_listed(dialogue: Dialogue, waiting: Question, clues: Clues) -> str | None:
    """The product that "the cheaper one" picks, as an answer to "which one?"."""
    asking = says("question", clues.plain) or says("refusal", clues.plain)
    if waiting.snag != "which" or asking or not is_ranking(clues, answering=True):
        return None
    scale, shown, shop = scale_in(clues.rest), dialogue.subjects.shown, dialogue.subjects.shop
    if not scale or len(dialogue.totals) != len(shown):
        return None
    found = [
        (total, "") if scale.aspect == "Price" else scale.read(shop.products[id_])
        for id_, total in zip(shown, dialogue.totals, strict=True)
        if id_ in shop.products
    ]
    figures = [figure for figure in found if figure]
    if len(figures) < len(shown) or len({figure[1] for figure in figures}) != 1:
        return None
    values = [figure[0] for figure in figures]
    best = min(values) if scale.lower_wins else max(values)
    return shown[values.index(best)] if values.count(best) == 1 else None


def _asks_figures(dialogue: Dialogue) -> bool:
    """Whether a bare number would be a budget or a height."""
    return bool(
        dialogue.last and (dialogue.last.intent == "recommend" or dialogue.last.topic == "size")
    )


def _resumed(
    dialogue: Dialogue, waiting: Question, clues: Clues, reading: Reading, *, agrees: bool
) -> bool:
    """Takes up the question that was waiting for this answer."""
    if waiting.snag == "unclear":
        if agrees:
            _again(dialogue, waiting, ())
        return agrees
    ordering = clues.quantities and waiting.intent not in BUYING
    searching = waiting.snag in NOT_SOLD and waiting.intent == "recommend"
    if waiting.snag not in AWAITS_PRODUCT or ordering or searching:
        return False
    shown, number = dialogue.subjects.shown, bare_number(clues)
    chosen: tuple[str, ...]
    offered = shown if waiting.snag == "which" and waiting.candidates[1:] else waiting.candidates
    if agrees and len(offered) == 1:
        chosen = offered
    elif number and number <= len(shown) and waiting.snag not in NOT_SOLD:
        chosen = (shown[number - 1],)
    elif clues.mentions and (
        continued(clues, None, dialogue.product_in(clues)) or not reading.sure
    ):
        ids = clues.mentions[0].product_ids
        chosen = tuple(id_ for id_ in ids if id_ in waiting.candidates) or ids
    else:
        return False
    if len(chosen) != 1:
        update = {"snag": "which" if chosen else "missing", "candidates": chosen[:40]}
        dialogue.questions.append(waiting.model_copy(update=update))
        return True
    resumed = _again(dialogue, waiting, chosen)
    if clues.mentions and resumed.intent in BUYING and not resumed.snag:
        topic = resumed.topic if resumed.topic not in ("add", "remove") else "total"
        settle(
            dialogue.subjects,
            Question(intent=resumed.intent, topic=topic),
            replace(clues, mentions=[]),
        )
    return True


def _again(dialogue: Dialogue, waiting: Question, chosen: tuple[str, ...]) -> Question:
    clues = dialogue.clues_in(waiting.text)
    if chosen and not any(chosen[0] in mention.product_ids for mention in clues.mentions):
        clues.mentions = []  # they have thought of something else
    update = {"snag": None, "candidates": (), "settled": (*waiting.settled, *chosen)}
    dialogue.waiting = None
    dialogue.questions = [old for old in dialogue.questions if old is not waiting]
    return dialogue.ask(waiting.model_copy(update=update), clues)


def _fragment(
    dialogue: Dialogue, clues: Clues, reading: Reading, product: Product | None
) -> Label | None:
    label = continued(clues, dialogue.last, product)
    cue = {"buy": "want", "remove": "refusal"}.get(reading.topic)
    chosen = reading.topic == "buy" and clues.mentions and not says("question", clues.plain)
    bare = label and (label[0] == "price" or (chosen and label[0] != "purchase"))
    if bare and reading.sure and cue and says(cue, clues.plain):
        return None  # 要两件 is an order as well as a quantity
    if label is None and dialogue.sought and not clues.ordinary and is_budget(clues):
        return "recommend", "choose"
    return label


def _following(dialogue: Dialogue, label: Label, clues: Clues) -> Question:
    """那第二个呢 asks the last question again, so it borrows that question's words."""
    question, last = question_of(label, clues), dialogue.last
    if not last or label != (last.intent, last.topic) or label[0] in BUYING:
        return question
    if label[1] == "size" and (number := bare_number(clues)):
        known = body_in(last.words)  # after a height, a number is the weight
        words = f"{known.height_cm}cm {number}" if known and known.height_cm else ""
        words = words or f"{number}cm, {last.words}"
    elif label[1] != "stock":
        words = f"{question.words}, {last.words}"[:_LONGEST_CONTEXT]
    else:  # of options the last one named holds, and another product has options of its own
        words = f"{'' if clues.mentions else last.words}, {question.words}"[-_LONGEST_CONTEXT:]
    return question.model_copy(update={"words": words})


def _continues(errand: Errand, clues: Clues, reading: Reading) -> bool:
    """Whether a message gives the detail that we asked for, rather than changing the subject."""
    if read_order_numbers(clues.text) or read_contacts(clues.text):
        return not (reading.sure and reading.topic == "person")
    if errand.awaited == "order" and (says("forgot", clues.plain) or bare_number(clues)):
        return True
    if says("never_mind", clues.plain) or (reading.sure and reading.topic in _NO_DETAIL):
        return False
    if errand.awaited == "order":
        return not reading.sure or (reading.intent, reading.topic) == (errand.intent, errand.topic)
    return not says("question", clues.plain)
