from dataclasses import replace
from io import BytesIO
from zipfile import ZipFile

from shop.files.folder import DEMO, read_folder
from shop.live.edits.facts import content_of
from shop.model.shop import Shop
from tests.support.small_shop import CATALOG


async def upload(console, sheet, **query):
    path, query = "/v1/console/shop/catalog", {"name": "export.csv", **query}
    return await console.http.post(path, params=query, content=sheet.encode())


async def test_an_import_applies_what_the_sheet_changed_and_can_be_undone(console):
    await console.saved("product", "lamp", {"variants.default.price": "50"})
    sheet = "id,title,price\nlamp,落地灯,40\nhat,帽子,70\ncap,鸭舌帽,30\n"
    preview = (await upload(console, sheet)).json()["preview"]
    assert (preview["counts"], preview["missing"]) == ({"changed": 2, "added": 1}, 3)
    assert await console.total("hat") == 6000
    assert (
        await upload(console, sheet.replace("70", "71"), apply=preview["id"])
    ).status_code == 409

    [edit, again] = [(await upload(console, sheet, apply=preview["id"])).json() for _ in range(2)]
    assert edit == again
    assert [await console.total(each) for each in ("lamp", "hat", "cap")] == [5000, 7000, 3000]
    assert (await console.form("product", "hat"))["variants"]["default"]["cost"] == "45.00"
    assert (await upload(console, sheet)).json()["preview"]["counts"] == {}

    assert (await console.undo(edit["edit"])).is_success
    assert (await upload(console, sheet)).json()["preview"] == preview


async def test_an_import_is_checked_like_a_folder(console):
    [error] = (await upload(console, CATALOG.replace(",60,", ",six,"))).json()["errors"]
    assert error["message"].startswith("export.csv:4:")
    slip = CATALOG.replace(",60,", ",6,")
    preview = (await upload(console, slip)).json()["preview"]
    held = (await upload(console, slip, apply=preview["id"])).json()["held"]
    assert (await upload(console, slip, apply=preview["id"], confirm=held["id"])).is_success
    assert await console.total("hat") == 600


def comparable(shop):
    def uncounted(product):
        return replace(product, variants=tuple(replace(v, counted=0) for v in product.variants))

    unset = {name: Shop.model_fields[name].default for name in ("version", "stamp", "edition")}
    return (
        dict(shop)
        | unset
        | {
            "profile": shop.profile.model_dump(exclude={"columns"}),
            "products": list(map(uncounted, shop.products.values())),
            "articles": sorted(map(content_of, shop.articles)),
        }
    )


async def test_the_shop_downloads_as_a_folder_that_reads_back_the_same(
    open_console, demo_shop, tmp_path
):
    console = await open_console(demo_shop, DEMO)
    texts = {
        "title": '=1+1 "帽", 子',
        "attributes.尺寸": "长: 1; 宽: 2",
        "attributes.安装费": "30元",
    }
    await console.saved("product", "0012", texts | {"variants.new.price": "199.9"})
    await console.saved("offer", "mine", {"offer": "立减1", "until": "2031-01-01", "code": "null"})
    await console.saved("settings", "", {"staff_hours.breaks": "12:00-13:00"})
    policy = {"questions": ["# 保修"], "answer": "1. *一年*\n- <b>免费 & 上门", "policy": True}
    await console.saved("answer", "mine", policy)

    ZipFile(BytesIO((await console.http.get("/v1/console/shop/folder")).content)).extractall(
        tmp_path / "downloaded"
    )
    reading, shops = read_folder(tmp_path / "downloaded"), console.services.shops
    assert not reading.errors
    assert comparable(reading.shop) == comparable(shops.current)
    assert not (await shops.publish(reading.shop)).waiting
    assert comparable(shops.current) == comparable(reading.shop)
