# The name of an agreement's row in a quote, and the summary that staff get.
zh:
  row: 议价优惠
  summary: "{title} ×{quantity}，常规价 {regular}，授权版本 {version}"
  round: 第 {number} 轮：顾客出价 {bid}，我方 {price}，{verdict}
  verdicts:
    conceded: 让价
    gift: 加赠品
    accepted: 成交
    held: 未让价
    no_gift: 未加赠品
    too_few: 数量不足
    too_soon: 交期太紧
    other_terms: 另提条件
    out_of_rounds: 轮数用完
    deal_breaker: 触及红线（{what}）
en:
  row: agreed saving
  summary: "{title} ×{quantity}, regularly {regular}, mandate {version}"
  round: "Round {number}: they bid {bid}, we stood at {price}; {verdict}"
  verdicts:
    conceded: conceded
    gift: added the gift
    accepted: agreed
    held: held the price
    no_gift: gave no gift
    too_few: too few units
    too_soon: wanted too soon
    other_terms: asked for other terms
    out_of_rounds: out of rounds
    deal_breaker: deal-breaker ({what})
