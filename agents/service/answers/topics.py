"""The article that stands for a whole topic, for a request that asks nothing in particular."""

from collections.abc import Sequence

from agents.service.vocabulary import HEADINGS
from language.normal import normal
from shop.model.catalog import Product
from shop.model.knowledge import Article
from shop.model.shop import Shop
from shop.search import ShopIndex
from shop.search.knowledge.answers import applies

_CANDIDATES = 24
_IN_PASSING = ("return_refund.postage",)  # often one sentence of a longer policy


def article_on(
    index: ShopIndex, shop: Shop, topic: str, products: Sequence[Product]
) -> Article | None:
    """Return the article whose headings best match the topic, among those for these products."""
    words = HEADINGS.get(topic, [])
    near = sorted(index.passages(" ".join(words), (), _CANDIDATES), key=index.passage_index.place)
    articles = dict.fromkeys(passage.article for passage in near if passage.article)
    texts = {
        article: normal("\n".join((*article.questions, article.answer * (topic in _IN_PASSING))))
        for article in articles
    }
    fitting = (article for word in words for article in articles if word in texts[article])
    return next((each for each in fitting if applies(index, shop, each, products)), None)
