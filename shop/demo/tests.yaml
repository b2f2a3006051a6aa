# `zhanggui test` 逐段播放这些对话。写法见 docs/answers.md。
- name: 会员从问候到下单
  product: SKU_88921
  tags: [88vip]
  messages:
    - {say: 你好, intent: smalltalk, has: [AI 客服, 冲锋衣]}
    - {say: 这件防水吗, intent: product, has: 15000毫米, priced: no}
    - {say: 165/110斤穿什么码, intent: product, has: M 码}
    - {say: 多少钱, intent: price, total: 398.05, has: ¥398.05}
    - {say: 两件, total: 777.10}
    - {say: 包邮吗, intent: shipping, has: 包邮}
    - {say: 好的我要了, intent: purchase, total: 777.10, has: /demo/checkout/}
    - {say: 谢谢, intent: smalltalk, priced: no}

- name: 游客看到的是游客价
  product: SKU_88921
  messages:
    - {say: 到手多少, total: 419, lacks: ¥398.05}
    - {say: 我是88VIP，多少钱, total: 419}
    - {say: L码，我要下单, intent: purchase, total: 419, has: /demo/checkout/}

- name: 改数量和尺码
  product: SKU_88921
  messages:
    - {say: 两件多少钱, total: 818}
    - {say: 不对三件, total: 1267}
    - {say: L呢, total: 1267, has: L}
    - {say: 改成1件, total: 419}
    - {say: 不要L要M, total: 419, has: (M)}
    - {say: XXXL有吗, priced: no, has: S、M、L、XL、XXL}
    - {say: L码两件M码一件, total: 1267}

- name: 优惠码
  product: SKU_88921
  tags: [88vip]
  messages:
    - {say: 多少钱, total: 398.05}
    - {say: 我有优惠码 ABC123, total: 398.05, has: 没有找到}
    - {say: welcome20, intent: price, total: 379.05}
    - {say: 不用优惠码了, total: 398.05}

- name: 不同尺码不同价
  messages:
    - {say: 登山鞋多少钱, total: 309}
    - {say: 42码呢, total: 329}
    - {say: 45码呢, priced: no, has: 38、39}
    - {say: 要43的, total: 349}

- name: 加减购物车
  product: SKU_88921
  messages:
    - {say: 多少钱, total: 419}
    - {say: 再加一包坚果, total: 508}
    - {say: 还要两双袜子, total: 516}
    - {say: 袜子不要了, total: 508, lacks: 登山袜 ×}
    - {say: 面霜多少钱, total: 159}
    - {say: 也加上, has: [冲锋衣, 坚果, 面霜]}
    - {say: 只要冲锋衣, total: 419}
    - {say: 清空购物车, priced: no}

- name: 接受凑单建议
  product: SKU_88922
  messages:
    - {say: 怎么凑单, intent: price, total: 179}
    - {say: 那就加上, has: (S)、}
    - {say: 下单, intent: purchase}

- name: 问完两样再问一起
  messages:
    - {say: 冲峰衣多少钱, total: 419}
    - {say: 抓绒衣呢, total: 179}
    - {say: 一起多少钱, total: 548}
    - {say: 下单, intent: purchase, total: 548}

- name: 繁体字和一句话里的两件商品
  messages:
    - {say: 兩件衝鋒衣和一包堅果多少錢, total: 907}
    - {say: 坚果不要了, total: 818}

- name: 好几款都对得上
  messages:
    - {say: 在吗, intent: smalltalk}
    - {say: 洗衣机多少钱, intent: price, priced: no, has: 哪一款}
    - {say: 第二个, total: 1499}
    - {say: 噪音大吗, has: 58分贝}
    - {say: 那第三个呢, intent: product, has: 52分贝}
    - {say: 两个有什么区别, cards: [WM_02, WM_03]}
    - {say: 包安装吗, has: 不另收安装费}
    - {say: 就要这个, intent: purchase, total: 1999}

- name: 名字的一部分
  messages:
    - {say: 静音洗衣机多少钱, priced: no, cards: [WM_06, WM_07]}
    - {say: 白汀的, total: 3199}
    - {say: 保修几年, has: 整机5年}
    - {say: 支持花呗吗, has: 分期, priced: no}

- name: 店里没有的商品不报价
  product: SKU_88921
  messages:
    - {say: 有X99吗，多少钱, priced: no, cards: [], lacks: ¥}
    - {say: 手机多少钱, priced: no, cards: [], lacks: ¥}
    - {say: 是的, total: 419}

- name: 没说是哪件
  messages:
    - {say: 两件多少钱, priced: no, has: 哪件商品}
    - {say: 冲锋衣, total: 818}

- name: 颜色、尺码和库存
  product: SKU_88923
  messages:
    - {say: 黑色XL有货吗, intent: product, has: 暂时缺货}
    - {say: L呢, has: 黑色 L 有货}
    - {say: 多少钱, total: 89, has: 黑色 / L}
    - {say: 换成蓝色, total: 89, has: 蓝色 / L}
    - {say: 能机洗吗, has: 冷水机洗}

- name: 尺码只按尺码表说
  product: SKU_88925
  messages:
    - {say: 有尺码表吗, has: 170-176}
    - {say: "175", has: L 码}
    - {say: 160斤, has: [身高对应 L, XL 码]}
    - {say: 身高200体重90斤穿多大, has: 不敢随便推荐}
    - {say: 不用了, intent: smalltalk}
    - {say: 登山鞋175穿多大, has: 没有尺码表}

- name: 配送
  product: FOOD_02
  messages:
    - {say: 包邮吗，多久发货, intent: shipping, has: [包邮, 48小时]}
    - {say: 发新疆包邮吗, has: ¥15.00}
    - {say: 杭州呢, has: 寄到杭州包邮}
    - {say: 发什么快递, has: 中通}
    - {say: 能发美国吗, has: 不在配送范围}
    - {say: 多少钱, total: 59}

- name: 资料里没有的不乱说
  product: FOOD_01
  messages:
    - {say: 保质期多久, has: 8个月}
    - {say: 孕妇能吃吗, has: [没有查到, 人工], lacks: 肤质}
    - {say: 不用了, intent: smalltalk}
    - {say: 是正品吗, has: 防伪码}

- name: 一句话两个问题
  product: SKU_88921
  messages:
    - {say: 防水吗，多少钱, total: 419, has: 15000毫米}
    - {say: 有红色的吗, has: 岩灰色}

- name: 退货
  messages:
    - {say: 退货运费谁出, intent: return_refund, has: 来回运费}
    - {say: 我要退货, has: [7天, 订单号]}

- name: 改地址，中途问别的也可以
  messages:
    - {say: 我要改地址, intent: order_change, has: 订单号}
    - {say: 冲锋衣多少钱, total: 419}

- name: 发票
  messages:
    - {say: 能开发票吗, intent: invoice, has: 电子发票}
    - {say: 订单号20270301123456, intent: invoice}

- name: 游客查订单
  messages:
    - {say: 我的快递到哪了, intent: order_status}

- name: 是不是真人
  messages:
    - {say: 你是真人吗, intent: smalltalk, has: [AI, 不是真人]}
    - {say: 转人工, intent: human, handoff: yes}

- name: 两次没听懂就转人工
  messages:
    - {say: 阿斯顿发, intent: unknown, has: 没太明白}
    - {say: 啊飞洒地方, handoff: yes}

- name: 投诉
  product: SKU_88921
  messages:
    - {say: 什么破店，我要投诉, intent: human, has: 抱歉, priced: no, handoff: yes}

- name: In English
  product: SKU_88921
  tags: [88vip]
  messages:
    - {say: "How much is this?", total: 398.05}
    - {say: "I'm 175cm and 70kg, what size?", has: size L}
    - {say: two of them, total: 777.10, has: (L)}
    - {say: add some socks, has: Hiking Socks}
    - {say: remove the socks, total: 777.10}
    - {say: "I'll take it", intent: purchase, total: 777.10}

- name: 先报身高体重，再说商品
  messages:
    - {say: 175cm 70kg 冲锋衣穿什么码, has: 适合 L 码, lacks: 没有查到}

- name: A code and its product in one question
  messages:
    - {say: "How much is the jacket with code WELCOME20?", total: 419.00, has: sign in}

- name: 从“有什么”到“已付款”
  messages:
    - {say: 有什么冲锋衣, cards: SKU_88921}
    - {say: 165/110斤穿什么码, has: M 码}
    - {say: 防水吗, has: 静水压}
    - {say: 多少钱, total: 419.00, has: (M)}
    - {say: 已付款, intent: purchase, priced: no, has: 订单页面, lacks: checkout}
    - {say: 拍好了, priced: no}

- name: 不管问什么，提到的商品就是在聊的商品
  messages:
    - {say: 你们卖什么, has: 洗衣机, lacks: 服务}
    - {say: 冲锋衣能退吗, has: 无理由, lacks: 定金}
    - {say: 团购多少钱, total: 419.00}
    - {say: 羽绒服能开发票吗, intent: invoice}
    - {say: 多少钱, has: 羽绒服, priced: yes}
    - {say: 定金能退吗, has: 退还定金}

- name: 问“哪个更”就给结论
  messages:
    - {say: 冲锋衣和羽绒服哪个便宜, has: 冲锋衣更便宜}
    - {say: 多少钱, total: 419.00}
    - {say: 哪个轻, has: 不好下结论}
    - {say: WM_05和WM_07哪个更安静, has: [洗烘一体机更安静, 42分贝, 48分贝]}
    - {say: 哪个容量大, has: 都是 10公斤}
    - {say: 便宜的那个呢, has: 轻音滚筒洗衣机更便宜}
    - {say: 两台, has: 轻音滚筒洗衣机 ×2}

- name: “两个都要”是各一件
  messages:
    - {say: 口红豆沙色多少钱, has: 新疆}
    - {say: 多少钱, has: 个别地区运费另计, lacks: 新疆}
    - {say: 枫叶红呢, lacks: [新疆, 88VIP]}
    - {say: 两个都要, has: [(豆沙色), (枫叶红)], lacks: ×2}
    - {say: 面霜也来一个, has: 面霜}
    - {say: 不要口红了, total: 159.00, lacks: 口红}

- name: 页面上的商品和延保一起算
  product: WM_06
  messages:
    - {say: 延保多少钱, total: 199.00}
    - {say: 一起多少, total: 3398.00}

- name: 还是要刚才那个
  product: WM_04
  messages:
    - {say: WM_08多少钱, total: 3999.00}
    - {say: 比刚才那个贵多少, has: "2,399.00"}
    - {say: 还是要刚才那个, total: 2399.00}

- name: 一个字的颜色和名字
  product: SKU_88923
  messages:
    - {say: 一件黑L一件白M, has: [黑色 / L, 白色 / M]}
    - {say: 有鞋吗, has: 登山鞋有货}
    - {say: 登山鞋41码和袜子五双一共多少, has: 登山袜 ×5}
    - {say: 少两双, has: 登山袜 ×3}
    - {say: 鞋换42, has: [(42), 登山袜 ×3]}
    - {say: 把靴去掉, priced: no, has: 去掉哪一件}
    - {say: 鞋不要了, has: 登山袜 ×3, lacks: 登山鞋}

- name: 没选尺码就下单，先问尺码再给链接
  messages:
    - {say: 我要买冲锋衣, total: 419.00, has: [按 S 报价, 哪个尺码], lacks: /demo/checkout/}
    - {say: L, total: 419.00, has: [(L), /demo/checkout/]}

- name: 平常话里的一个字不是商品名
  product: SKU_88921
  messages:
    - {say: 两件一起多少钱, total: 818.00}
    - {say: 加上坚果, has: 坚果}
    - {say: 取消坚果, total: 818.00}
    - {say: 服了, lacks: 羽绒服, has: 人工客服}

- name: 清单里便宜的那个
  messages:
    - {say: 洗衣机推荐, intent: recommend}
    - {say: 要便宜的那个, has: 更便宜}
    - {say: 多少钱, total: 2399.00}

- name: 没有量词的数字是鞋码
  product: SKU_88926
  messages:
    - {say: 来双40的, total: 329.00}
    - {say: 换成39, total: 309.00, has: (39)}
    - {say: 改成2, has: (39) ×2}

- name: 挑色号不是挑别的商品
  product: COS_03
  messages:
    - {say: 哪个色号显白, has: 奶茶色, lacks: 面霜}
    - {say: 奶茶色多少钱, has: (奶茶色)}

- name: 那个羽绒的，两件都要同一个码
  product: SKU_88921
  messages:
    - {say: 多少钱, total: 419.00}
    - {say: 那个羽绒的呢, has: 羽绒服}
    - {say: 两件都要L, has: [冲锋衣 (L), 羽绒服 (L)], lacks: ×2}

- name: 比完再挑一个
  messages:
    - {say: WM_04和WM_06有什么区别, has: 对比}
    - {say: 第一个, total: 2399.00}
