"""Variant fields that every catalogue layout reads in the same way."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import product as combinations

from shop.files.formats.tables import Row
from shop.model.catalog import ONLY_VARIANT, Sale, Variant
from shop.parsing.values import MAX_ID_LENGTH, parse_count

MAX_EXPANSIONS = 2048  # of one variation


def stock_in(row: Row) -> int | None:
    stock = row.read("stock", parse_count)
    return None if stock is None else max(stock, 0)  # an oversold item is merely out of stock


def variant_in(
    row: Row, product_id: str, options: dict[str, str], stock: int | None, given_id: str = ""
) -> Variant:
    """Return the row's variant. With no `given_id`, its id is made from its options."""
    price = row.money("price") or 0
    variant_id = given_id or "/".join(options.values()) or ONLY_VARIANT
    if max(len(variant_id), len(product_id)) > MAX_ID_LENGTH:
        raise row.refusal("", f"this row needs an id of at most {MAX_ID_LENGTH} characters")
    variant = Variant(
        id=variant_id,
        price=price,
        sku=row.id("sku"),
        options=options,
        stock=stock,
        sale=_sale(row, price),
        cost=row.money("cost"),
        floor=row.money("floor"),
    )
    if not price:
        cause = "costs 0" if row["price"] else "has no price"
        row.warn(f"{product_id} {variant.name}".strip() + f" {cause}, so it will not be quoted")
    elif variant.floor is not None and variant.floor > price:
        row.warn(f"the floor of {product_id} is above its price, so it gets no concession")
    return variant


def oversold(variant: Variant) -> Variant:
    """Return the variant with untracked stock, marked as a backorder if none is left."""
    return replace(variant, stock=None, backorder=variant.stock == 0)


def distinct(product_id: str, read: Iterable[tuple[Row, Variant]]) -> tuple[Variant, ...]:
    """Return a product's variants. Raise BadFile if two rows have the same id."""
    seen: dict[str, tuple[Row, Variant]] = {}
    for row, variant in read:
        if variant.id in seen:
            raise row.refusal(
                "",
                f"{product_id} {variant.name}".strip()
                + f" is already in row {seen[variant.id][0].number}; "
                "give each row its own options or id, or delete one",
            )
        seen[variant.id] = row, variant
    return tuple(variant for _, variant in seen.values())


def inheriting(variant: Variant, cost: int | None, floor: int | None) -> Variant:
    """Return the variant, with this cost and floor where it has none of its own."""
    return replace(
        variant,
        cost=cost if variant.cost is None else variant.cost,
        floor=floor if variant.floor is None else variant.floor,
    )


def with_first_cost_and_floor(variants: tuple[Variant, ...]) -> tuple[Variant, ...]:
    """Copy a cost or floor given only in the first row to the variants that are no cheaper."""
    first, *others = variants
    cost = first.cost if all(each.cost is None for each in others) else None
    floor = first.floor if all(each.floor is None for each in others) else None
    if cost is None and floor is None:
        return variants
    return tuple(inheriting(v, cost, floor) if v.price >= first.price else v for v in variants)


def with_default(variants: tuple[Variant, ...], stated: dict[str, str]) -> tuple[Variant, ...]:
    """Mark the variant whose every option is the stated default. A partial default marks none."""
    wanted = {name: value.casefold() for name, value in stated.items()}

    def is_stated(variant: Variant) -> bool:
        options = variant.options.items()
        return bool(options) and all(wanted.get(name) == it.casefold() for name, it in options)

    chosen = next(filter(is_stated, variants), None)
    return tuple(replace(each, default=True) if each is chosen else each for each in variants)


def partial_default(variants: tuple[Variant, ...], stated: dict[str, str]) -> dict[str, str]:
    """Return the stated default options that exist, unless a variant is the default."""
    if any(variant.default for variant in variants):
        return {}
    options = (option for variant in variants for option in variant.options.items())
    return {name: it for name, it in options if stated.get(name, "").casefold() == it.casefold()}


def expanded(
    variant: Variant, values: Mapping[str, Sequence[str]], taken: set[frozenset[tuple[str, str]]]
) -> Iterator[Variant]:
    """Yield a variant for each choice of `values` that is not yet `taken`, and take it.

    This is how a variation in "any size" is sold. They share its stock.
    """
    shared = replace(variant, source_id=variant.id, stock_pool=variant.stock_pool or variant.id)
    for chosen in combinations(*values.values()):
        options = dict(zip(values, chosen, strict=True))
        if (key := frozenset(options.items())) not in taken:
            taken.add(key)
            added = (value for name, value in options.items() if name not in variant.options)
            variant_id = "/".join((variant.id, *added))[:MAX_ID_LENGTH]
            yield replace(shared, id=variant_id, options=options)


def link(address: str) -> str:
    """Return the address if a shopper's browser can open it, or else an empty string."""
    return address if address.lower().startswith(("https://", "http://", "/")) else ""


def last_category(path: str) -> str:
    """Return the last level of a category path such as "Clothing > Tshirts"."""
    return path.rpartition(">")[2].strip()


def category_paths(paths: Sequence[str]) -> tuple[str, ...]:
    """Return a product's categories, unless it is only in one that has no parent."""
    return tuple(paths) if paths[1:] or ">" in "".join(paths) else ()


def _sale(row: Row, price: int) -> Sale | None:
    if (sale_price := row.money("sale_price")) is None:
        return None
    starts_at, ends_at = row.moment("sale_starts"), row.moment("sale_ends", end=True)
    if starts_at and ends_at and ends_at <= starts_at:
        raise row.refusal("sale_ends", "the sale ends before it starts")
    if not 0 < sale_price < price:
        row.warn("the sale price is left out, because it is not between 0 and the regular price")
        return None
    return Sale(sale_price, starts_at, ends_at)
