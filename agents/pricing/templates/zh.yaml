# `extent` is "final" only when checkout will add neither tax nor shipping.
price.total:
  - >-
    {% if member %}您是 {{ member }}，{% endif %}{{ product }}{{ "，到手价" if extent == "final" else "，现在是" }}
    {{ total }}。{% if points %}{{ points[0] }}。{% endif %}
  - >-
    帮您算好了：{{ product }}，{% if member %}{{ member }}{% endif %}{{ "到手" if extent == "final" else "合计" }}
    {{ total }}。{% if points %}{{ points[1 % points|length] }}。{% endif %}
  - >-
    {% if points %}{{ points[-1] }}。{% endif %}{{ product }}，现在下单{{ "到手" if extent == "final" else "是" }}
    {{ total }}。
price.total@plain:
  - '{{ product }}：{{ "到手价" if extent == "final" else "合计" }} {{ total }}。'
  - '{{ product }}，{{ "实付" if extent == "final" else "合计" }} {{ total }}。'
price.total@lively:
  - >-
    {% if member %}{{ member }}来啦！{% endif %}{{ product }} {{ "到手" if extent == "final" else "现在" }}
    {{ total }}！{% if points %}{{ points[0] }}～{% endif %}
  - >-
    好眼光！{{ product }} 算下来{{ "到手" if extent == "final" else "是" }}
    {{ total }}～{% if points %}{{ points[-1] }}！{% endif %}
price.total.brief: >-
  顾客问价。用一两句话告诉顾客 {product} 的{{ "到手价" if extent == "final" else "价格（不要称作到手价）" }}是
  {total}，再从 facts 里挑一个卖点。{product} 和 {total} 必须各出现一次。{% if angle
  %}这位顾客看重：{{ angle }}。{% endif %}优惠明细和运费随后另有说明，不要提。
price.cart:
  - '{{ products|listed }}，{{ "到手共" if extent == "final" else "合计" }} {{ total }}。'
  - '{{ products|listed }}，{{ "算下来到手" if extent == "final" else "一共是" }} {{ total }}。'
price.made_of:
  - >-
    {{ "活动价" if sale else "售价" }} {{ shelf }}{% for s in savings %}，{{
    {"instant": "官方立减", "deposit": "定金多抵"}[s.kind] if s.kind != "offer" else s.name ~ ("省" if "减" in s.name or s.name[-1:] == "折" else "减")
    }} {{ s.amount }}{% endfor %}。
price.terms: &terms >-
  {% if variant %}先按 {{ variant }} 报价，想换规格告诉我就好；{% endif %}
  {%- if shipping == "at_checkout" %}运费以结账页为准，未计入
  {%- elif again and shipping == "needs_destination" %}{{ "个别地区运费另计" if other_places and not usual_fee else "运费另计" }}
  {%- elif other_places %}除{{ other_places|listed }}{{ "等地" if more_places }}外
  {%- if usual_fee %}运费 {{ usual_fee }}，还未计入{% else %}包邮，这些地区运费另计{% endif %}
  {%- elif shipping == "needs_destination" %}运费因地区而异，暂未计入，告诉我寄到哪里就能算上
  {%- elif fee %}已含运费 {{ fee }}
  {%- else %}本单包邮{% if offer %}（{{ offer }}）{% endif %}{% endif %}
  {%- if not tax_included %}；税费在结账时另加{% endif %}。
price.terms.no_address: *terms  # counted apart, so that it is said in full once
price.presale: >-
  预售商品先付定金 {{ deposit }}{% if due_now %}（连同其余款项，现在共付 {{ due_now }}）{% endif %}，尾款
  {{ balance }}{% if since and until %} 在 {{ since }} 至 {{ until }} 之间支付{% elif until %} 在
  {{ until }} 前支付{% elif since %} 从 {{ since }} 起支付{% else %} 的支付时间以店铺通知为准{% endif %}。
price.agreed: >-
  这个价只限当前的规格和数量{{ "，需先付全款" if prepaid }}{% if ships_within_days %}，{{
  ships_within_days }} 天内发货{% endif %}{% if dated %}，{{ until }} 前有效{% endif %}。
price.gift: >-
  随单赠送{{ gift }} {{ quantity }} 件，{% if until %}活动到 {{ until }} 截止{% else %}活动长期有效{% endif %}。

price.changed: 提醒您，价格有变动：之前报的是 {{ was }}，现在是 {{ now }}。
price.variant_replaced: >-
  {{ product }}的 {{ variant }} {% if left %}只有 {{ left }} 件{% else %}刚刚卖完了{% endif %}，下面换了一个规格报价。
price.agreed.other_goods: 之前谈的价格只限{{ products|listed }}，换了规格或数量就不适用了。
price.agreed.ended: 之前给{{ product }}谈的价格{{ "已经过期" if expired else "已经失效" }}了。
price.honoured: 现在的价格已调整为 {{ now }}，您之前的报价还在有效期内，仍按原报价结算。
price.ordered: 刚才那份报价已经用于下单，不用重复提交。如果想再买一份，这是新的报价。
price.hold:
  - 理解您想再省一点。能用的优惠都已经算进去了，这个价格我没法再改。
  - 实在抱歉，价格我这边改不了，能用的优惠都替您用上了。
  - 这个价我确实让不了，还请您体谅。
price.hold.gift:
  - 抱歉，赠品只能按店里的活动来，我没法另外加送。
  - 活动以外的赠品我做不了主，还请您体谅。
price.which:
  - 您看中了哪件商品？告诉我，我来帮您算价格。
  - 告诉我想买哪一件，我帮您把优惠算进去。

price.purchase:
  - '好的，{{ products|listed }}，{{ "应付" if extent == "final" else "合计" }} {{ total }}。'
  - '跟您确认一下：{{ products|listed }}，{{ "应付" if extent == "final" else "合计" }} {{ total }}。'
price.choose: >-
  {% if choices[1:] %}{{ product }}先按 {{ variant }} 报价，您要哪个{{ option or "规格" }}？{{ choices|listed }}
  {{ "等" if more }}都有货。{% else %}{% if product %}{{ product }}的{% endif %}{{ option or "规格" }}现在只有
  {{ choices[0] }} 有货，要这个吗？{% endif %}
price.checkout: 这个价格保留到 {{ until }}，请在这里下单付款：{{ link }}
price.product_page: >-
  {% if links %}请到商品页下单，付款前核对一下金额：{{ links|join(" ") }}{% else %}在店里照常下单就可以，付款前请核对一下金额。{% endif %}

price.explain.line: >-
  {{ product }}：{{ "活动价" if sale else "售价" }} {{ price }}{% if quantity > 1 %} × {{ quantity }} =
  {{ sum }}{% endif %}
price.explain.saving: '{{ {"instant": "官方立减", "deposit": "定金多抵"}.get(kind, name) }}：−{{ amount }}'
price.explain.shipping: 运费：+{{ fee }}
price.explain.free_shipping: "运费：{% if waived %}免 {{ waived }}{% else %}包邮{% endif %}{% if name %}（{{ name }}）{% endif %}"
price.explain.total: '{{ "到手价" if extent == "final" else "合计" }}：{{ total }}'

price.offers.shop: '店里现在有这些活动{{ "（先列一部分）" if more }}：'
price.offers.none: 目前没有别的优惠可以用了。
price.offer: >-
  {% macro over(t) %}{% if t.units %}满 {{ t.units }} 件{% elif t.amount %}满 {{ t.amount }} {% endif %}{% endmacro %}
  {%- macro goods(names) %}{% if names %}{{ names|join("或") }}{% elif rule.sided %}指定商品{% endif %}{% endmacro %}
  {%- set r = rule %}{% if name %}{{ name }}{{ "：" if r.kind != "formula" }}{% endif %}
  {%- for t in r.tiers %}{{ "每" if r.kind == "every" }}{{ over(t) }}
  {%- if t.off %}减 {{ t.off }}{% elif t.percent == "100" %}免单{% else %}打 {{ t.tenths }} 折{% endif %}
  {{- "，" if not loop.last }}{% endfor %}
  {%- if r.kind == "nth" %}第 {{ r.n }} 件
  {%- if r.percent == "100" %}免费{% elif r.percent == "50" %}半价{% else %}打 {{ r.tenths }} 折{% endif %}
  {%- elif r.kind == "buy_get" %}{{ "任意" if r.buy_any }}买 {{ r.n }} 件{{ goods(r.buy) if not r.buy_any }}，再买的 {{ r.units }} 件{{ goods(r.rewarded) }}
  {%- if r.price %}每件 {{ r.price }}{% elif r.off %}每件减 {{ r.off }}{% elif r.percent == "100" %}免费{% elif r.percent == "50" %}半价{% else %}打 {{ r.tenths }} 折{% endif %}
  {%- elif r.kind == "shipping" %}{{ over(r) }}包邮
  {%- elif r.kind == "bundle" %}{{ r.price }} 任选 {{ r.n }} 件
  {%- elif r.kind == "sale" %}活动价 {{ r.price }}
  {%- elif r.kind == "instant" %}直接减 {{ r.percent }}%
  {%- elif r.kind == "deposit" %}定金 {{ r.deposit }}{% if r.credit %} 抵 {{ r.credit }}{% endif %}
  {%- elif r.kind == "gift" %}{{ over(r) }}随单赠{{ r.gift }} {{ r.quantity }} 件
  {%- elif r.kind == "limit" %}每人限购 {{ r.units }} 件{% endif %}
  {%- if r.cap %}，至多减 {{ r.cap }}{% endif %}
  {%- if scope %}，适用于{{ scope|listed }}{% elif partial %}，限部分商品{% endif %}
  {%- if until and standing not in ("expired", "not_started") %}，{{ until }} 截止{% endif %}
  {%- if standing == "applied" %}，已用上
  {%- elif standing == "below_threshold" %}，还差 {% if units %}{{ units }} 件{% else %}{{ amount }}{% endif %}
  {%- elif standing == "beaten" %}，用了也不会更便宜，所以没给您用
  {%- elif standing == "out_of_scope" %}，不适用于这些商品
  {%- elif standing == "not_started" %}，{{ since }} 才开始
  {%- elif standing == "expired" %}，已于 {{ until }} 结束
  {%- elif standing == "needs_tag" %}，仅限{% if buyers %} {{ buyers|listed }}{% else %}指定顾客{% endif %}{{ "，登录后可享" if guest }}
  {%- elif standing == "needs_coupon" %}，需要先领到这张券
  {%- elif standing == "sign_in" %}，每人限用，请先登录再使用
  {%- elif standing == "already_used" %}，您已经用过了
  {%- elif standing == "used_up" %}，{{ "赠品已送完" if r.kind == "gift" else "名额已用完" }}{% endif %}。

price.code.unknown: 没有找到这个优惠码，麻烦您核对一下再发给我。
price.code.how: 有优惠码的话直接发给我，我帮您算进去。

price.near: >-
  再买 {% if units %}{{ units }} 件{% else %}{{ amount }} 的{% endif %}活动商品，{{ "「" ~ name ~ "」还能多省一些" if applied else "就能用上「" ~ name ~ "」" }}。
price.top_up: >-
  还差 {% if units %}{{ units }} 件{% else %}{{ amount }} {% endif %}就能{{ "再享一档" if applied else "用上" }}「{{ name }}」。加上{{
  product }}，整单{{ "反而只要" if less else "是" }} {{ new_total }}。
price.top_up.nothing: >-
  还差 {% if units %}{{ units }} 件{% else %}{{ amount }} {% endif %}就能{{ "再享一档" if applied else "用上" }}「{{ name
  }}」，不过暂时没找到加一件就划算的现货。
price.top_up.needless: 这单不用再凑了，多买也不会有新的优惠。

price.compare.unknown: 我这里没有它在其他平台的价格记录，不好替您比较。
price.compare.channel: >-
  {{ channel }}：{% if total %}优惠后 {{ total }}（{{ "含运费" if with_shipping else "运费未计" }}，按
  {{ recorded }}记录的价格和活动计算）{% else %}没有完整的价格记录{% endif %}。
price.compare.here: 按这些记录{{ "（不计运费）" if not with_shipping }}，在这里买比{{ channel }}少花 {{ difference }}。对方现在的价格请以页面为准。
price.compare.there: 按这些记录{{ "（不计运费）" if not with_shipping }}，在{{ channel }}买能少花 {{ difference }}。那边现在的价格请以页面为准。
price.compare.same: 按这些记录{{ "（不计运费）" if not with_shipping }}，这里和{{ channel }}价格一样。对方现在的价格请以页面为准。

price.refused.unknown_product: 抱歉，{{ product or "这件商品" }}已经下架，没法报价了。需要的话，我可以为您转人工客服。
price.refused.unknown_variant: >-
  抱歉，{{ product }}没有这个规格了。{% if others %}现在可选 {{ others|listed }}。{% endif %}
price.refused.no_price: 抱歉，{{ product }}还没有标价。需要的话，我可以为您转人工客服。
price.refused.quoting_paused: 抱歉，{{ product }}的价格正在核对，暂时不能报价。您可以稍后再问，或者转人工客服。
price.refused.out_of_stock: >-
  抱歉，{{ product }}{% if variant %} {{ variant }} {% endif %}{% if most %}目前只有 {{ most }}
  件，改一下数量我再帮您算。{% else %}暂时没货了。{% if others %}{{ others|listed }} 还有货，要换一个吗？{% endif %}{% endif %}
price.refused.over_purchase_limit: >-
  抱歉，{{ product }}是限购商品，{% if most %}您这次可以买 {{ most }} 件，改一下数量我再帮您算{% else
  %}您的额度已经用完了{% endif %}。
price.refused.unserved_region: 抱歉，{{ place or "这个地区" }}暂时送不到。换个收货地址的话，我再帮您算。
price.refused.cart_too_large: 抱歉，这单太大了，我这里算不了。需要的话，我可以为您转人工客服。
price.refused.rest: 也可以让我把它去掉，先算其余的。

price.reply.buy: 我要下单
price.reply.explain: 价格是怎么算的
price.reply.top_up: 怎么凑单
price.reply.add: 再加{{ quantity }}件{{ product }} {{ variant }}
price.reply.option: "{{ value }}"
price.reply.staff: 转人工

# Beside the quote's card: `.short` is said instead of the line, and `.note` goes on the card.
price.total.short:
  - '{% if occasion != "offers" %}{{ product }}{% if member %}按 {{ member }}价{% else %}的价格{% endif %}帮您算好了。{% endif %}'
  - '{% if occasion != "offers" %}这是{{ product }}现在的价格。{% endif %}'
price.total.short@plain: '{% if occasion != "offers" %}{{ product }}的价格如下。{% endif %}'
price.total.short@lively: '{% if occasion != "offers" %}好眼光！{{ product }}的价格算好啦～{% endif %}'
price.cart.short: >-
  {{ {"add": "好的，加上了。", "remove": "好的，已经去掉了。", "amend": "好的，改好了。",
  "offers": "", "buy": "好的，还差一步。"}.get(occasion, "这单的价格帮您算好了。") }}
price.purchase.short: [好的，这是您的订单。, 好的，请核对一下订单。]
price.made_of.short: ""
price.terms.note: &terms_note >-
  {% if other_places %}除{{ other_places|listed }}{{ "等地" if more_places }}外{% if usual_fee %}运费 {{ usual_fee }}{% else %}包邮{% endif %}。
  {%- elif shipping == "needs_destination" %}告诉我寄到哪里，就能算上运费。{% endif %}
price.terms.no_address.note: *terms_note
price.presale.note: >-
  预售商品，定金 {{ deposit }}，尾款{% if since and until %}在 {{ since }} 至 {{ until }} 之间支付{% elif until %}在
  {{ until }} 前支付{% elif since %}从 {{ since }} 起支付{% else %}的支付时间以店铺通知为准{% endif %}。
price.agreed.note: '{{ full }}{% if not dated %}{{ until }} 前有效。{% endif %}'
price.gift.note: '赠{{ gift }}的活动{% if until %}到 {{ until }} 截止{% else %}长期有效{% endif %}。'
price.choose.short: '{% if choices[1:] %}{{ product }}您要哪个{{ option or "规格" }}？{% else %}{{ full }}{% endif %}'
price.checkout.short: ""
price.product_page.short: '{{ "点商品名称就能到商品页下单，付款前请核对一下金额。" if links else full }}'
price.explain.line.short: ""
price.explain.saving.short: ""
price.explain.shipping.short: ""
price.explain.free_shipping.short: ""
price.explain.total.short: 价格是这样算出来的。
price.offer.short: "{{ full if not aside }}"
price.offer.note: "{{ full if aside }}"
price.near.note: "{{ full }}"
price.top_up.short: "{{ full if asked }}"
price.top_up.note: "{{ full if not asked }}"
