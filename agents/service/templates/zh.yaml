# Small talk
service.chat.greeting:
  - 您好，我是{{ shop }}的 AI 客服。{% if title %}您在看的是{{ title }}，价格、规格、发货都可以问我。{% else %}想找点什么？商品、价格、订单都可以问我。{% endif %}
  - 在的，您请说。
service.chat.thanks: [不客气，有需要随时找我。, 应该的，还有问题随时说。]
service.chat.bye: [好的，您慢走，有需要随时来问。, 再见，祝您生活愉快。]
service.chat.identity: 我是{{ shop }}的 AI 客服，不是真人。商品、价格和订单都可以问我；想找真人客服，说“转人工”就可以。
service.chat.yes: 好的。{% if title %}想买的话告诉我“下单”就行，还有问题也可以接着问。{% else %}您想了解哪方面？{% endif %}
service.chat.okay: [好的，还有想了解的随时问我。, 嗯嗯，有需要再叫我。]
service.chat.no: [好的，有需要随时叫我。, 没问题，您慢慢看。]
service.chat.other: [好的，我一直在，有想了解的随时问我。, 收到，有需要随时叫我。]
service.sorry: [很抱歉给您添麻烦了。, 实在抱歉，让您有这样的体验。]
service.reassure: [您别着急。, 理解您着急。]
service.tell_me_more: 您说说遇到了什么问题，我来想办法。
service.outside: 抱歉，这件事我没法安排，也不能答应您，得由店主来决定。
service.offer_staff: [需要帮您转人工客服吗？, 要不要请人工客服来帮您？]
service.exception: 店铺规定之外的事我做不了主，需要客服来确认。

# One short question
service.unclear: [抱歉，这个问题我没太明白。您可以换个说法，比如问价格、商品、发货或订单。, 不好意思，我没理解您的意思，可以再说具体一点。]
service.still_unclear: 抱歉，我还是没能理解您的意思。
service.guess.price: 您是想问价格或优惠吗？
service.guess.bargain: 您是想问还能不能再优惠一些吗？
service.guess.recommend: 您是想让我帮您挑一挑吗？
service.guess.product: 您是想了解商品的情况吗？
service.guess.shipping: 您是想问发货和配送吗？
service.guess.order_status: 您是想查订单的进度吗？
service.guess.order_change: 您是想修改或取消订单吗？
service.guess.purchase: 您是想现在下单吗？
service.guess.return_refund: 您是想问退换货或退款吗？
service.guess.price_protection: 您是想申请价格保护吗？
service.guess.invoice: 您是想问发票吗？
service.guess.human: 您是想找人工客服吗？
service.what_product: [您问的是哪件商品呢？告诉我名称或发个链接就可以。, 请告诉我商品名称，或者把链接发给我。]
service.which: |-
  {{ "有的，" if stock }}{{ "店里有好几款，先给您看这些" if more else "店里有这几款" }}：
  {% for card in cards %}
  {{ loop.index }}. {{ card.title }}，到手 {{ card.total }}
  {% endfor %}
  您想了解哪一款？{{ "也可以告诉我预算和要求，我帮您挑。" if more }}
service.which.short: '{{ "有的，" if stock }}{{ "店里有好几款" if more else "店里有这几款" }}，您想了解哪一款？{{ "也可以告诉我预算和要求，我帮您挑。" if more }}'
service.remove_which: 您想去掉哪一件：{{ titles|listed }}？
service.did_you_mean: 您是想问{{ title }}吗？
service.if_you_meant: 如果您问的是{{ title }}，回复“是的”就可以。
service.one_in_stock: 现在有货的是{{ title }}，到手 {{ total }}。您问的是这一款吗？
service.one_in_stock.short: 现在有货的是这一款，您问的是它吗？
service.missing: [抱歉，店里没有找到您说的这款。, 不好意思，您说的这款店里没有找到。]
service.unlike: 抱歉，我没有查到{{ title }}有您说的这一种。
service.if_ours: 如果想问店里在售的这一款，回复“是的”就可以。
service.gone: 抱歉，这件商品已经下架，暂时买不了。
service.no_variant: 抱歉，{{ title }}没有您说的这个规格。
service.choices: '{% for name, values in rows %}{{ name }}有 {{ values|listed }}{{ "。" if loop.last else "；" }}{% endfor %}'
service.no_such_option: '{{ title }}{{ "不分尺码" if option == "size" else "没有别的颜色可选" }}。'
service.which_option: "{{ title }}有 {{ choices|listed }}，您要哪一种？"
service.which_cart: |-
  我怕弄错，想先确认一下您要的是哪一种：
  {% for lines in carts %}
  {{ loop.index }}. {% for line in lines %}{{ line.title }}{{ " (" ~ line.variant ~ ")" if line.variant }} ×{{ line.quantity }}{{ "、" if not loop.last }}{% endfor %}

  {% endfor %}
service.this_cart: |-
  先跟您核对一下：
  {% for line in lines %}
  {{ line.title }}{{ " (" ~ line.variant ~ ")" if line.variant }} ×{{ line.quantity }}
  {% endfor %}
  没错请回复“是的”，不对就告诉我怎么改。
service.shown: '{{ "这是" if titles|length == 1 else "可以看看这几款：" }}{{ titles|listed }}。'
service.shown.short: '{{ "就是这一款，您看看。" if titles|length == 1 else "可以看看这几款。" }}'
service.backorder: '{{ title }}{{ " " ~ variant ~ " " if variant }}暂时没有现货，可以先下单，到货后发出。'
service.danger: 安全第一：请马上停止使用，远离危险。如有燃气味，请关阀开窗，不要动电器开关或明火；如有起火、受伤或严重不适，请立即拨打急救或消防电话。
service.chat.notice: 收到。有需要随时找我。
service.cart.emptied: 好的，已经去掉了，现在没有选中的商品。想看别的随时告诉我。
service.cart.not_in_cart: 您选的商品里没有这一件，其他的没有变动。
service.cart.too_many: 这个数量太大了，我这里报不了价，需要客服来确认。

# Facts
service.no_fact: [抱歉，这个问题我这里没有查到资料，不敢随便答复您。, 这一点我没有查到确切的说法。]
service.no_product_fact: ['抱歉，{{ title }}的这项信息我没有查到，不敢随便说。', 这一点我没有查到，没法给您准话。]
service.no_further_fact: 您问的另一点我没有查到。
service.nearest_fact: '我没有查到确切的说法，{{ title }}的资料里比较相关的是：{{ text }}。'
service.key_facts: '目前能查到的是：{{ text }}。'
service.buyer_wrote: '我没有查到店铺的说法，不过有位买家在评价里写道：“{{ text }}”仅供您参考。'
service.article: '{{ "店铺的说明如下：" if foreign }}{{ text }}'
service.article.brief: 用 facts 回答顾客的问题，条件和数字照原样保留。
service.attributes:
  - '{{ title }}的资料里写着，{% for name, value in rows %}{{ name }}：{{ value }}{{ "。" if loop.last else "；" }}{% endfor %}'
  - '帮您查了一下{{ title }}，{% for name, value in rows %}{{ name }}：{{ value }}{{ "。" if loop.last else "；" }}{% endfor %}'
service.attributes.brief: 用 facts 里的商品参数回答顾客的问题。
service.described: ['{{ title }}的介绍里写着：{{ text }}。', '商品介绍里是这样写的：{{ text }}。']
service.described.brief: 用 facts 里的商品介绍回答顾客的问题；介绍没有说到的，就说不确定。
service.overview: '{{ title }}：{{ text }}。还想了解哪方面？'
service.overview.brief: 用 facts 向顾客简单介绍这件商品。
service.reviews: '{{ title }}目前有 {{ count }} 条评价，平均 {{ rating }} 分（满分 5 分）。'
service.compare_which: 您想比较哪两款？把名称告诉我就可以。
service.difference: |-
  帮您对比了一下：
  {% for product in products %}
  {{ loop.index }}. {{ product.title }}：{% for name, value in product.rows %}{{ name }} {{ value }}{{ "；" if not loop.last }}{% else %}{{ product.gist }}{% endfor %}{% if product.total %}；到手 {{ product.total }}{% endif %}

  {% endfor %}
service.difference.short: '{{ full if products|rejectattr("total")|list else "帮您放在一起比了比。" }}'
service.difference.brief: 用 facts 说明这几件商品的区别。
service.rank: >-
  {% set way = {"cheaper": "更便宜", "dearer": "更贵", "quieter": "更安静", "lighter": "更轻", "roomier": "容量更大"}[scale] -%}
  {% set best = rows|selectattr("wins")|list -%}
  {{ best|map(attribute="title")|list|listed }}{{ way }}，{{ "优惠后 " if priced }}{{ best[0].figure }}
  {%- if not priced and best|length == 1 %}，优惠后 {{ best[0].total }}{% endif %}。
  {%- for row in rows if not row.wins %}{{ row.title }}是 {{ row.figure }}{{ "。" if loop.last else "，" }}{% endfor %}
service.rank.unknown: 这一点我没有查到能直接比较的数字，不好下结论。
service.rank.level: 这一点上没有差别，都是 {{ figure }}。

# Sizes and stock
service.size: 按{{ title }}的尺码表，您适合 {{ size }} 码。{% if not height %}再告诉我身高会更准。{% elif not weight %}再告诉我体重会更准。{% endif %}
service.size_between: 按{{ title }}的尺码表，您的身高对应 {{ height }} 码，体重对应 {{ weight }} 码，建议选大一些的 {{ size }} 码。
service.size_outside: '{% if height and weight %}按尺码表，您的身高对应 {{ height }} 码，体重对应 {{ weight }} 码，相差比较多{% else %}您的身高体重不在{{ title }}的尺码表范围内{% endif %}，我不敢随便推荐。'
service.size_chart: |-
  {{ title }}的尺码表：
  {% for row in rows %}
  {{ row.name }}：{% if row.height %}身高 {{ row.height }} 厘米{{ "，" if row.weight }}{% endif %}{% if row.weight %}体重 {{ row.weight }} 斤{% endif %}

  {% endfor %}
  告诉我身高和体重，我帮您查。
service.no_size_chart: '{{ title }}没有尺码表，我不敢随便推荐尺码。'
service.in_stock:
  - '{{ title }}{{ " " ~ variant ~ " " if variant }}有货{% if there %}，{{ there|listed }} 都可以拍{% endif %}{% if gone %}；{{ gone|listed }} 暂时缺货{% endif %}。'
  - '有的，{{ title }}{{ " " ~ variant ~ " " if variant }}现在有货{% if there %}，可选 {{ there|listed }}{% endif %}{% if gone %}；{{ gone|listed }} 暂时缺货{% endif %}。'
service.few_left: '{{ title }}{{ " " ~ variant ~ " " if variant }}有货，不过目前库存是 {{ left }} 件，不够您要的数量。'
service.sold_out: 抱歉，{{ title }}{{ " " ~ variant ~ " " if variant }}暂时缺货，补货时间我这里查不到。{% if others %}现在有货的是 {{ others|listed }}。{% endif %}

# Suggestions
service.what_kind: 您想看哪一类？{% if kinds %}店里有{{ kinds|listed }}。{% endif %}说说用途或预算也可以。
service.none_in_stock: 抱歉，这类商品现在都没有货。

# Shipping and paying
service.unserved: 抱歉，{{ place or "您说的地区" }}暂时不在配送范围内。
service.served: '{{ place or "您那里" }}可以送到{% if free %}，包邮{% elif fee %}，运费 {{ fee }}{% if free_from %}，满 {{ free_from }} 包邮{% endif %}{% endif %}{% if days %}，一般 {% if min_days %}{{ min_days }} 到 {{ days }} 天{% else %}{{ days }} 天内{% endif %}送达{% endif %}。'
service.fee: '{% if place %}寄到{{ place }}{% elif usually %}大部分地区{% endif %}{% if free %}包邮{% else %}运费 {{ fee }}{% if free_from %}，满 {{ free_from }} 包邮{% endif %}{% endif %}。'
service.fee_varies: 个别地区运费不同，告诉我收货城市，我帮您查。
service.fee_offer: '{% if code %}您的优惠码 {{ code }}：{% else %}现在有活动：{% endif %}{{ "部分商品" if partial }}{% if units %}满 {{ units }} 件{% elif amount %}满 {{ amount }} {% endif %}包邮。'
service.fee_waived: '不过您这单{% if code %}用了优惠码 {{ code }}，{% endif %}可以包邮。'
service.fee_at_checkout: 运费在结算页按收货地址计算，付款前就能看到。
service.days: '{% if place %}寄到{{ place }}{% elif usually %}大部分地区{% endif %}一般 {% if min_days %}{{ min_days }} 到 {{ days }} 天{% else %}{{ days }} 天内{% endif %}送达。'
service.where_to: 您要寄到哪里？告诉我城市，我帮您查。
service.which_place: '您说的是{{ names|join("，还是") }}？'
service.unknown_place: 请问是在哪个{{ "省或地级市" if chinese else "国家或州" }}？我帮您查。
service.regions: '可以送到{{ names|listed }}。'
service.how_to_buy: 可用的付款方式会显示在结算页。选好商品告诉我，我帮您算好总价。

# Quick replies
service.tap.staff: 转人工
service.tap.yes: 是的
service.tap.price: 多少钱
service.tap.offers: 有什么优惠
service.tap.recommend: 帮我推荐
service.tap.kind: 推荐一下{{ kind }}
service.tap.option: "{{ value }}"
service.tap.cart: '{% for line in lines %}{{ line.title }}{{ " (" ~ line.variant ~ ")" if line.variant }} ×{{ line.quantity }}{{ "、" if not loop.last }}{% endfor %}'
service.tap.not_that: 不对，撤回
