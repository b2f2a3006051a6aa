# How shoppers' words meet the merchant's. Entries are separated by spaces; an underscore stands
# for a space within one.

# Words for one aspect of a product, in a question or as the name of an attribute or option.
# The key is its label in an English reply. Answers use shop/search/knowledge/concepts.yaml instead.
aspects:
  Material: 材质 面料 材料 布料 料子 什么做的 纯棉 全棉 material materials fabric made_of made_from cotton wool leather polyester nylon linen silk
  Ingredients: 成分 配料 配方 添加 含糖 ingredient ingredients
  Filling: 填充 充绒 含绒 鸭绒 鹅绒 filling fill
  Colour: 颜色 什么色 啥色 色号 几个色 color colour colors colours shade shades
  Size: 尺码 什么码 哪些码 几个码 码数 size sizes
  Dimensions: 尺寸 多宽 多高 多长 多厚 多深 长宽高 宽度 高度 厚度 多大 dimensions how_big how_wide how_tall measurements
  Weight: 重量 多重 重不重 重吗 轻吗 几斤重 weight weigh heavy
  Capacity: 容量 几公斤 多少公斤 多大 几升 能装 capacity hold holds
  Contents: 净含量 多少克 几克 多少毫升 几袋 几包 多少袋 多少包 分量 份量 规格 net_weight how_many
  Noise: 噪音 噪声 声音 分贝 吵 安静 静音 noise noisy loud quiet quieter decibels
  Energy rating: 能效 耗电 省电 费电 energy efficiency
  Spin speed: 转速 多少转 spin rpm
  Drying: 烘干 dryer drying it_dry
  Warranty: 保修 质保 保几年 warranty guarantee
  Shelf life: 保质期 有效期 过期 能放多久 shelf_life expire expiry expiration
  Origin: 产地 哪里产 哪产 哪里生产 进口 国产 origin made_in
  Waterproofing: 防水 防雨 下雨 淋雨 waterproof water_resistant rain
  Care: 洗涤 怎么洗 机洗 手洗 水洗 干洗 清洗 保养 wash washable care clean
  Storage: 保存 储存 存放 冷藏 storage
  Directions: 用法 怎么用 怎么吃 怎么泡 怎么喝 咋用 咋吃 咋泡 使用方法 directions to_use i_use
  Fit: 版型 宽松 修身 男款 女款 男生 女生 男士 女士 男女 unisex slim loose
  Season: 季节 冬天 夏天 春天 秋天 春秋 season winter summer
  Skin type: 肤质 油皮 干皮 混油 混干 skin
  Allergens: 过敏原 过敏 麸质 allergen allergens allergy gluten
  Brand: 品牌 牌子 brand who_makes
  Type: 类型 滚筒 波轮

# Ways to rank the products in view: by which aspect, and whether the lower figure wins.
scales:
  cheaper: {by: Price, wins: lower, words: 便宜 实惠 价格低 cheaper cheapest less_expensive least_expensive costs_less}
  dearer: {by: Price, wins: higher, words: 贵 价格高 dearer pricier more_expensive most_expensive costs_more}
  quieter: {by: Noise, wins: lower, words: 安静 静音 声音小 声音更小 声音最小 噪音小 噪音低 噪音更小 噪音最小 quieter quietest}
  lighter: {by: Weight, wins: lower, words: 轻 轻便 lighter lightest}
  roomier: {by: Capacity, wins: higher, words: 容量大 容量更大 容量最大 装得多 能装 bigger biggest larger largest holds_more}

# Words that show what a question is for: a sum, whether something is needed, a summary, a rating.
money: 钱 价 费 卖 元 块 到手 优惠 折 券 贵 便宜 一共 总共 price priced prices cost costs charge fee total how_much_is how_much_are how_much_for cheap cheaper damage quote
necessity: 要不要 用不用 需不需要 还用 还得 是否需要 do_i_need do_you_need will_i_need do_i_have_to does_it_need
comparing: compare comparison 对比一下 比较一下 比一比
overview: special stand_out 亮点 介绍 怎么样 咋样 好不好 好用 好吃 特点 卖点 优点 参数 详情 质量 tell_me more_about describe details features specs any_good quality
reviews: 评价 口碑 评论 好评 差评 买过的 review reviews rating ratings

# A request for a product's card has a word of `picture`, and no rare word but those of `showing`.
picture: 图 图片 照片 长什么样 长啥样 链接 picture pictures photo photos pic pics image images link look_like looks_like
showing: 发 张 拍 看 瞧 有 实物 实拍 细节 show see send share view real
# So has one that names a product, and says nothing but one of these.
looking: 再看看 看看 看下 看一下 看一看 瞧瞧 show see view look_at have_a_look_at take_a_look_at

# Words in the heading of the article that stands for a whole topic, the likeliest first.
headings:
  shipping.time: 什么时候发货 发货时间 多久发货 配送时效 delivery_time shipping_time delivery_take shipping_take dispatch order_ship
  shipping.fee: 包邮 邮费 配送费 shipping_cost shipping_fee shipping_rate free_shipping
  shipping.carrier: 什么快递 哪家快递 carrier courier
  shipping.region: 配送范围 发货范围 where_do_you_ship international
  return_refund.policy: 无理由 退货政策 退换货 退货 return_policy returns return
  return_refund.postage: 运费险 退货运费 退货邮费 寄回的运费 来回运费 return_shipping return_postage return_label free_returns returns_are_free
  return_refund.request: 无理由 退货政策 退换货 退货 return_policy returns return
  return_refund.problem: 质量问题 破损 damaged faulty defective
  return_refund.progress: 退款多久 到账 退款 refunds refund
  order_change.cancel: 取消订单 cancel cancellation
  order_change.other: 修改订单 change_my_order
  invoice.policy: 开发票 发票 invoice invoices receipt
  price_protection.ask: 价保 保价 差价 price_protection price_adjustment
  product.size: 尺码表 选尺码 size_guide size_chart what_size sizing
  product.authenticity: 正品 authentic genuine
  purchase.pay: 付款方式 支付方式 payment
