import re

import pytest

from gateway.tools.sandbox import Shopper
from language.detect import detect_language, read_language
from language.numbers.money import format_money
from language.phrasebook import phrasebooks
from tests.stand_ins.model import reads, says

JACKET = "SKU_88921"
QUESTIONS = dict(
    line.split(maxsplit=1)
    for line in """\
ar كم سعر هذه السترة؟
bn এই জ্যাকেটের দাম কত?
cs Kolik stojí ta bunda?
de Was kostet diese Jacke?
el Πόσο κοστίζει αυτό το μπουφάν;
es hola, cuanto cuesta esta chaqueta
fa قیمت این کاپشن چنده؟
fil Magkano po ang jacket na ito?
fr Combien coûte cette veste ?
he כמה עולה המעיל הזה?
hi इस जैकेट की कीमत क्या है?
hu Mennyibe kerül ez a kabát?
id Berapa harga jaket ini kak?
it Quanto costa questa giacca?
ja このジャケットはいくらですか
ko 이 재킷 얼마예요?
nl Hoeveel kost deze jas?
pl Ile kosztuje ta kurtka?
pt Quanto custa essa jaqueta?
ro Cât costă această geacă?
ru Сколько стоит эта куртка?
sv Vad kostar den här jackan?
sw Koti hili ni bei gani?
th เสื้อตัวนี้ราคาเท่าไหร่ครับ
tr Bu mont ne kadar?
uk Скільки коштує ця куртка?
ur اس جیکٹ کی قیمت کیا ہے؟
vi Áo này giá bao nhiêu vậy?""".splitlines()
)


def test_every_phrasebook_is_whole_and_has_a_question_here():
    books = phrasebooks()
    assert books.keys() == QUESTIONS.keys()
    assert len({(*book.requests, *book.replies) for book in books.values()}) == 1


async def test_each_language_reaches_a_price_an_order_and_a_person_with_no_model(talk):
    for language, book in phrasebooks().items():
        shopper, lines = await talk(product_id=JACKET), book.replies
        priced = await shopper.say(QUESTIONS[language])
        price = lines["price"].format(total=format_money(41900, "CNY", language))
        assert price in priced.reply.text, language
        title, *rest = priced.reply.text.split("\n")
        assert "Shell Jacket" in title
        assert all(row.startswith((price, lines["option"], lines["extras"])) for row in rest), rest
        assert priced.quick_replies == ()

        buy, person = (book.requests[ask].split(",")[0] for ask in ("buy", "person"))
        asked = await shopper.say(buy)
        assert asked.reply.text.endswith(f"{lines['choose']} S, M, L, XL, XXL"), language
        assert lines["order"] in (await shopper.say(asked.quick_replies[2])).reply.text, language
        assert (await shopper.say(person)).reply.text == lines["handoff"], language


def test_each_language_is_known_by_its_own_lines():
    for language, book in phrasebooks().items():
        assert detect_language(f"{book.replies['hello']} {book.replies['which']}") == language


@pytest.mark.parametrize(
    "text",
    ["is the die cast van in stock", "do you ship to LA", "price per unit for a men's hat"],
)
def test_english_that_looks_foreign_is_english(text):
    assert detect_language(text) == "en"


@pytest.mark.parametrize("text", ["多少钱(´・ω・`)", "有货吗ツ", "奈雪の茶多少钱", "La Mer有吗"])
def test_decorated_chinese_is_chinese(text):
    assert detect_language(text) == "zh"


@pytest.mark.parametrize("text", ["ok", "yes", "XL", "2", "merci", "да", "好", "👍", "WELCOME20"])
def test_a_fragment_is_known_for_one(text):
    assert not read_language(text)[1]


async def test_the_language_outlasts_fragments_and_follows_a_sentence(talk):
    shopper = await talk()
    assert (await shopper.say("¿Cuánto cuesta la 冲锋衣?")).quote.total == 41900
    await shopper.say("thanks")
    assert "Precio: 818,00" in (await shopper.say("¿Cuánto cuestan 2?")).reply.text
    assert "(XL" in (await shopper.say("XL")).reply.text
    assert "Precio" not in (await shopper.say("how much is it")).reply.text


@pytest.mark.parametrize(
    ("text", "quantity"), [("Сколько стоит 冲锋衣 60 штук?", 60), ("كم سعر ٣ من هذه؟", 3)]
)
async def test_a_count_in_any_digits_is_priced(talk, text, quantity):
    turn = await (await talk(product_id=JACKET)).say(text)
    assert turn.quote.lines[0].quantity == quantity


async def test_an_unknown_model_number_gets_no_price(talk):
    turn = await (await talk(product_id=JACKET)).say("¿Cuánto cuesta el X99?")
    assert (turn.quote, turn.reply.text) == (None, "Lo siento, no encuentro ese producto.")


async def test_what_is_not_understood_is_said_so_and_then_passed_on(talk):
    shopper, lines = await talk(product_id=JACKET), phrasebooks()["de"].replies
    first = await shopper.say("Kann ich die Jacke mit der Hand waschen?")
    assert first.reply.text == f"{lines['unclear']} {lines['hint']}"
    second = await shopper.say("Ich möchte wissen, wie ich sie pflege")
    assert (second.owner, second.reply.text) == ("staff", f"{lines['unclear']}\n{lines['handoff']}")


async def test_a_page_in_a_language_that_we_lack_is_answered_in_english(talk):
    turn = await (await talk(product_id=JACKET, language="xx")).say("2")
    assert turn.reply.source == "template"
    assert "CN¥818.00" in turn.reply.text


async def test_a_model_reads_any_language_and_the_reply_keeps_to_one_language(
    wire_with_model, model_server
):
    model_server.answer = reads({"do": "ask", "topic": "product.stock"})
    shopper = await Shopper.arrive(await wire_with_model(), product_id=JACKET)
    turn = await shopper.say("¿Tienen esta chaqueta disponible?")
    assert turn.intent == "product"
    assert turn.reply.text.startswith("Yes, the")


async def test_a_reading_cannot_make_up_a_bid(wire_with_model, model_server):
    model_server.answer = reads({"do": "bid", "kind": "price", "amount": 400})
    shopper = await Shopper.arrive(await wire_with_model(), product_id=JACKET)
    turn = await shopper.say("¿Puede hacer una rebaja por favor?")
    assert (turn.intent, turn.quote) == ("unknown", None)


@pytest.mark.parametrize(
    ("allowed", "draft", "source"),
    [
        ((), "Esta chaqueta cuesta {total}.", "template"),
        (("es",), "Esta chaqueta cuesta {total}.", "model"),
        (("es",), "Cuesta {total}, o 300 para usted.", "template"),
        (("es",), "Cuesta {total}, o ٣٠٠ para usted.", "template"),
        (("es",), "Cuesta {total}, un € menos mañana.", "template"),
        (("es",), "Cuesta {total} en otra.example.com", "template"),
        (("es",), "Es muy barata.", "template"),
    ],
)
async def test_free_text_needs_the_merchants_leave_and_holds_no_amount(
    wire_with_model, model_server, demo_shop, allowed, draft, source
):
    profile = demo_shop.profile.model_copy(update={"unchecked_languages": allowed})
    services = await wire_with_model(shop=demo_shop.model_copy(update={"profile": profile}))
    model_server.answer = says(draft)
    turn = await (await Shopper.arrive(services, product_id=JACKET)).say("¿Cuánto cuesta?")
    assert turn.reply.source == source
    assert re.findall(r"\d+,\d+", turn.reply.text) == ["419,00"]
    assert ["in Spanish" in each["messages"][0]["content"] for each in model_server.requests] == [
        True
    ] * len(allowed)


async def test_a_number_is_a_count_where_no_option_is_numbered(talk):
    turn = await (await talk(product_id="SKU_88921")).say("¿Cuánto cuestan 25?")
    assert turn.trace.commands[0]["items"][0]["quantity"] == 25
