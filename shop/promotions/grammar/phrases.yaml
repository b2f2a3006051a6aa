# Everyday phrases that say nothing, or say what the grammar has another word for. Each line is a
# regular expression that matches whole words. A phrase that sets a condition in some wordings is
# tied to the places where it sets none.

# Dropped from the start of a wording. They name no goods, buyers or hours.
openings: |
  全[场店部单](?!商品|宝贝)|整[店单]|跨店|无门槛|通用|一律|统统|通通|(?:下单|拍下)(?![就即]?[送赠]|$)
  (?:本店|店内)?(?:所有|全部|全[场店])(?:商品|宝贝)|凡(?=[购买消])|感恩回馈|(?:活动|优惠)(?=[】:])
  (?:亲|宝子|宝宝|家人|姐妹)们冲?|亲(?!子)|老板疯了|囤货啦?|好消息|多买多省|买得多省得多|买得?越多省得?越多
  店铺券|优惠券|券(?=:)|限时|抢购(?!价)|满[减赠](?=[】:])|(?:618|双(?:1[12]|十[一二]))(?=大促|狂欢|特惠|清仓|促销)
  (?:年[中终货末]|周年庆|店庆|开业|换季|开学季|[春夏秋冬]季)?(?:大促|狂欢|特惠|清仓|促销|福利|钜惠|大?甩卖)(?!价)|店庆|周年庆

# Dropped from the start too: up to two occasions and a word for a sale, before a colon or the like.
occasions: |
  flash|shop|big|huge|mega|special|bundle|limited.time|site-?wide|store-?wide|warehouse|moving
  holiday|spring|summer|autumn|fall|winter|christmas|easter|new year|black friday|cyber monday
  anniversary|clearance|closing down|launch|grand opening|end.of.season|back.to.school
sales: |
  sale|deal|offer|special|savings|blowout|clear-?out|promo|stock up|price drop

# Dropped where they are a clause of their own.
asides: |
  (?:不用|无需|不需要?)(?:凑单|领券|用券|优惠码)|(?:没有|无)门槛|自动(?:生效|抵扣|立减)|[超很更]划算|手慢无|快来抢购?吧?|欢迎选购|不容错过
  不设上限|不封顶|无上限|no (?:limit|cap|max(?:imum)?)|buy more,? save more|the more you (?:buy|spend),? the more you save
  no (?:(?:promo|coupon|discount) )?(?:code|coupon)(?: is)?(?: needed| required| necessary)?
  no (?:exclusions|exceptions|catch|strings(?: attached)?)|yes,? (?:everything|really)
  (?:discount )?(?:applie[ds] automatically|auto(?:matically|-) ?applied)(?: at checkout)?
  treat yourself|hurry|shop now|grab yours|don.t miss (?:out|it)|(?:good|great) news|(?:for a )?limited time(?: only)?

# Replaced in this order, outside names. By now numbers are digits (一起 is 1起), an amount is 5¤
# and a count is 3件. <amount> is any amount, and <count> a number that is no amount or rate.
synonyms:
  spend: |
    (?:fill your (?:cart|basket|bag) (?:up )?to|hit|reach|spending|^shop)(?= <amount>)
  buy: |
    (?:^|(?<=you ))(?:grab|purchase|order|pick up|take)(?= (?:any |at least )?<count>)
    (?:^|(?<=you ))(?:add|put)(?= (?:any )?<count>(?:\+| or more)? (?:to|in) (?:your |the )?(?:cart|basket|bag))
  when: |
    (?:once|whenever|as soon as|as long as)(?= your? )
  when orders: |
    (?:when|if) (?:your|the) (?:order |cart |basket )?(?:order|cart|basket|(?:sub)?total)(?: is| comes to| totals)?(?= <amount>)
  over: |
    exceed(?:s|ing)|in excess of
  from: |
    (?:(?<=orders )|(?<=shipping )|(?<=delivery ))start(?:s|ing) (?:at|from)|(?<=orders )worth
  extra: |
    additional|further
  up to: |
    (?:up )?to a max(?:imum)?(?: of)?(?= <amount>)|not to exceed
  limit: |
    limited to(?= <count> per)
  with: |
    w/(?!o)
  every: |
    per(?= <amount>)
  orders: |
    carts(?= of| over| above| total)|baskets(?= of| total)|(?<=¤ )(?:cart|basket|shop)|^(?:cart |order )?subtotals?
  for: |
    (?<=¤ )(?:gets|buys) you(?= (?:any )?<count>)|(?:, |and )pay(?= (?:just |only )?<amount> (?:in )?total)
  get: |
    we(?:'ll| will)? (?:knock|take|shave|give you)(?= <amount> off| <n>% off|$)
    we(?:'ll| will)? (?:throw in|toss in|add|include|send you)$
    you(?:'ll| will)? (?:get|receive)|qualif(?:y|ies) for|unlocks?|score|snag|receives
    (?:here's|that's|takes|grab)(?= <amount> off| <n>% off)
  save: |
    you(?:'ll| will)? save|saves(?: you)?
  "off": |
    (?:comes|is taken|taken|knocked) off|(?<=[¤%] )(?:(?:in )?savings?(?! cap)|reduction|markdown)
  "+": |
    (?<=[0-9¤件]) ?(?:&|n|and|or) (?:up|over|above|more|higher|greater)
    (?:及|或)?以上|(?<=[0-9¤件])(?<!件1)起
  6件+: |
    half a dozen or more
  12件+: |
    a dozen or more
  get 1: |
    get another(?: 1|(?= (?:for|at|free|half)))
  shipping: |
    (?:shipping|postage) (?:and|&) (?:handling|packing|packaging)|s&h|p&p|delivery|postage
  free: |
    on the house|on us|free of charge|at no (?:extra )?(?:cost|charge)|yours (?:for )?free
    (?:absolutely|completely|totally) free|complimentary|不[要收用]钱|(?<=件)(?:白送|免费送)$
  free shipping: |
    we(?:'ll| will)? (?:cover|pay(?: for)?) (?:the |your )?shipping(?: costs?| fees?)?
    (?:pay )?(?:no|skip the) shipping (?:fee|charge|cost)s?|(?<![0-9.])0¤ shipping
    shipping(?: fees?| costs?)?(?:'s| is| are)? (?:free|waived)|(?:they |it )?ships? (?:for )?free
    包邮到家|(?:免收?|不[收要])(?:运|邮|快递|配送)费|(?:运|邮|快递|配送)费全免|免费配送|也?包邮|免[邮运]
    [运邮]费由?(?:我们|本店|商家)(?:出|承担|包了)
  sale price: |
    ^(?:now )?yours for(?: only| just)?|^(?:price )?(?:cut|slashed|dropped) to
    (?:福利|特惠|优惠|抢购|特卖|甩卖|狂欢)价
  was: |
    reg(?:ular(?:ly)?)?\.?(?: price)?|originally|normally|usually
  pay: |
    ^put down|^your(?= <amount> deposit)|^先?[交付](?=<n>¤?[定订]金|[定订]金)
  counts as: |
    (?:and )?(?:it )?(?:counts as|(?:is|'s) worth|it's worth|(?:is )?credited as)|(?:[付结]?尾款时?)(?:可?抵扣?|当|算)
  half price: |
    (?:只[要需]|仅需)?(?:1半的?(?:价[钱格]?|钱)|半价|(?:打个?)?对折)
  够: |
    (?<=[凑买拍购费])[到齐足]
  任选: |
    (?:任意?(?:挑选?|购买?|[拍买]|带走)|随[便心意](?:挑选?|[选买拍]))(?=<count>)
  减: |
    (?<![最至不多])少[收付]?[你您]?(?=<amount>)|减免|(?:降价|让利|直降)(?=<n>[%成])
  仅需: |
    (?:(?:现在)?只[要需卖售]|只需要|仅售|(?<=件)(?:打包价|1?共|仅))(?=<n>(?!折))
  付: |
    只[付收算](?=<n>件)
  送: |
    (?<=[0-9件,])[再就即加多]?(?:赠送|送|赠)(?=<count>)

# Dropped after that.
fillers: |
  (?:on )?(?:everything(?:'s| is)?|site-?wide|store-?wide)|at checkout|please|automatically|instantly
  (?<=off) (?:on )?(?:all (?:orders|purchases|items|products|of them)|any (?:order|purchase)|the lot)(?=\W*$)|^all (?:items|products)(?: are)?(?= <n>%| half)
  (?:(?:on|towards?|across) |(?<!to ))(?:(?:your|the) (?:entire |whole )?|entire )(?:order|purchase|total|cart|basket|shop|store|site)(?: total)?
  across the board|for everyone(?=\W*$)|(?<=每件)商品|(?<=shipping)服务|(?<=customer )max(?=\W*$)
  (?<=[0-9¤件+] )(?:in|to) (?:your |the )?(?:cart|basket|bag)|(?<=¤) (?:in )?total(?=\W*$)|(?<=half.price) (?:sale|deal|special)(?=\W*$)
  (?:with )?no min(?:imum)?(?: spend| purchase| order)?(?: required| needed)?|(?<=件)'s
  上不封顶|多买多[减送]|总价|合计|整单|自动|金额|直接|的话|^购物车|结[算账]时?(?!价)|^只要(?=[买购满下消])
  (?:每笔订单|[每1]单|单笔)(?=满|(?:直接)?立?[减省]|最[高多]可?[减省优抵]|free shipping|$)
  给(?:你们?|您)?(?=[减打省便优h])|(?<=打)个|(?:按?原价的?|按|只[要需])(?=打?<n>折)|(?<=件)1起[拍买]
  (?:(?<=折)(?:[计结]?算|[出销]售|甩卖?|酬宾)|(?<=件)(?:的钱|随心[配选]|任[选挑])|(?<=¤)(?:带走|带回家))(?=\W*$)
  [哦啦哟呀哈亲]+(?=\W*$)
