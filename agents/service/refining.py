"""Corrects a label by what the classifier cannot know: the product, and what came before."""

from agents.service.classifier import Label
from agents.service.clues import Clues
from agents.service.entries import Question
from agents.service.fragments import unexplained
from agents.service.options import options_of
from agents.service.vocabulary import ASPECTS, names_aspect
from agents.service.words import is_everyday, says
from language.numerals import read_numerals
from language.references import read_order_numbers
from shop.catalog import Product


def refined(label: Label, clues: Clues, last: Question | None, product: Product | None) -> Label:
    if label == ("purchase", "paid"):
        return "order_status", "placed"  # nothing is to be priced again
    if label == ("smalltalk", "no") and any(mention.plain for mention in clues.mentions):
        return "price", "remove"
    return (last and _after(last, label, clues)) or _of_product(label, clues, product) or label


def _after(last: Question, label: Label, clues: Clues) -> Label | None:
    if last.topic in ("total", "add", "remove") and _takes_out(label, clues):
        return "price", "remove"
    if label == ("price", "remove") and last.intent == "order_status" and not clues.mentions:
        return "order_change", "cancel"  # 不要了, of that order
    if label == ("human", "exception") and (last.intent == "bargain" or last.topic == "total"):
        return None if says("after_sales", clues.plain) else ("bargain", "less")  # 通融一下
    if label == ("order_change", "address") and last.intent == "purchase" and clues.place:
        moved = says("swap", clues.plain) or read_order_numbers(clues.text)
        return None if moved else ("purchase", "buy")
    return None


def _of_product(label: Label, clues: Clues, product: Product | None) -> Label | None:
    if label[0] == "recommend" and product and not clues.mentions and _of_options(clues, product):
        return "product", "attribute"
    if label == ("product", "stock") and says("different", clues.plain):
        return ("product", "attribute") if names_aspect(clues.plain) else None  # 有其他颜色吗
    if label == ("product", "attribute") and not clues.ordinary:
        rest, choices = unexplained(clues, product)
        return ("product", "stock") if choices and is_everyday(rest) else None
    return None


def _of_options(clues: Clues, product: Product) -> bool:
    """哪个色号好看 chooses among one product's colours, and not among products."""
    colour = ASPECTS["Colour"]
    return bool(colour.search(clues.plain)) and any(
        colour.search(name.lower()) for name in options_of(product)
    )


def _takes_out(label: Label, clues: Clues) -> bool:
    """While a cart is being priced, 少两包 and 取消坚果 are about it, and not about an order."""
    if label == ("order_change", "cancel"):
        return bool(clues.mentions) and not (
            says("order", clues.plain) or read_numerals(clues.rest)
        )
    return label == ("return_refund", "problem") and bool(clues.quantities) and clues.ordinary
