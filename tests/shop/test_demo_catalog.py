"""The facts of the demo shop that storefronts and the documentation rely on."""


def test_the_jacket(demo_shop):
    [jacket] = [p for p in demo_shop.products.values() if "冲锋衣" in p.title + "".join(p.aliases)]
    sizes = ["S", "M", "L", "XL", "XXL"]
    assert jacket.id == "SKU_88921"
    assert [(v.id, v.price, v.floor) for v in jacket.variants] == [(s, 49900, 38000) for s in sizes]
    assert [size.name for size in demo_shop.size_charts[jacket.id]] == sizes
    assert demo_shop.profile.price_protection_days == 15


def test_the_washing_machines(demo_shop):
    machines = [p for p in demo_shop.products.values() if p.category == "洗衣机"]
    by_noise = sorted(machines, key=lambda p: int(p.attributes["噪音"].removesuffix("分贝")))
    assert len(machines) >= 8
    assert [p.variants[0].price for p in by_noise[:2]] == [359900, 339900]
    assert all(demo_shop.reviews[machine.id] for machine in machines)
