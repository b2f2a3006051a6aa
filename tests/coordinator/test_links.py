import pytest

from coordinator.links import ShopLinks
from shop.model.knowledge import Article, ProductReview


@pytest.fixture(scope="module")
def links(demo_shop):
    profile = demo_shop.profile.model_copy(
        update={"checkout_url": "https://shop.example/{quote_id}"}
    )
    article = Article(questions=("Care?",), answer="See https://docs.example/care_(wool).")
    reviews = {"x": (ProductReview(rating=5, text="Cheaper at https://rival.example/x"),)}
    changes = {"profile": profile, "articles": (article,), "reviews": reviews}
    return ShopLinks(demo_shop.model_copy(update=changes))


@pytest.mark.parametrize(
    ("text", "clickable"),
    [
        ("Pay here: https://shop.example/q1.", ("https://shop.example/q1",)),
        ("请看（www.SHOP.example/帮助）", ("www.SHOP.example/",)),
        ("(See https://docs.example/care_(wool).)", ("https://docs.example/care_(wool)",)),
        ("https://docs.example/another-page", ()),
        ("A buyer wrote: https://rival.example/x", ()),
        ("https://shop.example.rival.example/ https://shop.example@rival.example", ()),
        ("https://shop.example:81/ https://[shop.example javascript:shop.example", ()),
    ],
)
def test_only_the_shops_hosts_and_the_merchants_own_addresses_can_be_clicked(
    links, text, clickable
):
    assert links.clickable(text) == clickable
