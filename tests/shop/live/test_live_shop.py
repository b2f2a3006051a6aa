import asyncio
from dataclasses import replace

import pytest

from shop.live import AnotherShop, LiveShop, NothingWaiting, NotInCatalog, StockUpdate
from shop.model.catalog import Product, Sale, Variant
from shop.model.knowledge import Article
from shop.model.promotions import Offer, Promotions, SalePrice, Scope
from tests.support.checkout import FOLDER, KETTLE, MUG, everything_in, with_product, with_variant

TRAY = Product("tray", "Tray", (Variant("oak", 9000, stock=2),))
RENAMED = with_product(FOLDER, replace(KETTLE, title="Electric kettle"))
TYPO = with_variant(FOLDER, "kettle", "white", price=1500)


def large(count):
    products = (Product(f"p{n}", f"Thing {n}", (Variant("one", 100),)) for n in range(count))
    return FOLDER.model_copy(update={"products": {each.id: each for each in products}})


async def pages_in(store):
    return {item.key async for item in store.scan("shop:page:")}


def unnumbered(shop):
    return shop.model_copy(update={"version": 0, "stamp": 0, "edition": 0})


async def version(till):
    return (await till.shops.fresh()).version


async def test_every_worker_serves_what_was_published(till, other_till):
    assert unnumbered(await other_till.shops.fresh()) == FOLDER


async def test_the_same_folder_again_is_no_change_even_at_once(till, other_till):
    await asyncio.gather(till.shops.publish(RENAMED), other_till.shops.publish(RENAMED))
    before = await everything_in(till.store)
    await LiveShop(till.store).publish(RENAMED)
    assert await everything_in(till.store) == before
    assert await version(till) == 2


async def test_another_shops_folder_is_refused(till):
    profile = FOLDER.profile.model_copy(update={"id": "demo"})
    with pytest.raises(AnotherShop, match=r"'corner-shop'.*'demo'"):
        await till.shops.publish(FOLDER.model_copy(update={"profile": profile}))
    assert await version(till) == 1


async def test_prices_and_stock_raise_the_version_and_only_words_change_the_edition(
    till, other_till
):
    edition = till.shops.current.edition
    await till.shops.patch_product("kettle", price=14000, stock=9)
    await till.shops.set_stock([StockUpdate("mug", None, 3)])
    await till.shops.publish(with_variant(FOLDER, "mug", "plain", price=6100, stock=8))
    assert await version(other_till) == 4
    assert other_till.shops.current.edition == edition
    await till.shops.put_product(TRAY)
    await till.shops.delete_product("tray")
    await till.shops.delete_product("tray")
    assert await version(other_till) == 6
    assert other_till.shops.current.edition != edition


async def test_a_reload_neither_restocks_nor_undoes_an_edit(till, other_till):
    article = Article(questions=("Gift wrap?",), answer="Yes, free.")
    await till.sell("A1")
    await till.shops.patch_product("kettle", "white", price=14000)
    await till.shops.patch_product("kettle", "red", stock=7)
    await till.shops.put_product(TRAY)
    await till.shops.delete_product("mug")
    await till.shops.put_article("wrap", article)

    await other_till.shops.publish(with_variant(RENAMED, "mug", "plain", stock=30))
    shop = await till.shops.fresh()
    assert [each.title for each in shop.products.values()] == ["Electric kettle", "Tray"]
    assert (await till.price(), await till.stock(), await till.stock("kettle", "red")) == (
        14000,
        4,
        7,
    )
    assert shop.articles == (article,)
    await till.shops.delete_article("wrap")
    assert (await other_till.shops.fresh()).articles == ()


async def test_a_value_applies_whenever_the_file_changes_it(till):
    await till.sell("A1")
    await till.shops.patch_product("kettle", "white", price=14000)
    await till.shops.publish(with_variant(FOLDER, "kettle", "white", stock=20))
    assert (await till.price(), await till.stock()) == (14000, 20)
    await till.shops.publish(with_variant(FOLDER, "kettle", "white", price=15500))
    assert (await till.price(), await till.stock()) == (15500, 5)


async def test_a_row_that_leaves_the_file_and_returns_is_restocked_only_by_a_new_figure(till):
    await till.sell("A1")
    for whole, left in ((FOLDER, 4), (with_variant(FOLDER, "kettle", "white", stock=9), 9)):
        await till.shops.publish(FOLDER.model_copy(update={"products": {"mug": MUG}}))
        assert list(till.shops.current.products) == ["mug"]
        await till.shops.publish(whole)
        assert await till.stock() == left


async def test_a_new_price_is_never_raised_by_an_old_sale(till):
    await till.shops.publish(with_variant(FOLDER, "kettle", "white", sale=Sale(12000)))
    await till.shops.patch_product("kettle", price=13000)
    assert till.shops.current.products["kettle"].variants[0].sale == Sale(12000)
    await till.shops.patch_product("kettle", price=11000)
    assert till.shops.current.products["kettle"].variants[0].sale is None


async def test_stock_in_bulk_is_all_or_nothing(till):
    with pytest.raises(NotInCatalog, match="'blue'"):
        await till.shops.set_stock([StockUpdate("mug", None, 9), StockUpdate("kettle", "blue", 1)])
    assert await till.stock("mug", "plain") == 1
    await till.shops.set_stock([StockUpdate("mug", None, None), StockUpdate("kettle", None, 0)])
    assert (await till.balances()).stocks == {
        "kettle": {"white": 0, "red": 0},
        "mug": {"plain": None},
    }


@pytest.mark.parametrize("typo", [TYPO, with_variant(FOLDER, "kettle", "white", sale=Sale(1500))])
async def test_a_cut_of_over_half_waits_across_a_restart_until_confirmed(till, other_till, typo):
    waiting = (await till.shops.publish(typo)).waiting
    assert [(cut.before, cut.after) for cut in waiting.cuts] == [(15000, 1500)]
    assert (await LiveShop(till.store).publish(typo)).waiting == waiting
    assert (await other_till.shops.fresh()).products == FOLDER.products
    await till.shops.patch_product("mug", price=6500)

    for _ in range(2):
        assert (await other_till.shops.confirm(waiting.id)).waiting is None
    assert (await till.shops.fresh()).products["kettle"] == typo.products["kettle"]
    assert await till.price("mug", "plain") == 6500
    assert (await till.shops.publish(typo)).version == 3


async def test_a_promotions_sale_price_waits_too_but_only_once(till):
    sale = Offer(id="s", name="s", rule=SalePrice(price=600), scope=Scope(products=["mug"]))
    on_sale = {"promotions": Promotions(offers=[sale])}
    waiting = (await till.shops.publish(FOLDER.model_copy(update=on_sale))).waiting
    assert [(cut.product_id, cut.after) for cut in waiting.cuts] == [("mug", 600)]
    await till.shops.confirm(waiting.id)
    assert (await till.shops.publish(RENAMED.model_copy(update=on_sale))).waiting is None


async def test_only_the_cut_that_was_seen_can_be_confirmed(till):
    seen = (await till.shops.publish(TYPO)).waiting
    await till.shops.publish(with_variant(FOLDER, "kettle", "white", price=15))
    with pytest.raises(NothingWaiting):
        await till.shops.confirm(seen.id)
    status = await till.shops.publish(with_variant(FOLDER, "kettle", "white", price=7500))
    assert (status.waiting, await till.price()) == (None, 7500)


async def test_an_edit_rewrites_one_page_and_leaves_none_behind(till, other_till):
    folder = large(1000)
    await till.shops.publish(folder)
    untouched = (await other_till.shops.fresh()).products["p0"]
    for price in (200, 300, 400):
        before = await pages_in(till.store)
        await till.shops.patch_product("p900", price=price)
        after = await pages_in(till.store)
    assert (len(after - before), len(before - after)) == (1, 1)
    shop = await other_till.shops.fresh()
    assert (list(shop.products), await other_till.price("p900", "one")) == ([*folder.products], 400)
    assert shop.products["p0"] is untouched


async def test_edits_from_two_workers_at_once_are_all_kept(till, other_till):
    await till.shops.publish(large(300))
    await asyncio.gather(
        *(
            (till, other_till)[n % 2].shops.patch_product(f"p{n}", price=n)
            for n in range(0, 300, 7)
        ),
        other_till.shops.publish(large(301)),
    )
    shop = await LiveShop(till.store).fresh()
    assert all(shop.products[f"p{n}"].variants[0].price == n for n in range(0, 300, 7))
    assert "p300" in shop.products


async def test_a_following_worker_catches_up_unasked(till, other_till):
    await other_till.shops.fresh()
    following = asyncio.create_task(other_till.shops.follow())
    await till.shops.put_product(TRAY)
    async with asyncio.timeout(20):
        while "tray" not in other_till.shops.current.products:  # noqa: ASYNC110
            await asyncio.sleep(0.01)
    following.cancel()
    await asyncio.gather(following, return_exceptions=True)


async def test_the_demo_shop_comes_back_from_the_store_whole(store, demo_shop):
    await LiveShop(store).publish(demo_shop)
    served = await LiveShop(store).fresh()
    assert unnumbered(served) == demo_shop
    assert (await LiveShop(store).publish(demo_shop)).version == 1
