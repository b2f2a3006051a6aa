"""Resolves the product names that other sheets use."""

from shop.model.catalog import Product


def products_by_name(products: dict[str, Product]) -> dict[str, str]:
    """Return product ids by id, SKU or title, leaving out names that products share."""
    owners: dict[str, set[str]] = {}
    for product in products.values():
        for name in (product.title, *(variant.sku for variant in product.variants)):
            owners.setdefault(name, set()).add(product.id)
    sole = {name: ids.pop() for name, ids in owners.items() if name and len(ids) == 1}
    return sole | {product_id: product_id for product_id in products}
