# Lists of regular expressions, matched against lower-case, simplified text without apostrophes.

# Plain words. A message with none of them is not read further, so every sign must hold one.
triggers: [气, 烟, 火, 烧, 燃, 焦, 糊, 炸, 爆, 鼓, 胀, 漏电, 触电, 带电, 电到, 电了, 电击, 电麻, 麻手,
  被电, 短路, 熔, 化了, 伤, 血, 破, 骨折, 烫, 夹, 缝了, 吞, 误, 噎, 卡, 呛, 窒息, 肿, 疹, 过敏, 休克, 呼吸,
  中毒, 吐, 晕, 昏, 抽搐, 医院, 急诊, 救护, 一氧化碳, 烂脸, 泡, 着了, 吃进, 吃下, 肚, 紫, 砸, 割, 撞, 摔, 塞, 发麻, 电人, 有电,
  gas, propane, egg, monoxide, smok, fire, flame, ignit, spark, arcing, burn, scorch, melt, explo,
  blew, blown, burst, swell, swoll, bulg, puff, shock, zap, electrocut, circuit, injur, hurt, cut,
  slice, bleed, blood, broke, fractur, concuss, stitches, scald, blister, chok, swallow, ate, eaten,
  drank, ingest, stuck, breath, anaphyla, epi, hives, rash, reaction, throat, vomit, throwing, threw,
  poison, faint, passed, unconscious, seizure, hospital, emergency, ambulance, crush, fell, tipped,
  hit, crack, gash, blue, wheez, the er]

# Names and figures of speech, which are taken out before signs are looked for.
harmless:
  - 油烟机?|烟机|烟灰|烟熏|烟花|烟火气|火锅|火花塞|爆炸[头盐款]|烫金|烫钻|烫伤膏|止血|烧水|烧烤
  - (?:冒烟|着火|起火|漏电|漏气|触电|烫伤|窒息|[燃煤]气泄漏|一氧化碳)(?:保护|开关|断路|[检探]测|报警器(?!.{0,3}[响叫]))
  - (?:[气急热忙累渴美帅甜香丑贵]|好看|好吃|可爱|嗓子|喉咙|钱包|心态|销量|效果|颜值|价格高)[得的到都要快]*(?:我|人)?[都要快]*(?:冒烟|冒火|爆炸|炸|窒息|着火|吐血|晕|中毒)
  - (?:钱包|心)[都在]*(?:受伤|流血|滴血)|大出血|出血价|很受伤|爆炸好|打不?着火|点不?着火|[打点]得着火|看着火
  - 对.{1,8}过敏|过敏[史体]|噎人|有点噎|炸[鸡薯锅毛东鱼肉]|油炸|炸[了裂]线|[太很]炸裂|着火点
  - (?:饭|菜|粥|米|肉|面包|蛋糕|锅底)[都有点也又给]*[烧煮烤]?[焦糊]
  - \b(?:fire|flame)[ -](?:red|orange|pit|sale|engine|truck|starter|resistant|retardant|proof)
  - \bsmok(?:e|ed|y|ing)[ -](?:gr[ae]y|blue|black|lens|quartz|eye|free|hot|deal|jacket|salmon|paprika)\w*
  - \b(?:smoke|gas leak|carbon monoxide) (?:alarm|detector)s?\b(?! (?:\w+ )?(?:went|going|go|goes) off)(?<!off the smoke alarm)(?<!off my smoke alarm)
  - '\bspark(?: plug|s? joy|ed my|ling)|\bsticker shock|\bburnt (?:orange|sienna|umber|caramel|toast)'
  - \b(?:deals?|prices?|sales?|you|guys|inbox|phone|legs|wallet) (?:is|are) on fire(?= today| lately| with)
  - \b(?:cigarette|tobacco|wood|campfire) smoke|\bburn\w* a hole in my (?:pocket|wallet)
  - \b(?:burn(?:s|t|ed|ing)) (?:the |my )?(?:toast|rice|food|bread|calories|fat|time|out)\b
  - \b(?:blew|blown) (?:up on (?:tiktok|insta\w*|social)|my|me away)|\bexploded in popularity|\b(?:budget|plans?|savings) (?:\w+ )?up in smoke
  - \b(?:price|cost|total|bill|quality|fee)s? (?:\w+ )?(?:shocked me|gave me a shock)
  - \b(?:nearly|almost) (?:choked|fainted|passed out) (?:at|when i saw)|\bbleeding (?:edge|me dry|money)
  - \b(?:dye|colou?r|ink|lipstick|brakes?) (?:\w+ )?bleeding|\bbleeding (?:the |my )?(?:brakes?|dye|colou?r)

# Something is wrong with a thing.
hazards:
  - (?:煤气|燃气|天然气|液化气|瓦斯|臭鸡蛋)的?(?:臭?味|气味|.{0,4}[泄漏])|漏[煤燃]气|是不是漏气了|闻[到见着].{0,6}(?:[煤燃]气|天然气)
  - (?:灶|热水器|炉|气罐|气瓶|气管|阀).{0,10}漏气|一氧化碳.{0,6}(?:超标|[响叫]|报警)|[煤燃]气报警.{0,4}[响叫]
  - 冒.{0,4}烟|[黑浓]烟|有烟.{0,2}[冒出]|[都全]是烟|烟[冒飘]出|着火|起火|自燃|烧起来|烧着了|燃起来|[冒喷窜蹿].{0,3}火|火花|火星子|插[头座].{0,4}打火
  - 烧[焦糊黑熔化]|[焦糊]味|焦臭|(?:塑料|胶皮|橡胶|电线).{0,2}烧.{0,3}味|烧(?:塑料|胶|橡|电线|东西).{0,3}味|(?:机|器|箱|炉|车|毯|线)子?[都就]?着了|(?:插[头座排板]|主板|电机|电线|电源线|充电[器头]).{0,6}(?:[熔融]|化了|烧)
  - 爆炸|炸了|炸[裂开碎]|自爆|爆燃|(?:电池|玻璃|充电[宝器]|锅|罐|面板|热水袋|胆).{0,4}爆[了裂开]
  - (?:电池|电瓶|充电宝|电芯|后盖|手机).{0,6}(?:鼓[包起了]|膨胀|胀)
  - 漏电|触电|被.{0,4}电(?:[了到击麻]|$)|电[到了]我|电了.{0,2}下|电到[了手人孩]|麻手|(?:壳|水|机身|表面|把手|门)[上都也]?带电|电人|[摸碰].{0,6}发麻|手.{0,4}感觉有电|短路了
  - \b(?:smell\w*|odou?r|stinks?|reeks?|whiff) (?:\w+ ){0,3}(?:gas|gassy|propane|rotten eggs?|smoke|burning|burnt)\b
  - \b(?:gas|gassy|propane|rotten egg|burning|burnt|smoke) (?:\w+ )?(?:smell|odou?r)
  - \b(?:gas|propane) (?:\w+ ){0,3}(?:leak|hiss|escap)|\b(?:leak|hiss)\w* (?:of )?(?:gas|propane)\b
  - \b(?:smoke|monoxide|gas) (?:alarm|detector) (?:\w+ )?(?:went|going|goes) off|\bset off (?:the|my|our) smoke
  - \b(?:is|its|be|been|was|are|started|starts|began|keeps|now|and) (?:\w+ )?(?:smoking|sparking|arcing)\b|\b(?:it is|its|something is|somethings|(?:face|skin|eyes) (?:is|are)) burning\b
  - \b(?:started|began) to (?:smoke|spark|burn|melt)|\b(?:it|\w+er|motor|plug|battery) (?:smok(?:ed|es|ing)|sparking)\b
  - \bsmoke (?:\w+ )?(?:com(?:es|ing)|came|pour\w+|from|out|everywhere|rising)\b
  - \b(?:theres|there (?:is|was)|see|saw|seeing|full of|filled with|puff of|giving off|gave off|emitting|up in) (?:\w+ ){0,2}(?:smoke|flames?|sparks?)\b(?! (?:colou?r|option|version))
  - \b(?:caught|catches|catching|on|started a|caused a|theres a) fire\b|\bin(?:to)? flames\b|\bflames? (?:\w+ )?(?:shot|shoot\w*|came|coming)\b
  - \bspark(?:s|ed)\b|\b(?:a|big|huge) spark\b|\bscorch(?:ed| marks?)|\bburn marks?\b|\bshort circuited|\bself ignited
  - \b(?:plug|cord|cable|wire|charger|socket|outlet|battery|adapter)s? (?:\w+ ){0,3}(?:melt(?:ed|ing)|burn(?:t|ed|ing))\b
  - \bexploded\b|\b(?:blew|blown) up\b|\b(?:an|loud|small) explosion\b|\b(?:battery|canister|cylinder) (?:\w+ )?burst
  - \b(?:battery|batteries|power ?bank|cell)s? (?:\w+ ){0,3}(?:swell|swoll|bulg|puff)|\b(?:swollen|swelling|bulging|puffy) (?:battery|power ?bank)
  - \belectric(?:al)? shocks?\b|\belectrocuted|\b(?:shock|zapp)(?:ed|s) (?:me|him|her|my \w+)\b
  - \b(?:got|gets?|getting|gave \w+|gives \w+|felt) (?:my \w+ |\w+ )??(?:an? (?:\w+ )?(?:shock|zap)|shocked|zapped)\b(?! (?:at|by the price|when i saw|pump|absorb))

# Something is wrong with a person or a pet.
injuries:
  - 受了?伤|[烫烧割划砸夹摔扎炸刮灼咬]伤|[割划扎夹]破了?.{0,2}[手脚腿脸指皮]|[手脚腿脸指头].{0,5}[割划扎夹砸磕]破
  - (?:[烫割砸夹]到|[烫割砸夹撞]了)(?:我|手|脚|腿|头|脸|孩|宝|娃|人|老)|(?:手|脚|腿|孩子|宝宝|娃).{0,2}被.{0,4}[烫割砸夹]|摔.{0,4}[伤断晕]了.{0,2}[手腿牙]|[起是]了?水泡|[手脚腿脸]烫[了红]
  - (?:珠|电池|零件|磁铁|干燥剂|扣子|螺丝).{0,5}(?:吃[进下]|吃了|塞[进到].{0,2}[鼻耳])|吃[进下].{0,4}(?:珠|电池|零件|磁铁)|[脸唇].{0,2}[发憋都]紫|拉肚子.{0,4}吐
  - '[流出].{0,4}血|[是了]血$|血流|骨折了|[摔砸夹].{0,3}骨折|缝了.{1,3}针|烫[出起].{0,3}泡|夹断'
  - 误[吞食服喝]|吞[了下进掉]|噎[住到着]|窒息|卡[在住到].{0,3}(?:喉|嗓|气管)|(?:喉咙|嗓子|气管).{0,3}卡|卡喉|呛[进到]气管
  - 呼吸.{0,2}(?:困难|急促|不)|[喘透]不[上过]来?气|休克|中毒|抽搐|昏迷|[晕昏](?:倒|过去)|上吐下泻|吐个不停|一直呕?吐
  - (?:脸|眼|嘴|唇|喉咙|嗓子|舌头).{0,5}肿(?:[了得起成]|$)|肿得|(?:全身|浑身|满脸|满身).{0,5}(?:疹|红肿|过敏)|严重过敏|过敏.{0,3}(?:严重|厉害)|烂脸了
  - (?:送|进了?|去了|在)(?:医院|急诊)(?:了|抢救|洗胃)|(?:现在|人|还)在医院$|[送进去]了?急诊|叫了?救护车
  - \b(?:got|was|were|is|am|im|been|badly|seriously) (?:\w+ )?(?:injured|hurt|scalded|burn(?:ed|t)(?= by| on| from|$))
  - \b(?:injured|scalded|burn(?:ed|t)|cut|sliced|crushed|fractured|broke|(?<=i )hurt|(?<=he )hurt) (?:(?:my|him|her)self|(?:my|his|her|their) (?:\w+ ){0,2}(?:hand|finger|thumb|arm|leg|foot|face|wrist|ankle|lip|head|skin|scalp|collarbone|toe|mouth)s?)\b
  - \b(?:injured|scalded|burn(?:ed|t)) (?:me|my (?:son|daughter|child|kid|baby|wife|husband))\b
  - \bbleeding\b|\bdrew blood|\bblood (?:everywhere|all over)|\b(?:hit|cracked) (?:my|his|her) head|\b(?:deep|nasty) (?:cut|gash|burn)|\b(?:gave|left|got) (?:\w+ ){0,3}(?:a burn|burns)\b|\bturn\w+ blue in the face|\b(?:needed|got|needs) (?:\w+ )?stitches|\b(?:has|got|have) a concussion|\b(?:degree|chemical) burns?
  - \b(?:fell|tipped over|fell over) on(?:to)? (?:top of )?(?:my|our) (?:son|daughter|child|kid|baby|toddler)
  - \bchok(?:ed|ing)\b(?! (?:hazard|risk|warning))|\bswallowed|\bingested|\bstuck in (?:\w+ ){1,2}(?:throat|nose|windpipe)
  - \b(?:ate|eaten|drank) (?:\w+ ){0,4}(?:battery|batteries|magnets?|silica|detergent|bleach|cleaner|beads?)\b
  - \b(?:cant|cannot|can barely|can hardly|trouble|difficulty|struggling to|hard to|not|stopped) breath(?:e|ing)\b
  - \banaphyla|\bused? (?:\w+ )epi ?pen|\b(?:in|has|got|have) hives|\brash all over|\bbody rash|\bwheezing|\b(?:severe|bad|serious|allergic|terrible) (?:\w+ )?reaction
  - \b(?:face|lips?|throat|tongue|eyes?|eyelids?) (?:\w+ ){0,3}(?:swell|swoll|closing|blister)|\bswollen (?:face|lips|throat|tongue)
  - \bvomiting|\b(?:throwing|threw) up\b|\bpoison(?:ed|ing)\b|\bfainted|\bpassed out|\bunconscious|\b(?:had|having) a seizure
  - \b(?:ended up in|rushed \w* ?to|taken to|took \w+ to|went to) (?:the )?(?:hospital|emergency)|\b(?:in|to) the er\b|\bcalled an ambulance

# Just before the sign: it is denied.
denied:
  - (?:(?<!是)不|没有?|无|未|别)(?:再|太|是|出现|发生|发现|闻到|看到|见|人|任何|什么|啥|被|有|过)*$
  - '\b(?:no|not|never|nobody|nothing|(?:is|was|does|do|did|wo|has|have|are)nt|(?<!wont )(?<!not )stops?)(?: (?!stop)\w+){0,2} $'
# Earlier in the clause: the sign is feared, supposed, or another's story.
unreal:
  - (?<!怎么)(?<!为什么)(?<!为啥)(?<!咋)(?<![一机体开])会(?![儿员])|容易|是否|可能会|如果|万一|要是|假如|一旦|怕|担心|防|避免|以免
  - 听说|据说|评[论价]|新闻|网上说|有人说|别家|别的牌子|旧的|(?:以前|之前|原来)(?:的|那)|案例
  - \b(?:if|in case|whether|ever|could|would|will|might|may|(?<!\bi )(?<!\bwe )can)\b
  - ^\W*(?:(?:and|so|also|hi|but) )?(?:do|does|did|has (?:it|this|any\w+)|have (?:there|you|any)|(?:is|are) there|any)\b
  - \b(?:worr\w+|afraid|scared|concerned) (?:about|of)|\b(?:risk|chance|danger|case|event|history|reports?) of\b
  - \b(?:prevent|avoid|someone with|people with|protect|against|prone|likely|known (?:to|for)|without|anti)
  - \b(?:heard|read|saw) (?:that|about|online|these|they|some)|\breviews?\b|\bnews\b|\bmy (?:old|last|previous)\b
# The same, between the words of one sign.
unreal_within: [会, 容易, 防, '[不没][漏鼓胀肿烧爆]', '没有', '\b(?:wont|will|isnt|doesnt|never|ever|no|not(?! breath))\b']
# Later in the clause: the sign is asked about.
asked:
  - ^[^了]{0,6}(?:[吗么嘛]|不|没有?)$|^.{0,2}的?(?:风险|隐患|危险吗|可能|概率|几率|话|功能)|^过[吗没]
  - ^\w* (?:risk|hazard|protection|proof|resistan|warning|prevention)
# Anywhere in the clause: it is happening, though the shopper asks or fears.
real: ['正常的?[吗么嘛不]', 要紧, 有事吗, 还能, 是不是.*了, 怎么回事, 咋回事, 什么情况, 什么原因, 刚刚, 刚才, '\bnormal\b', '\bwhy\b', '\bshould it be\b', '\bsupposed to\b']
# Anywhere in the message: an ailment is given as the reason for shopping.
shopping:
  - 推荐|适合|想买|有没有.{0,10}的|哪[款个种]|买什么|[能可]以?[用穿吃戴]吗
  - \b(?:recommend|looking for|suitable|good for|do you (?:have|sell)|which)\b
  - \bneed (?:a|an|some\w*) (?!refund|doctor|ambulance|human|manager|help)
# Anywhere in the message: the goods are blamed, whatever else is asked.
blamed: ['[用吃喝涂擦抹戴穿][了完].{0,8}(?:后|就)', '[用吃喝涂擦抹][完后]', '你[们家]的', '\b(?:after (?:using|eating|wearing|applying)|your)\b']
