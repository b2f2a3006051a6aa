claims.policy: 付款后 {{ days }} 天内商品降价，可以申请退还差价。
claims.no_policy: 店里目前没有公布价保政策。
claims.sign_in: 申请价保需要先登录，登录后再来找我就可以。
claims.no_orders: 您的账号下还没有已付款的订单。
claims.no_such_order: 您的账号下没有查到这个订单，请核对一下订单号。
claims.which_order: 我没有查到可退的差价。想细查哪个订单，告诉我订单号就可以。
claims.buyer: 订单 {{ order }} 可以申请价保，差价 {{ amount }}。确认申请吗？
claims.approval: 订单 {{ order }} 的价保 {{ amount }} 已提交，正在等店员审核，还没有退款。有结果我会在这里告诉您。
claims.payment_system: 订单 {{ order }} 的价保 {{ amount }} 正在等店里安排退款，钱还没有退出。
claims.receipt: 订单 {{ order }} 的价保 {{ amount }} 已通过审核，正在等支付系统的退款结果。
claims.paid: 订单 {{ order }} 的价保 {{ amount }}，支付系统已确认退款。
claims.pretend_paid: 订单 {{ order }} 的价保 {{ amount }} 已模拟退款。这是演示店铺，没有真实的钱款往来。
claims.accepted: 订单 {{ order }} 的价保由店员办理，登记的金额是 {{ amount }}。我这里没有到账凭证，请以您的账单为准。
claims.refused: 订单 {{ order }} 这次不能价保。依据：{{ clause }}。
claims.passed_on: 订单 {{ order }} 的价保申请已转给店员处理，目前还没有结果。
claims.cannot_tell: 订单 {{ order }} 有没有差价，我这里无法判断，已转给店员核对，目前还没有结果。
claims.others: 您还有别的订单也可以申请。
claims.carrier: 关于订单 {{ order }}：{{ story }}我是 AI 客服，店里正就此向快递公司索赔。
claims.tap.confirm: 确认申请价保
claims.tap.order: 订单 {{ order }} 申请价保
claims.tap.staff: 转人工
