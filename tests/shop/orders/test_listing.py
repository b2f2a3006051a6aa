from datetime import timedelta

from shop.orders import Order, listing


async def pages(till, status, limit):
    found, cursor = [], None
    while True:
        orders, cursor = await till.orders.page(status, limit, cursor)
        found.append([order.id for order in orders])
        if cursor is None:
            return found


async def test_pages_are_newest_first_and_follow_each_orders_status(till, clock):
    assert await pages(till, None, 2) == [[]]
    for order_id in "ABCD":
        await till.sell(order_id)
        clock.advance(milliseconds=1)
    await till.report("B", "paid")
    assert await pages(till, None, 2) == [["D", "C"], ["B", "A"]]
    assert await pages(till, "pending", 2) == [["D", "C"], ["A"]]
    assert await pages(till, "paid", 2) == [["B"]]

    _, cursor = await till.orders.page("pending", 1, None)
    await till.report("D", "cancelled")
    await till.sell("E")
    assert [order.id for order in (await till.orders.page("pending", 5, cursor)).orders] == [*"CA"]


async def test_orders_that_tie_are_each_listed_once(till, monkeypatch):
    monkeypatch.setattr(listing, "_SPREAD", 2)
    ids = [f"{stem}/{n}" for stem in ("a", "单", "𠮷") for n in range(5)]
    await till.orders.import_orders([Order(id=each, status="paid") for each in ids])
    assert sorted(each for page in await pages(till, "paid", 2) for each in page) == sorted(ids)


async def test_orders_stored_without_indexes_are_listed_and_then_read_by_the_page(till, clock):
    for n in range(6):
        status, placed = ("paid", "pending")[n % 2], clock() - timedelta(days=n + 1)
        await till.put(Order(id=f"old{n}", status=status, placed_at=placed))
    await till.report("old1", "paid")
    await till.sell("new")
    assert await pages(till, "pending", 2) == [["new", "old3"], ["old5"]]

    read, reading = [], till.store.read
    till.store.read = lambda *keys: read.extend(keys) or reading(*keys)
    await till.orders.page("paid", 2, None)
    assert [key.name for key in read] == ["order:old0", "order:old1"]
