"""A product's options, and the cart lines that a choice of them makes."""

from collections.abc import Mapping

from shop.model.cart import CartLine
from shop.model.catalog import Product, Variant

Options = Mapping[str, str]


def options_of(product: Product) -> dict[str, list[str]]:
    """Return each option's values, in the catalogue's order."""
    options: dict[str, dict[str, None]] = {}
    for variant in product.variants:
        for option, value in variant.options.items():
            options.setdefault(option, {})[value] = None
    return {option: list(values) for option, values in options.items()}


def having(product: Product, options: Options) -> list[Variant]:
    """Return the variants that have all these options."""
    return [variant for variant in product.variants if options.items() <= variant.options.items()]


def chosen_in(line: CartLine | None, product: Product) -> dict[str, str]:
    variant = product.variant(line.variant_id) if line and line.variant_id else None
    if variant:
        return dict(variant.options)
    return product.options_as_shown(line.options) if line and line.options else {}


def line_of(product: Product, options: Options, quantity: int = 1) -> CartLine:
    """Return a cart line, which names a variant only when no option is left to choose."""
    if options and (variants := having(product, options)):
        undecided = (
            name
            for name, value in variants[0].options.items()
            if name not in options and any(v.options.get(name) != value for v in product.variants)
        )
        if not any(undecided):
            return CartLine(product_id=product.id, variant_id=variants[0].id, quantity=quantity)
    listed = product.options_as_listed(options.items()) if options else {}
    return CartLine(product_id=product.id, options=tuple(listed.items()), quantity=quantity)


def amended(line: CartLine, product: Product, options: Options, quantity: int | None) -> CartLine:
    """Return the line with new options and quantity. Earlier options that conflict are dropped."""
    if not options:
        return line.model_copy(update={"quantity": quantity}) if quantity else line
    merged = dict(options)
    for name, value in chosen_in(line, product).items():
        if name not in merged and having(product, merged | {name: value}):
            merged[name] = value
    return line_of(product, merged, quantity or line.quantity)
