from datetime import UTC, datetime

from hypothesis import given, settings
from hypothesis import strategies as st

from settlement import Layer
from shop.ledger import LedgerSnapshot
from shop.model.cart import Cart
from shop.model.catalog import Product, Variant
from shop.promotions import Offer, Promotions
from shop.promotions.grammar.parser import read_rule
from shop.promotions.max_discount import max_discount
from shop.promotions.unit_prices import SelectedVariant
from shop.quoting.context import PricingContext
from shop.quoting.offer_index import OfferIndex
from shop.quoting.pricing import price_picks

WORDINGS = [
    *("满300减50", "满100减5，满150减70", "满3件减20", "每满200减30", "每满2件减9", "85折"),
    *("第二件半价", "买二送一", "99元任选3件", "特价59", "官方立减15%", "定金10抵25"),
]


@settings(derandomize=True, deadline=None, max_examples=300)
@given(
    st.lists(st.sampled_from(WORDINGS), min_size=1, max_size=3, unique=True),
    st.integers(1, 50_000),
    st.integers(1, 12),
)
async def test_no_cart_is_cut_deeper_than_the_bound(demo_shop, wordings, price, quantity):
    offers = [Offer(id=w, name=w, group=w, rule=read_rule(w, "CNY")) for w in wordings]
    book = OfferIndex(Promotions(groups=[Layer(id=w) for w in wordings], offers=offers))
    variant = Variant("v", price)
    occasion = PricingContext(
        demo_shop, book, None, LedgerSnapshot(), datetime(2030, 1, 1, tzinfo=UTC)
    )
    pick = SelectedVariant(Product("p", "P", (variant,)), variant, quantity)
    [line] = (await price_picks([pick], Cart(), occasion)).quote.lines

    assert price - line.paid // quantity <= max_discount(offers, price, 100)
