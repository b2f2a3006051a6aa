# An order's status
service.order.pending: 订单 {{ order }}{% if goods %}（{{ goods|listed }}）{% endif %}还没有付款。
service.order.pending.short: 订单 {{ order }} 还没有付款。
service.order.paid: 订单 {{ order }}{% if goods %}（{{ goods|listed }}）{% endif %}已付款，正在等待发货{% if promised %}，约定日期是{{ promised }}{% endif %}。
service.order.paid.short: 订单 {{ order }} 已付款，正在等待发货。
service.order.shipped: 订单 {{ order }}{% if goods %}（{{ goods|listed }}）{% endif %}已发货{% if tracking %}，{{ carrier }}运单号 {{ tracking }}{% endif %}{% if promised %}，约定日期是{{ promised }}{% endif %}。
service.order.shipped.short: 订单 {{ order }} 已发货。
service.order.delivered: 订单 {{ order }}{% if goods %}（{{ goods|listed }}）{% endif %}显示已签收{% if tracking %}，{{ carrier }}运单号 {{ tracking }}{% endif %}。如果您没有收到，请告诉我。
service.order.delivered.short: 订单 {{ order }} 显示已签收。如果您没有收到，请告诉我。
service.order.cancelled: 订单 {{ order }}{% if goods %}（{{ goods|listed }}）{% endif %}{{ "超时未付款，" if lapsed }}已经取消。
service.order.refunded: 订单 {{ order }}{% if goods %}（{{ goods|listed }}）{% endif %}已全额退款。
service.order.refund: '{% if amount %}这一单已退款 {{ amount }}。{% else %}这一单有一笔退款记录。{% endif %}'
service.placed: 好的，谢谢您！
service.placed.unseen: '{{ "您还没有登录，我查不到订单" if guest else "我这里暂时还没查到这笔订单" }}，付款结果请以订单页面为准。'
service.cannot_look_up: 我在这里查不到订单。

# Which order, and whose
service.sign_in: 请把订单号和下单时留的手机号或邮箱发给我。也可以先登录，我直接帮您查。
service.no_orders: 您的账号下没有查到订单。
service.no_such_order: 您的账号下没有查到这个订单。
service.ask.proof: 如果是未登录时下的单，请把订单号和当时留的手机号或邮箱发给我。
service.ask.order: 请把订单号发给我，我帮您转给客服。
service.ask.number: 收到。订单号是多少？
service.ask.contact: 这一单下单时留的手机号或邮箱是什么？{{ "没有的话，只能请客服核实订单。" if again }}
service.verify.failed: 用这个订单号和联系方式没有查到订单。请核对一下，再把正确的发给我。
service.verify.limited: 今天核对的次数太多了，我暂时不能再查。
service.ask.which_order: |-
  {% set stage = {"pending": "待付款", "paid": "待发货", "shipped": "已发货", "delivered": "已签收", "cancelled": "已取消", "refunded": "已退款"} %}
  您说的是哪一单？{{ "下面是近期的几单，更早的请发订单号。" if more }}
  {% for each in orders %}
  {{ loop.index }}. {{ each.order }}{% if each.goods %}：{{ each.goods|listed }}{% endif %}（{{ stage[each.status] }}）
  {% endfor %}
service.ask.which_order.short: 您说的是哪一单？{{ "下面是近期的几单，更早的请发订单号。" if more }}

# Details
service.ask.address: 请把{{ "订单 " ~ order ~ " " if order }}新的收货地址、收件人和电话完整地发给我。
service.ask.change: '{{ "订单 " ~ order ~ " " if order }}您想改成什么？请告诉我具体内容。'
service.ask.items: 订单 {{ order }} 里有{{ goods|listed }}，您要{{ "换" if kind == "exchange" else "退" }}哪些？
service.ask.remedy: 您是想退货退款，还是换货？
service.ask.wanted: 您想换成什么？
service.ask.reason: 方便说一下{{ "换货" if kind == "exchange" else "退货" }}的原因吗？
service.ask.invoice: 请把发票抬头和接收邮箱发给我，公司抬头还需要税号。
service.ask.own: "{{ question }}"
service.ask.again: >-
  这个看起来不是{{ {"address": "完整的地址", "email": "邮箱", "phone": "电话号码", "contact": "手机号或邮箱", "date": "日期"}[kind] }}。
service.ask.which_request: |-
  您要撤回哪一个申请？
  {% for each in requests %}
  {{ loop.index }}. {{ "订单 " ~ each.order ~ " 的" if each.order }}{{ each.what }}申请
  {% endfor %}

# Reading a request back
service.confirm.cancel: 您要{{ "整单" if goods[1:] }}取消订单 {{ order }}{% if goods %}（{{ goods|listed }}）{% endif %}。
service.confirm.address: 您要把订单 {{ order }}{% if goods %}（{{ goods|listed }}）{% endif %}改寄到{{ "：" ~ address if address else "您刚才发的地址。" }}
service.confirm.return: 您要退回订单 {{ order }}{% if goods %} 里的{{ goods|listed }}{% endif %}。
service.confirm.exchange: 您要把订单 {{ order }}{% if goods %} 里的{{ goods|listed }}{% endif %} 换成{% if wanted %}“{{ wanted }}”{% elif wanted is none %}您刚才说的那款{% else %}新的{% endif %}。
service.confirm.refund: 可退 {{ amount }}。
service.confirm.terms: >-
  {% if within %}在 {{ days }} 天退换期内{% if last_day %}（到{{ last_day }}）{% endif %}。{% else %}能不能办理由客服确认。{% endif -%}
  {{ {"buyer": "寄回的运费由您承担。", "shop": "寄回的运费由本店承担。"}.get(postage, "") }}
service.confirm.request: |-
  您要提交{{ "订单 " ~ order ~ " 的" if order }}{{ what }}申请{{ "：" if details else "。" }}
  {% for each in details %}
  {{ each.label ~ "：" if each.label }}{{ "按您上面写的。" if each.value is none else "“" ~ each.value ~ "”" }}
  {% endfor %}
  {{ "订单我还没有核实，客服会先核实。" if unproven }}
service.confirm.problem: 我可以把订单 {{ order }}{% if goods %}（{{ goods|listed }}）{% endif %}的这个问题报给客服处理。
service.confirm.hurry: 我可以请客服帮您催一下订单 {{ order }}{% if goods %}（{{ goods|listed }}）{% endif %}。
service.confirm.withdraw: 我可以帮您撤回{{ "订单 " ~ order ~ " 的" if order }}{{ what }}申请。
service.confirm.ask: 确认这样办吗？{% if again %}请回复“确认”或“不用了”，要改哪里也可以直接说。{% endif %}

# What the policy rules out
service.refused.shipped: >-
  订单 {{ order }} 已经{{ "签收" if delivered else "发出" }}，不能再{{ {"cancel": "取消", "address": "改地址"}.get(kind, "改商品") }}了。
  {%- if kind != "address" %}{{ "您" if delivered else "收到后" }}可以申请{{ "退货" if kind == "cancel" else "换货" }}。{% endif %}
service.refused.too_late: 订单 {{ order }} 已经过了可以{{ "取消" if kind == "cancel" else "改地址" }}的时间。
service.refused.not_shipped: 订单 {{ order }} 还没有发货，暂时没有可以寄回的商品。
service.refused.not_returnable: 按本店的规定，{{ titles|listed if titles else "这一单" }}不支持退换。
service.refused.returned: 这件商品已经退过了。
service.refused.unless_faulty: 如果是质量问题，请告诉我具体情况。
service.refused.order: 这一单目前不能提交{{ what }}申请。
service.refused.goods: 这件商品不能提交{{ what }}申请。
service.past_the_period: 订单 {{ order }} 签收已超过 {{ days }} 天，过了退换期限。
service.already_shipped: 订单 {{ order }} 已经发出，能不能改需要客服来确认。

# Requests that are filed
service.requested: >-
  {% if order %}订单 {{ order }} 的{% else %}您的{% endif %}{{ what }}申请已转给客服，{{ "客服会先核实订单，" if unproven }}结果以客服的回复为准。
service.hurried: 您的催单请求已转给客服跟进。
service.not_passed_on: 抱歉，未登录时能提交的申请已经满了，这一条没有提交成功。您可以登录后再告诉我。
service.request.photo: 方便的话请发一张照片，客服好核实。{{ "想退款或者换货，也可以直接告诉我。" if remedy }}
service.request.next: "{{ text }}"
service.request.amended: 已更新{{ "订单 " ~ order ~ " 的" if order else "您的" }}{{ what }}申请，仍在等客服处理。
service.request.open: '{{ "订单 " ~ order ~ " 的" if order else "您的" }}{{ what }}申请已在客服那里，还没有处理结果。'
service.request.acting: '{{ "订单 " ~ order ~ " 的" if order else "您的" }}{{ what }}申请已提交，确认后我会在这里告诉您。'
service.request.done: '{{ "订单 " ~ order ~ " 的" if order else "您的" }}{{ what }}申请已经办好。{{ "客服留言：" ~ note if note }}'
service.request.declined: '{{ "订单 " ~ order ~ " 的" if order else "您的" }}{{ what }}申请没有通过。{{ "客服留言：" ~ note if note }}'
service.request.withdrawn: '{{ "订单 " ~ order ~ " 的" if order else "您的" }}{{ what }}申请已由您撤回。'
service.request.closed: '{{ "订单 " ~ order ~ " 的" if order else "您的" }}{{ what }}申请已由客服关闭。{{ "客服留言：" ~ note if note }}'
service.request.unknown: 我这里没有订单 {{ order }} 的退款申请记录，可以帮您问一下客服。
service.request.not_filed: 我这里没有查到这个申请。
service.request.taken_back: 已撤回{{ "订单 " ~ order ~ " 的" if order else "您的" }}{{ what }}申请。
service.request.late: 现在我已经没法撤回了。
service.request.none: 目前没有待处理的申请，一切保持原样。
service.request.dropped: 好的，那就保持原样。
service.request.given_up: 信息还不齐，这个申请我没有提交。

# Quick replies
service.tap.order: 订单号 {{ order }}
service.tap.confirm: 确认
service.tap.decline: 先不用
service.tap.refund: 退货退款
service.tap.exchange: 换货
service.tap.all: 整单
service.tap.return: 申请退换
service.tap.cancel: 取消订单
service.tap.address: 改地址
service.tap.unproven: 请客服核实订单
service.tap.request: '{{ order ~ " 的" if order }}{{ what }}申请'
