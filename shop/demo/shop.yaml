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

requests:
  installation:
    title: {zh: 安装, en: installation}
    when: [预约安装, 约安装, 安排安装, book installation, book an installation, come and install]
    categories: [洗衣机]
    ask:
      day:
        kind: date
        question: {zh: 您哪天方便？, en: "Which day suits you?"}
    team: 安装师傅
  restock:
    title: {zh: 到货提醒, en: back-in-stock}
    when: [到货提醒, 到货通知, 有货通知, 有货了通知, notify me, email me when]
    order: no
    ask:
      product:
        kind: product
        question: {zh: 是哪件商品？, en: "Which product is it?"}
      contact:
        kind: contact
        question: {zh: 请留个手机号或邮箱。, en: "Which email or phone number shall we use?"}

staff_hours:
  opens: 09:00
  closes: 21:00

buyer_tags:
  88vip:
    name: 88VIP 会员
    angle: 会员专享的折扣和省心的售后
