# Cue words for requests about orders. Each is two regular expressions over normalised text: the
# Chinese, and the English, which matches whole words only.

kinds:  # what is asked for; where two overlap, the first here decides
  progress:
    - '(?:退款|退货|换货|退换|售后|申请|工单|取消|改地址|投诉|维修|退的钱)[^,。]{0,6}?(?:进度|进展|怎么?样了|咋样了|到哪|好了[吗没么]|成功了?[吗没么]|到账了|还没(?![付发支])|没到|没收到|通过|结果|处理了|处理得|有消息|什么情况|什么时候能?(?:处理|好))|(?:取消|退款|退|改好|改过来|开好|处理好?|受理|提交)了[吗没么]|钱(?:怎么|咋)?还?没[退到]|(?:怎么|咋|为什么)还[没不](?:给我)?退|没收到退款|钱什么时候[退到]|钱退[了到回].{0,2}[吗没]|有进展|处理[得的到].{0,2}(?:怎|咋|哪)'
    - "(?:where(?:'?s| is)?|status (?:of|on)|update on|news on|word on|happening with|going on with|about|waiting (?:for|on)|check on|when (?:will|do) i (?:get|see)|when (?:will|is)|(?:haven'?t|not|never) (?:got|gotten|received|seen|had)) (?:my|the|that) (?:refund|money|return|exchange|cancell?ation|request|ticket|address change|repair)(?: request)?|(?:refund|return|request|cancell?ation|exchange) status|(?:has|did|is|was|have) (?:my|the|it|that|you)[a-z ]{0,24} (?:go(?:ne)? through|cancell?ed|refunded|approved|processed|changed|updated)|still no refund|how(?:'?s| is) (?:my|the) (?:refund|return|request|exchange)"
  withdraw:
    - '(?:撤回|撤销|撤掉|撤了|取消|关闭|关掉)(?:一下|掉)?(?:我的|刚才的?|那个|这个|之前的?){0,2}(?:退货|退款|换货|售后|改地址|开票|催单|投诉|维修|安装|预约|取消(?=申请|的)|申请|工单)(?:申请)?|(?:退货|退款|换货|售后|改地址|开票|发票|取消|维修|安装|预约|申请|工单)的?(?:申请|事)?(?:帮我|给我|就|先|也|还是){0,2}(?:撤回|撤销|撤掉|撤了|取消[掉了吧]|不用了|不要了|不需要了|算了)|撤回|撤销(?!订单|.?这?.?单)|撤了吧|撤一下|当我没说|别[弄办]了|(?:不|别|不用|不要|不想|不需要|先不|先别)[退换改开催修装](?:了|啦|$|(?=[ ,。!吧]))'
    - "(?:cancel|scrap|drop|forget|ignore|stop|undo|withdraw|scratch|disregard|never ?mind|call off|take back)(?: about)? (?:my |the |that |this )?(?:[a-z]+ )?(?:return|refund|exchange|swap|replacement|cancell?ation|address change|invoice|request|ticket|repair|installation|appointment)(?: request)?|take (?:my|the|that) (?:cancell?ation|request) back|withdraw|undo|un-?cancel|disregard|(?:scratch|ignore) that|i take (?:that|it) back"
  invoice:
    - '(?:[换改重补]开?)?(?:发票|抬头|专票|普票)|开个?张?票|税号'
    - 'invoices?|(?:vat|tax|itemi[sz]ed) receipt|(?<!on )(?<!to )(?<!from )(?:a|the|my) receipt(?! (?:says|shows|has))'
  address:
    - '[改换变]更?[一下个成]{0,3}(?:收货|收件|配送|新)?(?:地址|地方|收件人|收货人|电话|手机号|联系方式)|(?:地址|收件人|收货人|电话|联系方式)[^,。]{0,5}?(?:(?<!没)[改换变错]|不对)|改[寄送发]到?|改到|门牌|搬家|新地址|(?:寄|送)(?:到|去)(?=.{0,3}(?:公司|单位|老家|学校|别的|另一))|[填写选]错了?(?:收货)?地址'
    - "(?:change|update|fix|correct|edit|switch|wrong|new|different|old|another|incorrect)(?: of)?(?: (?:my|the|shipping|delivery|mailing))* add?ress?|add?ress?[a-z0-9#\\0 ]{0,24}? (?:wrong|incorrect|changed?|updated|typo)|address change|(?:apartment|apt|unit|suite|house|flat) (?:number|no|#)|zip code|postcode|redirect|reroute|(?:i|we)(?:'?ve| have| just)* moved|(?<!still )(?:send|sent|ship|shipped|deliver|delivered|go|going)(?: [a-z\\0]+){0,3} (?:to (?:my|our|a different|another) (?:new )?(?:office|work|place|house|home|apartment|mom|mum|parents|sister|brother|address)|somewhere else|elsewhere)"
  problem:
    - '坏了|坏的|破了|破的|破损|损坏|碎了|裂了|裂[缝纹开]|开[线胶裂]|漏[水液气了发]|漏(?=得)|少[了发]|缺[了件少]|没发全|只收到|发错|寄错|送错|不是我[买要拍]的|货不对|瑕疵|质量(?:有?问题|太?差|不行|不好)|有问题|故障|用不了|不能用|不工作|不[转亮响出通]|没反应|[开充连]不[了上进]|拉不上|异[味响]|有股?味|发霉|变质|过期|[压摔磕撞][坏扁烂瘪]|有个?洞|划痕|污渍|掉[色漆]|变形|断了|丢[件了]|(?:签收|送达)[^。]{0,12}(?:没(?:有)?(?:收|拿|看|见)到|没有|找不到)'
    - "broken?|damaged?|crack(?:ed|s)?|chip(?:ped)?|dent(?:ed)?|shattered|smashed|scratch(?:ed|es)|rust(?:ed|y)|warped|bent|torn|ripped|stained|peeling|leak(?:s|ing|ed|y)?|faulty|defect(?:ive)?|missing|snapped|fell (?:off|apart)|came (?:off|apart)|in pieces|(?:not|isn'?t|doesn'?t|won'?t|does not) (?:work(?:ing)?|turn(?:ing)? on|charg(?:e|ing)|heat(?:ing)?)|(?:stopped|quit) [a-z]+ing|died|(?:sent|got|received|shipped)(?: me)? (?:the |a )?wrong|wrong (?:item|product|thing)|not what i ordered|only (?:got|received)|(?:says?|shows?|marked)(?: as| it was)? delivered(?=.*(?:never|not|n't|nothing|no ))|stolen|lost in"
  hurry:
    - '催|加急|加快|(?:尽快|快点|赶紧|赶快|早点|优先|抓紧|马上|快些)[^,。退取]{0,4}?[发送寄安]|急用|急着[用要穿]|着急[用要穿]|等着[用穿]|发快'
    - "hurry|expedite|rush|chase|speed (?:it |this |that |things )?up|speed up|prioriti[sz]e|(?:ship|send|get|deliver|go|out|here|come)[a-z\\0 ]{0,20} (?:faster|sooner|quicker|asap|urgently)|need (?:it|this|them) (?:urgently|asap|soon)"
  cancel:
    - '取[消销肖]|撤销|退单|撤单|不想?要了|不想?买了|[别不]用?要?(?:给我)?[发寄]货?了|[拍买下]重了?|重复[下拍]单?|关闭订单|拒[收签]'
    - "cancel(?:l?ing|l?ation|l)?|cancle|cacel|cancell?ed(?= (?:please|pls|asap))|(?:want|need|like) (?:it|this|that|them) cancell?ed|call (?:[a-z]+ ){0,3}off|get rid of|(?:don'?t|do not|no longer) (?:want|need) (?:it|this|that|them|the [a-z\\0 ]+|\\0+) ?any ?more|no longer (?:want|need)|(?:don'?t|do not) (?:ship|send)|stop (?:the|my|that) order|(?:ordered|bought|placed)[a-z\\0 ]{0,16} (?:by (?:mistake|accident)|twice)|scrap|kill"
  either:  # a return or an exchange
    - '退换货?|售后(?![服政电])'
    - '(?:return|refund) or (?:an? )?(?:exchange|replace(?:ment)?)'
  exchange:
    - '换货|调[换个成]|更换|补发|重发|(?<!替)换(?![季洗句算芯水气])'
    - "exchanged?|exchanging|swap(?:ped)?|replace(?:ment|d)?|trade|send (?:me )?(?:a new|another|the right|the correct)"
  return:
    - '退货退款|退[货款钱回掉了]|寄回|退(?![出休烧步])'
    - "return(?:ing|ed)?|retun|refund(?:ed)?|money back|back my money|(?:send|sending|take|ship|give|go|goes)(?: [a-z\\0]+){0,4} back"
  change:
    - '改(?![天进善])|备注|留言|[拍选买]错了?(?:尺?码|颜色|型号|规格)|(?:尺?码|颜色|型号|规格)[拍选买]错|(?:再|[晚迟]点|之?后|周末|晚上)(?:配?送|发货?)(?![什哪的])'
    - "change(?! of (?:mind|heart))|switch|modify|make (?:it|that|them)|instead|(?:gift )?note|gift (?:wrap|message)|(?:ordered|picked|chose|selected|clicked)(?: the)? wrong|leave (?:it|the (?:parcel|package|box)) (?:at|with|by|on|in)"
  where:
    - '到哪|在哪儿?了|物流|快递(?:呢|单号|到|怎么|信息)|运单号|发货?了[吗没么]|发没发|发出了?[吗没]|还[没不](?:有)?(?:发|到|收到|送)|没动静|(?:什么时候|啥时候?|几时|多久|哪天|几天)能?(?:到|发|送)|订单(?:状态|情况|进度)|查(?:一?下|询|查)?(?:我的)?(?:订单|快递|单)|什么状态|(?:什么|啥)情况|我的订单呢'
    - "where(?:'?s| is| are| has| have|s)|track(?:ing)?|status|eta|(?:has|have|did|is)[a-z#\\0 ]{0,30} (?:shipp?(?:ed)?|sent|dispatched|arrived?|coming|on (?:its|the) way)|when[a-z'#\\0 ]{0,30} (?:arrive|arriving|ship|shipping|come|coming|get here|be here|delivered)|(?:hasn'?t|haven'?t|not|never) (?:yet )?(?:arrived|shipped|come|received|got|here)|still waiting|any (?:update|news)|check (?:on )?(?:my |an? )?order|look up"

cues:
  negation:  # right before a kind
    - '(?:(?<![能可要行给还用想])(?<!怎么)(?<!为啥)(?<!什么)不(?:想|用|要|需要|必)?|(?<!是)不是要?|别|甭|无需|没说要?|没让你?|不让|本来[想要])(?:整单|全)?(?:给我|帮我|再|去|申请|办理?)?$'
    - "(?<!if )(?<!why )(?:don'?t|do not|no need|no longer|not|never|won'?t|didn'?t|rather not|rather than|instead of|was going|wouldn'?t dream of|no)(?: (?:want|wanna|need|wish|mean|ask|asking|looking|going|to|for|an?|the|you|be|it|actually|really|have|bother))* $"
  keep:
    - '留着|留下|^ *就?留(?![言个的了])|(?<=\0)留|还是要的?$|还是?要的|还要$|我还要|照常|正常发|继续发|还是(?:给我)?[发寄](?:过来|货)?吧|原来?的?地址|[别不]用?[动管]|不变|保留|凑合|除了'
    - "keep(?:ing)?(?! [a-z]+ing\\b)|(?:hang|hold) on ?to|(?:still|(?<=i )do) (?:want|need)|can (?:come|wait|stay|still)|still (?:comes|goes) to|^ *(?:except|but not|apart from|other than)|stays|(?:is|are) staying|keeper|leave (?:it|that|the [a-z\\0 ]+|\\0+)(?: alone| as(?: it)? is| be)?$|as (?:it )?is|let it (?:ship|come)|(?:want|need|ship|send) (?:it|them) (?:anyway|after all)|(?<=nvm )ship it|(?<=mind )ship it|(?:original|same) address"
  content: ['不影响|没事|没错|无所谓|没毛病|好好的|正好|[挺很蛮]好|不错|没问题|是好的|喜欢(?<!不喜欢)|合适(?<!不合适)', "not complaining|just (?:saying|fyi|so you know)|fyi|(?<!not )love|fits? (?:fine|great|perfectly)|(?:is|are|s|was|were) (?:fine|right|correct|brilliant|lovely|ok|okay|good|great|perfect)"]
  complaint: ['(?<!就)(?<!不)(?:我要|我想|要)(?:去.{0,4})?投诉', '(?:want|like|wish) to (?:complain|(?:make|file) a complaint)']
  polite: ['能|可以|可不|帮|麻烦|行[吗不么]|好[吗不么]', 'can|could|would|please|possible|how do']
  buying:
    - '再[买配来加]|来[一两二三四五0-9]+[个件台双条套包袋盒瓶只支]|安排上|加购|想买|要买|我要下单'
    - "(?:i'?m|be) buying|i'?ll (?:take|buy|get)|(?:also|to) (?:want|buy|need an?)|looking for|recommend|add (?:it )?to (?:my )?cart|check ?out$"
  pause: ['等[一等]?下|等等|稍等|我[找查看]一?[下找查看]', 'wait|hold on|hang on|(?:one|a) (?:sec(?:ond)?|moment|min(?:ute)?)|let me (?:check|look|see|find it)']
  person: ['人工|真人|客服', 'human|person|agent|representative|staff|manager|some(?:one|body) real']
  never_mind: ['算了|不用了|不需要了|再说吧|先不|再想想|再考虑|再看看|先这样|等等再', "never ?mind|nvm|forget (?:it|that|about it)|no need|changed my mind|let me think|think about it|hold (?:on|off)|not (?:yet|now)|second thoughts?"]
  policy:
    - '政策|规[则定]|[几少]天(?:内|之内|无理由)|多久(?:能|可以)?(?:到账|退|内)|几天(?:能)?到账|谁[出付承负来]|运费|邮费|支持|无理由[吗么]|收费|多少钱|免费|要钱|退到?哪|几天回|发货[前后了]还?[能可]|原路|能退多少|退多少'
    - "policy|how (?:long|many days|much)|who pays|free|window|do (?:you|u) (?:accept|offer|take|do|allow)|cost|fee|charge|postage|pay for"
  supposing: ['如果|要是|万一|假如|下单[之以]?后|买了[之以]?后|的话', 'if|in case|after (?:i )?order(?:ing)?|once i']
  owns:  # they speak of something that they have ordered
    - '订单|[那这一两]单|单子|[拍买订下]的|(?<![不别])[拍买订]了|下了?单了|下的单|刚[拍买下]|收到|到货|签收|包裹|我的快递|付[过了]款|你们发|发来的|拆开'
    - "(?:my|the|that|this|last|an|other|both|latest|recent) orders?|order \\0|ordered|bought|purchased|checked out|my purchase|received|arrived|came|delivered|parcel|package|just placed"
  latest:
    - '最[近新后]的?(?:[买下拍]的)?[那这]?一?[个笔]?(?:订?单|的)|上一?[个笔]?订?单|刚刚?才?[下拍买]的|最近[下拍买]的|新的那|后[下拍买]的|后面那'
    - "(?:last|latest|newest|newer|most recent|recent|new) (?:order|one|purchase)|the (?:latest|newest|most recent)|just (?:placed|ordered|bought|made)"
  earliest: ['最早|先[下拍买]的|早的那', '(?:first|oldest|older|earliest|earlier) (?:order|purchase)|(?:oldest|older|earliest|earlier) one']
  other: ['另外?一[个笔]?订?单|另外?一?个|另外那|其[他它]的?订单|剩下的?那', '(?:the|my) other']
  every:
    - '[两三几][个笔]?订?单都?|所有的?订单|全部订单|订单都|两个都|俩都|^ *(?:全部?|都)'
    - 'both|all (?:of )?(?:my|the|three) orders|all of them|all orders'
  everything: ['整单|整个订单|全部|全[都退换]|都[退换]|都不要|所有|一起退', 'everything|the rest|(?:whole|entire|full) (?:order|thing|lot)|all(?: of (?:it|them))?|both|the lot']
  only: ['只[要退取想是]|其中|里[面头]?的|去掉|其[他它余]的?(?:照|还|正常|不|留)', 'only|just the|remove|(?:from|off|out of) (?:my|the|that|order)|the rest']
  unshipped: ['还?[没未待]有?发货?的(?!话)', "(?:that|which) (?:has ?n[o']?t|isn'?t|didn'?t|is not) (?:been )?(?:shipp?(?:ed)?|sent)|unshipped|not (?:yet )?shipped one"]
  pending: ['还?[没未待]有?(?:付[款钱]?|支付)的(?!话)', "unpaid|(?:haven'?t|didn'?t|not) (?:paid|pay)"]
  shipped: ['已经?发货?的|在路上的|发了的', '(?:that|which) (?:has |already )*shipped|in transit']
  delivered: ['已经?(?:收到|签收|到货?)了?的|刚[收到]到?的|到了?的那', '(?:that|which) (?:just |already )?(?:arrived|came|was delivered)|delivered one']
  today: ['今天(?:早上|上午|下午)?(?:[下拍买订]的|的?那|的订?单)', "(?:from|placed|ordered|made) (?:today|this morning)|today'?s"]
  yesterday: ['昨[天晚](?:晚上|上午|下午)?(?:[下拍买订到]的|的?那|的订?单|的$)', "(?:from|placed|ordered|made|bought|came|arrived) (?:yesterday|last night)|yesterday'?s"]
  except: ['除了', 'except|but not|apart from|other than']
  also: ['也|一[块起并]|加上|再加', 'too|also|as well|add|plus']
  meant: ['错了|不是|不对|说的是|应该是', 'meant|mean|wrong|not that|sorry|oops']
  reason:
    - '[太偏有点][大小长短紧松肥瘦重贵]|[大小长短紧松肥瘦]了|不合[适身脚]|不喜欢|不好[看用吃]|不想要|不需要|用不[上到着]|穿不[上了下]|不[爱肯]?[吃用玩]|[买拍选]错|买[多重]|色差|不满意|过敏|因为|不符|不一样|放不下'
    - "because|cause|since|too [a-z]+|(?:doesn'?t|don'?t|didn'?t|does not|do not|won'?t|not) (?:fit|like|need|want|suit|match|use|what|as)|changed my mind|by mistake|wrong (?:size|colou?r)|no longer|already have|duplicate|(?:smaller|bigger|larger|heavier) than|hate"
  request: ['申请|工单', 'requests?|tickets?']
  cancellation: ['取消(?:申请|的|了[吗没]|成功|就|订单)|(?:撤回|撤销).*取消', 'cancell?ation|cancell?ed|un-?cancel']
  invoice_details: ['抬头[是为写开:]? ?(?![错可能吗])[^ ,]{2}|税号[是为: ]*[0-9a-z]{8}|开个人|有限公司', '(?:made out|addressed|billed?) to|(?:vat|tax|ein)(?: id| number| no)?(?: is)?[ :#]*[a-z]{0,2}[0-9-]{6,}|llc|ltd|inc|gmbh']
  when: ['[周天点号日]$|周|星期|晚上|上午|下午|快递|顺丰', '[a-z]+day|tomorrow|week(?:end)?|morning|evening|delivery|shipping']
  forgot:
    - '不记得|记不[得清住]|忘了|忘记|找不到|不知道|没有订单号|没留|没填'
    - "remember|forgot(?:ten)?|lost|no idea|don'?t (?:know|have)|can'?t find|not sure"
  assent:
    - '是的?|对的?|没错|确[认定]|同意|没问题|可以的?|好[的滴嘞啊吧呀]?|行[啊吧的]?|嗯+|恩+|要的|提交|就这样|就这么办|[关撤办开改]了?吧|麻烦了|去吧|办吧|妥|无误|赶紧的?|快点|当然|必须的?|ok'
    - "y|yes+|yeah?|yep|yup|ya|sure|correct|right|confirm(?:ed)?|go ahead|go for it|proceed|do it|do that|please do|please|pls|ok(?:ay)?|k|alright|fine|sounds? (?:good|right|great)|looks? (?:good|right)|that(?:'?s| is) (?:right|it|correct|fine|the one)|that works|works for me|perfect|absolutely|of course|obviously|definitely|exactly|submit(?: it)?|all good|great|good"
  yes_itself: ['是的|^对(?!了)|对[的了]$|没错|无误|确[认定](?!一?下)|同意|提交吧', 'yes+|yeah?|yep|yup|correct|confirmed|go ahead|do it|please do|(?:looks?|sounds?) (?:good|right)']
  denial: ['^\W*(?:不|否|别|不是的?|不对|不[用要了行]了?|不确认|先不要?用?了?|还是不了)(?![一-鿿])', "^\\W*(?:(?:um+|hmm+|oh|actually|wait)\\W+)*(?:no+|nope|nah|n|don'?t|wait|stop)"]
  hedge:
    - '不过|但是?|可是|等[等下一]|先(?!谢)|只|如果|要是|的话|再[想看说]|考虑|问|商量|不|别|错了|[吗么?]'
    - "but|wait|only|if|unless|instead|actually|except|hold|think|maybe|not|no|don'?t|can'?t|isn'?t|wrong|later|before|first|ask|check|sure\\?"
  condition: ['不过|但是?|可是|等[等下一]|先(?!谢)|如果|要是|的话', 'but|wait|only|if|unless|before|first']
  not: ['不是', 'not(?! shipped)']
  courtesy: ['谢谢你?|多谢|感谢|麻烦你?了?|辛苦了?|尽快|赶紧|快点|就|这[个单]|那[个单]|订单|单号|尾号|单', "thanks?(?: you)?|thx|ty|cheers|asap|now|order|number|no\\.|ending(?: in| with)?|under|used"]
  contact: ['邮箱|邮件|手机号?码?|电话|号码|留的|下单|预留', "e-?mail(?: address)?|phone(?: number)?|mobile|cell|tel"]

before:  # what stands right before a number or an address
  order: ['(?:订单号?|单号|编号|尾号)[ :是为#]{0,3}', '(?:order(?: (?:number|no\.?|id))?|ending(?: in| with)?)(?: is)?[ :#]{0,3}']
  tail: ['尾号[ :是为]{0,2}', '(?:ending|ends)(?: in| with)? #?']
  no_order:
    - '(?:商品|产品|宝贝|型号|货号|税号|识别号|邮编|运单号?|快递单?号?|qq|预算|[¥￥$])\D{0,4}|[改换][成到为]'
    - '(?:budget|under|sku|item|product|model|tax|vat|ein|zip|tracking|code|apt|unit|suite|room|size)(?: (?:id|no\.?|number|code))?(?: is)?[ :#]{0,3}'
  phone: ['(?:手机号?码?|电话|号码)\D{0,4}', '(?:phone|mobile|cell|tel|call me)\D{0,12}']
  address:
    - '(?:[改换寄送发]过?[到成为至去往]|改[寄送发]到?|地址[是为:]?|搬到了?)[ :,]*'
    - '(?:to|address(?: is)?|should be|it''?s|use|at)[ :,]+'
