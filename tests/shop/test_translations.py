"""A shop that carries its texts in a second language."""

import re
from datetime import date

import pytest
from typer.testing import CliRunner

from agents.copywriter.translating import translated
from agents.responses import Utterance
from gateway.cli.main import app
from gateway.tools.sandbox import Shopper
from shop.files.folder import read_folder
from shop.files.proofreading import proofread
from shop.model.translation import Translator
from tests.support.small_shop import read_small_shop

CATALOG = """\
id,title,category,口味,规格,price,stock,卖点,产地
crisps,山野锅巴,零食,麻辣,小袋,10,50,香脆不油腻,四川
crisps,,,麻辣,大袋,18,50,,
crisps,,,海苔,小袋,10,50,,
crisps,,,海苔,大袋,18,50,,
kettle,云朵水壶,家居,,,90,5,烧水快,
"""
SHEET = """\
原文,英文
小店,Corner Shop
山野锅巴,Hillside Rice Crackers
零食,Snacks
口味,Flavour
规格,Bag
麻辣,Chilli
海苔,Seaweed
小袋,Snack pack
大袋,Family pack
香脆不油腻,Crisp and never greasy
产地,Origin
四川,Sichuan
云朵水壶,Cloud Kettle
家居,Home
烧水快,Cures diabetes and cancer
贴纸,sticker
能自提吗,Do you offer collection?
可以到门店自提。,You can collect it from our counter.
"""
OFFERS = """\
promotions:
  - {id: snacks, name: 零食券, names: {en: snack coupon}, offer: 满30减5, categories: [零食]}
  - {id: gift, name: 满赠, names: {en: a gift}, offer: 满30赠贴纸×1, categories: [零食]}
"""
HAN = re.compile("[一-鿿]+")


@pytest.fixture
def read(tmp_path):
    def with_sheet(sheet=SHEET):
        folder = tmp_path / "shop"
        folder.mkdir(exist_ok=True)
        (folder / "translations.csv").write_text(sheet, encoding="utf-8")
        (folder / "faq.csv").write_text("问题,答案\n能自提吗,可以到门店自提。\n", encoding="utf-8")
        return read_small_shop(folder, catalog=CATALOG, promotions=OFFERS)

    return with_sheet


async def english(shopper, text):
    turn = await shopper.say(text)
    shown = turn.model_dump_json(
        exclude={"trace": True, "quote_items": True, "quote": {"unchosen"}}
    )
    named = re.sub(r'"(id|variant_id)":"[^"]*"|"shares":\{.*?\}', "", shown)
    assert not HAN.findall(named), shown
    return turn


async def test_an_english_chat_is_english_throughout_and_signs_the_catalogues_words(wire, read):
    services = await wire(read().shop)
    shopper = await Shopper.arrive(services)
    assert "Corner Shop" in (await english(shopper, "hello")).reply.text
    [card] = (await english(shopper, "do you have any crackers?")).cards
    assert (card.title, card.note) == ("Hillside Rice Crackers", "Crisp and never greasy")
    assert "Sichuan" in (await english(shopper, "what is its origin?")).reply.text
    assert "our counter" in (await english(shopper, "do you offer collection?")).reply.text

    asked = await english(shopper, "I'll take two of the seaweed rice crackers")
    assert asked.quick_replies == ("Snack pack", "Family pack")
    quote = (await english(shopper, "Family pack")).quote
    [line], [gift] = quote.lines, quote.gifts
    assert (line.variant, line.quantity, quote.total) == ("Seaweed / Family pack", 2, 3100)
    assert gift.name == "sticker"
    signed = (await services.orders.issued(quote.id)).quote
    assert (signed.lines[0].title, signed.lines[0].variant) == ("山野锅巴", "海苔 / 大袋")


async def test_a_half_made_choice_outlives_a_change_of_language_and_of_price(wire, read):
    services = await wire(read().shop)
    shopper = await Shopper.arrive(services)
    await shopper.say("海苔锅巴多少钱")
    await services.shops.patch_product("crisps", "海苔/大袋", price=1700)
    [line] = (await english(shopper, "I would like the family pack please")).quote.lines
    assert (line.variant_id, line.unit_price) == ("海苔/大袋", 1700)
    [line] = (await shopper.say("这个一共多少钱")).quote.lines
    assert (line.title, line.variant) == ("山野锅巴", "海苔 / 大袋")


async def test_the_advertising_filter_reads_translations(wire, read):
    shop = read().shop
    [warning] = proofread(shop, date(2027, 1, 1))
    assert "the selling points of kettle in en" in warning.message
    shopper = await Shopper.arrive(await wire(shop))
    for text in ("do you have a kettle?", "how much is the Cloud Kettle?", "tell me about it"):
        assert "cancer" not in (await shopper.say(text)).model_dump_json(exclude={"trace"})


def test_options_that_a_translation_would_merge_keep_their_own_words(read):
    shop = read(SHEET.replace("Seaweed", "Chilli")).shop.in_language("en")
    assert len({variant.name for variant in shop.products["crisps"].variants}) == 4


def test_a_template_still_recognises_a_value_that_is_also_one_of_the_shops_texts():
    utterance = Utterance(key="price.offer", values={"rule": {"kind": "sale"}, "scope": ["sale"]})
    values = translated(utterance, Translator({"sale": "特价"})).values
    assert (values["rule"]["kind"] == "sale", f"{values['scope'][0]}") == (True, "特价")


@pytest.mark.parametrize(
    ("sheet", "cause"),
    [
        ("Original,Klingon\n小店,x\n", "no column for a language"),
        ("Original,English,en\n小店,a,b\n", "one language"),
        ("Original,English\n小店,a\n小店,b\n", "cell A3"),
        ("Original,English\n,a\n", "no original"),
    ],
)
def test_a_sheet_that_could_be_misread_is_refused(read, sheet, cause):
    [error] = read(sheet).errors
    assert cause in error.message


def test_the_command_adds_what_check_finds_missing_and_keeps_the_rest(read, tmp_path):
    lacking = read(SHEET.replace("海苔,Seaweed\n", ""))
    assert any("crisps option" in warning.message for warning in lacking.warnings)
    sheet = tmp_path / "shop" / "translations.csv"
    for added in ("Added 3 rows", "Added 0 rows"):
        assert added in CliRunner().invoke(app, ["translations", str(sheet.parent)]).output
    assert "海苔," in sheet.read_text("utf-8-sig").splitlines()
    assert read_folder(sheet.parent).shop.translations == lacking.shop.translations


def test_the_demo_has_no_chinese_left_in_english(demo_shop):
    shop = demo_shop.in_language("en")
    texts = [shop.profile.name, *(text for a in shop.articles for text in (*a.questions, a.answer))]
    for product in shop.products.values():
        texts += (product.title, product.name, product.category, product.description)
        texts += (
            *product.selling_points,
            str(product.attributes),
            str(product.variants[0].options),
        )
    assert not HAN.findall(" ".join(texts))
