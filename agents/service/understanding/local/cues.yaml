# The local reader's cue words. Each is two regular expressions over normalised text: the Chinese,
# and the English, which matches whole words only.

verbs:  # what a clause does to the cart; of several, the first here decides
  clear:
    - '清空(?:购物车)?|全部?(?:都)?(?:不要|删|去掉)|都(?:删|去掉)'
    - '(?:empty|clear)(?: out)? (?:my |the )?(?:cart|basket|order|it all)|start (?:over|again)|(?:remove|cancel|scrap|delete) (?:everything|it all|all of it)'
  change:
    - '[换改调升降变][成为到]|升级[成为到]?|改要|换回|改回|更换|修改|[换改]|应该是|其实是|[加减凑补砍添增][到成]|还是想?要'
    - 'instead(?: of)?|rather than|in place of|swap|switch|turn(?= .* into)|change|replace|update|make(?= )|meant|(?:drop|cut|reduce|lower|raise|increase|bring|knock|take|up) (?:it|that|them|those|this)(?: down| up)? to|bump|down to|st(?:ick|ay)(?:ing)? with|stick to|should be|go back to'
  remove:
    - '(?<![要用买])(?<![的他它余]都)不(?:想|需|用)?(?:要|买|带(?![^ ,]{1,6}的)|加|拿|换)|不需要|撤[了掉]|别(?:要|买|加|带|算)|去掉|拿掉|[删划退]掉|(?:下回|下次|下个月|以后|回头|等等|改天)再[说买]|除了(?=.*(?:别的|其[他它余]|剩下)的?都[要留])|[删移去]除|删|取消|(?<=.)就?算了$|(?<=.)不用了|不是|(?<![多至最])少(?:[要拿买来])?|减(?:掉|去|少)?'
    - "remove|drop|forget(?: about)?|scrap|scratch|cancel|delete|ditch|lose|skip|nix|get rid of|(?:everything|all) (?:except|but)|without|minus|(?:another|next) time$|(?:don'?t|dont|do not|no longer|won'?t) (?:want|need)|never ?mind(?= the)|take (?:off|out|away)|(?:take|leave|knock)(?= .*\\b(?:off|out)\\b)|fewer|less|not|no(?= [^ ,.!])"
  keep:
    - '除了(?=.*都不要)|只(?:要|买|留|拿|来|算)|就(?:只要|留)|单(?:独)?(?:买|要)'
    - 'only|just(?= the)'
  add:
    - '再(?:多|给我)?(?:加|来|要|买|拿|带|添|配|搭|整)?上?|加(?:上|入|购|到|进)?(?:购物车)?|[还也](?:要|来|加上?|买|带上?|拿|得|给我来?|算上?)|另外|外加|多(?:加|买|要|来|拿)|顺[便手](?:再)?(?:带|买|来|加)|[带配搭算捎]上|添|放(?:进|到)?购物车'
    - 'add(?:ing)?|also|plus|another|as well|too(?! [a-z])|more(?! like)|extra|(?:throw|chuck|toss|put|stick|pop)(?: in)?|include|along with'
  buy:
    - '[下开]单|下吧|结[算账帐]|付款|拍下?|购买|入手|成交|(?<![主只重需不])要(?!不|是|多|几)|买|(?<![下起出原本])来|拿|[订定选整]|给我|就(?=这|它|那|第)'
    - "check ?out|buy(?:ing)?|purchase|order|take|want|wanna|need|get|grab|gimme|give me|send me|(?:'d|id|would) (?:like|love)|(?:'ll|ill|will) (?:have|do|go)|go (?:with|for)|going with|let'?s do|sold|ring (?:it|me) up|pay(?: now)?$"
  price:
    - '多少钱|多钱|几[多块]?钱|[什啥]么?价[格钱位]?|[怎咋]么?卖|价[格钱位]|[单总售现]价|[报给]个?价|到手价?|落地价?(?=多少)|实价|算(?:一?下|算)|(?:多少|几块)(?![一-鿿])|多少(?=[啊呀呢一])'
    - 'how much|hm(?= for)|price[sd]?|pricing|costs?|quote|going for|come to|comes to|set me back|damage'
  total:
    - '打包|一共|总共|共计|合计|总计|加起来|合起来|一起|一块儿?|购物车|全部'
    - 'total|altogether|all together|together|in all|all in|cart|basket(?= total)|everything|combined'

cues:
  checkout: ['下单|结[算账帐]|付款|拍|成交|我要了|买了$', 'check ?out|buy it|take (?:it|them)|order it|pay']
  stock:
    - '有没有|还?有(?:现?货|卖)?|现货|库存|卖不卖|卖(?=.*[吗么不]$)|没货|缺货'
    - "(?:do |did )?(?:you|u|ya|y'?all)(?: guys)?(?: still)? (?:have|got|carry|sell|stock|do)|have (?:you|u) got|got(?= any| it| a)|in stock|available|comes? in|(?:is|are) there|left|sold out|any"
  question:
    - '[?吗么嘛呢啥咋哪]|多少|多[久大重长宽高厚深沉远快]|几|怎|如何|是否|能否|可否|(.)不\1|有没有|[不没]$|还是(?!.{0,8}吧)(?<=..还是)'
    - "how|what'?s?|when|where|which|why|who|^ *(?:(?:and|so|but|also|ok|hi|hey) )*(?:can|could|do(?= (?:you|u|ya|y'?all|i|we|they|the|these|those)\\b|(?: [a-z]+){3})|does|did|is|are|will|would|should|may|any|have you|got any)"
  correction:
    - '不对|[打说写发搞弄看记]错|错了|算了|等等|等下|还是|那就|干脆|要不|^不$'
    - 'actually|wait|sorry|oops|i mean|my bad|on second thoughts?|nah|no|rather|then'
  finished:
    - '没别的|没有别的|就这些|齐了|没问题(?= *付)|下吧|付钱|(?:怎么|在哪|哪里)付款'
    - "done|good to go|all set|that(?:'?ll| will) (?:do|be all)|that'?s (?:all|it|everything)|nothing else|ring (?:it|me) up|(?:where|how) do i pay"
  unchanged:
    - '不[动变]$|留着$|照旧$'
    - '(?:keep|leave) (?:the rest|everything else)|^ *keep (?:the|my) (?!.*\b(?:only|just)\b)[a-z]+|stays?(?: the same)?$'
  not: ['不是', 'not']
  in_place_of: ['代替|替代', 'instead of|in place of|rather than|not']
  what_about: ['那.*呢', 'what about|how about']
  per_head: ['每人|一人一|一[家只]一|各[装戴放]', 'each of us|each need|per person|for each']
  supposing: ['如果|要是|假如', 'if|what about|how about']
  sum: ['共|总', 'so|total|in all|altogether']
  all: ['都|全', 'both|all|of everything']
  this: ['[这此它][一]?[个件款台双条套只种些]?', 'this|these']
  it: ['那[个件款台双条套只种]|它', 'it|that|them|those|one|ones']
  other:
    - '另[外一]+[个款件台]|(?:刚才|刚刚|之前|前面|原来|开始)的?那?[个款件台]|上一[个款]'
    - 'the other|previous|earlier|the original'
  both: ['[两俩][个件款种台样双]?(?=都|一起|一块|加起来)', 'both(?: of them)?']
  each: ['各|全(?=[换改要])|一样(?=来|[一两二三0-9])|每[样种款个]|都', 'each|apiece|both|all(?= in)|of everything']
  also: ['也', 'too(?! [a-z])|also|as well']
  more: ['再|多[加买要来拿]|另外', 'another|more|extra']
  together: ['一起|一块|加起来|合起来', 'together|both|altogether|combined']
  sibling: ['同款|一样的|同系列', 'same']
  different:
    - '别的|其[他它]|另一|类似|差不多的|比这'
    - 'other|another|different|similar|like this|else|alternative'
  seeking:
    - '有没有|还有|有[啥什]|的[吗么呢]|呢|推荐'
    - 'what about|how about|do you have|is there|are there|anything|something|any|looking for'
  owned:
    - '(?:之前|以前|上次|上个?月|去年|已经|刚|前几天).{0,6}买[了的过]|买过|(?:家里|已经|我)还?有(?!优惠|券)|旧的|原来的'
    - 'already (?:have|has|got|own|bought)|(?:i|we) (?:bought|own|have|had|ordered|got (?:a|the|one) .* (?:last|ago))|my old'
  larger:
    - '大一?个?[号码点些]|加大一?[号码]'
    - '(?:one |a |the )?(?:size up|up a size|next size(?: up)?|size (?:bigger|larger))|bigger|larger'
  largest:
    - '最?[大高长](?:号|袋|包|瓶|罐)?的|最大号?|大[袋包瓶罐]'
    - 'biggest|largest|tallest|longest|(?:big|large|tall|long) (?:ones?|size)'
  smallest:
    - '最?[小矮短](?:号|袋|包|瓶|罐)?的|最小号?|小[袋包瓶罐]'
    - 'smallest|shortest|(?:small|little|short) (?:ones?|size)'
  smaller: ['小一?个?[号码点些]', '(?:one |a |the )?(?:size down|down a size|size smaller)|smaller']
  code: ['优惠码|折扣码|兑换码|券码|口令|暗号', 'code|coupon|voucher|promo']
  refusal: ['不[要用是]|别|去掉|取消', "no|not|don'?t|without|remove|drop"]
  never_mind: ['算了|不用|不退|不改|不换|不开|不需要', 'never ?mind|forget it|no thanks|no need']
  forgot: ['不记得|忘了|忘记|找不到|不知道|没有订单号', "remember|forgot|lost|don'?t (?:know|have)|can'?t find"]
  after_sales:
    - '[退赔修]|订单|发票|收到|到货|签收|(?<!给..)(?<!给...)买的'
    - 'return|refund|exchange|warranty|repair|my order|policy|arrived|received|bought'
  proposal:
    - '[0-9一二两三四五六七八九十百千元块钱] ?(?:成交|卖|不?包邮(?:卖|行|可以))[吗么不?]'
    - '(?<!much )(?<!price )(?<!total )for [$€£¥]?[0-9][0-9.,]*(?=\?)|(?:take|buy) (?:it|them) for [$€£¥]?[0-9]+'
  giving: ['送|赠|搭', 'throw in|free|include']
  which: ['哪[个款台件种双一边]|的那', 'which|one']
  picture: ['图片?|照片|看看|看一?下|长什么样|链接', 'pictures?|photos?|pics?|images?|show me|link|look like']
  send_to: ['改?[送寄发]到|地址', 'deliver to|ship to|send it to']
  somewhere: ['[送寄发][到往去]|我在|地址|到', 'to|in']
  province: ['[州省]', 'state|province']
  country: ['国家', 'country']
  share: ['一半', 'half']
  hedge: ['[不别吗?]', "no|not|don'?t|can'?t"]
  what: ['[啥哪]|什么|几[种个]', 'what|which']
  double: ['翻一?倍|加倍|双倍', 'double(?: it| that)?|twice as many']
  as_many: ['(?:[这那]么|一样|同样)多(?![少钱])|数量一样', 'the same (?:number|amount|quantity)|as many']
  half: ['减一?半|砍一?半', 'halve(?: it| that)?|half as many']
  same:
    - '(?:同样|一样|相同|[这那]个)的?(?:颜色|尺?码)|同(?:色|码|一个(?:颜色|码))|(?:颜色|尺?码)(?:一样|不变)'
    - '(?:same|that|matching) (?:size|colou?r)|that (?:fits|matches)|to (?:fit|match)|matching|(?<=[a-z] )for it'
  part: ['其中|匀', 'one of (?:them|those|these)|of (?:them|those|these)(?= (?:to|in|for|an?|[a-z]+$))']
  purpose:  # the rest of the clause says whom or what the goods are for
    - '(?<=[^ ])(?:给|送)(?:我|他|她|咱|家里|老|孩|宝|爸|妈|朋友|同事|闺).{0,5}$'
    - "(?:for (?!(?:it|that|this|them|the same)\\b)|to (?:hold|keep|wear|go|carry|use) )[a-z' ]+$"
  this_and: ['[这那][个件款台双条套]?(?:和|跟|加|带|连)', '(?:this|that|it|these|those)(?: one)? (?:and|plus|with|\+)']
  with_it: ['[搭配跟]着|一起|一块|一并', 'with (?:it|that|this|them)|to match']
  basic: ['普通|基础|标准|低配|不带', 'regular|standard|basic|normal|plain|non']
  hypothetical:
    - '如果|要是|万一|的话|假如|会不会|咋办|怎么办|给[退换修]|能[退换修]|可以[退换修]|包[退换修]'
    - "if|in case|can (?:i|it|this|they)|could i|do (?:i|you)"
  received:
    - '收到|到货|签收|(?<!给..)(?<!给...)买的|订单|拿到|用了|穿了|已经|刚买'
    - 'received|arrived|came|got|bought|ordered|my order|delivered|broke|broken'
  paired:
    - '双|耳[环钉机]|手套|戒'
    - '(?:shoe|boot|sock|glove|mitten|jean|pant|short|trouser|legging|sneaker|sandal|clog|slipper|glasse|goggle|earring|pedal|grip|ski|pole|binding|tong|scissor|shear|plier|headphone)s'
  every: ['每[样种]|每个(?:颜色|口味|色)|[个种](?:颜色|口味|味道|色号?)(?:各|一样)', 'of each(?: colou?r| flavou?r| kind)?']
  recommend: ['推荐(?!的)|帮我[挑选]', 'recommend|suggest|looking for']
  enquiring: ['[吗么嘛]|怎么样', "what(?:'?s| is| are)|how(?:'s| is| are)|^ *(?:is|are|does|do|will|can it)"]
  constraint: ['预算|以内|以下|条件', 'budget|under|condition']
  budget: ['预算|以内|以下', 'budget|under']
  step: ['有没?有?|一[次遍]|试|直接|配送|检查|这一?[步项]|下单|查', 'any|show|once more|step|check|delivery|here|anyway']

whole:  # messages that say no more than this
  "yes":
    - '(?:(?:是的?|对的?|没错|要的?|需要|确认(?:下单|购买)?|确定|同意|没问题|好的?|嗯+|行|可以)[ ,]*)*(?:是的?|对的?|没错|要的?|需要|确认(?:下单|购买|价保)?|确定|同意|没问题|那?就?加上?)[啊呀吧哦]?'
    - "(?:(?:ok|okay|yes|i) ,?)*(?:yes|yeah|yep|yup|sure|correct|right|confirm(?:ed)?|go ahead|that'?s (?:right|it|the one)|please do|do it)(?:,? please)?"
  okay: ['(?:好的?|好滴|嗯+|行|可以|哦+|噢|成)[啊呀吧哦]?', 'ok(?:ay)?|k|fine|alright|sounds good|deal']
  confirm: ['(?:好的?[ ,]*)?(?:确认(?:下单|购买)?|确定|没问题)', '(?:yes,? |i )?(?:confirm(?:ed)?|go ahead)']
  "no": ['不|不是的?|不对|不[用要]了?|不了|不行|算了', 'no|nope|nah|never ?mind|no,? thanks?(?: you)?']

moves:  # of an open plan
  retry: ['重试|再试|再查|重新查|重查', 'retry|try again|check again']
  skip: ['跳过|不用查|不查|别查|继续', "skip|go on|continue|carry on|don'?t check"]
  stop: ['先不买|不买了|不挑了|不看了|算了|停止', 'stop|never mind|forget it']
  earlier: ['刚才|刚刚|之前|原来|先前|前面|上一[批轮]', 'earlier|previous|before|original']
  others:
    - '别的|其[他它]的?|换一批|更多'
    - 'others|(?:other|more) (?:ones|options)|(?:anything|something) else'
  show: ['现在的推荐|换一[款台个]', '(?:current )?shortlist|another one']

between:  # what parts one item from the next
  joiner: ['[、,;+&]|和|跟|以及|还有|与|及|[加带配搭]上?|或者?', 'and|n|plus|with|or|vs|versus']
  pivot: ['[换改调][成为到]?|应该是', 'to|for|with|into|instead of|rather than|in place of|not']

before:  # what stands right before a word
  yardstick:  # a product that the goods sought are compared with
    - '比|像|类似于?'
    - '(?:than|(?:^|something |anything |ones? )like|similar to|alternatives? to)(?: (?:an?|the|this|that|your))?'
  passing:
    - '比|给|像|[搭配]着|我[的那家]'
    - '(?:for|on|to|onto|with|of|from|at|in|fits?) (?:my|our|his|her|their)(?: [a-z]+){0,2}|than(?: the| a)?|(?:goes?|go) with(?: the| a)?|(?:to|on|onto|from|at) an?'
  object:
    - '[含配搭加穿洗装放泡当送赠有]一?[个双件条]?'
    - '(?:contains?|with|under|over|fits?|holds?|on|in|for|need|includes?|take|use|has|have)(?: an?| my| any)?|an?'
  definite: ['[这那][一]?[个件款台双条套只种]?', 'the|your|that|this|those|these']
  name:
    - '[买加来要带卖和跟有][一二两三四五六七八九十0-9]*[个件台双条套包袋盒瓶只支把张罐]?'
    - '(?:much|much for|much is|much are|price of|price for|price on|cost of|add|buy|want|need|take|get|order|and|plus|about|just|only|does)(?: for)? (?:the|an?|some|your|[0-9]+|two|three)|much (?:is|are|for)|add|buy'
  size: ['尺码|码数|鞋码', 'size|sz|in(?: an?)?|the|an?']

after:  # what stands right after a word
  name:
    - '的?(?:多少钱|多钱|[什啥]么?价|[怎咋]么?卖|价格|[卖要得]多少|要多少钱|得多少钱|有货|有吗|有卖|不要|呢)|要(?=[^ ]{1,3}的)|[也再还]?(?:[来配加添补要买带][一两俩个]|来?[一两二三四五六七八九十0-9]+[个件台双条套包袋盒瓶只支把张罐份])'
    - 'price|costs?|alone'
  spec: ['的|那|款|装|版|呢', 'one|model|version']
  version: ['的(?:多少|多钱|[什啥]么?价|[怎咋]么?卖|价|[要卖]多少|呢)|的?那[个款台]呢|款|版', 'version|edition']

# Words that carry no request of their own.
fillers: >-
  的 地 得 呢 那 那么 这 吧 啊 呀 哦 噢 哈 嗯 呗 啦 了 就 是 我 我们 你 你们 你家 您 亲 亲亲 老板 掌柜 宝 好 好的 行 可以 吗 么 嘛 呐 哇 额 呃 唉 哎 先 也 都 还 又 才
  请 请问 问 问下 问一下 帮 帮我 帮忙 麻烦 给 给我 一下 下 想 把 将 在 里 上 个 件 台 双 条 套 包 袋 盒 瓶 只 支 份 罐 箱 张 样 种 款 些 码 号 色 尺码 颜色 数量 一
  如果 的话 话 然后 那就 这样 现在 目前 今天 最后 最终 实际 大概 直接 重新 就行 就好 即可 好了 得了 谢谢 你好 您好 在吗 顺便 另外 看看 试试 尝尝 卖 钱 需要 能 对 不 没 成 为 到 起 块 元
  i i'm im i'd i'll ill id we me my us you u your ya it it's its that that's thats this these those them they there here the a an one ones some
  is are was be am do does can could would will let let's lets like just then so now ok okay yes yeah yep sure well oh hmm hm um uh ah hi hey hello
  please pls plz thanks thank thx cheers great good cool nice perfect awesome fine alright right really maybe and or but of for to in on with at as
  what what's whats how about if size sz color colour qty quantity x pair pairs piece pieces pcs unit units item items pack packs off out up back away
  from all go going ahead ready done again still have got much cm mm inch waist leg inseam length w frame
