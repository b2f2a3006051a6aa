# The built-in requests, written as a shop writes its own. Each question is the template
# service.ask.<detail>.
cancel:
  title: {zh: 取消, en: cancellation}
address:
  title: {zh: 改地址, en: address change}
  ask: {address: {kind: address}}
change:
  title: {zh: 修改, en: change}
  ask: {change: {}}
return:
  title: {zh: 退货, en: return}
  ask: {items: {}, remedy: {choices: [refund, exchange]}, reason: {}}
exchange:
  title: {zh: 换货, en: exchange}
  ask: {items: {}, wanted: {}, reason: {}}
invoice:
  title: {zh: 开票, en: invoice}
  ask: {invoice: {}}
hurry:
  title: {zh: 催单, en: delivery}
  status: [paid, shipped]
problem:
  title: {zh: 售后, en: support}
progress:
  title: {zh: 退款查询, en: refund status}
