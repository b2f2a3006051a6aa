# Constraints
plan.noted: >-
  {% set wants = constraints|selectattr("kind", "eq", "want")|map(attribute="label")|list -%}
  {% set goods = constraints|selectattr("kind", "eq", "goods")|map(attribute="label")|join -%}
  好的{% if goods %}，我帮您找{{ wants|listed ~ "的" if wants }}{{ goods }}{% elif wants %}，要{{ wants|listed }}的{% endif %}
  {%- for c in constraints if c.kind not in ("want", "goods") %}，
  {%- if c.kind == "budget" %}预算{{ "改成" if changed }} {% endif %}
  {%- if c.kind == "budget" and c.least and c.most %}{{ c.least }} 到 {{ c.most }}
  {%- elif c.kind == "budget" and c.least %}{{ c.least }} 以上
  {%- elif c.kind == "budget" %}{{ c.most }} 以内
  {%- elif c.kind == "without" %}不要{{ c.label }}
  {%- elif c.kind == "address" %}{{ "改" if changed }}送到{{ c.label }}
  {%- else %}{{ c.date }}前送达{% endif %}{% endfor %}。
plan.dropped: 好的，这一条不作要求了。
plan.what_kind: 您想看哪一类？{% if kinds %}店里有{{ kinds|listed }}。{% endif %}说说用途或预算也可以。
plan.where: '{{ place ~ "在" if place else "要送到" }}哪个城市？我好查能不能按时送到。'
plan.where_to_check: 下单前我先查一下库存和配送。{{ place ~ "在" if place else "要送到" }}哪个城市？也可以跳过这一步。
plan.unknown_place: 抱歉，这个地名我没认出来。请告诉我它所在的{{ "省份或地级市" if chinese else "国家，或国内的城市" }}。
plan.address_later: 告诉我收货城市，我可以接着查运费和送达时间。
plan.stopped: 好的，先不挑了。需要时随时叫我。

# The shortlist
plan.holding: >-
  之前查的{% for check in kept %}{{ {"prices": "价格", "reviews": "评价", "delivery": "配送"}[check] }}{{ "、" if not loop.last }}{% endfor %}仍然有效{{ "，这次只查了配送" if redone }}。
plan.shortlist:
  - '{% if count == 1 %}符合条件的{{ "仍" if same }}是这一款：{% elif same %}还是这 {{ count }} 款合适，我建议先看{{ title }}：{% else %}给您挑了 {{ count }} 款{{ {"match": "，更合您要求的排在前面", "cheapest": "，按价格从低到高", "dearest": "，按价格从高到低"}.get(order, "") }}：{% endif %}'
  - '{% if count == 1 %}{{ "仍然" if same }}只有这一款符合条件：{% elif same %}合适的还是这 {{ count }} 款，我建议先看{{ title }}：{% else %}这 {{ count }} 款比较合适{{ {"match": "，更合您要求的排在前面", "cheapest": "，按价格从低到高", "dearest": "，按价格从高到低"}.get(order, "") }}：{% endif %}'
plan.sold_out: '{{ title }}暂时没有货。'
plan.related: 按您说的，比较接近的是这{{ "一" if count == 1 else "几" }}款：
plan.nearest: >-
  {% if goods %}抱歉，店里没有找到“{{ goods }}”。{% else %}没找到注明“{{ lacks|join("”“") }}”的。{% endif %}比较接近的是这{{ "一" if count == 1 else "几" }}款：
plan.not_found: >-
  抱歉，店里没有找到{% if goods %}“{{ goods }}”{% else %}这样的商品{% endif %}。{% if kinds %}我们有{{ kinds|listed }}。{% endif %}您可以换个说法，或者转人工问问。
plan.no_alternative: 抱歉，同类里没找到{{ "更便宜的" if cheaper else "别的款" }}。
plan.earlier: '{% if not whole %}刚才那几款里，现在仍然合适的是：{% elif count == 1 %}刚才那款现在也符合条件：{% else %}刚才排在前面的是{{ title }}，现在也符合条件。当时的 {{ count }} 款都在这里：{% endif %}'
plan.others: 还有这{{ "一" if count == 1 else "几" }}款也符合条件：
plan.no_others: 符合条件的都给您看过了。放宽预算或去掉一个条件，我可以再找找。
plan.no_longer: 刚才的{{ titles|listed }}，按现在的条件或库存已经不合适了。
plan.option: >-
  {{ number }}. {{ title }}，{{ "到手" if final else "优惠后" }} {{ total }}
  {%- for fact in facts %}，{{ fact }}{% endfor %}
  {%- if reviews %}；{{ reviews }} 条评价平均 {{ stars }} 分
  {%- if praise %}，{{ praise }} 条提到{{ wishes|join("或") }}{% endif %}
  {%- if complaints %}，{{ complaints }} 条觉得不够{{ wishes|join("或") }}{% endif %}{% endif %}
  {%- if by %}；预计{{ by }}前送达{% endif %}
plan.with_shipping: 以上价格已含运费。
plan.unjudged: 这几款没有“{{ wants|listed }}”方面的数据，这一点我没法替您把关。
plan.deliverable: >-
  {{ "都" if count > 1 }}有货，{% if by %}预计{{ by }}前送到{{ place }}{% else %}可以送到{{ place }}{% endif %}{{ "，赶得上" if timely }}。
plan.relax: >-
  暂时没有满足全部条件的。如果
  {%- if budget %}预算改到 {{ budget }}，{% endif %}
  {%- if until %}能等到{{ until }}送达，{% endif %}
  {%- for want in wants %}{{ "可以接受" ~ want.label if want.refused else "不要求“" ~ want.label ~ "”" }}，{% endfor -%}
  可以选{{ title }}，{{ "到手" if final else "优惠后" }} {{ total }}{% for fact in facts %}，{{ fact }}{% endfor %}。要这样调整吗？
plan.none_in_stock: 抱歉，符合条件的商品现在都没有货。可以换个条件，或者转人工问问。
plan.unserved: 抱歉，这些商品目前送不到{{ place }}。可以换一个收货城市，或者转人工问问。

# A check that fails
plan.unavailable: >-
  {{ "又试了一次，库存和配送还是查不到" if again else "库存和配送暂时查不到" }}。您可以重试、跳过这项检查（订单会标为“配送未核实”），或者转人工。
plan.no_data: 店里没有{{ "送到" ~ place ~ "的" if place }}时效信息，我说不准什么时候能到。您可以继续下单（订单会标为“配送未核实”），也可以先不买。
plan.impossible.out_of_stock: '{% if most %}抱歉，这款目前只能买 {{ most }} 件。可以改个数量，或者换一款。{% else %}抱歉，这款现在没有货，买不了。可以换一款。{% endif %}'
plan.impossible.unserved: 抱歉，这款送不到{{ place }}。可以换一个收货城市，或者换一款。
plan.impossible.late: 这款预计{{ by }}才能送到{{ place }}，赶不上您要的时间。可以放宽时间，或者换一款。
plan.unverified: 请留意：配送未核实，能否送达、何时送达还不确定。

# Confirming
plan.summary: >-
  跟您核对一下：{% for line in lines %}{{ line.title }} ×{{ line.quantity }}，{% endfor %}
  {%- if without %}不含{{ without|listed }}，{% endif %}{{ "到手" if final else "优惠后" }} {{ total }}
  {%- if fee %}（含运费 {{ fee }}）{% endif %}{{ "，运费或税费以结算为准" if not final }}
  {%- if place %}；送到{{ place }}{% if by %}，预计{{ by }}前送达{% endif %}{% endif %}。
plan.over_budget: 这比您说的预算 {{ budget }} 要高。
plan.price_rose: 刚重新核了价，价格从 {{ was }} 变成了 {{ now }}，所以先问问您。
plan.confirm: [没问题的话，回复“确认”就好。, 就按这个来，可以吗？]

# Quick replies
plan.tap.kind: 推荐一下{{ kind }}
plan.tap.address: 送到{{ place }}
plan.tap.take: '{{ "就要这款" if only else "就要第1款" }}'
plan.tap.compare: 有什么区别
plan.tap.others: 换一批
plan.tap.current: 看看现在的推荐
plan.tap.relax: >-
  {% if budget %}预算改成{{ budget }}{{ "，" if until or wants }}{% endif %}
  {%- if until %}{{ until }}前送到{{ "，" if wants }}{% endif %}
  {%- if wants %}去掉条件：{{ wants|map(attribute="label")|join("、") }}{% endif %}
plan.tap.retry: 重试
plan.tap.skip: 跳过
plan.tap.go_on: 继续
plan.tap.stop: 先不买了
plan.tap.staff: 转人工
plan.tap.confirm: 确认下单

# Beside cards: `.short` is said instead of the line, and `.note` goes on the product's card.
plan.noted.short: ""  # the plan's chips show it
plan.holding.short: ""
plan.shortlist.short: &lead_in '{{ full|trim("：") }}。'
plan.related.short: *lead_in
plan.earlier.short: *lead_in
plan.others.short: *lead_in
plan.option.note: |-
  {{ ([variant] + facts|list)|select|join(" · ") }}
  {% if reviews %}★ {{ stars }}（{{ reviews }} 条评价）
  {%- if praise %}{{ praise }} 条提到{{ wishes|join("或") }}{{ "，" if complaints }}{% endif %}
  {%- if complaints %}{{ complaints }} 条觉得不够{{ wishes|join("或") }}{% endif %}{{ "\n" }}{% endif %}
  {% if by %}预计{{ by }}前送达{% endif %}
plan.summary.short: >-
  跟您核对一下这份订单{% if without %}，不含{{ without|listed }}{% endif %}{% if place %}，送到{{ place }}{% if by %}，预计{{ by }}前送达{% endif %}{% endif %}。
