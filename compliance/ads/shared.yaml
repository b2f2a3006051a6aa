# What every pack shares. docs/compliance.md explains the notation.
words:
  DIGIT: 0 1 2 3 4 5 6 7 8 9 一 二 两 三 四 五 六 七 八 九 十 百 千 万 半 几
  PERIOD: 秒 秒钟 分钟 小时 天 日 夜 晚 周 星期 个星期 个月 疗程 个疗程 周期 个周期
  DOSE: 次 盒 瓶 贴 粒 片 杯 包 袋 支 针 副 喷 抹 滴 口
  ENTIRELY: 100% 百分百 百分之百 绝对
  GUARANTEE: ENTIRELY 保证 确保 担保 承诺 包你 包您 保你 保您 保准 一定能 肯定能 必定 必能
  DISCLAIMER: >
    不能承诺 无法承诺 不敢承诺 不承诺 不作承诺 不能保证 无法保证 不敢保证 不保证 没法保证
    没办法保证 不敢说 不能说 不会说 不敢称 不能宣称 不宣称 不得宣称 不能代替 不能替代
    不可代替 不可替代药 不具有 不具备 不涉及 不用于 不能用于 不可用于 不适用于 不适合
    不建议 不代表 谈不上 算不上 未必是 不一定是 请勿相信 不要相信 请勿轻信 谨防 不参与 不支持
  DENIAL: 不是 并非 不能 无法 不可 不会 不含 没有 不做 不搞 不提供 不存在 禁止 严禁 请勿
  # A key word that only overlaps one of these is an accident of spelling.
  INNOCENT: >
    太极 电极 阳极 阴极 正极 负极 南极 北极 积极 消极 两极 双极 磁极 二极管 三极管
    吊顶 屋顶 楼顶 头顶 封顶 置顶 锅顶 帽顶 车顶 房顶 篷顶 柜顶 机顶 圆顶
    最近 最后 最终 最初 最迟 最晚 最少 最多 最起码 第一时间 第一次 第一步 第一眼 第一印象
    首页 首先 首付 首饰 首次 首单 首尾 衣领 圆领 立领 翻领 高领 v领 方领 申领 认领 先领
    领先用 领券 领取 单独 转运中 转运费 转运站 转运仓 转运单 快递转运 开运动 开运费 开光泽 开光源
    炎热 炎炎 炎夏 毛病 通病 诟病 弊病 病句 强迫症 困难症 恐惧症 拖延症 尴尬症 懒癌 直男癌
    痛点 痛快 心痛 疾风 疾驰 疾速 治愈系 治愈感 治愈风 治愈色 三明治 政治 整治 自治 明治
    猪肝 鸡肝 鹅肝 鸭肝 牛肝 胃口 肺腑 内胆 大胆 蒸汽 心肝 肺活量 香肠 火腿肠 腊肠 电脑 脑洞
    包包 书包 背包 钱包 红包 面包 打包 挎包 拎包 手提包 单肩包 双肩包 这个包 那个包 三包 大礼包
    环保 质保 价保 联保 延保 社保 医保 保本店 保本品 保本产品 保本次 保过期 过期 过敏源 过年
    一生发 发生 产生 卫生 女生 男生 学生 先生 陌生 发货 发票 开发票 发卡 发夹 风水洗 防风水
    防脱落 防脱线 防脱丝 防脱钩 防脱扣 防脱色 防脱手 防脱滑 防脱设计 完美白 甜美白 唯美白 优美白
    柔美白 精美白 美白色 显瘦身 纤瘦身 清瘦身 瘦身材 瘦身形 瘦身姿 显瘦脸 显瘦腿 纤瘦腿 通便捷
    通便利 交通便 沟通便 普通便 通经典 透明目 说明目 证明目 平安神 冰箱 风湿度 空调经 色调经
    国宴会厅 国家电网 中央空调 中央净水 中央厨房 总理由 全球购 全国联保 全国包邮 世界杯 品牌
    独特供 奇特效 独特效 特效果 招财猫 公主任 包治具 中风格 中风量 中风速 中风档 中风险 其中风
    计中风 高中风 空中风 适中风 脚气垫 取消炎 取消肿 性感冒 十万能 万能够 祖传统 王者荣耀

# These excuse a finding under any rule.
unless: |
  DISCLAIMER ~6 _
  DENIAL _

shop_term:
  category: shop_term
  article: 店铺自定规则
  advice: 这是本店的禁用词，请删除或换一种说法。

# Regular expressions by which a rewrite tells a modifier from the point of a sentence.
grammar:
  # A clause with none of these is a title or a label.
  prose: >-
    [是的了会让就都也对吧呢哦啦吗您你我它这那被把很还]|可以|能够|(?<![智性功节])能(?![效量])|具有|[有能可] *$|\b(?:is|are|it|we|you|this|our|the|will|can|to|for|and)\b
  # A modifier follows one of these.
  pointer: >-
    ^ *|[这那本该此一][款件台个种双瓶盒套]|本店|[的:【「《“]|推荐|采用|选用|\b(?:this|our|the)\s
  # This joins a modifier to its noun, and goes with it.
  link: (?:之一)?的
  # These lead in to a claim, and go with it.
  lead_in: 可以|能够|保证|有效
