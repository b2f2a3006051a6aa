# 议价授权：助手能让多少、换什么、什么不能谈。底价在商品表里，顾客看不到。写法见 docs/bargaining.md。
version: demo-1

mandates:
  - products: [SKU_88921, SKU_88922]
    must: {earliest_delivery_days: 2}
    opening: 10
    step: 6
    concessions: 3
    rounds: 6
    trades:
      slower_delivery: {days: 7, worth: 2}
      quantity:
        - {units: 5, worth: 3}
        - {units: 20, worth: 6}
      gift: {name: 防水收纳袋, cost: 4}
    deal_breakers: [credit, off_platform, no_invoice, kickback]
    weights: {price: 1, terms: 1, round: 1}

  - categories: [洗衣机]
    must: {earliest_delivery_days: 2}
    opening: 1%
    step: 0.6%
    concessions: 3
    rounds: 6
    trades:
      prepayment: {worth: 10}
      slower_delivery: {days: 10, worth: 15}
    deal_breakers: [credit, off_platform, no_invoice, kickback]
    weights: {round: 3}
