import asyncio
import re

import pytest

from gateway.settings import Settings
from gateway.tools.backups import back_up, restore
from gateway.tools.sandbox import Shopper
from gateway.wiring import open_services
from shop.editing import wording_risks
from tests.shop.editing.conftest import FAQ, FILES, Console
from tests.support.servers import KEY
from tests.support.small_shop import CATALOG


def errors(answer):
    assert answer.status_code == 422, answer.text
    return {each["field"]: each["message"] for each in answer.json()["errors"]}


async def test_an_edit_reaches_every_worker_and_is_recorded_and_undone_once(
    open_console, store_url
):
    one, other = await open_console(redis_url=store_url), await open_console(redis_url=store_url)
    seen = await one.form("product", "coat")
    fields = {"variants.S.price": "90", "variants.L.stock": "2"}
    clicks = [each.change("product", "coat", fields, seen, key="k") for each in (one, other, one)]
    answers = [each.json() for each in await asyncio.gather(*clicks)]
    [edit] = (await other.get("edits"))["items"]
    assert {each["edit"]["id"] for each in answers if each["edit"]} == {edit["id"]}
    assert (edit["by"], edit["name"], await other.total("coat", "S")) == ("merchant", "风衣", 9000)
    assert edit["differences"][0] == {
        "field": "variants.S.price",
        "before": "100.00",
        "after": "90",
    }

    await asyncio.gather(one.undo(edit), other.undo(edit))
    assert await other.form("product", "coat") == seen
    assert [each["undone"] for each in (await one.get("edits"))["items"]] == [False, True]
    counts = [each.services.metrics.registry.get_sample_value for each in (one, other)]
    assert sum(count("zhanggui_edits_total", {"subject": "product"}) or 0 for count in counts) == 2


async def test_two_editors_keep_each_others_fields_and_are_told_of_a_clash(console):
    seen = await console.form("product", "hat")
    first = await console.saved("product", "hat", {"title": "草帽", "variants.default.stock": "4"})
    assert (await console.change("product", "hat", {"brand": "青禾"}, seen)).is_success
    clash = await console.change("product", "hat", {"title": "礼帽"}, seen)
    assert clash.json()["clashes"] == [{"path": ["title"], "theirs": "草帽"}]
    assert (await console.send("product", "hat", seen, None)).status_code == 409
    assert (await console.undo(first)).status_code == 409
    now = await console.form("product", "hat")
    assert (now["title"], now["brand"], now["variants"]["default"]["stock"]) == (
        "草帽",
        "青禾",
        "4",
    )


@pytest.mark.parametrize(
    ("subject", "name", "fields"),
    [
        ("product", "hat", {"variants.default.price": "44"}),
        ("offer", "new", {"offer": "1折", "products": ["hat"]}),
        (
            "bargaining",
            "new",
            {"must.floor": "20", "opening": "90%", "concessions": 1, "rounds": 1},
        ),
    ],
)
async def test_a_risky_price_is_saved_only_as_it_was_shown(console, subject, name, fields):
    await console.saved("settings", "", {"checkout_url": "/pay/{quote_id}"})
    version = console.services.shops.current.version
    held = (await console.change(subject, name, fields)).json()["held"]
    assert held["cuts"]
    assert (await console.change(subject, name, fields, confirm="x")).is_error
    assert console.services.shops.current.version == version
    answer = await console.change(subject, name, fields, confirm=held["id"])
    assert answer.json()["edit"]["confirmed"]


async def test_bargaining_that_a_checkout_address_or_a_removal_turns_on_is_checked(console):
    deep = {"must.floor": "20", "opening": "90%", "concessions": 1, "rounds": 1}
    await console.saved("bargaining", "new", deep | {"categories": ["服装"]})
    await console.saved("bargaining", "new", {"concessions": 0, "rounds": 1, "products": ["hat"]})

    address = {"checkout_url": "/pay/{quote_id}"}
    held = (await console.change("settings", "", address)).json()["held"]
    assert {cut["product_id"] for cut in held["cuts"]} == {"coat"}
    assert (await console.change("settings", "", address, confirm=held["id"])).is_success
    [_, exception] = await console.get("bargaining")
    removal = await console.send("bargaining", exception["id"], exception["form"], None)
    assert [cut["product_id"] for cut in removal.json()["held"]["cuts"]] == ["hat"]


@pytest.mark.parametrize("to_redis", [True, False])
async def test_edits_and_their_history_move_to_the_other_store_in_a_backup(
    open_console, folder, redis_url, to_redis, tmp_path, clock
):
    source, target = (None, redis_url) if to_redis else (redis_url, None)
    console, backup = await open_console(redis_url=source), tmp_path / "shop.backup"
    await console.saved("offer", "big", {"offer": "满200减30"})
    await console.saved("answer", "new", {"questions": ["能机洗吗"], "answer": "只能干洗。"})
    price = await console.saved("product", "lamp", {"variants.default.price": "50"})
    lists = {name: await console.get(name) for name in ("products", "offers", "answers", "edits")}
    await back_up(console.services.settings, backup)

    settings = Settings(data=tmp_path / "new", redis_url=target, api_key=KEY)
    await restore(settings, backup)
    async with open_services(settings, clock, publish=folder()) as services:
        restored = Console(services)
        assert {name: await restored.get(name) for name in lists} == lists
        assert (await restored.undo(price)).is_success
        assert (await restored.total("coat", "S", 2), await restored.total("lamp")) == (17000, 4000)


async def test_wording_risks_are_read_a_part_at_a_time(open_console, folder, monkeypatch):
    monkeypatch.setattr(wording_risks, "READ_AT_ONCE", 1)
    titles = ["全网最好的伞", "一把雨伞", "国家级茶叶"]
    rows = "".join(f"p{n},{title},9\n" for n, title in enumerate(titles))
    console = await open_console(folder(catalog=f"id,title,price\n{rows}"))
    pages = [await console.get("products", only="risky") for _ in titles]
    assert [(each["total"], each["unchecked"]) for each in pages] == [(1, 2), (1, 1), (2, 0)]


async def test_a_quotes_offer_is_found_though_its_file_has_renamed_it(console, folder):
    renamed = folder(promotions=FILES["promotions"].replace("{name", "{id: welcome, name"))
    await console.services.shops.publish(renamed, confirmed=True)
    assert await console.get("offer-ids", ids=["HELLO", "gone"]) == {"HELLO": "welcome"}


async def test_a_files_value_applies_only_when_it_changes_in_the_file(console, folder):
    shops = console.services.shops
    invoice, dispatch = (await console.get("answers"))["items"]
    await console.saved("offer", "big", {"offer": "满200减30"})
    await console.saved("offer", "mine", {"offer": "9折", "products": ["lamp"]})
    await console.saved("shipping", "", {"rows.0.fee": "6", "rows.1.fee": "25"})
    await console.saved("settings", "", {"name": "大店", "after_sales.returns.days": "7"})
    await console.saved(
        "answer", invoice["id"], {"questions": ["有发票吗"], "answer": "有纸质发票。"}
    )
    await console.send("answer", dispatch["id"], dispatch["form"], None)
    await console.saved("product", "lamp", {"variants.default.price": "50"})

    async def served():
        shop = await shops.fresh()
        return (
            await console.total("coat", "S", 2),
            await console.total("lamp"),
            [rate.fee for rate in shop.shipping.rates],
            (shop.profile.name, shop.profile.tone, shop.profile.after_sales.returns.days),
            [article.answer for article in shop.articles],
        )

    await shops.publish(folder(settings="tone: plain\nafter_sales: {cancel: {minutes: 5}}"))
    assert await served() == (17000, 4500, [600, 2500], ("大店", "plain", 7), ["有纸质发票。"])

    changed = folder(
        settings="after_sales: {returns: {days: 15}}",
        promotions=FILES["promotions"].replace("减20", "减25"),
        shipping=FILES["shipping"].replace("20", "22"),
        catalog=CATALOG.replace(",40,", ",30,"),
        faq=FAQ.replace("电子", "专用"),
    )
    await shops.publish(changed)
    assert await served() == (17500, 2700, [600, 2200], ("大店", "warm", 15), ["可以开专用发票。"])


async def test_amounts_do_not_outlast_a_change_of_currency(console, folder):
    await console.saved("shipping", "", {"rows.0.fee": "6"})
    shop = folder()
    yen = shop.model_copy(update={"profile": shop.profile.model_copy(update={"currency": "JPY"})})
    await console.services.shops.publish(yen, confirmed=True)
    assert console.services.shops.current.shipping == shop.shipping


async def test_an_edit_neither_confirms_nor_is_lost_to_a_folder_that_waits(console, folder):
    shops = console.services.shops
    slip = folder(promotions=FILES["promotions"].replace("减20", "减190"))
    waiting = (await shops.publish(slip)).waiting
    await console.saved("offer", "mine", {"offer": "9折", "products": ["lamp"]})
    assert await console.total("coat", "S", 2) == 18000
    await shops.confirm(waiting.id)
    assert (await console.total("coat", "S", 2), await console.total("lamp")) == (1000, 3600)


async def test_a_limited_offer_keeps_its_count_when_it_is_edited_or_put_back(console):
    await console.saved("offer", "HELLO", {"offer": "立减6", "code": "HI2", "name": "见面礼"})
    removal = await console.send("offer", "HELLO", await console.form("offer", "HELLO"), None)
    await console.undo(removal.json()["edit"])
    assert console.services.shops.current.promotions.by_code["hi2"].id == "HELLO"
    assert await console.total("lamp", codes=["HI2"]) == 3400


async def test_a_wrong_value_is_a_sentence_for_its_field(console):
    limits = {"concessions": "1", "rounds": "2", "opening": "1"}
    for subject, name, fields, field, words in [
        ("product", "hat", {"variants.default.price": "cheap"}, "variants.default.price", "cheap"),
        ("product", "hat", {"variants.default.price": ""}, "variants.default.price", "required"),
        (
            "product",
            "hat",
            {"variants.default.sale_price": "61"},
            "variants.default.sale_price",
            "",
        ),
        ("product", "hat", {"url": "javascript:x"}, "url", "https://"),
        ("product", "cap", {"variants.new.price": "5"}, "title", "required"),
        ("offer", "new", {"offer": "满3打8折"}, "offer", ""),
        ("offer", "new", {"offer": "立减5", "code": "hello"}, "code", "Another offer"),
        ("offer", "new", {"offer": "立减5", "products": ["cap"]}, "products", "'cap'"),
        ("offer", "new", {"offer": "立减5", "until": "soon"}, "until", "date"),
        ("shipping", "", {"rows.1.to": ["Narnia"]}, "rows.1.to", "Narnia"),
        ("settings", "", {"staff_hours.opens": "9:00"}, "staff_hours.closes", "required"),
        ("bargaining", "new", limits, "", "has no floor"),
        ("answer", "new", {"questions": ["划算吗"], "answer": "到手价 ¥199"}, "answer", "price"),
    ]:
        found = errors(await console.change(subject, name, fields))
        assert words in found[field]
    assert (await console.get("edits"))["total"] == 0
    priced = {"questions": ["划算吗"], "answer": "到手价 ¥199"}
    assert "answer" in errors(
        await console.http.put(f"/v1/desk/questions/{'a' * 16}/answer", json=priced)
    )


@pytest.mark.parametrize("language", ["en", "zh"])
async def test_a_refusal_names_the_forms_fields_in_the_consoles_language(console, language):
    console.http.headers["accept-language"] = language
    conditions = ("for students", "today", "excluding hats", "per customer", "while stocks last")
    wordings = [f"10% off {each}" for each in (*conditions, "not combined", "with code", "xyz")]
    wordings += ["¥5 off everything", "free mug for students", "buy a pen get a cup 50% off"]
    wordings += ["free shipping to Hawaii", "10% off any 1 item", "half price ¥50"]
    limits = {"opening": "1", "step": "2", "concessions": "2", "rounds": "2", "remember_days": "1"}
    for subject, name, fields in [
        *(("offer", "new", {"offer": words}) for words in wordings),
        ("offer", "new", {"offer": "9% off", "from": "2031-01-02", "until": "2030-01-01"}),
        ("offer", "new", {"offer": "9% off", "get.products": ["hat"]}),
        ("offer", "new", {"offer": "9% off all coats", "products": ["hat"]}),
        ("bargaining", "new", limits | {"offer_hours": "99"}),
        ("settings", "", {"after_sales.automatic": ["cancel"]}),
    ]:
        [said] = errors(await console.change(subject, name, fields)).values()
        assert not re.search(r"[`_]|yaml|（[a-z]", said), said
        assert bool(re.search("[一-鿿]", said)) == (language == "zh"), said


async def test_goods_named_in_a_wording_are_read_back_by_name_and_listed_once(console):
    draft = {"id": "new", "value": {"offer": "20% off the 台灯"}}
    reading = (await console.http.post("/v1/console/shop/offers/reading", json=draft)).json()
    assert (reading["names"], reading["covered"]) == ({"lamp": "台灯"}, 1)
    await console.saved("offer", "new", {"offer": "灯具8折"})
    await console.saved("offer", "new", {"offer": "灯具75折"})
    assert (await console.total("lamp"), await console.total("hat")) == (3000, 6000)
    assert [c["id"] for c in await console.get("choices", of="categories")] == [
        "服装",
        "家居",
        "灯具",
    ]


async def test_a_second_answer_to_one_question_is_shown_the_first(console):
    answer = {"questions": ["可以机洗吗"], "products": ["coat"]}
    assert (await console.send("answer", "desk-1", None, answer | {"answer": "不能。"})).is_success
    late = await console.send("answer", "desk-1", None, answer | {"answer": "可以。"})
    assert late.json()["clashes"] == [{"path": ["answer"], "theirs": "不能。"}]
    [listed] = (await console.get("answers", q="机洗"))["items"]
    assert (listed["form"]["answer"], listed["names"]) == ("不能。", {"coat": "风衣"})


async def test_staff_edit_answers_and_nothing_else(console):
    key = (await console.http.post("/v1/staff", json={"name": "小周"})).json()["key"]
    staff = Console(console.services, key)
    cost = await console.saved("product", "hat", {"variants.default.cost": "46"})
    answer = {"questions": ["可以机洗吗"], "answer": "只能干洗。", "products": ["coat"]}
    await staff.saved("answer", "washing", answer)
    assert [each["by"] for each in (await staff.get("edits"))["items"]] == ["小周"]
    assert (await staff.undo(cost)).status_code == 403
    for subject in ("product", "offer", "settings", "shipping", "bargaining"):
        assert (await staff.form(subject, "hat"))["status"] == 403
        assert (await staff.send(subject, "hat", None, {"title": "x"})).status_code == 403
    for product_id, told in (("coat", True), ("hat", False)):
        shopper = await Shopper.arrive(console.services, product_id=product_id)
        assert ("干洗" in (await shopper.say("可以机洗吗")).reply.text) == told


async def test_an_offer_is_read_back_with_its_prices_and_not_saved(console):
    draft = {"id": "new", "value": {"offer": "满3件8折", "categories": ["灯具"], "code": "L3"}}
    reading = (await console.http.post("/v1/console/shop/offers/reading", json=draft)).json()
    [example] = reading["examples"]
    assert example["lines"] == [{"name": "台灯", "quantity": 3}]
    assert (example["without"], example["total"]) == (12000, 9600)
    assert (await console.get("offers"))["total"] == 2


async def test_a_gifts_new_cost_is_checked_against_the_goods_that_earn_it(console):
    await console.saved("offer", "gift", {"offer": "赠台灯", "products": ["hat"]})
    held = (await console.change("product", "lamp", {"variants.default.cost": "30"})).json()["held"]
    assert [cut["product_id"] for cut in held["cuts"]] == ["hat"]


async def test_a_form_of_the_wrong_shape_is_refused_whole(console):
    forms = {
        ("product", "hat"): await console.form("product", "hat"),
        ("offer", "HELLO"): await console.form("offer", "HELLO"),
        ("settings", ""): await console.form("settings"),
        ("shipping", ""): await console.form("shipping"),
        ("answer", "new"): {"questions": ["a"], "answer": "b"},
        ("bargaining", "new"): {"concessions": "0", "rounds": "1"},
    }
    for (subject, name), form in forms.items():
        seen = await console.form(subject, name)
        for field in form:
            for value in ([[{"a": ["b"]}]], {"default": "x", "a": {"b": ["c"]}}):
                answer = await console.send(subject, name, seen, form | {field: value})
                assert errors(answer), (subject, field, value)
    assert (await console.get("edits"))["total"] == 0
