# What every pack in packs/ shares. Rules match text after folding its width, case, traditional
# characters, spaces, symbols and emoji.
#
# A rule's fields:
#   match              the structures that it flags, one a line
#   other_senses       structures in which a key word means something else
#   unless             surroundings that excuse a finding; `_` stands for the finding
#   needs_evidence     evidence can excuse it; with `provable_if`, only in those surroundings
#   medical_goods_may  the rule does not apply to the shop's `medical_categories`
#   rewrite            a lawful word, and the phrases that it replaces
#   drop_clause        a rewrite drops the whole clause, amounts included
#   topics             the classifier reports under this rule in clauses with one of these concepts
#   flags, passes      examples, which run as tests
#
# In a structure:
#   *最          the key word; without a star, the first step
#   SCOPE        any word of that class, listed under `words`
#   好|佳        either word
#   的?  DIGIT+  an optional step, a repeated step
#   ~4           up to four characters of the same clause
#   $  ,         the edge of a clause, the punctuation that ends one
#   (DIGIT)      must be there, but is no part of the finding
#
# After changing a pack's words, or the examples or concepts in classifier/, run
# `python -m compliance.ads.classifier.train` (it needs the `dev` extra) and commit the weights.
words:
  DIGIT: 0 1 2 3 4 5 6 7 8 9 一 二 两 三 四 五 六 七 八 九 十 百 千 万 半 几
  PERIOD: 秒 秒钟 分钟 小时 天 日 夜 晚 周 星期 个星期 个月 疗程 个疗程 周期 个周期
  DOSE: 次 盒 瓶 贴 粒 片 杯 包 袋 支 针 副 喷 抹 滴 口
  ENTIRELY: 100% 百分百 百分之百 绝对
  GUARANTEE: ENTIRELY 保证 确保 担保 承诺 包你 包您 保你 保您 保准 一定能 肯定能 必定 必能
  DISCLAIMER: >
    不能承诺 无法承诺 不敢承诺 不承诺 不作承诺 不能保证 无法保证 不敢保证 不保证 没法保证 没办法保证 不敢说
    不能说 不会说 不敢称 不能宣称 不宣称 不得宣称 不能代替 不能替代 不可代替 不可替代药 不具有 不具备 不涉及
    不用于 不能用于 不可用于 不适用于 不适合 不建议 不代表 谈不上 算不上 未必是 不一定是 请勿相信 不要相信
    请勿轻信 谨防 不参与 不支持 保证不了 承诺不了 不能确保 无法确保 不好说 不能确定 不算是 称不上 不敢自称
    没有办法保证 不能百分百 不是百分百 不能100% 不能做到 做不到
  DENIAL: 不是 并非 不能 无法 不可 不会 不含 没有 不做 不搞 不提供 不存在 禁止 严禁 请勿
  CANNOT: >
    不能 无法 没法 没办法 不可以 不可能 不一定 不一定能 不一定会 未必 未必能 未必会 不见得 不见得能 别指望 不要指望
    不能指望 不具有 不具备 起不到 达不到 不是用来 不是用于
  # These may stand between a denial and what it denies.
  AUXILIARY: 它 这个 帮 帮助 您 你 用来 用于 起到 达到 直接 真的 真正 有效 完全 保证 都 就 每个人
  # A finding that begins with one of these is denied by a bare 不 or 没.
  MODAL: >
    能 会 可以 有 具有 是 算 一定 肯定 绝对 保 包 承诺 确保 担保 治 属于 招财 辟邪 开光 代表
  SEE_DOCTOR: >
    就医 就诊 看病 看医生 看看医生 看下医生 看大夫 去医院 到医院 上医院 问医生 问问医生 问下医生 问一下医生 问大夫
    问问大夫 咨询医生 咨询医师 咨询专业医生 咨询药师 咨询一下医生 咨询下医生 找医生 听医生 遵医嘱 看兽医 找兽医 咨询兽医
  # A key word that only overlaps one of these is an accident of spelling.
  INNOCENT: >
    太极 电极 阳极 阴极 正极 负极 南极 北极 积极 消极 两极 双极 磁极 二极管 三极管 吊顶 屋顶 楼顶 头顶
    封顶 置顶 锅顶 帽顶 车顶 房顶 篷顶 柜顶 机顶 圆顶 最近 最后 最终 最初 最迟 最晚 最少 最多 最起码
    第一时间 第一次 第一步 第一眼 第一印象 首页 首先 首付 首饰 首次 首单 首尾 衣领 圆领 立领 翻领 高领
    v领 方领 申领 认领 先领 领先用 领券 领取 单独 转运中 转运费 转运站 转运仓 转运单 快递转运 开运动
    开运费 开光泽 开光源 炎热 炎炎 炎夏 毛病 通病 诟病 弊病 病句 强迫症 困难症 恐惧症 拖延症 尴尬症 懒癌
    直男癌 痛点 痛快 心痛 疾风 疾驰 疾速 治愈系 治愈感 治愈风 治愈色 三明治 政治 整治 自治 明治 猪肝
    鸡肝 鹅肝 鸭肝 牛肝 胃口 肺腑 内胆 大胆 蒸汽 心肝 肺活量 香肠 火腿肠 腊肠 电脑 脑洞 包包 书包 背包
    钱包 红包 面包 打包 挎包 拎包 手提包 单肩包 双肩包 这个包 那个包 三包 大礼包 环保 质保 价保 联保
    延保 社保 医保 保本店 保本品 保本产品 保本次 保过期 过期 过敏源 过年 一生发 发生 产生 卫生 女生 男生
    学生 先生 陌生 发货 发票 开发票 发卡 发夹 风水洗 防风水 防脱落 防脱线 防脱丝 防脱钩 防脱扣 防脱色
    防脱手 防脱滑 防脱设计 完美白 甜美白 唯美白 优美白 柔美白 精美白 美白色 显瘦身 纤瘦身 清瘦身 瘦身材
    瘦身形 瘦身姿 显瘦脸 显瘦腿 纤瘦腿 通便捷 通便利 交通便 沟通便 普通便 通经典 透明目 说明目 证明目
    平安神 风湿度 空调经 色调经 国宴会厅 国家电网 中央空调 中央净水 中央厨房 总理由 全球购 全国联保 全国包邮
    世界杯 品牌 独特供 奇特效 独特效 特效果 招财猫 公主任 包治具 中风格 中风量 中风速 中风档 中风险 其中风
    计中风 高中风 空中风 适中风 脚气垫 取消炎 取消肿 性感冒 十万能 万能够 祖传统 王者荣耀 排油烟 排油管
    排油口 排油槽 排油孔 热水器 清火锅 抗衰减 哥们 衍生 发展 发出 更新 全新 冠军版 蝴蝶结 打结 节奏 气质
    脾气 效果图 中国风 海军风 海军蓝 海军领 记忆棉 记忆功能 记忆模式 记忆枕 断电记忆 处理 疗养院 清血渍
    洗血渍 血渍 血迹 抗压 加热 散热 内部 全部 局部 供应 供电 供水 供暖 病假 生病了 疫情 宫廷风 宫格
    化妆 国家标准 考虑 上楼 安检 消费券 血压计 血糖仪 血糖试纸 治理 治安 治具 乔治 防治虫 法治 统治 惩治
    炎暑 炎日 炎黄 病态 病娇 生病 山药 芍药 农药 火药 斑马 斑点 斑斓 斑驳 斑纹 光斑 豹斑 锈斑 霉斑
    油斑 水斑 石斑 斑鸠 红豆 小清新 保暖 小心机 晚癌 纠结症 选择症 健忘症 综合症候 油烟机 极简 极速退
    首都 保修 保质 保留 保持 保存 保价 保养期 玻尿酸 药棉 药盒 药水 药箱 着凉感冒 受凉感冒 和胃部 温和
    首重 包好点 包好些 一包好 微信公众号 微信小程序 至尊贵 小脚 视觉神经 温暖 病情要紧 空调病 住院部
    加强筋 肿瘤医院 第一站 超级品牌日 热水 面疙瘩 疙瘩汤 闭口式
  CHAT: >
    亲 您 客官 小妹 妹子 小二 这边 咱们 哦 呢 哈 哟 啦 吗 嘛 呀 吧 订单 快递 物流 配送 发货 退款
    售后
  CLOTHING: >
    面料 版型 剪裁 内里 里衬 加绒 加厚 保暖 毛呢 羊毛 羊绒 针织 羽绒 夹棉 毛领 高领 立领 领口 连帽
    袖口 罗纹 螺纹 收口 束脚 裤脚 下摆 松紧 腰头 高腰 裙 裤 衫 衣 外套 夹克 穿 显瘦 遮肉 减龄 修饰
    视觉 印花 图案 配色 色调 冷风 防风 挡风

# These excuse a finding under any rule, and whatever lies inside it. `_` is where it begins.
negations: |
  DISCLAIMER ~6 _
  DENIAL|CANNOT _
  CANNOT AUXILIARY+ _
  不|没|未 _ MODAL

# Concepts that keep a category's claim standing, if a cut leaves one of them in the clause.
leftovers:
  authority: state
  medical: anatomy illness remedy
  superstition: fate spirit
  education: attainment examiner
  investment: profit rise
  property: profit rise
  price: distress

shop_term:
  category: shop_term
  article: 店铺自定规则
  advice: 这是本店的禁用词，请删除或换一种说法。

# Regular expressions by which a rewrite tells a modifier from the point of a sentence.
grammar:
  # A clause with none of these is a title or a label.
  prose: >-
    [是了让就也吧呢哦啦吗您你我它这那很请]|会(?![员议所])|都(?!市)|(?<![成首])对(?![开讲联戒])|可以|能够|具有|需要|得到|作为|成为|竟然|居然|已经|已获|未来|能力|效果|作用|[有能可] *$|^ *[能可] |\b(?:is|are|it|we|you|this|our|the|will|can)\b
  # A modifier follows one of these.
  pointer: >-
    ^ *|[这那本该此一][款件台个种双瓶盒套]|本店|[的:【「《“]|推荐|采用|选用|\b(?:this|our|the)\s
  # This joins a modifier to its noun, and goes with it.
  link: (?:之一)?的
  # These lead in to a claim, and go with it.
  lead_in: 可以|能够|保证|有效
  # These tie a clause to the one before or after it, and go when that one does.
  looks_back: '^ *(?:而且|并且|所以|因此|但是?|不过|同时|另外|还(?=[很能可会有])|(?:and|but|so) )'
  looks_ahead: 虽然|尽管|因为|由于|不仅|不但
  # These cannot end a clause without a word of degree: 这款很实惠.
  adjective: 实惠|舒适|好用|好吃|好看|出色|专业|新鲜|时尚|先进|受欢迎
  degree: 很
  # These swaps can end a clause, but cannot describe a noun.
  noun: 好选择
  # A word for goods ends in one of these. A cut must leave such a word in the clause.
  goods: >-
    [衣裤裙衫袄袜鞋靴帽巾套装服袍毯枕垫帘席箱包袋夹伞镜表链串镯环坠戒扣绳珠饰佩锁茶酒奶乳汁饮米粉油盐糖蜜酱醋糕饼酥果枣
    菜肉蛋鱼虾蟹菇参豆仁粮汤粥丸片膏霜露膜皂贴剂棒笔纸书册卡机器仪灯炉灶锅壶杯碗盘瓶罐盆桶刀勺筷具柜桌椅凳床架板车胎球琴
    刷梳扇盒棉绒丝瓜莓桃梨橙柚麦荞芝窝砂]|
    [男女童新]款|恤|夹克|马甲|背心|内裤|文胸|[棉蚕丝空调绒]被|被子|摆件|挂件|貔貅|水晶|玛瑙|翡翠|[曜宝玉晶]石|[田白碧]玉|咖啡|可可|
    枸杞|栗子|阿胶|胶囊|酵素|益生菌|精华|[衣发肤妆浴华]液|[泉净肤妆香发]水|口红|眼影|[挂拉凉汤]面|零食|食品|饮料|电视|电脑|空调|平板|
    音响|电池|沙发|帐篷|头盔|模型|积木|课程|教材|公寓|住宅|面料|用品
  not_goods: 代表|外表|[全地眼]球|[危时商生有心契动]机|[利神武]器|配套|[楼底全]盘|[吐催下]奶|通知书|[证秘]书|效果|[成结后如]果|天花板|老板|上车
  # These take the phrase after them as their object, and cannot stand without it.
  governs: 有|具有|含有|适合|适用|针对|有助于|帮助|改善|提高|提升|增强|促进|降低|减轻|保持|解决|坚持|堪称|称为|誉为|获得|通过|能|可|更|再|不|没
  # These end the phrase before them.
  bound: 级|级别|者|们|人|人士|朋友|般|式|型|性|率|力|度
  # These name the amount after them, and stay with it when the rest of a clause goes.
  price_label: 到手价?|[标售现总单]价|活动价|券后价?|合计|仅[售需]|只[要需]|运费
  # A clause with one of these states a condition, a limit or a term, which the text then lacks.
  qualifies: >-
    如果|假如|要是|若|的话|只有|只限|仅限|除[了非]|除外|否则|必须|须|需要|才[能可会有]|不[能可得要支适含退换包予宜]|无法|勿|禁|忌|慎|之?[前后内]再|以[上下内]|[退换]货|退款|退换|包邮|运费|保修|质保|发票|发货|[\d一两二三四五六七八九十半]+ ?(?:天|日|小时|个月|年|周|岁|[元块折%])|\b(?:if|unless|only|except|must|not|cannot|within|refunds?|returns?|warranty)\b
  # A clause that begins with one of these is incomplete without the one before.
  depends: ' *(?:否则|不然|才|就|则|方可|即可|的话|除此|其[他它余]|这[种类些样]情况|(?:otherwise|then)\b)'
  # A bare yes, which would still affirm the clause after it.
  assent: (?:亲亲?|嗯+)?(?:是|对|有|能|会|可以|当然|当然可以|肯定|没问题|没错|管用|有用|yes|sure|absolutely)[的哦呢啊呀哈亲]*
