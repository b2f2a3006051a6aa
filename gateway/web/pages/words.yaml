zh:
  notice: AI 客服的回复由AI生成，可随时转人工
  other_language: {code: en, name: English}
  desk: 客服工作台

  preview: 聊天窗口预览
  preview_lead: 点右下角的按钮试一试。顾客在您的网站上看到的就是它。
  preview_paste: 把这一行放进网站的页面里：
  preview_allow: 再到工作台的“设置”里填上您的网站。

  unverified: 配送未核实：能否送达、何时送达还不确定。
  order: 订单号
  instant_off: 立减
  deposit_bonus: 定金膨胀
  shipping: 运费
  total: 合计
  back: 返回店铺
  store:
    titles: {confirm: 确认订单, ready: 订单待支付, held: 暂时连不上店铺, paid: 已支付, cancelled: 订单已取消,
      accepted: 已下单, email: 请核对邮箱}
    notices:
      held: 订单和价格已为您保留，尚未扣款。连上后本页会自动更新；确认后 {minutes} 分钟内未支付的订单会取消。
      cancelled: 这笔订单已取消，不能再支付。请让客服重新报价。
      accepted: 店铺已收到订单，请按您选择的方式付款。
      email: 店铺不接受这个邮箱地址，请换一个。订单和价格已为您保留。
    reasons:
      out_of_stock: 库存不足：商品已售完，或剩余的正由其他顾客付款。
      unavailable: 其中有商品已经下架。
      one_only: 其中有商品每单限购一件。
      replaced: 它已由您之后的订单取代。
      code: 店铺不接受这个优惠码，它可能已过期或已用完。
      terms: 店铺的税费或币种设置已变更。
      address: 店铺不能配送到这个地址。
      sign_in: 这家店铺需要登录后才能下单。
      amount: 店铺算出的金额与报价不一致。
      other: 店铺没有接受这笔订单。
    alerts:
      changed: 合计现在是 {total}{shipping}。请核对后再次确认。
      unserved: 抱歉，本店不配送到这个地址。
      check_address: 请检查标出的几项。
      sign_in: 这家店铺需要登录后才能下单。请先在店铺登录，再让客服重新报价。
      no_rate: 暂时算不出到这个地址的运费，请稍后再试。
    with_shipping: ，含到这个地址的运费 {fee}
    tax_here: 按收货地调整税费
    rounding: 抹零
    shipping_by_address: 不含运费；填好地址后，会先让您核对运费。
    confirm: 确认，去支付
    pay: 去店铺支付
    again: 重试
    gift: 赠品：{name} × {quantity}
    shipping_later: 不含运费；如有运费，以店铺支付页为准。
    tax_later: 不含税；税费由店铺在支付页加收。
    all_at_once: 店铺支付页会一次收取全款，定金和尾款不分开付。
    address: {first_name: 名, last_name: 姓, email: 邮箱, phone: 电话（选填）, address_1: 详细地址,
      city: 城市, state: 省或州, postcode: 邮编, country: 国家或地区}
  refused: 无法结算
  refusals:
    UnknownQuote: 没有找到这份报价，请让客服重新报价。
    QuoteExpired: 报价已过期，请让客服重新报价。
    QuoteSpent: 这份报价已经用过了。
    CouponSpent: 优惠券已经用过了，请让客服重新报价。
    OutOfStock: 商品已售完。
    other: 这份报价已不能使用，请让客服重新报价。

en:
  notice: The assistant's replies are AI-generated. You can ask for a person.
  other_language: {code: zh, name: 中文}
  desk: Staff desk

  preview: Widget preview
  preview_lead: Try the button in the corner. It is what shoppers will see on your site.
  preview_paste: "Put this line in your site's pages:"
  preview_allow: Then add your site in the console's Settings.

  unverified: Delivery is unverified, so it is not known whether or when this will arrive.
  order: Order
  instant_off: Instant discount
  deposit_bonus: Deposit bonus
  shipping: Shipping
  total: Total
  back: Back to the shop
  store:
    titles: {confirm: Confirm your order, ready: Ready to pay, held: We can't reach the store just now,
      paid: Paid, cancelled: This order is cancelled, accepted: Order placed, email: Check your email address}
    notices:
      held: Your order and its price are held, and nothing has been charged. This page updates as soon as the store answers. An order that is unpaid {minutes} minutes after you confirm is cancelled.
      cancelled: It can no longer be paid. Please ask for a new quote.
      accepted: The store has your order. Please pay in the way that you chose.
      email: The store doesn't accept this email address. Please give another; your order and its price are held.
    reasons:
      out_of_stock: There isn't enough stock. It has sold out, or another shopper is paying for what is left.
      unavailable: Something in it is no longer on sale.
      one_only: Something in it is limited to one per order.
      replaced: Your later order has replaced it.
      code: The store didn't accept the discount code. It may have expired or been used up.
      terms: The store's tax or currency settings have changed.
      address: The store can't deliver to this address.
      sign_in: This store takes orders only from customers who are signed in.
      amount: The store would have charged a different amount from the quote.
      other: The store didn't accept it.
    alerts:
      changed: Your total is now {total}{shipping}. Please check it, and confirm again.
      unserved: Sorry, the shop doesn't deliver to this address.
      check_address: Please check the marked fields.
      sign_in: This store takes orders only from customers who are signed in. Please sign in there, and ask for a new quote.
      no_rate: We can't work out shipping to this address just now. Please try again shortly.
    with_shipping: ", with {fee} for shipping to this address"
    tax_here: Tax adjusted for your address
    rounding: Rounded down
    shipping_by_address: Shipping depends on your address. You'll see any charge before you pay.
    confirm: Confirm and go to payment
    pay: Pay at the store
    again: Try again
    gift: "Gift: {name} × {quantity}"
    shipping_later: Any shipping charge is added on the store's payment page.
    tax_later: Tax is added on the store's payment page.
    all_at_once: The store takes the whole amount now, the deposit and the balance together.
    address: {first_name: First name, last_name: Last name, email: Email, phone: Phone (optional),
      address_1: Street address, city: Town or city, state: State or county,
      postcode: Postcode, country: Country or region}
  refused: We can't check this out
  refusals:
    UnknownQuote: We can't find this quote. Please ask for a new one.
    QuoteExpired: This quote has expired. Please ask for a new one.
    QuoteSpent: This quote has already been used.
    CouponSpent: A coupon in it has already been used. Please ask for a new quote.
    OutOfStock: This has sold out.
    other: This quote can no longer be used. Please ask for a new one.
