# The words with which constraints are stated, and with which an open plan is steered. Whether a
# message begins a plan is the classifier's decision. An underscore stands for a space.

moves:
  retry: 重试 再试 再查 重新查 重查 retry try_again check_again
  skip: 跳过 不用查 不查 别查 继续 skip go_on continue carry_on don't_check
  take: 确认 确定 没问题 confirm confirmed go_ahead no_problem that's_right that_is_right
  stop: 先不买 不买了 不挑了 不看了 算了 停止 stop never_mind forget_it
  earlier: 刚才 刚刚 之前 原来 先前 前面那 上一批 上一轮 earlier previous before original
  others: 别的 其他的 其它的 换一批 更多 others other_ones other_options more_options anything_else something_else
  show: 现在的推荐 换一款 换一台 换一个 current_shortlist shortlist another_one

cues:
  drop: 去掉条件 取消条件 不限 无所谓 不要求 不作要求 没要求 不着急 不急 drop_the_condition drop forget_about never_mind_the doesn't_matter no_limit any_time no_rush no_hurry no_budget any_price
  budget: 预算 价格 价钱 价位 budget price spend limit
  deadline: 时间 日期 时效 不着急 不急 deadline date time rush hurry
  colour: 颜色 colour color
  size: 尺码 size
  delivery: 送 到 寄 发货 收 前 内 deliver delivered delivery arrive arrives arriving ship shipped by before within need get
  somewhere: 老家 爸妈家 父母家 公司 学校 宿舍 我家 家里 my_parents my_hometown home my_office my_mum my_mom my_dad
  step: 下单 购买 一下 一次 一遍 试 先 直接 配送 检查 这步 这一步 这项 可以 once more step check delivery here now anyway yes
  doubt: "不 别 吗 ? no not don't can't"
  send_to: 送到 寄到 改送到 改寄到 deliver_to ship_to send_it_to
  seeking: 有没有 还有 的吗 的么 的呢 呢 what_about how_about do_you_have is_there are_there anything something got_any

# What stands right before or after something that is refused, added to or sent to.
before:
  refusal: 不要 不是 别要 别买 不买 不用 不需要 不想要 别带 不带 不含 别加 不加 除了 排除 不考虑 不喜欢 不用太 no not without except excluding skip don't_want don't_need don't_add don't_buy nothing but_not
  more: 加 再加 多 增加 提高 涨 up_by another add raise_it_by
  less: 减 少 减少 降 降低 down_by lower_it_by
  towards: 送到 寄到 发到 送回 寄回 到 to deliver delivered ship shipped
after:
  refusal: 不要 就不要 就不用 不用 除外 的不要 就算了
  allowing: 也行 也可以 的也行 的也可以 _is_fine_too _is_ok_too _works_too

# What may stand around a constraint or a move, besides everyday words.
fillers: >-
  改 调 提高 降 放宽 控制 超过 不超过 别超过 之内 内 以上 至少 之间 上下 出头 封顶 建议 地址 收货 城市 送达 送货 配送 达 回 住 市 省 那边 别 不要 不用 最好 必须 希望 一定 一些 些 更 挑 推荐 适合 合适
  检查 查 步 项 次 条件 考虑 喜欢 除了 排除 除外 一批 一轮 款式 牌子 品牌 吧 人 爸妈 父母 妈妈 爸爸 朋友 礼物 这样 重新 订单
  raise lower increase up_to at_most at_least over below above between max than within deliver delivered ship shipped send sent arrive arrives going live lives
  address city country it's they're must prefer rather bit little don't doesn't nothing except condition check step list ones here fine works
  recommend suggest suggestion recommendation choose find pick gift present parents mum mom dad wife husband friend something anything day days week yuan
  make made keep use used well only comes fits fit wear
