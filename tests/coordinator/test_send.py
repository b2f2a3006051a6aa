from types import SimpleNamespace

import pytest

from agents.draft import Draft, Proposal
from agents.responses import Card
from compliance import AdFilter, Review
from compliance.truth import Facts
from coordinator.send import SendPath
from shop.model.quote import Quote, QuoteLine

AMOUNTS = {"quantity": 1, "unit_price": 41900, "base": 41900, "paid": 41900}
LINE = QuoteLine(id="x/M", product_id="x", variant_id="M", title="顶级冲锋衣", **AMOUNTS)
QUOTE = Quote(total=41900, currency="CNY", shipping_status="included", lines=(LINE,))
FACTS = Facts(language="zh", placeholders={"total": "total"}, required=frozenset({"total"}))


@pytest.fixture
def send(demo_shop, clock):
    ads = AdFilter()

    def clear(*lines, model=None, checker=ads, **more):
        slots = {"total": "¥419.00"}
        proposals = [Proposal(line=0, text=model, slots=slots, facts=FACTS)] if model else []
        draft = Draft(language="zh", lines=lines, proposals=proposals, amounts=("¥419.00",), **more)
        return SendPath(SimpleNamespace(current=demo_shop), lambda _: checker).clear(draft, clock())

    return clear


def test_a_sound_draft_takes_the_place_of_its_line(send):
    sent = send("到手 ¥419.00", "已用店铺券", model="亲，这件到手价{total}哦")
    assert (sent.text, sent.stage) == ("亲，这件到手价¥419.00哦\n已用店铺券", "model")


@pytest.mark.parametrize(
    ("draft", "guard"), [("{total}，再给您打一折", "truth"), ("顶级面料，到手{total}", "ads")]
)
def test_a_refused_draft_gives_way_to_the_template(send, draft, guard):
    sent = send("到手 ¥419.00", model=draft)
    assert (sent.text, sent.stage) == ("到手 ¥419.00", "template")
    assert (sent.refusals[0].what, sent.refusals[0].guard) == ("model", guard)


def test_a_sound_draft_stays_beside_a_rewritten_template(send):
    sent = send("到手 ¥419.00", "顶级冲锋衣有货", model="亲，到手价{total}哦")
    assert (sent.stage, sent.fell_back) == ("model", False)
    assert sent.text.startswith("亲，到手价¥419.00哦\n")
    assert "顶级" not in sent.text


def test_an_unlawful_template_is_rewritten(send):
    sent = send("顶级冲锋衣到手 ¥419.00")
    assert sent.stage == "rewrite"
    assert "顶级" not in sent.text
    assert "¥419.00" in sent.text


def test_a_rewrite_that_loses_the_price_is_no_answer(send):
    def check(text, **_):
        return Review(text, "pass" if text == "您好" else "block", (), "您好")

    sent = send("您好，违规 ¥419.00", checker=SimpleNamespace(check=check), quote=QUOTE)
    assert (sent.text, sent.stage) == ("到手价 ¥419.00。", "last_resort")


def test_the_built_in_line_calls_no_price_final_that_is_not(send):
    assert "税费或运费" in send(quote=QUOTE.model_copy(update={"tax_included": False})).text


def test_a_check_that_raises_has_failed(send):
    broken = SimpleNamespace(check=lambda text, **_: 1 / 0)
    sent = send("到手 ¥419.00", model="到手{total}", checker=broken, quote=QUOTE, handoff="asked")
    assert sent.text == "到手价 ¥419.00。\n已为您转人工客服，请稍等。"
    assert {refusal.guard for refusal in sent.refusals} == {"error"}


def test_cards_buttons_and_a_quotes_titles_are_checked_too(send):
    card = Card(product_id="x", title="顶级冲锋衣", note="全网销量第一", total=1, currency="CNY")
    sent = send("您好", cards=(card,), quick_replies=("多少钱", "根治失眠"), quote=QUOTE)
    texts = [sent.cards[0].title, sent.cards[0].note, sent.quote.lines[0].title]
    assert all(AdFilter().check(text).verdict == "pass" for text in [*texts, *sent.quick_replies])
    assert "冲锋衣" in texts[0]
    assert sent.quick_replies[0] == "多少钱"


def test_a_quote_is_sent_with_lawful_names_and_no_private_offer(send):
    boast = {"id": "o", "name": "全网最低价满减"}
    quote = Quote.model_validate(
        QUOTE.model_dump()
        | {
            "applied": [boast | {"discount": 1, "shares": {}}],
            "unused": [{"id": "staff-only", "reason": "not_eligible", "public": False}],
            "free_shipping": boast,
        }
    )
    sent = send("您好", quote=quote).quote
    assert "最低" not in sent.model_dump_json()
    assert (sent.total, sent.unused) == (41900, ())


def test_an_answer_whose_rewrite_would_mislead_gives_way_to_an_offer_of_staff(send):
    sent = send("到手 ¥419.00", "拆封后可以退，但仅限买来治疗鼻炎的顾客。")
    price, offer = sent.text.splitlines()
    assert (price, sent.stage, sent.quick_replies) == ("到手 ¥419.00", "rewrite", ("转人工",))
    assert "转人工" in offer
    assert (sent.refusals[-1].reason, sent.refusals[-1].words) == (
        "meaning",
        "但仅限买来治疗鼻炎的顾客",
    )


def test_staff_are_offered_beside_the_total_when_the_withheld_line_held_it(send):
    sent = send("可以的，它能治疗失眠，到手 ¥419.00", quote=QUOTE)
    assert (sent.stage, sent.quick_replies) == ("last_resort", ("转人工",))
    assert sent.text.startswith("到手价 ¥419.00。\n")


def test_a_dropped_boast_needs_no_staff(send):
    sent = send("面料柔软，它能根治湿疹！")
    assert (sent.text, sent.quick_replies) == ("面料柔软！", ())
