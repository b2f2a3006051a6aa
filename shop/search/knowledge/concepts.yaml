# How a shopper's question meets the merchant's words, in any kind of shop. Entries are separated
# by spaces, and an underscore stands for a space. An English entry matches in any inflection that
# is not an entry itself. A single Chinese character matches only in a question, and only where it
# is no part of a longer word. A word may be in several concepts.

# What a question about a product can be about.
#   words:    name the concept, in a question or in the shop's text
#   asked:    name it in a question only
#   examples: are instances of it, so that "is it cotton?" finds "100% wool"
#   pattern:  shows it in the shop's text
#   weight:   how much it counts, where other words count 1
#   figure:   only a passage with a figure answers it
product:
  material:
    words: 材质 面料 材料 布料 料子 用料 质地 material fabric made_of made_from made_out_of made_with constructed crafted
    asked: 什么做的 啥做的 什么料 啥料 什么布 什么皮
    examples: >-
      纯棉 全棉 棉 羊毛 羊绒 真丝 桑蚕丝 亚麻 涤纶 聚酯纤维 锦纶 尼龙 氨纶 化纤 真皮 牛皮 羊皮 头层 人造革 反绒皮 橡胶 硅胶 塑料
      不锈钢 铝合金 纯铜 铸铁 玻璃 陶瓷 搪瓷 实木 板材 乳胶 纯银 镀金 cotton wool merino cashmere silk linen polyester poly nylon
      canvas denim leather suede rubber silicone plastic polycarbonate steel stainless aluminum aluminium alloy chromoly
      titanium carbon_fiber brass copper metal glass ceramic porcelain stoneware wood wooden oak walnut bamboo sterling vinyl
  wood: {words: 木头 木材 木料 wood timber, examples: 松木 橡木 榉木 胡桃木 桦木 楠竹 pine oak walnut beech birch maple teak acacia hardwood plywood}
  ingredients:
    words: 成分 成份 配料 配方 原料 ingredient formula
    asked: 里面有什么 里面有啥 里面都有 里头有 里头都有 什么做的 啥做的 添加 what's_in whats_in what_is_in
    examples: 糖 含糖 加糖 白砂糖 蔗糖 代糖 防腐剂 添加剂 诱食剂 色素 香精 酒精 激素 花生 sugar preservative additive alcohol paraben sulfate peanut essential_oil
  eating: {words: 食用 饮用 edible, asked: 能吃 能喝 可以吃 可以喝 敢吃 eat, weight: 2}
  nutrition: {words: 热量 卡路里 大卡 千卡 千焦 营养 calorie kcal nutrition}
  flavour: {words: 口味 味道 口感 原味 风味 flavor flavour taste, asked: 什么味 啥味 好喝 好吃}
  scent: {words: 香味 香型 香气 气味 香调 异味 味道 scent smell fragrance aroma odor odour unscented, asked: 什么味 啥味 好闻 有味 香不香}
  filling: {words: 填充 填充物 内芯 filling fill stuffing, examples: 鸭绒 鹅绒 羽绒棉 丝绵 goose duck}
  down_weight: {words: 充绒量 充绒 fill_weight, asked: 克绒 多少克绒 多少绒 充了}
  down_share: {words: 含绒量 绒子含量 含绒 fill_power}
  colour:
    words: 颜色 配色 色号 色调 花色 color colour colorway shade
    asked: 色 什么色 啥色 几个色 哪些色 别的色 其他色
    pattern: '[黑白灰红蓝绿黄紫粉棕银金]色'
  true_colour: {words: 色差 实物拍摄, asked: 图片一样 照片一样 跟图 和图 like_the_picture like_the_photo}
  fading: {words: 掉色 褪色 脱色 染色 fade bleed colorfast}
  size: {words: 尺码 码数 鞋码 均码 size sizing, asked: 什么码 哪些码 几个码 多大码 的脚 码}
  size_chart: {words: 尺码表 尺寸表 size_chart size_guide sizing_chart}
  fit:
    words: 版型 偏大 偏小 标准码 标准尺码 true_to_size run_small run_large run_big half_a_size size_up size_down
    asked: 码正 正码 偏码 码准 码数准 尺码准
    examples: 宽松 修身 紧身 tight slim loose relaxed baggy oversized snug
  gender: {words: 男女 男款 女款 男士 女士 男生 女生 男的 女的 情侣 unisex men women ladies}
  age: {words: 年龄 适龄 周岁 age aged years_old year_old, asked: 几岁 几个月能 几个月的 多大的猫 多大的狗 多大孩子 多大的孩子 多大宝宝 how_old, pattern: '\d ?(?:岁|个?月龄|个月(?:以[上下]|的))|\d ?(?:months|years) (?:and|or) (?:up|older)'}
  children: {words: 儿童 小孩 孩子 宝宝 婴儿 小朋友 母婴 婴幼儿 娃 kid child children baby toddler infant, weight: 2.5}
  elderly: {words: 老人 老年 长辈 爸妈 父母 elderly senior}
  household:
    words: 口之家 人家庭 人数 household
    asked: 几口 几个人 几人 一家 两口 三口 四口 五口 六口 两个人 三个人 四个人 五个人 口人 how_many_people many_servings family_of
    pattern: '[\d两三四五六] ?(?:口之家|口以上|口及|口人|人(?![工员为])|people|person)|\b(?:serves|seats|sleeps|feeds) '
  bathrooms: {words: 一厨一卫 一厨两卫 两卫 多点供水 同时供水, asked: 两个卫生间 几个卫生间 两个浴室 同时洗}
  season: {words: 季节 四季 season, asked: 什么天气 啥天气 什么时候穿 几月, examples: 冬天 夏天 春天 秋天 冬季 夏季 春秋 秋冬 春夏 winter summer autumn}
  skin: {words: 肤质 skin_type, examples: 油皮 干皮 混油 混干 油性 干性 混合皮 痘肌 oily_skin dry_skin combination_skin}
  finish: {words: 妆效 finish, examples: 哑光 雾面 亮面 水光 珠光 matte gloss glossy satin}
  dimensions:
    words: 尺寸 长宽高 大小 体积 宽度 高度 长度 厚度 dimension measurement measure
    asked: 占地 占地方 放得下 放的下 塞得下
    pattern: '\d ?(?:mm|cm|in|["”])? ?[x×*] ?[长宽高深厚whdl]?\d+(?:\.\d+)? ?(?:mm|cm|in|毫米|厘米|["”]|[x×*])|\d ?(?:inch(?:es)?|in|cm|mm|ft|feet|["”]) (?:tall|high|wide|long|deep|thick|across)|[长宽高厚深径]约? ?[\d.]+ ?(?:[cm]?m|[厘毫]?米)'
    figure: yes
  weight:
    words: 重量 净重 毛重 自重 weight weigh lightweight
    asked: 多重 多沉 重不重 沉不沉 轻不轻 几斤 多少斤 重 沉 轻 heavy how_light
    pattern: '\d ?(?:grams|lbs?|pounds)\b|(?<![承载体])重约? ?\d'
    figure: yes
  load: {words: 承重 载重 load weight_limit weight_capacity max_weight, asked: 能承受 最重 多胖 禁得住 多重的 多少斤的 几斤的 can_it_carry can_it_support much_weight rated_for, pattern: '体重 ?\d|(?:up to|supports) \d+ ?(?:lb|kg|pound)', figure: yes}
  capacity:
    words: 容量 容积 容纳 capacity volume
    asked: 能装多少 能装几 能装下 装多少 能放多少 能洗多少 几升 多少升 几公斤 多少公斤 多少毫安 mah hold much_fits water_fits fits_in_it many_liters many_litres many_cups
    pattern: '\d ?(?:升|l(?![a-z/])|lit[er]{2}|qt|quart|gallon|mah|毫安)|\bholds?\b|可装'
    figure: yes
  contents:
    words: 净含量 规格 net_weight net_wt
    asked: >-
      多少克 几克 几斤 多少毫升 多少ml 几袋 几小袋 几小包 几包 几片 几个装 几颗 几粒 多少袋 多少包 多少片 多少颗 多少粒 分量 份量 一瓶 一支 一罐 一盒 一箱 一袋 一包
      many_ounces many_oz many_ml many_grams per_pack in_a_pack in_a_box
    pattern: '\d ?(?:fl\.? ?oz|ml|毫升)|(?:pack|set|box) of \d|\d (?:in a|per|to a) (?:pack|box|set)|\d[ -](?:pack|count|pieces?)|\d[片支包袋粒颗只个双]装'
    weight: 0.5
    figure: yes
  included:
    words: 标配 随机附 随机配 附带 自带 内含 清单 配有 不含 另购 单独购买 include sold_separately come_with comes_in_the in_the_box supplied contain
    asked: what's_inside whats_inside what's_in whats_in what_is_in 里面有什么 里面有啥 配不配 带不带 另外买 另买 单买 what_do_i_get what_do_you_get buy_separately
  noise: {words: 噪音 噪声 分贝 静音 轻音 安静 低噪 noise noisy decibel quiet silent, asked: 声音 吵 吵不吵 吵人 响 响不响 动静 loud, pattern: '\d ?db'}
  efficiency: {words: 能效 能耗 节能 省电 省气 energy efficiency efficient, asked: 耗电 费电 费不费电 费气 电费 几级}
  consumption: {words: 耗电量 用电量 度电 kwh, figure: yes}
  water_use: {words: 耗水 用水量 省水 节水, asked: 费水 多少水 用多少水 多少升水}
  power: {words: 功率 wattage watt, asked: 多少瓦 几瓦 千瓦 how_powerful how_strong, pattern: '\d ?(?:k?w(?![a-z\d])|瓦)', figure: yes}
  voltage: {words: 电压 voltage volt, asked: 多少伏 v, pattern: '\d ?v(?![a-z])'}
  socket: {words: 插座 插头 socket outlet, asked: 多少安 几安}
  battery: {words: 电池 锂电 battery rechargeable lithium, asked: powered}
  charging: {words: 充电 充满 快充 charging recharge rechargeable usb, asked: charge plug_it_in plug_in}
  runtime: {words: 续航 待机 battery_life runtime run_time burn_time, asked: 能用多久 用多久 吃多久 吃几天 充一次 battery_last charge_last burn_for, pattern: '[用吃]约? ?\d+ ?(?:天|分钟|小时|个月)|(?:lasts?|runs?) (?:for |about |up to )*\d|\d ?(?:hrs?|hours?) (?:of|on|in|steady|flash)'}
  lifespan: {words: 寿命 耐用 结实 耐磨 牢固 lifespan durable durability sturdy rugged long_lasting, asked: 能用几年 容易坏 hold_up}
  brightness: {words: 亮度 流明 brightness lumen lux, asked: 多亮 亮不亮 够亮 bright, figure: yes}
  spin: {words: 转速 rpm spin, asked: 多少转 几转}
  speed: {words: 速度 时速 speed mph, asked: 多快}
  pressure: {words: 压力 气压 水压 胎压 pressure psi}
  airflow: {words: 风量 吸力 排风 排烟量 风力 airflow suction cfm}
  temperature: {words: 温度 水温 temperature degree, asked: 多少度 几度 多热 太烫 烫不烫 temp how_hot how_cold, pattern: '\d ?(?:℃|°[cf])'}
  steady_heat: {words: 恒温 水温不稳 水温稳定, asked: 忽冷忽热 一会冷一会热 时冷时热}
  heating: {words: 加热 升温 速热 即热 制热 heat heat_up, asked: 烧水 烧热 烧开 烧好 热得快 出热水}
  cooling: {words: 制冷 降温 cooling, asked: 不凉 不冷}
  warmth: {words: 保暖 暖和 御寒 抗寒 保温 warm warmth insulated insulation thermal cozy, asked: 冷不冷 会冷 抗冻 零下}
  frost: {words: 防冻 抗冻 antifreeze, asked: 冻坏 冻裂 冻住 上冻 freeze}
  drying: {words: 烘干 洗烘 dryer tumble_dry, asked: 烘}
  waterproof:
    words: 防水 防雨 防泼水 waterproof water_proof water_resistant water_repellent weather_resistant weatherproof downpour rainproof submersible
    asked: 下雨 大雨 小雨 淋雨 雨天 进水 湿 沾水 泡水 rain rainy wet stay_dry keep_dry soaked
    pattern: 'ipx?\d'
  windproof: {words: 防风 挡风 抗风 windproof wind_resistant, asked: 透风 漏风 wind windy}
  breathable: {words: 透气 闷汗 排汗 吸汗 吸湿 breathable breathe ventilation vent wicking, asked: 闷 闷热 捂 出汗 sweaty sweat}
  grip: {words: 防滑 抓地 止滑 grip traction non_slip slip_resistant anti_slip, asked: 打滑 滑不滑 路滑 滑 slip slippery}
  sun: {words: 防晒 紫外线 uv upf spf sun_protection}
  stretch: {words: 弹性 弹力 stretch stretchy elastic}
  comfort: {words: 舒适 舒服 comfort comfortable comfy padded cushioned ergonomic}
  care:
    words: 洗涤 机洗 手洗 水洗 干洗 清洗 保养 打理 清理 wash washable laundry care_instructions maintenance dry_clean
    asked: 怎么洗 咋洗 如何洗 能洗吗 好洗 洗衣机洗 扔洗衣机 丢洗衣机 进洗衣机 放洗衣机 清洁 洗 脏了 dishwasher washer washing_machine rinse care clean look_after
  self_cleaning: {words: 自清洁 自洁 自动清洁 免清洗 免拆洗 self_cleaning, asked: 自己洗 自己清洗 拆下来洗 拆洗}
  storage: {words: 保存 储存 存放 贮存 storage, asked: 冷藏 放冰箱 怎么放 常温 refrigerate in_the_fridge store_it}
  shelf_life: {words: 保质期 有效期 shelf_life expire expiry expiration best_before, asked: 过期 作废 失效 能放多久 能放多少天 能放几天 放几天 放多久 放多长时间 能存多久 能存几 能放几 go_bad keep_for}
  freshness: {words: 生产日期 新鲜 临期 日期 fresh}
  directions:
    words: 用法 使用方法 食用方法 冲泡 用量 directions instructions dosage
    asked: 怎么用 怎么吃 怎么泡 怎么喝 怎么涂 怎么使用 如何使用 咋用 咋吃 咋泡 咋喝 煮 how_to_use do_i_use do_you_use brew apply
    weight: 0.5
  ease: {words: 上手 简单 易用 一键 easy simple beginner, asked: 好操作 复杂 难不难 用不来 不会用 complicated difficult hard_to}
  origin:
    words: 产地 原产 产自 origin made_in handmade_in manufactured_in sourced grown_in cast_in forged_in woven_in sewn_in roasted_in crafted_in
    asked: >-
      哪里产 哪儿产 哪产 哪里生产 哪儿生产 哪生产 哪里的 哪儿的 哪国 哪个国家 进口 国产 imported made_in_china from_china it_made these_made this_made
      they_made it_from it_come_from where_do_they where_do_you_make which_country what_country manufactured
  brand: {words: 品牌 牌子 brand manufacturer, asked: 厂家 哪个厂 代工 哪家的 who_makes}
  model: {words: 型号 model_number}
  kind: {words: 类型, examples: 滚筒 波轮}
  gas: {words: 气源, examples: 天然气 液化气 煤气 罐装气 瓶装气 lpg propane natural_gas}
  compatible: {words: 兼容 适配 通用 compatible compatibility work_with universal, asked: 能配 配得上 fit_my fit_a fit_on fit_with, pattern: '\bfits?\b'}
  attach: {words: 固定 挂墙 壁挂 attach mount bolt clamp bracket fasten, asked: 挂}
  detachable: {words: 可拆 拆卸 removable detachable, asked: 摘 摘下 摘掉 拆下 取下 拆掉 卸下 能拆 拿下来 remove detach take_off come_off}
  adjustable: {words: 可调 调节 调整 adjust adjustable, asked: 能调 升降 调高 调低}
  foldable: {words: 折叠 收纳 便携 fold foldable collapsible packable portable, asked: 好带 收起来 pack_down}
  closure: {words: closure fastening, asked: close fasten, examples: zipper zip snap buckle velcro lace drawstring}
  remote: {words: app wifi wi_fi 远程 手机控制 手机操控 联网 智能控制 smartphone, asked: 连手机 手机上 手机能 用手机 phone}
  gesture: {words: 挥手 手势 gesture}
  timer: {words: 定时 预约 timer}
  sterilise: {words: 消毒 杀菌 除菌 抑菌 抗菌 消杀 sterilize sanitize antibacterial antimicrobial}
  food_grade: {words: 食品级 无毒 food_grade food_safe non_toxic, asked: 有毒 toxic}
  resolution: {words: 像素 分辨率 清晰度 高清 resolution megapixel, asked: res 画质 画面 清晰 清楚 picture_quality video_quality, pattern: '\d{3,4}p\b|\b[248]k\b'}
  memory: {words: 内存 存储卡 内存卡 硬盘 memory ram sd_card, pattern: '\d ?[gt]b'}
  wireless: {words: 无线 有线 插电 蓝牙 wireless cordless corded bluetooth, asked: 插着电 插线}
  port: {words: 接口 插口 port connector jack, examples: type_c usb_c lightning hdmi}
  power_cut: {words: 停电 断电 power_cut outage, asked: 没电 power_goes_out}
  shut_off: {words: 自动断电 自动关机 自动关闭 防干烧 过热保护 shut_off shutoff auto_off, asked: 烧坏 干烧 自动关 自动停 turn_itself_off turn_off switch_off switch_itself_off}
  angle: {words: 角度 angle, pattern: '\d ?(?:度|°(?![cf])|degree)'}
  range: {words: 覆盖 范围 距离 range coverage, asked: 多远, weight: 0.6}
  area: {words: 面积 平方 平米 square_feet sq_ft, asked: 多少平 几平 多大房间, pattern: '\d ?(?:㎡|m2)'}
  settings: {words: 档位 挡位 模式 程序 setting mode level speeds, asked: 几档 几挡 档 挡, pattern: '[\d两三四五六七八九十][档挡速]'}
  leaks: {words: 漏水 防漏 密封 leak leakproof spill airtight, asked: 漏 洒}
  firmness: {words: 软硬 硬度 柔软 偏硬 偏软 firmness firm soft hardness, asked: 软 硬 how_hard}
  itch: {words: 亲肤 扎人 itchy itch scratchy, asked: 扎 痒}
  lining: {words: 内衬 里料 里衬 内里 加绒 lining lined liner}
  outdoors: {words: 户外 室外 露营 outdoor camping, asked: outside}
  travel: {words: 旅行 出差 登机 随身 travel carry_on tsa, asked: 上飞机 坐飞机 托运 plane flight airplane}
  handedness: {words: 左手 右手 left_hand right_hand ambidextrous, asked: 左撇子 lefty}
  serving: {words: 喂食量 食用量 每日 每天 serving daily per_day, asked: 吃多少 喂多少 吃几 a_day}
  sweetness: {words: 甜度 甜 sweet sweetness, asked: 甜不甜}
  spice: {words: 辣度 微辣 麻辣 香辣 spicy, asked: 辣}
  strength: {words: 酒精度 度数 abv, pattern: '% ?vol'}
  roast: {words: 烘焙度 深烘 浅烘 中烘 roast}
  replacing: {words: 更换 替换 replace replacement refill, asked: 换一次 多久换}
  rust: {words: 生锈 防锈 腐蚀 rust corrosion}
  fault: {words: 故障 报错 error fault troubleshooting, asked: 代码 错误码}
  ignition: {words: 点火 打火 ignition ignite, asked: 打不着火 点不着火 打不着 点不着 不着火 打不燃}
  starting: {words: 无法启动 不启动 不工作 不转动, asked: 不转 开不了机 不开机 没反应 不通电 启动不了 won't_start won't_turn_on}
  draining: {words: 排水 drain, asked: 排不出 不下水 积水}

# The same for promises, services and policies. A buyer's review never answers these.
shop:
  allergens: {words: 过敏原 致敏 过敏 allergen allergy allergic hypoallergenic, examples: 麸质 乳糖 gluten lactose dairy}
  pregnancy: {words: 孕妇 孕期 怀孕 哺乳 备孕 pregnant pregnancy breastfeeding}
  safety: {words: 安全 防护 保护 safe safety certified certification, asked: 危险 dangerous, weight: 0.5}
  shock: {words: 漏电 防电墙 触电 断电保护 出水断电, asked: 电到 电人}
  sensitive: {words: 敏感肌 敏感 敏皮 刺激 温和 sensitive irritate gentle}
  warranty:
    words: 保修 质保 包修 联保 三包 warranty guarantee guaranteed
    asked: 保几年 保多久 保多少年 保多长 给修 包换 covered
  repair: {words: 维修 报修 修理 售后 repair, asked: 修 fix_it break}
  misuse: {words: 人为 accidental misuse, asked: 弄坏 摔坏 不小心 摔了}
  installation:
    words: 安装 装机 组装 install installation assemble assembly setup
    asked: 装 装一下 来装 给装 自己装 自己拼 拼装 set_up put_together put_it_together build built
  drilling: {words: 打孔 开孔 挖孔 改孔 钻孔 drill, asked: 打洞 打眼}
  accessories: {words: 辅材 配件 耗材 零件 部件 accessory part component spare}
  upstairs: {words: 送货上门 上楼 入户 楼层, asked: 送上来 搬上 送到家 送上门 电梯 upstairs}
  old_one: {words: 旧机 以旧换新 回收 拆旧 trade_in recycling, asked: 旧的 旧 抵钱 折价 old_one}
  haul_away: {words: 搬走 搬离 搬到 拉走 haul_away, asked: 弄走 带走 抬走 收走 take_away}
  gift:
    words: 赠品 赠送 礼品 附赠 赠 free_gift freebie
    asked: 送什么 送啥 送点 东西送 送东西 有送 送的 送不送 给送 有礼 anything_free
  gift_wrap: {words: 礼品包装 礼盒 礼袋 礼物包装 gift_wrap gift_box gift_packaging, asked: wrap_it wrapped}
  gift_note: {words: 贺卡 卡片 寄语 gift_note gift_message greeting_card}
  gift_card: {words: 礼品卡 礼卡 gift_card gift_certificate gift_voucher, asked: voucher}
  custom: {words: 定制 定做 刻字 custom customize personalize engrave monogram bespoke}
  pricing: {words: 价位 性价比 售价 指导价 立减 msrp}
  review_reward: {words: 晒单 晒图 好评 返现 cashback}
  subsidy: {words: 国补 国家补贴 补贴 政府补贴 subsidy rebate}
  discount: {words: 优惠 折扣 打折 活动 促销 discount promo promotion coupon offers, asked: 便宜 deal anything_off money_off}
  stacking: {words: 叠加 stack combine, asked: 一起用 同时用}
  member: {words: 会员 vip member membership loyalty}
  points: {words: 积分 reward_points loyalty_points}
  student: {words: 学生 student, asked: 大学生 college university uni school}
  military: {words: 军人 military veteran, asked: army navy active_duty}
  bulk: {words: 批发 团购 大量 企业采购 wholesale bulk trade_account, asked: business}
  sample: {words: 小样 试用装 样品 sample swatch}
  subscription: {words: 订阅 周期购 subscription subscribe}
  preorder: {words: 预售 预订 预定 preorder pre_order backorder}
  deposit: {words: 定金 订金 deposit}
  restock: {words: 补货 restock back_in_stock}
  clearance: {words: 特价 清仓 折扣商品 sale_item final_sale clearance, asked: on_sale marked_down}
  authentic: {words: 正品 保真 防伪 真伪 假货 authentic counterfeit, asked: 假的 真的假的 正版 山寨 行货 真货 fake legit knockoff genuine}

  payment:
    words: 付款 支付 付款方式 支付方式 payment pay
    asked: 付钱 怎么付 咋付 付
    weight: 0.5
    examples: >-
      what_cards which_cards take_cards 微信 支付宝 银行卡 信用卡 刷卡 云闪付 paypal visa mastercard amex american_express apple_pay google_pay venmo credit_card
      debit_card by_card bank_transfer crypto bitcoin
  cash_on_delivery: {words: 货到付款 到付 cash_on_delivery cod pay_on_delivery}
  instalments:
    words: 分期 免息 月供 installment instalment financing finance emi payment_plan
    weight: 2
    examples: 花呗 白条 klarna affirm afterpay
    asked: 分几期 12期 6期 3期 24期 monthly pay_later pay_over_time split_the spread_the all_at_once
  invoice: {words: 发票 开票 invoice receipt, asked: 票 报销 收据}
  vat_invoice: {words: 专票 专用发票 增值税 vat}
  duties: {words: 关税 税费 含税 customs duties duty tax}
  price_drop: {words: 价保 保价 差价 降价 价格保护 price_protection price_adjustment price_drop, asked: 买贵 差的钱 便宜了 went_on_sale}
  price_match: {words: price_match}
  dispatch: {words: 发货 发出 寄出 发放 dispatch ship ship_out, asked: 能发 寄 发 send_out go_out}
  delivery: {words: 送达 到货 配送 时效 delivery deliver arrive shipping, asked: 能到 送到 收到货 几天到 多久到 get_here}
  carrier:
    words: 快递 物流 carrier courier
    asked: 谁送 谁配送 who_delivers who_ships ship_with
    examples: 顺丰 中通 圆通 韵达 申通 极兔 邮政 德邦 usps fedex dhl royal_mail
  warehouse: {words: 发货地 仓库 warehouse ship_from shipped_from, asked: 哪里发 哪儿发 哪发 从哪 哪里寄, pattern: '从.{2,8}发[货出]'}
  abroad: {words: 海外 国外 境外 港澳台 international abroad overseas worldwide}
  express: {words: 加急 次日达 express expedited overnight next_day rush}
  postage:
    words: 运费 邮费 快递费 包邮 运费险 postage shipping_cost shipping_fee return_shipping return_label
    asked: 寄回去的钱 谁出 谁付 谁承担 算谁的 who_pays
  tracking: {words: 单号 物流信息 track tracking}
  packaging: {words: 包装 packaging packed discreet}
  returns:
    words: 退货 退换 无理由 退回 寄回 return returnable
    asked: 退 能退 可以退 退掉 给退 不想要 不喜欢 不满意 send_back send_it_back send_them_back take_it_back change_my_mind changed_my_mind
    pattern: '退还'
  exchange: {words: 换新 换货 退换 调换 换尺码 exchange, asked: 给换 能换 可以换 换码 换个 换一个 换大 换小 不合适 不合身 挤脚 swap wrong_size doesn't_fit doesnt_fit don't_fit dont_fit not_fit too_small too_big}
  refund: {words: 退款 到账 refund reimburse, asked: 退钱 退回来 钱退 钱几天 钱多久 钱什么时候 money_back my_money}
  damaged:
    words: 质量问题 破损 损坏 瑕疵 damaged defective faulty defect
    asked: 坏的 坏了 不转了 in_pieces shattered torn ripped 破了 碎了 烂了 有问题 broken smashed cracked dented scratched
  wrong_item: {words: 发错 错发 少发 漏发 wrong_item incorrect_item missing_item}
  used: {words: 拆封 未使用 已使用 开封 unused worn opened unopened, asked: 拆开 拆了 用过 穿过 打开了 洗过 wearing wore}
  cancel: {words: 取消 撤销 cancel cancellation, asked: 下错 拍错 不要了}
  address: {words: 地址 address}
  store:
    words: 实体店 门店 线下 到店 自提 体验店 physical_store showroom retail_store in_store pickup pick_up stockist dealer
    asked: 店里 自己拿 自取 collect in_person visit located location where_is_your_shop where_is_your_store you_based
  trial: {words: 试穿 试用 试骑 试吃 trial test_ride try_on, asked: try}
  hours:
    words: 营业时间 上班 下班 在线 工作时间 opening_hours business_hours
    asked: 几点 有人 what_time what_hours open_on you_open you_close your_hours
    pattern: '(?:mon|tue|sat|sun)[a-z]* ?(?:-|to) ?(?:fri|sat|sun)|\d:00'
  weekday: {words: 周末 周六 周日 节假日 weekend saturday sunday sat holiday}
  contact: {words: 电话 热线 联系方式 phone_number hotline, asked: call, pattern: '400-?\d{3}'}

# The concepts behind a classifier's topic or intent. They count double, if the question has them.
hints:
  return_refund: returns exchange refund damaged wrong_item postage
  return_refund.postage: postage
  invoice: invoice vat_invoice
  purchase.pay: payment instalments cash_on_delivery
  price_protection: price_drop
  product.authenticity: authentic
  shipping.time: dispatch delivery
  shipping.carrier: carrier warehouse
  shipping.fee: postage
  order_change: cancel address
  extras: gift gift_wrap gift_note custom installation old_one
  price: discount pricing member subsidy stacking deposit preorder clearance bulk

# Words that mean the same, and name no concept.
synonyms:
  - 公斤 千克 斤 kg kilo
  - 厘米 公分 cm
  - 马桶 厕所 坐便器 toilet
  - 电磁炉 induction
  - 微波炉 微波 microwave
  - 烤箱 oven
  - 洗碗机 dishwasher
  - 灶台 明火 燃气灶 stove stovetop cooktop hob burner
  - 不粘 粘锅 nonstick non_stick
  - 涂层 coating coated
  - 盖子 锅盖 杯盖 盖 lid
  - 把手 手柄 提手 handle
  - 充电器 充电头 适配器 插头 charger adapter
  - 电源线 线长 电线 cord
  - 摄像头 镜头 相机 camera
  - 说话 讲话 通话 对讲 语音 voice microphone mic
  - 苹果 iphone ios
  - 安卓 android
  - 说明书 教程 manual
  - 闪烁 闪 blink flash
  - 颗粒 粒径 kibble
  - 肩带 背带 strap
  - 轮子 滚轮 万向轮 wheel caster
  - 沙发 sofa couch
  - 口袋 兜 衣兜 pocket
  - 帽子 风帽 连帽 hood
  - 鞋底 大底 底 sole outsole
  - 卫生间 浴室 厕所 洗手间 洗澡间 bathroom
  - 橱柜 柜子 cabinet cupboard
  - 预留 留
  - 墙 墙面 墙体 墙壁 wall
  - 餐具 碗 碗筷 盘子
  - 添衣 加衣服 加衣
  - 制冰 冰块 ice
  - 无霜 结霜 除霜 结冰 frost
  - 烟管 排烟管 烟道
  - 加长 超长 延长
  - 熨烫 熨斗 熨 烫 ironing
  - 起球 pilling
  - 缩水 shrink
  - 粘腻 黏 粘 油腻 黏腻 sticky greasy
  - 保湿 补水 滋润 moisturize hydrate
  - 紧绷 拔干
  - 持久 持妆 脱妆
  - 透光 透 see_through sheer
  - 电机 马达 motor
  - 屏幕 显示屏 screen display
  - 遥控 遥控器 remote
  - 师傅 工程师 安装人员 technician installer
  - 修改 更改 改 填错 写错 change modify edit update
  - 纯素 素食 vegan plant_based
  - 有机 organic
  - 宠物 猫 狗 pet
  - tire tyre
  - bike bicycle
  - saddle seat
  - cable cord wire
  - laptop notebook macbook
  - eco sustainable recycled
  - gray grey

# The kind of answer that a question expects.
asks:
  sum: >-
    多少钱 多钱 几块 几元 收费 收不收费 要钱 收钱 加钱 花钱 费用 价格 价钱 免费 怎么卖 贵不贵 how_much_is how_much_for how_much_are 怎么收 咋收 i_pay_for to_pay_for
    cost fee price charge_for extra_charge the_charge charge_to free
  duration: 多久 多长时间 多少时间 几天 多少天 几年 多少年 几个月 几小时 几个小时 几分钟 什么时候 啥时候 何时 期限 deadline how_often how_fast how_soon how_quickly many_days many_hours when
  # These mean `dimensions` when they are asked of the product itself.
  size: 多大 多长 多宽 多高 多厚 多深 多粗 深度 直径 进深 how_big how_large how_wide how_tall how_thick how_deep how_high how_small what_size length width height depth thickness diameter
  extent: how_long
  figure: 多少 几 how_many how_much how_far

# A clause with one of these is the question, and the others are its background.
questioning: >-
  吗 嘛 么 呢 啥 咋 哪 几 多 谁 怎 如何 是否 能不能 可不可以 有没有 是不是 会不会 要不要 还是 ? what whats how when where which who why can
  could does do is are will would any

# Words that count for little: a passage need not have them.
light: >-
  用 使用 穿 做 放 洗 买 拿 带 弄 搞 加 开 走 送 给 出 到 来 去 上 下 里 换 看 找 算 选 装 住 涂 抹 连 含 大 小 高 低 好 快 久 新 多 少 够 钱 支持 适合 合适 适用 需要 可能 一般
  大概 大约 左右 时候 时间 东西 产品 商品 宝贝 机器 机子 机身 功能 效果 问题 情况 原因 意思 方式 方法 办法 政策 服务 家里 里面 外面 上面 下面 今天 明天 晚上
  平时 现在 之后 以后 之前 以前 一次 每次 一天 一套 一份 一个 一件 一台 容易 严重 厉害 正常 够用 收到 发现 下单 订单 购买 显示 提示 控制 位置 自己 直接 具体 其他 别的 提供
  use get take make go come put keep need want work buy order purchase give find look see show say run last wear ride bring
  accept offer provide support sell available option way thing stuff item product kind type sort good well ok okay fine right
  enough time day long big small high low full fully much many policy process info information detail feature problem issue new
  out off up back over after before usually normally typically suitable possible real really proper exactly today myself
  customer original fit max maximum min minimum birthday brother sister wife husband friend mom mum dad son daughter
  easily solid first under near around strong
  人 子 头 最 指数 参数 含量 城市 地方 要求 麻烦 一起 一回 设 号 放进 进去 里边 出现 处理 影响 担心 怕 感觉 觉得 听说 打算 准备 喜欢 刚好 正好
  think worried worry plan planning hope looking mean happen expect live mostly lot bit little pretty quite else another other same both each every
  最高 最大 最多 最低 最少 衣服 货 回 动 等 两 三 四 五 六 七 八 九 十 半 台 件 条 次 面 点 跳 说 叫 帮 办 开始 朋友 老公 老婆 送人 打开 很久 一直 老是 总是
  shop store person service open pack power cool cover universe

# Words that say nothing about which passage is meant.
ignored: >-
  请问 问一下 问下 想问 想知道 顺便 你好 您好 你们家 你们 你家 咱家 咱们 我们 我家 亲 亲亲 老板 麻烦 谢谢 一下 这个 这件 这款 这台 这种 这双 这些 那个 那款 那台 那件 我想
  可不可以 能不能 有没有 是不是 会不会 要不要 用不用 行不行 支不支持 需不需要 可以 是否 能否 不会 不能 没有 还是 或者 还有 而且 但是 不过 如果 要是 的话 因为 所以 然后 就是
  什么 怎么办 怎么样 怎么回事 咋回事 怎么 怎样 如何 咋办 咋样 为什么 为啥 哪些 哪个 哪家 哪里 哪儿 哪种 有点 一点 比较 特别 非常 真的 到底 已经 应该 知道 告诉 出来 起来 下来
  我 你 您 他 她 它 这 那 的 地 得 了 着 过 吗 么 嘛 呢 啊 呀 吧 哦 哈 啦 呗 是 不 没 有 能 会 要 想 可 行 都 也 还 就 才 又 再 很 太 挺 在 和 跟 与 或 把 被 让 对 从 个 些 啥 咋 哪 谁 刚 一 款 儿
  hi hello hey please pls plz thanks thank the a an i im i'm me my mine you u your ur we our us it its they them their he she his her
  this that these those there here one ones is are am was were be been do does did done doing have has had can could will would should shall may might
  must to of for in on at by with from about as into and or but if so then than not no yes yet any some anything something anywhere somewhere all also
  too very just only still even what whats which who whom where wheres why how s t d ll re ve m don doesn didn isn aren won cant dont doesnt
  tell know wondering wonder curious question ask guys tho though btw actually like now let able till til until

# What a message may have around one of the merchant's own wordings.
courtesies: >-
  请问一下 请问 问一下 问下 想问 我想问 你好 您好 在吗 你们家 你们 你家 亲亲 亲 老板 麻烦 谢谢 吗 么 嘛 呢 啊 呀 吧 哦 哈
  hi hello hey please pls thanks thank_you
