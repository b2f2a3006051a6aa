# The words of the demo storefront. Those that other pages share are in words.yaml.
zh:
  ribbon: 演示店铺：商品均为虚构，不会扣款
  about: 掌柜的演示店铺。品牌、商品和评价都是虚构的。
  categories: 商品分类
  home: 首页
  other_goods: 其他
  headline: 到手多少，问一句就知道
  lead: 说说您想要什么，客服帮您挑，把店铺券、满减和会员折扣算到分。报价 {minutes} 分钟内有效，可以直接结算。
  try: [冲锋衣到手多少, 预算3000，要安静的洗衣机，送到杭州, 175cm 70kg 冲锋衣穿什么码]
  perks:
    - {title: 新客券 WELCOME20, text: 登录后可用，对话和购物车都保留, ask: 冲锋衣用 WELCOME20 多少钱}
    - {title: 可以还价, text: 出个价，客服在授权范围内和您谈, ask: 抓绒衣160卖吗}
    - {title: 羽绒服预售, text: 先付定金，尾款再付, ask: 羽绒服L码多少钱}
    - {title: 美妆满赠, text: 多买多折，还送化妆包, ask: 两瓶面霜多少钱}
  help: [什么时候发货, 可以退货吗, 支持哪些付款方式, 可以开发票吗]

  ask: 问价
  add: 加入购物车
  presale: 预售
  presale_deposit: 预售，定金 {deposit}
  sold_out: 暂时无货
  ask_size: [175cm 70kg 穿什么码]
  ask_product: [有什么优惠, 几天能到]
  details: 商品详情
  size_chart: 尺码表
  size_headings: [尺码, 身高, 体重]
  reviews: 买家评价
  stars: "{rating} 分，满分 5 分"
  related: 再看看这些
  missing: 没有找到这件商品

  sign_in: 登录
  sign_out: 退出
  sign_in_lead: 演示店不用密码，点一下就是一位新会员。
  sign_in_points: [对话和购物车都会保留, 可以用会员折扣和新客券 WELCOME20, 附带三笔订单，可以试试售后]
  sign_in_as: 以 88VIP 会员身份登录

  checkout: 确认订单
  gift: 赠品
  free: 免费
  no_fee: 包邮
  open_shipping: {needs_destination: 视收货地址而定，未计入, at_checkout: 未计入}
  shipping_note: 部分地区另收运费。告诉客服收货城市，就能得到含运费的总价。
  deposit: 定金
  deposit_and_rest: 定金 {deposit} 和现货货款
  balance: 尾款
  pay: 模拟支付 {amount}
  pay_balance: 模拟支付尾款 {amount}
  pretend: 不会扣款，但这份报价、优惠券和库存会真的被核销。
  paid: 支付成功
  deposit_paid: 定金已付

  orders: 订单
  statuses: {pending: 已下单, paid: 已付款, shipped: 已发货, delivered: 已签收, cancelled: 订单已取消}
  ask_order: 我的订单到哪了
  member_orders: 点一下按钮，或者用自己的话告诉客服。
  guest_orders: 不登录也能查单，报上订单号和下单邮箱即可。这两笔示例订单的邮箱是 {email}。
  with_email: "{text}，邮箱{email}"
  desk_note: 改地址会自动办理；其他申请转成工单，在客服工作台处理后，结果会发到对话里。
  requests:
    pending: &zh_unsent
      - &zh_where {label: 到哪了, text: "订单{order}到哪了"}
      - {label: 改地址, text: "订单{order}要改地址"}
      - {label: 取消订单, text: "取消订单{order}"}
    paid: *zh_unsent
    shipped: [*zh_where]
    delivered:
      - {label: 退货, text: "订单{order}我要退货"}
      - {label: 商品破损, text: "订单{order}收到的东西坏了"}

en:
  ribbon: A demo, with no charge
  about: Zhanggui's demo shop. Its brands, products and reviews are all invented.
  categories: Categories
  home: Home
  other_goods: Other
  headline: Ask, and know what you'll pay
  lead: Say what you need. Our assistant finds it and works out every coupon, offer and member rate. Your quote holds for {minutes} minutes, and goes straight to checkout.
  try: ["How much is the jacket?", A quiet washing machine under 3000, I need waterproof shoes for hiking]
  perks:
    - {title: Code WELCOME20, text: "Sign in, and your cart is kept", ask: "How much is the jacket with code WELCOME20?"}
    - {title: Make an offer, text: The assistant can bargain a little, ask: "Would you take 160 for the fleece?"}
    - {title: Down coat presale, text: "A deposit now, and the rest later", ask: "How much is the down coat in L?"}
    - {title: A gift with beauty, text: "Buy more, save more", ask: "How much are two face creams?"}
  help: ["When do you ship?", "What is your return policy?", "How do I pay?", "Can I get an invoice?"]

  ask: Ask
  add: Add to cart
  presale: Presale
  presale_deposit: Presale, with a deposit of {deposit}
  sold_out: Sold out
  ask_size: ["I'm 175 cm and 70 kg. What size?"]
  ask_product: ["Any offers?", "How long does delivery take?"]
  details: Details
  size_chart: Size chart
  size_headings: [Size, Height, Weight]
  reviews: Reviews
  stars: "{rating} out of 5"
  related: You may also like
  missing: We can't find this product

  sign_in: Sign in
  sign_out: Sign out
  sign_in_lead: The demo needs no password. One tap makes you a new member.
  sign_in_points: [Your chat and cart come with you, You get the member rate and can use WELCOME20, You have three orders to ask about]
  sign_in_as: Sign in as an 88VIP member

  checkout: Your order
  gift: Gift
  free: Free
  no_fee: Free
  open_shipping: {needs_destination: Depends on your address, at_checkout: Not included}
  shipping_note: Shipping is extra to some places, and is not in this total. Tell the assistant your city to have it included.
  deposit: Deposit
  deposit_and_rest: Deposit of {deposit} and other items
  balance: Balance
  pay: Pretend to pay {amount}
  pay_balance: Pay the balance of {amount}
  pretend: Nothing is charged, but the quote, its coupons and its stock are really spent.
  paid: Paid. Thank you!
  deposit_paid: Deposit paid

  orders: Orders
  statuses: {pending: Ordered, paid: Paid, shipped: Shipped, delivered: Delivered, cancelled: This order is cancelled}
  ask_order: Where is my order?
  member_orders: Tap a button, or tell the assistant in your own words.
  guest_orders: A guest can ask about an order by giving its number and email address. These two samples were placed by {email}.
  with_email: "{text} My email is {email}"
  desk_note: An address is changed automatically. Other requests become tickets at the staff desk, and the outcome arrives in the chat.
  requests:
    pending: &en_unsent
      - &en_where {label: "Where is it?", text: "Where is order {order}?"}
      - {label: Change the address, text: "Please change the address of order {order}."}
      - {label: Cancel it, text: "Please cancel order {order}."}
    paid: *en_unsent
    shipped: [*en_where]
    delivered:
      - {label: Return it, text: "I want to return order {order}."}
      - {label: It arrived damaged, text: "Order {order} arrived damaged."}
