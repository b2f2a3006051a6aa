"""The form of a product, with the live stock of its variants."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Annotated, Any

from pydantic import AfterValidator, BeforeValidator, Field

from shop.editing import written
from shop.editing.forms import Form, InvalidEdit, as_written, read_as_file
from shop.editing.subjects import Subject
from shop.files.catalogs.variants import link
from shop.frozen import Frozen
from shop.live.edits.facts import Fact, Values
from shop.live.edits.saving import EditableShop
from shop.live.listing import Name, Text
from shop.model.catalog import ONLY_VARIANT, Product, Sale, Variant
from shop.model.profile import Profile
from shop.parsing.fields import End, Flag, Money, Start
from shop.parsing.values import MAX_ID_LENGTH, parse_count, parse_id

_MAX_VARIANTS = 2048


def _link(address: str) -> str:
    if not link(address):
        raise ValueError("the address must start with https://, or with / for this server")
    return address


_Link = Annotated[Text, AfterValidator(_link)]
_Amount = Annotated[Money, Field(ge=0, lt=10**13)]
_Units = Annotated[int, BeforeValidator(lambda text: parse_count(str(text))), Field(ge=0, le=10**9)]


class _Words(Frozen):
    title: Text = ""
    short_name: Text = ""
    category: Text = ""
    brand: Text = ""
    description: str = Field("", max_length=50_000)
    tags: tuple[Name, ...] = Field((), max_length=250)
    aliases: tuple[Name, ...] = Field((), max_length=100)
    selling_points: tuple[Text, ...] = Field((), max_length=100)
    attributes: dict[Name, Text] = Field({}, max_length=200)
    url: _Link = ""
    image: _Link = ""
    listed: Flag = True


class _Figures(Frozen):
    options: dict[Name, Name] = Field({}, max_length=20)
    sku: Text = ""
    price: _Amount
    sale_price: _Amount | None = None
    sale_starts: Start | None = None
    sale_ends: End | None = None
    stock: _Units | None = None
    cost: _Amount | None = None
    floor: _Amount | None = None


class _Variants(Frozen):
    variants: dict[str, _Figures] = {}


def product_form(product: Product, stock: Mapping[str, int | None], profile: Profile) -> Form:
    """Return a product's form. `stock` is by variant id."""

    def figures(variant: Variant) -> Form:
        sale = variant.sale
        return {
            "options": variant.options,
            "sku": variant.sku,
            "price": written.money(variant.price, profile),
            "sale_price": written.money(sale.price if sale else None, profile),
            "sale_starts": written.moment(sale.starts_at if sale else None, profile),
            "sale_ends": written.moment(sale.ends_at if sale else None, profile),
            "stock": stock.get(variant.id),
            "cost": written.money(variant.cost, profile),
            "floor": written.money(variant.floor, profile),
        }

    words = {name: getattr(product, name) for name in _Words.model_fields}
    return dict(as_written(words | {"variants": {v.id: figures(v) for v in product.variants}}))


async def live_stock(state: EditableShop, *products: Product) -> dict[str, dict[str, int | None]]:
    """Return what is left to sell, by product and variant."""
    wanted = [Fact("stock", each.id, variant.id) for each in products for variant in each.variants]
    found: dict[str, dict[str, int | None]] = {each.id: {} for each in products}
    for fact, left in (await state.values(wanted)).items():
        found[fact.id][fact.variant_id] = left
    return found


class Products(Subject):
    named_by = ("title",)

    async def form(self, state: EditableShop, name: str) -> Form | None:
        if (product := state.shop.products.get(name)) is None:
            return None
        return product_form(product, (await live_stock(state, product))[name], state.shop.profile)

    def values(self, state: EditableShop, name: str, was: Form | None, form: Form | None) -> Values:
        """Only what was changed is checked, since a file may exceed a form's limits."""
        if form is None:
            return {Fact("product", name): None}
        shop, was = state.shop, was or {}
        product = shop.products.get(name) or Product(_new_id(name), "", ())
        changed = [field for field in _Words.model_fields if form.get(field) != was.get(field)]
        words = read_as_file({k: form[k] for k in changed if k in form}, lambda f: f.parse(_Words))
        product = replace(product, **{field: getattr(words, field) for field in changed})
        if not product.title:
            raise InvalidEdit(("title", "this is required"))
        if "category" in changed:
            product = replace(product, category_paths=())
        rows, earlier = form.get("variants"), was.get("variants", {})
        if not (isinstance(rows, dict) and len(rows) <= max(_MAX_VARIANTS, len(earlier))):
            raise InvalidEdit(("", f"a product has 1 to {_MAX_VARIANTS:,} variants with a price"))
        edited = {"variants": {key: row for key, row in rows.items() if row != earlier.get(key)}}
        figures = read_as_file(edited, lambda f: f.parse(_Variants, shop.profile)).variants
        values: dict[Fact, Any] = {}
        variants = {each.id: each for each in product.variants if each.id in rows}
        for key, given in figures.items():
            if key in earlier:
                variant = variants[key]
                if rows[key].get("stock") != earlier[key].get("stock"):
                    values[Fact("stock", name, key)] = given.stock
            else:
                variant_id = "/".join(given.options.values())[:MAX_ID_LENGTH] or ONLY_VARIANT
                variant = Variant(variant_id, 0, stock=given.stock, counted=shop.version + 1)
            others = (each for each in variants.values() if each is not variant)
            if any(each.id == variant.id or each.options == given.options != {} for each in others):
                raise InvalidEdit((f"variants.{key}.options", "another variant has these options"))
            variants[variant.id] = _with_figures(variant, given, f"variants.{key}")
        return {Fact("product", name): replace(product, variants=(*variants.values(),)), **values}


def _new_id(name: str) -> str:
    try:
        if name and parse_id(name) == name == name.strip():
            return name
    except ValueError as error:
        raise InvalidEdit(("id", str(error))) from None
    raise InvalidEdit(("id", "write the id in letters and digits, such as T001"))


def _with_figures(variant: Variant, given: _Figures, path: str) -> Variant:
    sale = None
    if given.sale_price is not None:
        sale = Sale(given.sale_price, given.sale_starts, given.sale_ends)
        if not 0 < sale.price < given.price:
            raise InvalidEdit((f"{path}.sale_price", "a sale price must be lower than the price"))
        if sale.starts_at and sale.ends_at and sale.ends_at <= sale.starts_at:
            raise InvalidEdit((f"{path}.sale_ends", "the sale ends before it starts"))
    plain = given.model_dump(include={"options", "sku", "price", "cost", "floor"})
    return replace(variant, **plain, sale=sale)
