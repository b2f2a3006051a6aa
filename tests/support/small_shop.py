"""A shop of a few products, with whichever further files a test writes."""

from textwrap import dedent

from shop.files.folder import read_folder

PROFILE = """\
id: small
name: 小店
currency: CNY
buyer_tags: {vip: {name: 金卡会员, angle: 省心的售后}}
"""
CATALOG = """\
id,title,category,tags,size,price,stock,cost
coat,风衣,服装,new,S,100,5,
coat,,,,L,120,5,
hat,帽子,服装,,,60,9,45
mug,杯子,家居,,,25,0,
lamp,台灯,家居 > 灯具,,,40,9,
sample,样品,家居,,,0,9,
"""


def read_small_shop(folder, *, settings="", catalog=CATALOG, **files):
    folder.mkdir(exist_ok=True)
    (folder / "shop.yaml").write_text(PROFILE + settings, encoding="utf-8")
    (folder / "catalog.csv").write_text(catalog, encoding="utf-8")
    for name, text in files.items():
        (folder / f"{name}.yaml").write_text(dedent(text).lstrip("\n"), encoding="utf-8")
    return read_folder(folder)


def small_shop(folder, **files):
    reading = read_small_shop(folder, **files)
    assert reading.shop, reading.errors
    return reading.shop
