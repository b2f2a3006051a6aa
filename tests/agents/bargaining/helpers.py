from shop.model.cart import Cart, CartLine

JACKET = "SKU_88921"
CHECKOUT = "checkout_url: https://shop.example/pay/{quote_id}\n"
MANDATE = """
version: 1
mandates:
  - {products: [coat], must: {floor: 80}, opening: 8, step: 4, concessions: 3, rounds: 4}
  - {products: [hat], must: {floor: 56}, opening: 3, step: 2, concessions: 3, rounds: 4}
"""


async def totals(shopper, *texts):
    return [(await shopper.say(text)).quote.total for text in texts]


async def api_quote(services, buyer_id="u1", codes=(), **line):
    cart = Cart(lines=(CartLine(**{"product_id": JACKET} | line),), codes=codes)
    return await services.quoting.issue_now(
        cart, await services.buyers.get(buyer_id), services.clock()
    )
