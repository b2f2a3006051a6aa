notice.carried_out: >-
  办好了，订单 {{ order }} {{ {"cancel": "已取消", "address": "会寄到新地址", "return": "的退货已受理", "exchange": "的换货已受理"}[kind] }}。
notice.done: >-
  {% if kind == "cancel" %}客服已为您取消订单 {{ order }}。
  {%- elif kind == "address" %}客服已为您修改订单 {{ order }} 的收货地址。
  {%- elif kind %}客服已同意订单 {{ order }} 的{{ "退货" if kind == "return" else "换货" }}申请。
  {%- else %}您{{ "关于订单 " ~ order ~ " " if order }}的申请，客服已处理好。{% endif %}
notice.done_but_shipped: 订单 {{ order }} 的申请客服已处理，但订单显示已发货，包裹可能仍会送到。
notice.declined: >-
  抱歉，您{{ "关于订单 " ~ order ~ " " if order }}的{{ {"cancel": "取消", "address": "改地址", "return": "退货", "exchange": "换货"}[kind] if kind }}申请，客服没有通过。
notice.closed: 您{{ "关于订单 " ~ order ~ " " if order }}的申请，客服已结单。如果还有没解决的，请告诉我。
notice.refused: &passed_on >-
  订单 {{ order }} 的{{ {"cancel": "取消", "address": "改地址", "return": "退货", "exchange": "换货"}[kind] }}申请我没能直接办理，已转给客服，有结果会在这里告诉您。
notice.not_allowed: *passed_on
notice.failed: >-
  订单 {{ order }} 的{{ {"cancel": "取消", "address": "改地址", "return": "退货", "exchange": "换货"}[kind] }}申请我没有收到确认，还不能确定是否办成。已请客服核实，有结果会在这里告诉您。
notice.shipped: >-
  抱歉，订单 {{ order }} 刚刚已经发货，{{ "我没能拦下" if kind == "cancel" else "可能仍会寄到原地址" }}。您的申请已转给客服，有结果会在这里告诉您。
notice.refund: 这些商品的退款金额为 {{ refund }}。
notice.note: 店铺留言：{{ note }}
notice.pretend: （这是演示店铺，仓库是模拟的。）
notice.photo: 图片我自己看不了，客服可以看到。
notice.photo.attached: 收到了。图片我自己看不了，已附在您的申请里，客服可以看到。
notice.photo.alone: 图片收到了。我自己看不了图片，客服可以看到。请用文字说说需要帮您做什么？
notice.tap.staff: 转人工
notice.tap.again: "{{ text }}"
