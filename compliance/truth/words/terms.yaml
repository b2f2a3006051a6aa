# What answers and facts talk about, in both languages, so that a paraphrase or a translation reads
# as the same term. Entries are parted by commas or lines, and (a|b|) is a choice. English plurals
# are implied. The longest entry wins, and an entry may stand under several terms.

# A fact that has the first term also bears out the others.
implies:
  shipping: [arrival, dispatch]
  arrival: [shipping]
  dispatch: [shipping]
  express: [shipping, arrival]
  return: [refund, send_back]
  send_back: [return, refund]
  repair: [send_back]
  cleaning: [send_back]
  spares: [replacement]
  refund: [return]
  exchange: [replacement, spares, send_back]
  replacement: [exchange, spares]
  warranty: [repair, replacement, spares, send_back]
  extended_warranty: [warranty]
  under_warranty: [warranty]
  out_of_warranty: [warranty]
  before_dispatch: [dispatch]
  after_dispatch: [dispatch]
  price_match: [refund, return]
  subsidy: [discount]
  coupon: [discount]
  gift: [included, gift_offer]
  trial: [return, refund, send_back]
  waterproof: [splashproof]
  filter: [replacement, spares]
  rice_cooker: [pan]
  free: [prepaid]
  depth: [thickness]
  thickness: [depth]
  pickup: [showroom]
  machine_wash: [washing]
  hand_wash: [washing]

# A fact that has the first term rules out the others.
excludes:
  backorder: [in_stock]
  opened: [unopened]
  unopened: [opened]
  before_dispatch: [after_dispatch]
  after_dispatch: [before_dispatch]
  under_warranty: [out_of_warranty]
  out_of_warranty: [under_warranty]

terms:
  grammar:
    not: |
      不, 没, 没有, 无, 未, 非, 勿, 别, 否, 禁止, 严禁, 避免, 无法, 没法, 没办法, 不(能|可以|可|了|行|接受|办理|承担|负责|推荐|允许|开|做|算|给|予|具备|配|能够|太适合|太建议|支持|提供|适用|适合|建议|宜|含|包含|包括|带|附带|参与|参加|享受|在|属于|会|再|是|要|得|需要|用), 无需, 暂无, 单独购买, 缺货, 售罄, 卖完, 没货, 无货, out of stock, sold out, 另(购|售|行购买), 自(备|行购买), 失效
      no, not, non, never, nor, neither, none, without, cannot, unable, avoid, skip, closed, 休息, 闭店, instead of, rather than, excluded, ineligible, unavailable, (can|won|don|doesn|isn|aren|wouldn|shouldn|didn|hasn|haven)'t, (sold|bought|buy it|buy one) separately, void(ed|)
    can: 包退, 包换, 可, 可以, 能, 支持, 只, 仅, 均, 都, 就, 即, 需, 需要, 请, 建议, can, may, only, just, will, we'll, you'll, please
    but: 但, 但是, 不过, 而, 所以, 因此, 否则, 然后, but, however, although, though, while, whereas, so, otherwise, which, because, since, then
    and: 和, 与, 及, 以及, 或, 或者, 并, 并且, 且, and, or, plus, vs, versus, compared (to|with), against, than
    except: 除外, 除了, 除非, 以外, 之外, except, excluding, unless, apart from, other than, exception of
    if: 如果, 若, 如(需|有|遇), 要是, 假如, 万一, 想要, if, in case, should you, when, once, as long as, provided
    then: 的话
    unsure: |
      (没|没有|未|未能|没能|无法|暂无|暂未)(查到|找到|看到|提到|提及|写|写明|说明|注明|标注|标明|列出|列明|显示|相关|明确|具体|确认|确定|保证|承诺|判断), (查|找|看)不到, 不(太|)(确定|清楚|知道), 不敢, 是否, 能否, 能不能, 有没有, 可不可以, 是不是, 会不会, 支不支持, 包不包, 适不适合, 关于, 至于, 确认, 核实, 咨询
      (couldn't|could not|can't|cannot|didn't|did not|don't|do not|unable to|wasn't able to|not able to) (find|see|confirm|tell|say|know|promise|guarantee|be sure), (don't|do not) have (any|the|that|specific|an|exact|) (information|details|info|figure|data|specifics), not sure, whether, no (information|details|mention|word), nothing (about|on|in)
      (doesn't|does not|don't|do not) (say|mention|list|specify|state|give), (isn't|aren't|not) (listed|mentioned|stated|specified|on (our|the) list), as for, regarding, confirm, (ask|check with) (our|the|a|your), questions about
    buyer: |
      (有|位|名|个|些|的|部分|不少|很多|多数)(买家|顾客|用户|客户), 有人(说|提到|觉得|反馈), (买家|顾客|用户|客户)(们|都|也|普遍|)(说|评价|评论|反馈|反映|提到|表示|觉得|认为|留言), (评价|评论)(里|中|区|说|提到|来看|显示), (条|看)(评价|评论)
      reviewer, (a|one|another|the|in|some|their|customer|buyer|two) review, reviews, (a|one|another|some|several|many|most|other|two) (buyer|customer|shopper|owner), (one|another|some|many) user, (buyers|customers|shoppers|owners|users|people) (say|said|report|mention|find|found|love|like|note|describe)
    compare: |
      往返, 来回, 加上, 加起来, 合计, (in|) total, combined, round trip, more than, 比, 多, 多出, 少, 差, 相差, 剩, 余, 余量, 富余, 空隙, 间隙, 留, 超, 超出, 超过, 窄, 矮, 轻, 短, 更, 倍, 大了, 小了, 高出, 各
      more, less, fewer, than, spare, left, leave, leaving, clearance, gap, room, over, past, short, extra, difference, too, twice, times, each side, (light|heavi|bigg|small|larg|tall|short|long|wid|narrow|deep|high|low|quiet|loud|fast|slow|thinn|thick)er
    about: 约, 大约, 大概, 左右, 将近, 接近, 近, 差不多, 出头, 不到, about, around, roughly, approximately, approx, nearly, almost, just (over|under)
    fit: 放, 装(得|下|进), 塞, 够, 容得下, 带得动, 适合, 合适, fit, enough, suit, handle
    absolute: |
      保证, 绝对, 绝不, 永不, 从不, 一定(能|会|不|可以), 肯定, 百分百, 最(好|佳|强|安全|耐用|便宜|划算|先进|舒服|舒适), 顶级, 第一名, 完全不, 彻底, 根治, 治(愈|好|疗), 包(治|好)
      never, always, definitely, guaranteed (to|not), (i|we) (promise|guarantee), the (best|safest|strongest|finest|cheapest|most), (best|safest|strongest) (on|in), cure, unbreakable, indestructible
    everything: 全场, 全店, 所有(商品|订单), everything, (all|every|any) order, sitewide
    cap: 最高, 最多, 至高, 高达, 封顶, 上限, 面值, 价值, up to, max, maximum, capped, worth, valued at
    yours: 您, 你, 您(的|家), 你(的|家), your, yours, you're, you (have|mentioned|said|are|need|measured), you've
    "yes": 可以的, 是的, 对的, 能的, 有的, 支持的, 当然, 没问题, yes, yep, sure, absolutely, of course, certainly
    free: |
      免费, 完全免费, 全部免费, (completely|totally|entirely) free, 免, 包邮, 免邮, 全免, 无偿, 包(安装|运费), (不|无需|不用|不需要|不会|不再|没有|无)(另外|额外|另|再|)(收费|收钱|付费|花钱|加钱|费用), 不(另外|额外|另|)收(取|), 不要钱, (我们|本店|店家|商家|卖家|店铺|小店|我方)(来|会|)(承担|出|负责|报销), (不用|无需|不需要)(您|你|)(承担|出|付|支付)
      free, free of charge, complimentary, no (extra|additional|) (charge|cost|fee), on us, on the house, waive(d|), (we|we'll|we will) (cover|pay|pay for), (won't|don't|do not|will not) (pay|charge|be charged), (costs|cost|pay) (you|) nothing, at our (cost|expense)
    not_free: (买家|顾客|您|你|自己|自行)(自己|自行|来|)(承担|付|支付), 自理, paid by the (customer|buyer), (your|customer's|buyer's) (own|) (expense|responsibility), at your (own|) cost, you pay (the|for), (customer|buyer) pays
    no_fees: 完全免费, 全部免费, (没有|不会有|无|不收|不收取|不会产生)(任何|)(其他|其它|别的|隐藏)(的|)(费用|收费), (completely|totally|entirely) free, no (other|hidden|further) (fees|charges|costs)
    beyond: 之后, 以后, 超过, 超出, 过了, after, past, beyond, outside, more than
    forever: 终身, 终生, 永久, 一辈子, 随时(退|换|可以退), 不限时间, lifetime, for life, forever, (it|them|return|returned|back) (at|) any time, no time limit
    fee: 费, 费用, 收费, 收, 收取, 另(收|加|付|算|计), 加(收|价), 加, 计费, fee(s|), charge(d|), surcharge, extra, additional, add, flat rate, per (hour|visit|floor|day|night)
    price: |
      (到手|原|现|售|特|标|定|零售|指导|吊牌|活动|促销|秒杀|参考|市场|会员|券后|优惠|折后|日常|官方|首发|成交)(价|价格), 到手, (券|折|补贴|国补|优惠|折扣|换新|立减|满减|叠加|活动)(之|)后, 低至, 最低, 只要, 只需, 仅需, 即约, 入手, 拿下, 起售, 支付价, 实付, 仅售, 只卖, 价位, 便宜, 贵
      msrp, rrp, (list|retail|sale|regular|original|our|special) price, priced, retail, sells for, yours for, after (the|) (discount|rebate|coupon), (comes|down|drops) to, (starts|starting) (at|from), on sale (for|at), was, now, down from, cheaper, originally, normally
    description: 描述, 详情, 介绍, 简介, 卖点, 参数, 规格, 价格, 套餐, 版本, description, detail, spec, specification, feature, overview, pricing
    goods: 这(台|款|件|个|双|套|辆|把), 本(机|品|款), 整机, 机器, 主机, this (one|model|item|product|machine), the (item|product|machine|unit|whole unit)
    filler: |
      的, 了, 是, 满, 为, 在, 有, 也, 还, 会, 要, 哦, 呢, 啊, 呀, 吧, 吗, 啦, 亲, 我, 我们, 这, 那, 它, 个, 一, 每, 次, 内, 以内, 之内, 到, 至, 按, 由, 给, 把, 被, 对, 从, 等, 很, 非常, 比较, 一般, 通常, 目前, 一下, 另外, 商品, 产品, 订单, 下单, 购买, 买, 抱歉, 不好意思, 您好, 放心, 服务, 说明, 信息, 提供, 享, 享受, 进行, 申请, 使用, 用, 一共, 总共, 最(少|长|大), 长达, 省(事|心|力|电), 发(邮件|短信|消息|给我|现|生|热|黄), 保(持|证|护|留|存|湿|暖|鲜), 补(充|水), 宽(松|敞), 长(期|久|时间|辈), 重(要|新|点|复), 严重, 高(端|效|档|兴|温|清), 深色, 轻(松|微)
      不(锈|错|少|仅|但|管|论|同|满意|喜欢|合适|想要|影响|超过|低于|少于|用担心|必担心|用了|占|易|容易|粘|沾|伤|闷|然), 无(论|线|门槛|忧|须担心), 未来, 别(的|人), (特|分|区|级|类|性|识|个)别, 免(得|去|洗|打孔|安装|换|清洗|拆), (以|难)免, 可(能|爱|靠), (功|性|智|节|才)能, (推|发|传|输)送, 送(人|礼|给|风), (退|褪)色, 换(气|季|洗|算|句话), (收|签收|收货|收到|收到货|到货|到手|送达|购买)(之|以|)(后|起|日起), 收(到|货|纳)
      a, an, the, it, it's, its, is, are, be, been, being, has, have, had, do, does, of, to, in, on, at, for, from, by, with, within, as, that, that's, this, these, those, there, there's, they, they're, them, their, i, i'm, i'd, we, we're, our, us, you, you'd, me, my, would, should, could, get, take, use, up, out, all, any, each, per, every, also, very, really, usually, item, product, order, purchase, buy, cost, sorry, unfortunately, afraid, what, how, much, many, one, come, go, make, need, want, like, here, still, well
      feel free, (hassle|worry|hands|stress|tool|wrinkle|toll) free, free (standing|of|from), (you're|you are) free to, no (problem|worries|more than|later than|matter), not (only|just|a problem), (don't|do not) (worry|like|love|want), (doesn't|does not) (fit|suit), non (stick|slip), (after|of|from|on|upon) (the|its|) (delivery|arrival|receipt), (after|of|once) (it|your order|they) (arrives|arrive|is delivered), right now, for now, in return, or (more|less|over|so|above), (这|有|以下)(两|三)点, in (which|that|this|any) case, make sure, be sure

  # What the shop does or charges for. An answer affirms one only if a fact does, and a sum, period or
  # percentage must be said of the same one.
  service:
    shipping: 运费, 邮费, 快递, 快递费, 物流, 面单, 包邮, 免邮, 包运费, 配送费, 邮寄, shipping, ship(s|) to, postage, freight, delivery (fee|charge|cost)
    dispatch: 发货, 发出, 寄出, 出库, 现发, 发, ship, shipped, dispatch(ed|), (send|sent|go|goes) out, (leave|leaves) (our|the) warehouse, processing, processed
    arrival: 送达, 到货, 送到, 送(上|进), 到达, 配送, 送货, 寄到, (能|可|就|天|日|左右|内)到, (能|可以|可|就能)收到, 时效, arrive(d|), arrival, deliver(ed|), delivery, reach you, (be with|get to) you, get there
    express: 加急, 特快, 空运, 次日达, 当日达, express, expedited, overnight, priority, rush, (next|same) day
    return: 退, 退货, 退换, 退换货, 包退, 退回来, return(ed|ing|able|)
    send_back: 寄回, (send|sending|sent|ship|bring|post) (it|them|something|this|) back
    refund: 退款, 退钱, 退(回|还|到|给), 到账, 返还, refund(ed|able|), money back, reimburse(d|)
    exchange: 换货, 退换, 退换货, 调换, 包换, (可以|可|能|给您|支持)换, 换(新|码|尺码|颜色|一件|一台新), exchange(d|), swap(ped|)
    replacement: 补发, 补寄, 重发, replace(d|), replacing, replacement
    spares: 更换, 替换, 换, 耗材, 配件, 辅材, spare part, refill
    warranty: 保修, 质保, 包修, 联保, 保固, 保, warranty, warranties, guarantee(d|), cover(ed|), coverage
    extended_warranty: 延保, 延长保修, extended (warranty|cover|coverage), protection plan
    repair: 维修, 修理, 修, 包修, 检修, 人工费, repair(ed|), fix(ed|) (it|them), servicing, labor, labour, tune up
    visit: 上门, 到家, (home|on site|technician|engineer) visit, call out, on site, in home, at your home
    installation: 安装, 包安装, 组装, 装机, 送装, install(ed|ing|ation|), assembly, assemble(d|), 挂机, 调试, mounting, commissioning, set up, fitting, put (it|them|) together, (have|get) it built
    drilling: 打孔, 开孔, 钻孔, 改孔, 扩孔, drill(ed|ing|), hole cutting
    removal: 拆旧, 拆除, 拆机, 旧机, 回收, 搬离, 以旧换新, removal, haul away, take away, recycling, trade in, old (one|unit|machine|appliance|mattress)
    carrying: 搬运, 上楼, 搬楼, 入户, upstairs, carry(ing|) (it|) up, white glove
    pickup: 取件, 自提, 自取, pick (it|them|) up, collection, collect
    wrapping: 礼品包装, 礼盒包装, 礼袋, 包装费, (gift|) wrap(ped|ping|), gift (box|bag)
    card: 贺卡, (greeting|handwritten|message) (card|note), gift (note|message)
    engraving: 刻字, 定制, 绣字, 印字, 刺绣, engrave(d|), engraving, monogram(med|ming|), personali(s|z)(e|ed|ation), customi(s|z)(e|ed|ation), embroidery
    alteration: 改(裤长|长短|短|衣|圈), 裁剪, 扦边, hem(med|ming|), alteration, resize(d|), resizing, tailoring
    cleaning: 清洗(服务|费), 保养, cleaning service, maintenance
    parking: 停车, parking
    rental: 租, 租金, 租赁, rent(al|), hire
    inspection: 检测, 诊断, 测量费, diagnosis, diagnostic, inspection
    deposit: 定金, 订金, 押金, deposit, down payment
    restocking: 折旧费, 手续费, restocking, handling fee
    customs: 关税, 税, 税费, customs, duty, duties, tax, vat
    invoice: 发票, 开票, 专票, 普票, invoice, fapiao
    cancelling: 取消, cancel(led|ed|ling|lation|)
    changing: 修改, 更改, 改(地址|收货|订单), (地址|订单)(可以|可|能)改, change(d|) (the|your|my|an|) (shipping|delivery|) (address|order), (address|order) change, (address|order) can be changed
    price_match: 价保, 保价, (退|补|返)差(价|), 差价, price (match|matching|protection|adjustment), match (the|a|any|their) price, refund the difference
    compensation: 赔, 赔付, 赔偿, 补偿, 理赔, compensate(d|), compensation
    insurance: 运费险, 保险, insurance, insured
    trial: 试用, 试睡, 试穿, 试骑, trial, test ride, try it (for|at home)
    discount: 折, 打折, 折扣, 优惠, 立减, 满减, 减, 抵, 抵扣, 省(下|了), discount(ed|), off, save, saving
    subsidy: 补贴, 国补, subsidy, subsidies, rebate
    coupon: 优惠券, 券, 红包, 返现, coupon, voucher, cash back, (promo|discount) code, store credit
    points: 积分, (loyalty|reward|double|bonus|earn) points
    subscription: 订阅, 会员费, 年费, 定期购, subscription, subscribe(r|), membership
    instalments: 分期, 免息, 花呗, 白条, instal(l|)ment, financing, interest free, pay (later|monthly), klarna, affirm, afterpay
    gift: 赠品, 赠送, 赠, 送, 获赠, 附赠, 小样, 试用装, (free|a free|as a|bonus|complimentary) gift, freebie, throw in, bonus, sample
    gift_offer: (满|买)赠(活动|), gift (offer|promotion), gift with purchase
    gift_card: 礼品卡, e卡, 购物卡, gift card, e card

  # Other terms of sale. An answer affirms one only if a fact does.
  promise:
    included: 附带, 附, 自带, 标配, 随附, 配(有|备|了|齐), 内含, 包含, 含, 包括, 带有, 包装(清单|内), 清单, include(d|), including, (come|comes|ships|supplied) with, in the box, box (has|contains)
    new_for_old: 只换不修, 以换代修
    prepaid: prepaid
    any_reason: 无理由, 无条件, (any|no) reason, no questions asked, change (of|your) mind
    full: 全额, full refund, in full
    cash_on_delivery: 货到付款, 到付, (cash|pay) on delivery
    wechat: 微信, wechat
    alipay: 支付宝, alipay
    paypal: 贝宝, paypal
    wallet: (apple|google|shop) pay
    bank_card: 银行卡, 信用卡, 借记卡, 银联, (bank|credit|debit) card, visa, mastercard, amex, american express
    sf: 顺丰, sf, sf express
    jd: 京东, jd
    zto: 中通, zto, zto express
    yto: 圆通, yto, yto express
    other_courier: 申通, 韵达, 极兔, 德邦, 邮政, ems, yunda, sto, china post
    fedex: 联邦快递, fedex
    dhl: dhl
    ups: (by|via|with|through|use) ups, ups ground
    usps: usps
    today: 今天, 今日, 今晚, 当天, 当日, 当日达, today, tonight, same day
    tomorrow: 明天, 明日, 明早, 次日, 隔天, 第二天, 次日达, 后天, tomorrow, next (business|working|) day, overnight
    at_once: (立即|马上|立刻|即时|实时|秒)(到账|发货|退款|发出|安排), (refund|refunded|ship|ships|shipped|dispatched) (it|you|) (immediately|instantly|right away), instant refund
    weekday: 周(一|二|三|四|五), 星期(一|二|三|四|五), (mon|tues|wednes|thurs|fri)day, mon, fri, weekday
    weekend: 周(六|日|末|天), 星期(六|日|天), (satur|sun)day, weekend, mon sat
    holiday: 节前, 春节, 过年, 节假日, 圣诞, christmas, holiday, in time for
    in_stock: 缺货, 售罄, 卖完, 没货, 无货, out of stock, sold out, 有货, 现货, 库存充足, in stock, available now
    backorder: 预售, 预订, 补货, back order(ed|), pre order(ed|), restock(ed|)
    abroad: 海外, 国外, 国际(快递|配送|物流|订单), 全球, international(ly|), worldwide, overseas, abroad
    showroom: 门店, 实体店, 展厅, 线下, showroom, (physical|retail) (store|shop), in store
    genuine: 正品, 假一赔(十|三), authentic

  # What goods are or can do. An answer affirms one only if a fact does, or in a buyer's name.
  quality:
    waterproof: 防水, 防雨, waterproof(ing|), rainproof, watertight
    splashproof: 防泼水, 防溅, 防汗, 拒水, (water|splash|sweat) (resistant|resistance|repellent|proof)
    swimming: 游泳, 潜水, swim(ming|), diving, submerge(d|)
    windproof: 防风, 挡风, windproof
    washing: 水洗, washable
    machine_wash: 机洗, machine wash(ed|able|), (in|into) the (washing machine|washer)
    hand_wash: 手洗, hand wash(ed|ing|), wash(ed|) (it|them|) by hand
    dry_clean: 干洗, dry clean(ed|ing|)
    tumble_dry: 烘干, tumble dry, tumble dried, dryer
    bleach: 漂白, bleach(ed|)
    ironing: 熨烫, 熨, ironed, ironing
    dishwasher: 洗碗机, dishwasher
    microwave: 微波, 微波炉, microwave(d|), microwavable
    oven: 烤箱, oven
    induction: 电磁炉, induction
    noise_cancelling: 降噪, noise (cancelling|canceling|cancellation), anc
    bluetooth: 蓝牙, bluetooth
    wifi: wifi, 联网, 无线网
    app: app, 手机(控制|遥控), 远程控制
    wireless_charging: 无线充, 无线充电, wireless charging, charge(s|) wirelessly, qi
    fast_charging: 快充, 闪充, (fast|quick) charg(e|ing)
    flying: 上飞机, 登机, 托运, carry on, on (a|the) plane, airline, tsa
    foldable: 折叠, fold(able|ing|)
    pregnancy: 孕妇, 孕期, 怀孕, 哺乳期, pregnant, pregnancy, breastfeeding
    babies: 婴儿, 宝宝(也|都|)(可以|能|可)(用|吃|喝|穿), 适合宝宝, 婴幼儿, 新生儿, 母婴, babies, (for|on) (a|your) baby, infant, newborn
    young_pets: 幼猫, 幼犬, kitten, puppy, puppies
    sensitive_skin: 敏感肌, 敏感皮, 低敏, 不(会|)过敏, sensitive skin, hypoallergenic
    tested: 认证, 临床, 皮肤科, 医用, 医疗级, certified, certification, dermatologist, clinically, fda, medical grade
    harmless: 无毒, 无害, (无|没有)副作用, safe for, non toxic, harmless, no side effect
    food_grade: 食品级, food (grade|safe)
    organic: 有机, organic
    vegan: 纯素, 素食, vegan
    no_fragrance: (无|不含|没有)(香精|香料|香), fragrance free, unscented, no (added|) fragrance
    no_gluten: (无|不含|没有)麸质, gluten free, no gluten
    no_grain: (无|不含|没有)(谷|谷物), grain free, no grain
    no_sugar: (无|不含|没有|零|0)(添加|)(糖|蔗糖), sugar free, no (added|) sugar
    no_nuts: (无|不含|没有)(坚果|花生), (nut|peanut) free, no (nut|peanut)
    no_dairy: (无|不含|没有)(乳糖|乳制品|奶), (dairy|lactose) free, no dairy
    no_alcohol: (无|不含|没有)酒精, alcohol free, no alcohol
    no_caffeine: (无|不含|没有)咖啡因, caffeine free, no caffeine, decaf
    no_bpa: (无|不含|没有)(bpa|双酚a), bpa free, no bpa, free (of|from) bpa
    no_formaldehyde: (无|不含|没有|零|0)甲醛, formaldehyde free
    antibacterial: 抗菌, 抑菌, 除菌, 杀菌, 消毒, antibacterial, antimicrobial, sterili(s|z)(e|ing|ation)
    sun_protection: 防晒, 防紫外线, upf, spf, (uv|sun) protection
    cotton: 棉, 纯棉, 全棉, cotton
    linen: 亚麻, 棉麻, linen
    wool: 羊毛, 美利奴, wool, merino
    cashmere: 羊绒, cashmere
    silk: 真丝, 桑蚕丝, 蚕丝, silk
    down: 羽绒, 鸭绒, 鹅绒, (duck|goose) down, down (fill|filled)
    polyester: 聚酯, 聚酯纤维, 涤纶, polyester
    nylon: 尼龙, 锦纶, nylon
    elastane: 氨纶, elastane, spandex
    leather: 真皮, 牛皮, 羊皮, 皮革, 皮(套|质|面), leather, cowhide
    solid_wood: 实木, 橡木, 胡桃木, 榉木, 松木, solid wood, oak, walnut, beech, pine
    steel: 不锈钢, 钢, steel, stainless
    aluminium: 铝, 铝合金, alumin(i|)um
    titanium: 钛, titanium
    carbon: 碳纤维, carbon fib(re|er)
    glass: 玻璃, glass
    ceramic: 陶瓷, 搪瓷, ceramic, porcelain, enamel, stoneware
    latex: 乳胶, latex
    silver: 纯银, 足银, 925银, 银色, silver
    gold: 黄金, 金色, 镀金, k金, 金卡, gold
    black: 黑色, black
    white: 白色, white
    red: 红色, red
    blue: 蓝色, 藏青, blue, navy
    green: 绿色, green
    grey: 灰色, grey, gray
    pink: 粉色, pink

  # What a figure measures. A figure must be said of the same one.
  measure:
    width: 宽, 宽度, 窄, wide, width, wider, across
    height: 高, 高度, 矮, high, height, tall, taller
    length: 长, 长度, 衣长, 裤长, length, (cm|mm|m|inches|in|feet|ft|metres|meters) long
    depth: 深, 深度, 进深, deep, depth, deeper
    thickness: 厚, 厚度, thick, thickness
    diameter: 直径, 口径, diameter
    chest: 胸围, chest, bust
    waist: 腰围, waist
    hips: 臀围, hip
    shoulder: 肩宽, shoulder
    sleeve: 袖长, sleeve
    inseam: 内长, inseam
    stature: 身高, rider height
    weight: 重, 重量, 净重, 自重, 毛重, 体重, 轻, weigh(ing|), weight, heavy, heavier, lighter
    load: 承重, 载重, 承载, 负重, 承受, 限重, 容量, 容积, 容纳, (能|可|可以)装, hold, load, capacity, (weight|load) (limit|capacity), max(imum|) (user|rider|) weight, (support|supports|carry|carries|take|takes) up to, limit, rated (for|to)
    runtime: 续航, (能|可|可以)(听|用|使用|跑|骑), 播放, 寿命, battery life, run time, last, playback, listening, range, lifespan, (on a|per) (single|full|) charge
    charging: 充电, 充满, 充, charging, recharge(d|), to (fully|) charge, charges (fully|in), full charge takes
    standby: 待机, standby
    shelf_life: 保质期, 有效期, shelf life, best before, expire, valid
    keeps_hot: 保温, hot for, warm for
    keeps_cold: 保冷, 保冰, cold for
    input: 输入, input
    output: 输出, output, puts out
    protein: 蛋白, 蛋白质, 粗蛋白, protein
    fat: 脂肪, 粗脂肪, fat
    sugar: 糖, sugar

  # The period that a fee or a dose is for. A figure must be said of the same one.
  rate:
    hourly: 每小时, (per|an|each) hour, hourly
    daily: 每(天|日), (per|a|each|every) day, daily
    weekly: 每(周|星期), (per|a|each|every) week, weekly
    monthly: 每(个|)月, (per|a|each|every) month, monthly
    yearly: 每年, (per|a|each|every) year, yearly, annually

  # Parts, accessories and gifts. A figure must be said of the same one, and a gift must be stated.
  thing:
    frame: 车架, 框架, 镜架, frame
    parts: 零部件, 零件, 部件, component, part
    motor: 电机, 马达, motor
    compressor: 压缩机, compressor
    element: 加热管, 发热管, 发热盘, heating (element|tube), element
    tank: 内胆, 水箱, tank, inner pot
    battery: 电池, battery, batteries
    screen: 屏幕, 屏, screen, display
    filter: 滤芯, 滤网, filter, cartridge
    pipe: 管, 水管, 烟管, 波纹管, 软管, 铜管, pipe, hose, flue, tubing
    valve: 阀, 角阀, 球阀, valve
    bracket: 支架, 挂架, 挂板, bracket, mount
    brush: 刷, 刷头, 边刷, 滚刷, brush, brush head
    blade: 刀头, 刀片, blade
    tyre: 轮胎, tyre, tire
    pedal: 脚踏, pedal
    lens: 镜片, 镜头, lens
    strap: 表带, 肩带, strap, band
    cable: 数据线, 充电线, 电源线, 线, cable, cord
    charger: 充电器, 充电头, 适配器, charger, adapter, adaptor
    case: 充电(盒|仓), 保护(壳|套), 收纳盒, 镜盒, 壳, case, charging case
    bag: 收纳(袋|包), 防尘袋, 布袋, 袋, 背包, bag, pouch, tote
    remote: 遥控器, remote control
    tools: 工具, 扳手, tool, wrench, allen key, hex key
    manual: 说明书, manual, instructions
    lid: 盖, 盖子, 锅盖, lid
    pan: 锅, 炒锅, 煎锅, 汤锅, wok, pan, pot
    air_fryer: 空气炸锅, air fryer
    rice_cooker: 电饭(煲|锅), rice cooker
    kettle: 水壶, 热水壶, 养生壶, kettle
    fan: 风扇, 电风扇, fan
    purifier: 净水器, 净化器, purifier
    knife: 刀具, 菜刀, knife, knives
    utensil: 铲, 锅铲, 勺, 筷子, 餐具, spatula, spoon, utensil, cutlery
    cup: 杯, 杯子, cup, mug, jug, tumbler, bottle
    towel: 毛巾, 浴巾, towel
    pillow: 枕, 枕头, 枕套, pillow, pillowcase
    sheet: 床单, 床笠, 四件套, sheet, mattress protector
    socks: 袜, 袜子, sock
    hat: 帽子, 帽, hat, cap, beanie
    gloves: 手套, glove
    scarf: 围巾, scarf
    umbrella: 伞, umbrella
    mask: 面膜, mask
    helmet: 头盔, helmet
    lock: 车锁, 锁, lock
    lamp: 灯, 车灯, lamp
    mat: 垫, 垫子, 地布, mat, pad, footprint
    toy: 玩具, toy
    sticker: 贴纸, 贴膜, 钢化膜, sticker, screen protector
    headphones: 耳机, headphone, earbud, earphone
    memory_card: 存储卡, 内存卡, (memory|sd) card
    clothing: 服装, 衣服, clothing, clothes, apparel
    underwear: 内衣, 内裤, 贴身衣物, 泳衣, underwear, swimwear
    furniture: 家具, 大件, furniture, (large|bulky|oversized) item
    accessories: 小件, 饰品, accessory, accessories
    sale_goods: 特价(商品|品|款), 清仓, 秒杀, 促销(商品|品), (sale|clearance|discounted) (item|goods|product), final sale, clearance, on sale

  # Whom or when a term applies to. An answer may not drop one from something free or reduced.
  condition:
    member: 会员, 会员费, 年费, vip, member, membership, subscriber
    student: 学生, student
    teacher: 教师, 老师, teacher
    military: 军人, military, veteran
    first_order: 首单, 新(客|人|用户), 首次, first (order|purchase|time), new customer
    under_warranty: (保修|质保|包修|保)期(内|间), 保内, (under|in|within|during) (the|its|) warranty
    out_of_warranty: 过保, (保修|质保|包修|保)期(外|后), 保外, (超出|超过|过了)(保修|质保)期, (out of|after|outside|beyond) (the|its|) warranty
    faulty: 质量问题, 质量原因, 破损, 瑕疵, 故障, 发错, 缺陷, (运输|到货)损坏, damaged, defect(ive|), faulty, fault, quality (problem|issue), wrong item, broken
    misuse: 人为, 进水, 摔, misuse, accident(al|), (water|liquid) damage, drop(ped|)
    unopened: (未|没|没有|不)(拆封|开封|拆|使用|用过|穿过|穿|洗|激活), 全新, 完好, unopened, unused, unworn, unwashed, sealed, (haven't|hasn't|not) (been|) (opened|used|worn)
    opened: 拆封, 开封, 拆开, 用过, 穿过, 洗过, 激活, opened, worn, been used
    before_dispatch: 发货(之|以|)前, (未|没|没有|尚未)发(货|出), before (it|they|your order|the order|we|) (ships|ship|shipping|dispatch|is shipped|has shipped), (hasn't|has not|haven't|not) (yet|been|) (shipped|dispatched), until it ships
    after_dispatch: 发货(之|以|)后, (已|已经)发(货|出), 发出后, (after|once) (it|they|your order|the order|it's|) (has|have|is|) (ships|shipped|dispatch|dispatched), already shipped
    registering: 登记, 晒单, 注册, register(ed|ing|), registration, sign up
    in_town: 市区, 城区, 同城, (within|in) (the|) (city|town), urban
    remote_area: 偏远, 远程, 乡镇, 郊区, remote area, rural

  # Places that language.places does not read.
  place:
    CN/江苏: 江浙沪
    CN/浙江: 江浙沪
    CN/上海: 江浙沪
    HK/香港: 港澳, 港澳台
    MO/澳门: 港澳, 港澳台
    TW/台湾: 港澳台
    US/: (continental|contiguous|mainland|within the|in the|across the) (us|united states), lower 48
    US/Alaska: alaska
    US/Hawaii: hawaii
    "": 全国, (其他|其它|其余)(地区|省份|城市), nationwide, elsewhere, everywhere, (other|all) (regions|areas|states|countries), rest of the (country|world)
    EU/: 欧洲, 欧盟, europe, eu
