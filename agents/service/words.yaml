# The words that the service agent needs in order to find names, options and cart edits in a
# message. Intents are never read from these lists: that is the classifier's work.
# Entries are separated by spaces; an underscore stands for a space within one.

cues:
  add: 再加 再多 加上 加个 加一 加两 加购 加入 加到购物车 再来 再要 再买 再拿 再带 还要 也要 也来 也加 外加 多加 多买 多要 顺便带 and_a and_an and_some add also another plus as_well more
  too: 也 加上 还要 also too as_well
  more: 再 多 还 另 加一 加两 加个 another more extra
  together: 一起 一块买 一块儿 都要 都买 加起来 合起来 together both altogether
  both: 两个都 两件都 两款都 两种都 两台都 两样都 两双都 俩都 两个一起 两件一起 两台一起 两款一起 两样一起 两个加起来 两款加起来 both
  which: 哪个 哪款 哪台 哪件 哪种 哪双 哪一 哪边 的那 which one
  whole: 一共 总共 总价 合计 购物车 结算 结账 全部 这些 total cart basket everything checkout check_out
  clear: 清空 都不要 全不要 全都不 都删 全删 都去掉 empty clear start_over remove_everything remove_all
  only: 只要 只买 就要 只留 单买 单独 only just_the
  swap: 换成 改成 换为 改为 换到 改要 instead switch swap change make_it make_that
  each: 各 each one_of_each
  of_each: 各 of_each
  refusal: 不要 不是 不用 别用 别要 别买 不想要 不考虑 不喜欢 除了 排除 去掉 删 not no without except remove
  other: 另一个 另一款 另一件 另一台 另外那 那个呢 那款呢 那件呢 那台呢 刚才 之前那 前面那 上一个 the_other previous earlier that_one
  this: 这 那 它 此 this that it these those them they
  question: '? 吗 么 嘛 呢 多少 多久 几天 怎么 什么 啥 哪 有没有 能不能 how what when where which why can_i can_you do_you does is_it is_this is_there'
  whether: 可以 支持 是否 能否 能不 如何 有没
  order: 单 买的 拍的 order ordered bought
  when: 几点 时间 什么时候 上班 下班 when hours what_time
  different: 别的 其他 其它 另一 哪些 哪几 other another different
  object: 含 含有 配 搭 加 穿 洗 装 放 泡 当 contain contains with under over
  budget: 预算 以内 以下 budget under
  here: it 这 这个 这件 这款 这台 这条 这双 这只 this these
  want: 要 买 来 就 选 want
  forgot: 不记得 忘了 忘记 找不到 不知道 没有订单号 remember forgot lost don't_know don't_have can't_find
  never_mind: 算了 不用 不退 不改 不换 不开 不需要 never_mind nevermind forget_it no_thanks no_need
  code: 优惠码 折扣码 兑换码 券码 口令 暗号 code coupon voucher promo
  before_name: 有 有没有 有卖 卖 买 加 来 is_the is_a is_your are_the are_your much_are much_is much_for just_the only_the for_the for_a of_the of_a does_the does_a about_the have have_a have_any sell sell_any carry add_a add_the buy_a
  after_name: 多少钱 多钱 什么价 啥价 怎么卖 咋卖 的价 卖多少 要多少 有货 有吗 有卖 有没有 alone only_how
  edition_of: 的多少 的多钱 的什么价 的啥价 的怎么卖 的咋卖 的价 的要多少 的卖多少 的呢 款 版 version edition
  as_listed: 全新 崭新 原装 正常 普通 常规 标准 基础 经典 现成 今年 推荐 latest regular standard basic normal plain
  supposing: 是 不要 不是 比 is_it is_this not no than
  accessory: for_it for_this for_that for_them for_these
  giving: 送 赠 搭 throw_in free include
  after_sales: 退 换 修 赔 单 票 return refund exchange warranty repair order policy
  kind_of_price: 价 price total amount figure
  and: 和 跟 与 及 还有 还是 或 再 加 比 、 , ; + & and or vs versus with plus than

# What may stand around a name, an option or a number in a fragment such as 那L码的呢.
particles: >-
  的 呢 那 那么 这 吧 啊 呀 哦 哈 嗯 呗 啦 了 就 是 要 我 买 来 一起 都 刚才 之前 另 换 改 成 为 到 不对 不是 不不 错了 说错了 还是 如果 的话
  码 号 色 款 个 件 台 亲 好 好的 算了 和 跟 各 选 发 寄 送 在 订单 单号 订单号 左右 以内 以下 预算 只 数量 给 看看 元 块
  need want both together other previous what how about and in a an the one ones of them it that this please pls size make change to for no not
  actually sorry wait i i'm im am mean meant ok okay then instead just only switch each color colour
  order number is my it's under around budget yes maybe never_mind

# Words that shoppers use in any shop, and that therefore name no product.
everyday: >-
  多少钱 多少 多钱 几多 几块 几钱 几折 什么 怎么 怎样 咋 啥 如何 价格 价钱 价位 售价 单价 总价 原价 现价 报价 标价 定价 特价 实价 底价 价 钱 米
  到手 实付 实际 最终 最后 最低 最少 最多 最近 一共 总共 合计 全部 一起 一块 加起来 合起来 下来 算 付 花 需要 得 卖 售 出 收 费用 金额
  优惠 活动 折扣 打折 折 券 卷 满减 满 减 叠加 促销 红包 补贴 国补 会员 88vip vip 新人 新客 首单 老客户 老顾客 学生 专享 直播间 秒杀 预售 定金 尾款
  双十一 双十二 双11 双12 618 大促 赠品 礼品 积分 便宜 贵 划算 省 凑单 凑 领 用 使用 完 后 之后 以后 前 之前 含 包含 包括 税 邮费 运费 包邮 快递
  现在 目前 今天 今日 明天 今晚 当前 此刻 刚才 刚刚 平时 到底 究竟 大概 大约 具体 一般 直接 已经 其实 然后 所以 但是 可是 另外 顺便 再 又 也 还 都 才 先
  请问 请 问 想 知道 了解 咨询 告诉 说 讲 报 查 看 帮 帮忙 麻烦 一下 下 一遍 一次 遍 确认 重新 谢谢 你好 您好 哈喽 在吗 老板 掌柜 客服 店家 商家 亲亲 宝 姐 哥 美女 小姐姐
  你们 你 您 我们 咱 俺 他 她 它 们 家 店 店里 店铺 这里 这边 里 上 中 上面 里面 页面 链接 图片 图 此 该 些 种 样 同款 别的 其他 其它 另 哪
  正品 正版 官方 旗舰店 专柜 新款 新品 热卖 爆款 直销 厂家 批发 团购 拼团 零售 拿货 进货 批量 大量 量大 采购 代理 内部 员工 友情 回头客 清仓 顺丰 发货 发票 退货 退款 售后 订单 物流 人工
  东西 商品 产品 宝贝 货 现货 库存 衣服 机器 型号 款式 尺码 尺寸 颜色 规格 大小 单 单独 每 整 套 条 双 只 包 盒 瓶 袋 箱 份 罐 支 把 张 一 两 俩 几 第
  有 没有 没 不 能 可以 可 会 行 吗 么 嘛 呐 哇 噢 喔 额 呃 唉 哎 嘞 咯 捏 滴 哒 呵 嘿 嗨 喂 很 太 真 挺 比较 更 最 点 多 少 大 小
  购买 购物车 下单 拍 拿 带 订 入手 结算 结账 付款 支付 加 加入 加购 去掉 删 删除 清空 留 按 对 与 及 或 跟 从 被 让 等 着 过 去 时候 时 话 身份 自己
  much many price prices priced pricing cost costs costing total subtotal final pay paying charge charged amount quote rate worth damage
  be are was were been will would could can should do does did have has had got get gets getting go goes going come comes run runs
  you your yours u we us our me mine they their these those there here he she its what's whats that's i'd i'll s t d ll m re ve
  at on by with without from after before including included incl all any some both every everything anything something else other another
  or but if so as than too also more less most very really still again now today currently current right exactly roughly actual
  tell know let see show check give want wanna need like love buy buying purchase take add remove put sell selling carry stock available
  hi hello hey thanks thank sir help kindly out up off back when where which who why whether per plus together altogether apiece
  discount discounts discounted deal deals offer offers sale coupon coupons voucher vouchers savings promotion promotions promos membership code codes promo member members tax taxes
  shipping delivery free cart basket checkout item items product products thing things piece pieces unit units pair pairs set
  new best good cheap cheaper cheapest lowest expensive same last first second third two three applied dollars usd bucks
  wholesale bulk retail trade group student students wondering looking interested end set_me_back bottom line black_friday page shop store guys

# Common goods. One that the catalogue lacks is not mistaken for the product being talked about.
goods: >-
  手机 电脑 笔记本 平板 电视 冰箱 空调 洗衣机 烘干机 洗碗机 热水器 微波炉 烤箱 电饭煲 吹风机 吸尘器 风扇 耳机 音箱 相机 手表 键盘 鼠标
  充电宝 显示器 打印机 路由器 无人机 自行车 电动车 汽车 沙发 床垫 桌子 椅子 被子 枕头 台灯 雨伞 眼镜 项链 戒指 行李箱 背包 钱包 帐篷 睡袋
  羽绒服 冲锋衣 外套 大衣 毛衣 卫衣 衬衫 t恤 裙子 连衣裙 裤子 牛仔裤 内衣 袜子 鞋子 运动鞋 皮鞋 靴子 拖鞋 帽子 围巾 手套 西装 泳衣
  口红 香水 面膜 面霜 洗面奶 洗发水 牙膏 牙刷 纸巾 奶粉 牛奶 咖啡 茶叶 白酒 红酒 啤酒 大米 水果 饼干 巧克力 猫粮 狗粮 玩具 苹果 华为 小米
  phone iphone ipad laptop computer tablet tv television fridge refrigerator microwave oven dishwasher dryer vacuum headphone
  earbud speaker camera watch keyboard monitor printer drone bike bicycle car sofa mattress chair desk lamp umbrella sunglass
  necklace ring suitcase backpack wallet tent jacket coat sweater hoodie shirt dress skirt jean trouser pant short sock shoe
  sneaker boot sandal hat scarf glove lipstick perfume shampoo coffee wine beer chocolate toy book guitar

# Kinds of a product that a shop may not sell. Any word of a line, in a product's details, bears
# out the others of that line.
editions:
  - 二手 旧的 成新 闲置 second-hand second_hand secondhand pre-owned preowned a_used the_used used_one used_ones
  - 翻新 官翻 refurbished reconditioned
  - 瑕疵品 瑕疵款 微瑕 残次 样品 样机 open_box open-box ex-display display_model sample samples
  - 高仿 仿品 仿版 复刻 山寨 replica knockoff
  - 租一 租的 租金 租赁 能租 可以租 rent rental
  - 定制 定做 订做 刻字 engraved engraving personalized personalised custom-made
  - 儿童 童装 童款 小孩款 kids kid's children's child's toddler
  - 女款 女式 女装 女士款 男女 women women's womens ladies unisex
  - 男款 男式 男装 男士款 男女 men men's mens unisex
  - 加绒 lined
  - 礼盒 gift_box gift_set

pronouns: {zh: 这个, en: this}

sizes:
  xxs: 2xs
  xs: x-small extra_small
  s: small 小码 小号
  m: medium 中码 中号
  l: large 大码 大号
  xl: x-large extra_large 加大码 加大号
  xxl: 2xl xx-large
  xxxl: 3xl
  xxxxl: 4xl
  5xl: xxxxxl
  6xl: xxxxxxl

# A Chinese colour counts in a message when it stands apart, or 色, 的 or a size follows it.
colours:
  black: 黑
  white: 白
  grey: 灰 gray
  red: 红
  blue: 蓝
  navy: 藏青
  green: 绿
  yellow: 黄
  orange: 橙 橘
  pink: 粉
  purple: 紫
  brown: 棕 褐
  khaki: 卡其
  silver: 银
