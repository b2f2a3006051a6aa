# The words with which a search and its limits are stated. An underscore stands for a space.

cues:
  drop: 去掉条件 取消条件 不限 无所谓 不要求 不作要求 没要求 不着急 不急 drop_the_condition drop_the forget_about never_mind_the doesn't_matter no_limit any_time no_rush no_hurry no_budget any_price any_colour any_color any_size
  budget: 预算 价格 价钱 价位 budget price spend limit
  deadline: 时间 日期 时效 不着急 不急 deadline date time rush hurry
  colour: 颜色 colour color
  size: 尺码 size
  by_date: 送到 送达 送来 寄 发货 收到 到货 到手 能到 要到 得到 前 内 deliver delivered delivery arrive arrives arriving ship shipped by before within
  to_place: 送 寄 发 收货 地址 住 人在 我在 家在 deliver delivered delivery ship ships shipped shipping send sent post live lives address i'm_in
  somewhere: 老家 爸妈家 父母家 公司 学校 宿舍 我家 家里 my_parents my_hometown home my_office my_mum my_mom my_dad
  cheapest: 最便宜 越便宜越好 最实惠 价格最低 最低价的 更便宜 便宜点 便宜些 便宜一点 便宜 cheapest cheaper least_expensive less_expensive lowest_price lowest_priced most_affordable
  whole_shop: 全店 店里最 你们家最 你家最 的东西 的商品 的产品 item items product products thing things overall in_the_shop in_the_store
  alike: one_with one_that ones version 同款 类似 相似 同类 差不多的 像这 这种 别的 其他 其它 更 similar alternative alternatives like_this like_that like_it like_these else other another
  gift: 礼物 礼品 送人 送礼 送给 生日 gift gifts present birthday
  either: 或 或者 还是 和 跟 or and / 、

# Forms of a request, as regular expressions: the Chinese, and the English.
forms:
  seeking:  # goods that are described, but not named
    - '[用穿吃喝买送涂擦选配搭加][点个件]?(?:啥|什么)(?!时候|快递|颜色|码|尺码|材|面料|做的)|有(?:啥|什么)(?:办法|好|能|可以|适合)|更[一-鿿]{1,3}的|的(?:机器|东西|工具|神器|设备)|看看?个[一-鿿]{2,8}的|来点[一-鿿]{2,6}的$'
    - "(?:something|anything|somewhere|some way|a way|stuff|gadget) (?:to|for|that|which|so|with|i can)|ones? (?:that|which|i can)|an? [a-z]+er (?:one|version|model)|(?:thing|device|machine) (?:to|for|that)|is there an? (?:[a-z]+ ){1,2}(?:that|i can)|want to (?!buy|get|order|add|check|pay|take|change|go|know|ask|have|see|swap|remove)[a-z]+|what (?:would|should|could) i|what do (?:you|u) have"
  range:  # all that the shop sells
    - '[卖做]些?(?:什么|啥)|(?:店里|你们家?|你家)都?有些?(?:什么|啥|哪些)'
    - 'what (?:kinds? of [a-z]+ |[a-z]+ )?do (?:you|u)(?: guys| all)? (?:sell|carry|stock|offer)'
  elliptic:  # a description that leaves its noun out
    - '(?<![买要好是对真假])的(?:呢|话呢|那种|有吗|有没有)?[ ?]*$'
    - '(?!)'
  superlative:  # of all the goods, and not only of those just shown
    - '^[^这那]*最'
    - '^(?!.*(?:these|those|them|three|two)).*(?:[a-z]{3}est|most|least)'
  purpose:  # the rest of its clause tells what the goods are for
    - '(?!)'
    - '(?:something|anything|somewhere|way|stuff|thing|gadget|ones?) (?:to|for|that|which)(?! that)[^,.;?]*$'
  remedy:  # what comes before it tells of a trouble, and not of the goods wanted
    - '有(?:啥|什么)(?:办法|[一-鿿]{0,2}(?:能|可以))|咋办|怎么办|咋整|解决'
    - 'for (?:that|this)[ ?]*$|what (?:can|do|should) i do'
  worn_out:  # follows goods that need replacing
    - '(?!)'
    - '(?:(?:is|are|has|have|got|just) )*(?:worn|broke|broken|died|dead|snapped|cracked|torn|shot|too (?:small|big|old))'
  child:
    - '(?<![0-9十])(?:1[0-2]|[2-9]|[两三四五六七八九十])岁'
    - '(?<![0-9])(?:1[0-2]|[2-9]|two|three|four|five|six|seven|eight|nine|ten)[ -]?(?:(?:year|yr)s?[ -]olds?|yo)'
  polar:  # a question that a yes or a no answers
    - '^[^有]*(?:[吗么不]|(.)不\1.*)[ ?]*$'
    - '^ *(?:and |but )?(?:is|are|does|do|will|would|can|could)(?! there| (?:you|u) (?:have|sell|carry|do))'

# What stands right before or after something.
before:
  refusal: 不要 不是 别要 别买 不买 不用 不需要 不想要 别带 不带 不含 别加 不加 除了 排除 不考虑 不喜欢 家里没有 家里没 没通 no not without except excluding skip don't_want don't_need don't_add don't_buy don't_like isn't aren't anything_but other_than but_not
  more: 加 再加 多 增加 提高 涨 up_by another add raise_it_by
  less: 减 少 减少 降 降低 down_by lower_it_by
  towards: 送到 寄到 发到 送回 寄回 送 寄 发 deliver_to delivered_to deliver_it_to ship_to shipped_to ship_it_to send_to sent_to send_it_to deliver delivered ship shipped
  # Goods that are spoken of in passing: a lock for my bike.
  passing: so my our his her their with on in inside to fit fits hold holds to_carry can_carry protect clean fix wash charge under over something anything is are it's that's be too very 洗 装 放 配 搭 泡 擦 给 我的 家里的 里面
after:
  needed: 要 就要 要用 就得要
  refusal: 不要 就不要 就不用 不用 除外 的不要 的就不要 就算了 的就算了
  allowing: 也行 也可以 的也行 的也可以 _is_fine_too _is_ok_too _works_too
  more: _more _extra

# Chinese characters that are never part of a keyword.
particles: 的了吗呢吧啊呀哦嘛么我你您他她这那啥很太也还就都又是想

# What says nothing of the goods, besides the everyday words of any message.
fillers: >-
  有没有 有什么 有哪些 有啥 哪些 哪个 哪款 哪种 哪台 什么 怎么 那种 这种 那个 这个 一个 一款 一台 一件 一双 一点 一些 一下 几款 东西 你们 你家 咱家 店里 家里 我家 可以 需要 想要 想买 看看 帮我 给我 请问 有卖 比较 特别 稍微 主要 平时 经常 最近 现在 今天 有点 总是 老是 就是 还是 或者 但是 而且 然后 因为 如果 算了 好用 好看 好点 不错 靠谱 质量 热门 畅销 值得 介绍 选择 求 找
  改 调 提高 降 放宽 控制 超过 不超过 别超过 不到 低于 之内 以内 以下 内 以上 至少 最多 之间 左右 上下 出头 封顶 预算 价位 价格 建议 地址 收货 城市 送到 寄到 送达 送货 配送 达 回 住 市 省 那边 别 不要 不用 最好 必须 希望 一定 些 挑 推荐 适合 合适
  条件 考虑 喜欢 除了 排除 除外 款式 牌子 品牌 人 爸妈 父母 妈妈 爸爸 我妈 我爸 朋友 同事 自己 礼物 送人 送礼 这样 重新 越 类似 相似 同类 差不多 其他 其它 别的
  raise lower increase up_to at_most at_least over below above between max maximum tops within deliver delivered ship shipped send sent arrive arrives going live lives
  address city country they're must prefer preferably ideally rather bit don't doesn't won't can't isn't dont nothing except condition list fine works
  recommend recommended suggest suggestion suggestions recommendation recommendations choose find pick search searching browse shopping gift gifts present parents mum mom dad friend day days week yuan
  made keep keeps use used using well fits fit wear wants needs sells sold stocked getting been being i've ive we're you're there's him into onto while during because since
  nice decent great better proper solid quality basic simple regular normal popular favourite favorite suitable kind kinds sort sorts type types option options range selection stuff gear brand
  similar alternative alternatives idea ideas sure always often usually sometimes everytime time way lot lots pretty quite super kinda somewhere someone trying hoping thinking might may able stop
  图片 照片 picture pictures photo photos pic pics look thats ones wont cant isnt arent doesnt theres though tho maybe gonna gadget device work works somebody person people after well needed 办法 解决 咋办 咋整 怎么办 那样 瞅瞅 神器
  friendly spare likes loves lover year years old guy
