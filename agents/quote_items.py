"""What a quote's card shows of each line besides its price: a picture, a link and its options."""

from collections.abc import Callable, Sequence
from urllib.parse import quote as escape

from shop.frozen import Frozen
from shop.model.catalog import Product, Variant
from shop.model.quote import Quote, QuoteLine
from shop.model.shop import Shop

Stock = Callable[[str, str], int | None]  # of a product's variant; None is untracked

_MAX_TOLD = 20  # a larger stock is the merchant's business


class OptionChoice(Frozen):
    name: str
    chosen: str | None  # None until the shopper has chosen
    values: tuple[str, ...]
    sold_out: tuple[str, ...] = ()  # of `values`, in the line's quantity
    clashing: tuple[str, ...] = ()  # in stock, but not with the line's other choices
    labels: dict[str, str] = {}  # the translations of its name and values, in a chat that has any


class QuoteItem(Frozen):
    line_id: str
    url: str = ""
    image: str = ""
    options: tuple[OptionChoice, ...] = ()
    most: int | None = None  # the largest quantity, if few can be had

    def translated(self, translate: Callable[[str], str]) -> "QuoteItem":
        """Return the item with labels. Names and values stay the catalogue's, as actions need."""

        def labelled(option: OptionChoice) -> OptionChoice:
            texts = (option.name, *option.values)
            labels = {text: label for text in texts if (label := translate(text)) != text}
            return option.model_copy(update={"labels": labels})

        return self.model_copy(update={"options": tuple(map(labelled, self.options))})


def page_of(product: Product, shop: Shop) -> str:
    """Return the address of a product's page, or "" if the shop gives none."""
    pattern = shop.profile.product_url or ""
    return product.url or pattern.replace("{product_id}", escape(product.id, ""))


def quote_items(quote: Quote, shop: Shop, stock: Stock = lambda *_: None) -> tuple[QuoteItem, ...]:
    """Return an item for each line. Without `stock`, no value is marked as sold out."""
    items = []
    for line in quote.lines:
        product = shop.products[line.product_id]
        left = {v.id: stock(product.id, v.id) for v in product.variants if v.price > 0}
        enough = {id_ for id_, count in left.items() if count is None or count >= line.quantity}
        available = [variant for variant in product.variants if variant.id in enough]
        unchosen = {each.option for each in quote.unchosen if each.line_id == line.id}
        most = 1 if product.sold_individually else None if unchosen else left.get(line.variant_id)
        items.append(
            QuoteItem(
                line_id=line.id,
                url=page_of(product, shop),
                image=product.image,
                options=_options(product, line, unchosen, available),
                most=most if most and most <= _MAX_TOLD else None,
            )
        )
    return tuple(items)


def _options(
    product: Product, line: QuoteLine, unchosen: set[str], available: Sequence[Variant]
) -> tuple[OptionChoice, ...]:
    quoted = variant.options if (variant := product.variant(line.variant_id)) else {}
    chosen = {name: value for name, value in quoted.items() if name not in unchosen}
    choices = []
    for name in quoted:
        values = dict.fromkeys(v.options[name] for v in product.variants if name in v.options)
        others = {(other, value) for other, value in chosen.items() if other != name}
        stocked = {v.options.get(name) for v in available}
        fitting = {v.options.get(name) for v in available if v.options.items() >= others}
        choices.append(
            OptionChoice(
                name=name,
                chosen=chosen.get(name),
                values=tuple(values),
                sold_out=tuple(value for value in values if value not in stocked),
                clashing=tuple(value for value in values if value in stocked - fitting),
            )
        )
    return tuple(choices)
