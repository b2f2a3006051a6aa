# The demo shop. Its brands, products, reviews and reports are all invented.
id: demo
name: 青禾百货
demo: true
currency: CNY
language: zh
timezone: Asia/Shanghai
checkout_url: /demo/checkout/{quote_id}
product_url: /demo/products/{product_id}
price_protection_days: 15

after_sales:
  returns:
    days: 7
    postage: buyer
    faulty_postage: shop
    exceptions:
      - {categories: [食品], days: 0}
  cancel: {until: shipped}
  address: {until: shipped}
  automatic: [address]  # through a pretend warehouse

staff_hours:
  opens: 09:00
  closes: 21:00

buyer_tags:
  88vip:
    name: 88VIP 会员
    angle: 会员专享的折扣和省心的售后
