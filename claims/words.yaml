# An article whose heading holds one of these is kept with a claim as the shop's policy.
policy_headings: 价保|保价|价格保护|差价|price.(protection|adjustment|drop)

# How a carrier's free text is read. The first verdict that matches holds; with none, it is stalling.
verdicts:
  rebuttal.force_majeure: 不可抗力|天气|暴雨|暴雪|台风|force majeure|weather|storm
  rebuttal.recipient: 收件人(不在|拒收|原因|电话|要求)|地址(不详|有误|错误)|recipient (was|refused|asked)|wrong address
  rebuttal.uninsured: 未保价|没有?保价|not insured|uninsured|no declared value
  rebuttal.signed: 已签收|已经签收|已妥投|signed for|shows? as delivered
  rebuttal.too_late: 超过.{0,4}(时限|期限)|too late to claim|claims? period
  denied: 不予|拒绝|驳回|(无法|不能|不会|难以)(赔|受理)|不同意|不赔|reject|denied|declin|refus|disagree|(not|n['’]t|never|unable to) (be )?(approv|agree|pay|paid|compensat|accept|refund)
  voucher: 代金券|优惠券|抵用券|寄件券|积分|voucher|coupon|credit note|store credit
  stalled: 是否|如果|若|待审|审核中|核实中|处理中|尚未|未通过|(通过|同意)[之以]?后|\b(if|once|unless|pending)\b|whether|under review|not yet
  agreed: 同意|审核通过|(已经?|予以)赔|将赔|会赔|\b(approved|agreed|agrees? to|will (pay|refund|compensate)|paid)\b
# A clause that holds one of these agrees to nothing.
doubting: 不|未|没|无|需|待|可能|争取|尽量|n['’]t|\b(?<!ticket )(?<!case )no\b|\b(not|cannot|never|nothing|may|might|must|needs?|to be|await\w*)\b
ticket: '(?:工单号?|受理号|受理编号|ticket(?: number| no\.?)?|case(?: number| no\.?)?)[\s:：#是为]*([A-Za-z0-9-]{4,40})'

zh:
  clause.drop: 付款后 {days} 天内，同样的商品按相同条件购买更便宜的，退还差价
  clause.no_drop: 只有您现在能买到的到手价低于实付金额，才有差价可退，限量优惠不计在内
  clause.unavailable: 商品现在缺货或已达限购数量，买不到的价格不参加价保
  clause.none: 本店没有公布价保政策
  clause.unpaid: 价保只适用于已付款且未取消的订单
  clause.window: 价保须在付款后 {days} 天内申请
  clause.returned: 已退货的商品不参加价保
  clause.excluded: 这类商品不参加价保
  clause.least: 差价不足 {least} 的不予退还
  clause.lapsed: 价保金额须在 {offer_days} 天内确认
  clause.not_overdue: 包裹没有超过合同约定的期限
  protection.price_rose: 以申请时的价格为准，之后涨价不影响这笔价保。
  protection.bargain: 重新计价不含议价，只和实付金额比较。
  protection.paid_before: 已退的款项和已退货的商品都已扣除。
  story.late: 包裹承诺 {promised} 送达，没有按时送到。
  story.lost: 包裹承诺 {promised} 送达，至今没有送到，按合同视为丢失。
  disclosure: 我是{shop}的 AI 助手，不是真人。
  claim: 运单 {tracking}：{story}依据“{clause}”，申请赔付 {amount}，索赔编号 {reference}。请告知工单号和付款日期。
  rebuttal.force_majeure: 如属不可抗力，请提供当日该线路的官方通告；没有通告，仍应按“{clause}”赔付。
  rebuttal.recipient: 如属收件人原因，请提供承诺日期之前的派送和联系记录；没有记录，仍应按“{clause}”赔付。
  rebuttal.uninsured: 这笔索赔依据的是“{clause}”，金额没有超过该条款的限额。
  rebuttal.signed: 请提供签收凭证和签收时间。承诺送达日期是 {promised}。
  rebuttal.too_late: 承诺送达日期是 {promised}。请指出合同中哪一条规定的索赔期限已过。
  voucher: 我们不接受代金券，请以现金赔付 {amount}。
  short: 这个金额不能接受。依据“{clause}”，应赔付 {amount}。
  script: 请拨打 {phone}。说明：{claim}挂断前，请把工单号、金额和付款日期逐位复述给对方确认。
  complaint: 致{complaints}：{shop}投诉{carrier}。{claim}此前联系未能解决。本文由 AI 起草，经店员确认。

en:
  clause.drop: If the same goods cost less on the same terms within {days} days of payment, the difference is refunded
  clause.no_drop: A difference is owed only when the price that you could get today, without limited-quantity offers, is below what was paid
  clause.unavailable: The goods are sold out or at their purchase limit, and a price that cannot be had today does not count
  clause.none: The shop has no published price protection policy
  clause.unpaid: Price protection covers orders that were paid and not cancelled
  clause.window: Price protection must be claimed within {days} days of payment
  clause.returned: Returned goods have no price protection
  clause.excluded: These goods are excluded from price protection
  clause.least: A difference under {least} is not refunded
  clause.lapsed: The amount must be confirmed within {offer_days} days
  clause.not_overdue: The parcel is not past the time that the contract allows
  protection.price_rose: The price at the time of the claim holds, even if it has risen since.
  protection.bargain: The order is repriced with no bargain, and compared with what was paid.
  protection.paid_before: Earlier refunds and returned units are already deducted.
  story.late: The parcel was promised for {promised}, and did not arrive on time.
  story.lost: The parcel was promised for {promised}, has still not arrived, and counts as lost under the contract.
  disclosure: "I am {shop}'s AI assistant, not a person. "
  claim: 'Waybill {tracking}: {story} Under "{clause}" we claim {amount}, our reference {reference}. Please give a ticket number and a payment date.'
  rebuttal.force_majeure: If this was force majeure, please send the official notice for that route and day. Without one, "{clause}" applies.
  rebuttal.recipient: If the recipient was the cause, please send the record of attempts before the promised date. Without one, "{clause}" applies.
  rebuttal.uninsured: The claim rests on "{clause}", and is within that clause's limit.
  rebuttal.signed: Please send the proof of delivery and its time. The promised date was {promised}.
  rebuttal.too_late: The promised date was {promised}. Please name the clause under which the time to claim has run out.
  voucher: We do not accept a voucher. Please pay {amount} in cash.
  short: We cannot accept that amount. Under "{clause}", {amount} is due.
  script: "Call {phone}. Say: {claim} Before you hang up, read back the ticket number, the amount and the payment date, digit by digit."
  complaint: "To {complaints}: {shop} complains of {carrier}. {claim} Earlier contact has not settled it. An AI drafted this, and staff approved it."
