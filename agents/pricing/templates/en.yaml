# `extent` is "final" only when checkout will add neither tax nor shipping.
price.total:
  - >-
    {% if member %}With your {{ member }} price, {% endif %}{{ product }} comes
    to {{ total }}{{ " in all" if extent == "final" }}.{% if points %} {{ points[0] }}.{% endif %}
  - >-
    Your price for {{ product }} is {{ total }}.{% if points %} {{ points[1 % points|length] }}.{% endif %}
  - >-
    Right now {{ product }} is {{ total }}.{% if points %} {{ points[-1] }}.{% endif %}
price.total@plain:
  - "{{ product }}: {{ total }}."
  - "{{ product }} is {{ total }}."
price.total@lively:
  - "Good pick! {{ product }} is yours for {{ total }}.{% if points %} {{ points[0] }}!{% endif %}"
  - "Here you go: {{ product }} for {{ total }}!{% if points %} {{ points[-1] }}.{% endif %}"
price.total.brief: >-
  The shopper asked the price. In one or two sentences, say that {product} costs
  {total}{{ "" if extent == "final" else " (do not call that a final price)" }}, and add one selling point
  from the facts. Use {product} and {total} once each.{% if angle %} This shopper cares about:
  {{ angle }}.{% endif %} Offers and shipping are explained afterwards, so leave them out.
price.cart:
  - "For {{ products|listed }}, the total is {{ total }}."
  - "That makes {{ total }} for {{ products|listed }}."
price.made_of: >-
  {{ "The sale price is" if sale else "Before offers it's" }} {{ shelf }}{% for s in savings
  %}{{ ", and you save " if loop.first else " and " if loop.last else ", " }}{{ s.amount }}
  ({{ {"instant": "instant discount", "deposit": "deposit bonus"}.get(s.kind, s.name) }}){% endfor %}.
price.terms: &terms >-
  {% if variant %}That's for {% for name, value in options %}{{ name|lower }} {{ value }}{{ " and " if not loop.last }}{% else %}the
  {{ variant }} option{% endfor %}; just say if you'd like another. {% endif %}
  {%- if shipping == "at_checkout" %}{{ "Any shipping is" if tax_included else "Tax and any shipping are" }} added at checkout.
  {%- elif again and shipping == "needs_destination" %}Shipping is extra{{ " to some places" if other_places and not usual_fee }}.
  {%- elif other_places %}Shipping is {% if usual_fee %}{{ usual_fee }} extra{% else %}free{% endif %}, with different
  rates to {{ (other_places + (["some other places"] if more_places else []))|listed }}.
  {%- elif shipping == "needs_destination" %}Shipping isn't included yet: tell me where it's going and I'll work it out.
  {%- elif fee %}Shipping of {{ fee }} is included.
  {%- else %}Shipping is free{% if offer %} with "{{ offer }}"{% endif %}.{% endif %}
  {%- if not tax_included and shipping != "at_checkout" %} Tax is added at checkout.{% endif %}
price.terms.no_address: *terms  # counted apart, so that it is said in full once
price.presale: >-
  This is a presale: you pay a deposit of {{ deposit }} now{% if due_now %} ({{ due_now }} with the rest of the
  order){% endif %}, and the balance of {{ balance }} {% if since and until %}between {{ since }} and
  {{ until }}{% elif until %}by {{ until }}{% elif since %}from {{ since }}{% else %}when the shop asks for it{% endif %}.
price.agreed: >-
  My offer is for this option and quantity{{ ", paid in full up front" if prepaid }}{%
  if ships_within_days %}, shipping within {{ ships_within_days }} days{% endif %}{% if dated %}, and stands until {{ until }}{% endif %}.
price.gift: >-
  You also get {{ quantity }} × {{ gift }} free{% if until %}, on orders until {{ until }}{% else %}; that offer has
  no end date{% endif %}.

price.changed: >-
  {% if lower %}Good news: the price has dropped from {{ was }} to {{ now }}.{% else %}Just so you know, the price
  has changed: it was {{ was }} when I last quoted it, and it's now {{ now }}.{% endif %}
price.variant_replaced: >-
  {% if left %}We have only {{ left }} of {{ product }} in {{ variant }}{% else %}{{ product }} has just sold
  out in {{ variant }}{% endif %}, so this price is for another option.
price.agreed.other_goods: The price I offered you was only for {{ products|listed }}, so it doesn't carry over.
price.agreed.ended: The price I offered you for {{ product }} {{ "has expired" if expired else "no longer applies" }}.
price.honoured: The price has gone up to {{ now }} since you asked, but you keep the one I quoted you.
price.ordered: You've already placed an order with your last quote. If you'd like to buy again, here's a new one.
price.hold:
  - I understand, but I can't change the price. Every offer you qualify for is already in it.
  - Sorry, I can't go any lower than this.
  - I'm afraid the price has to stay as it is.
price.hold.gift:
  - Sorry, I can't add anything beyond the shop's own offers.
  - I'm afraid I'm not able to throw in extras.
price.which:
  - Which product do you have in mind? I'll work out your price.
  - Tell me what you'd like, and I'll price it with the offers that apply.

price.purchase:
  - "Great, that's {{ total }} for {{ products|listed }}."
  - "All set: {{ products|listed }} for {{ total }}."
price.choose: >-
  {% set which = option|lower or "option" %}{% if choices[1:] %}That price is for {{ product ~ " in " if product }}
  {%- for name, value in options %}{{ name|lower }} {{ value }}{{ " and " if not loop.last }}{% else %}the {{ variant }} option{% endfor %}.
  Which {{ which }} would you like? We have {{ (choices + (["more"] if more else []))|listed }}
  in stock.{% else %}The only {{ which }} in stock{% if product %} for {{ product }}{% endif %} is
  {{ choices[0] }}. Would you like that?{% endif %}
price.checkout: "I'll hold this price until {{ until }}, shop time. You can order and pay here: {{ link }}"
price.product_page: >-
  {% if links %}Please order from the product page, and check the amount before you pay: {{ links|join(" ") }}
  {%- else %}You can order it from the shop as usual. Please check the amount before you pay.{% endif %}

price.explain.line: >-
  {{ product }}: {{ price }}{{ " on sale" if sale }}{% if quantity > 1 %} × {{ quantity }} = {{ sum }}{% endif %}
price.explain.saving: >-
  {% set label = {"instant": "instant discount", "deposit": "deposit bonus"}.get(kind, name)
  %}{{ label[:1]|upper }}{{ label[1:] }}: −{{ amount }}
price.explain.shipping: "Shipping: +{{ fee }}"
price.explain.free_shipping: "Shipping: free{% if waived %} instead of {{ waived }}{% endif %}{% if name %} ({{ name }}){% endif %}"
price.explain.total: "Total: {{ total }}"

price.offers.shop: '{{ "Here are some of our" if more else "Here are our" }} current offers:'
price.offers.none: There are no other offers I can add at the moment.
price.offer: >-
  {% macro over(t, word) %}{% if t.units %} {{ word }} {{ t.units }} items{% elif t.amount %} {{ word }} {{ t.amount }}{% endif %}{% endmacro %}
  {%- macro goods(names) %}{% if names %} × {{ names|join(" or ") }}{% elif rule.sided %} of selected products{% endif %}{% endmacro %}
  {%- set r = rule %}{% if name %}{{ name[:1]|upper }}{{ name[1:] }}{{ ": " if r.kind != "formula" }}{% endif %}
  {%- for t in r.tiers %}{% if t.off %}{{ t.off }}{% else %}{{ t.percent }}%{% endif %} off
  {{- over(t, "every" if r.kind == "every" else "from") }}{{ ", " if not loop.last }}{% endfor %}
  {%- if r.kind == "nth" %}buy {{ r.n - 1 }}, get 1 {% if r.percent == "100" %}free{% else %}at {{ r.percent }}% off{% endif %}
  {%- elif r.kind == "buy_get" %}{{ "buy" if name else "Buy" }} {{ "any " if r.buy_any }}{{ r.n }}{{ goods(r.buy) if not r.buy_any }}, get {{ r.units }}{{ goods(r.rewarded) }}
  {%- if r.price %} for {{ r.price }}{% elif r.off %} at {{ r.off }} off{% elif r.percent == "100" %} free{% else %} at {{ r.percent }}% off{% endif %}
  {{- " each" if r.units > 1 and not r.percent }}
  {%- elif r.kind == "shipping" %}{{ "free" if name else "Free" }} shipping{% if r.units or r.amount %} on orders{{ over(r, "from") }}{% endif %}
  {%- elif r.kind == "bundle" %}any {{ r.n }} for {{ r.price }}
  {%- elif r.kind == "sale" %}on sale at {{ r.price }}
  {%- elif r.kind == "instant" %}{{ r.percent }}% off straight away
  {%- elif r.kind == "deposit" %}a deposit of {{ r.deposit }}{% if r.credit %} counts as {{ r.credit }}{% endif %}
  {%- elif r.kind == "gift" %}{{ r.quantity }} × {{ r.gift }} with orders{{ over(r, "from") }}
  {%- elif r.kind == "limit" %}{{ r.units }} per customer{% endif %}
  {%- if r.cap %}, up to {{ r.cap }}{% endif %}
  {%- if scope %}, on {{ scope|listed }}{% elif partial %}, on selected products{% endif %}
  {%- if until and standing not in ("expired", "not_started") %}, until {{ until }}{% endif %}.
  {%- if standing == "applied" %} Already in your price.
  {%- elif standing == "below_threshold" %} You're {% if units %}{{ units }} item{{ "s" if units > 1 }}{% else %}{{ amount }}{% endif %} short.
  {%- elif standing == "beaten" %} It wouldn't lower your total, so I left it out.
  {%- elif standing == "out_of_scope" %} It doesn't cover these products.
  {%- elif standing == "not_started" %} It starts on {{ since }}.
  {%- elif standing == "expired" %} It ended on {{ until }}.
  {%- elif standing == "needs_tag" %} Only for {% if buyers %}{{ buyers|listed }}{% else %}selected{% endif %} {{ "accounts; sign in if you have one" if guest else "accounts" }}.
  {%- elif standing == "needs_coupon" %} You'd need to claim this coupon first.
  {%- elif standing == "sign_in" %} It's limited per customer, so please sign in to use it.
  {%- elif standing == "already_used" %} You've already used it.
  {%- elif standing == "used_up" %} {{ "The gift" if r.kind == "gift" else "It" }} has run out.{% endif %}

price.code.unknown: I couldn't find that code. Could you check it and send it again?
price.code.how: If you have a code, send it to me and I'll work it in.

price.near: >-
  You're {% if units %}{{ units }} item{{ "s" if units > 1 }}{% else %}{{ amount }}{% endif %} short of
  {{ "a bigger saving with" if applied else "qualifying for" }} "{{ name }}".
price.top_up: >-
  You're {% if units %}{{ units }} item{{ "s" if units > 1 }}{% else %}{{ amount }}{% endif %} short of
  {{ "a bigger saving with" if applied else "qualifying for" }} "{{ name }}". Add {{ product }} and your total
  {{ "drops to" if less else "becomes" }} {{ new_total }}.
price.top_up.nothing: >-
  You're {% if units %}{{ units }} item{{ "s" if units > 1 }}{% else %}{{ amount }}{% endif %} short of
  {{ "a bigger saving with" if applied else "qualifying for" }} "{{ name }}", but I can't find one item in stock that
  would be worth adding.
price.top_up.needless: "There's no need to add anything: spending more wouldn't unlock another offer."

price.compare.unknown: I don't know what it costs elsewhere, so I can't compare.
price.compare.channel: >-
  {{ channel }}: {% if total %}{{ total }} after offers, {{ "with" if with_shipping else "before" }} shipping,
  as recorded on {{ recorded }}{% else %}I don't have all of their prices{% endif %}.
price.compare.here: Going by that{{ ", and before shipping" if not with_shipping }}, you pay {{ difference }} less here than at {{ channel }}. Do check their page for today's price.
price.compare.there: Going by that{{ ", and before shipping" if not with_shipping }}, you'd pay {{ difference }} less at {{ channel }}. Do check their page for today's price.
price.compare.same: Going by that{{ ", and before shipping" if not with_shipping }}, it costs the same here and at {{ channel }}. Do check their page for today's price.

price.refused.unknown_product: >-
  Sorry, {{ product or "that product" }} is no longer on sale, so I can't price it. I can put you through to
  our staff if you like.
price.refused.unknown_variant: >-
  Sorry, {{ product }} no longer comes in that option.{% if others %} We have {{ others|listed }}.{% endif %}
price.refused.no_price: >-
  Sorry, {{ product }} has no price yet. I can put you through to our staff if you like.
price.refused.quoting_paused: >-
  Sorry, the price of {{ product }} is being checked, so I can't quote it now. You can ask again later, or
  talk to our staff.
price.refused.out_of_stock: >-
  Sorry, {% if most %}we have only {{ most }} of {% endif %}{{ product }}{% if variant %} in {{ variant }}{% endif %}
  {%- if most %}. Tell me a new quantity and I'll price it.{% else %} is out of stock.{% if others %} We do have
  {{ others|listed }}.{% endif %}{% endif %}
price.refused.over_purchase_limit: >-
  Sorry, {{ product }} is limited per customer, and {% if most %}you can buy {{ most }} this time. Tell me a
  new quantity and I'll price it{% else %}you've reached the limit{% endif %}.
price.refused.unserved_region: >-
  Sorry, we don't deliver to {{ place or "that region" }}. Give me another address and I'll price it.
price.refused.cart_too_large: Sorry, that order is too large for me to price. I can put you through to our staff if you like.
price.refused.rest: Or I can take it out, and total up the rest.

price.reply.buy: I'll take it
price.reply.explain: How is that worked out?
price.reply.top_up: What can I add to reach the discount?
price.reply.add: Add {{ quantity }} {{ product }} {{ variant }}
price.reply.option: "{{ value }}"
price.reply.staff: Talk to a person

# Beside the quote's card: `.short` is said instead of the line, and `.note` goes on the card.
price.total.short:
  - >-
    {% if occasion != "offers" %}Here's your {{ member ~ " " if member }}price for {{ product }}.{% endif %}
  - >-
    {% if occasion != "offers" %}Here's what {{ product }} comes to.{% endif %}
price.total.short@plain: '{% if occasion != "offers" %}Your price for {{ product }}:{% endif %}'
price.total.short@lively: '{% if occasion != "offers" %}Good pick! Here''s your price for {{ product }}.{% endif %}'
price.cart.short: >-
  {{ {"add": "I've added that to your cart.", "remove": "I've taken that out.", "amend": "I've updated your cart.",
  "offers": "", "buy": "Nearly there."}.get(occasion, "Here's your total.") }}
price.purchase.short: ["Great, here's your order.", "All set. Here's your order."]
price.made_of.short: ""
price.terms.note: &terms_note >-
  {% if other_places %}Shipping is {% if usual_fee %}{{ usual_fee }} extra{% else %}free{% endif %}, with different
  rates to {{ (other_places + (["some other places"] if more_places else []))|listed }}.
  {%- elif shipping == "needs_destination" %}Tell me where it's going and I'll add the shipping.{% endif %}
price.terms.no_address.note: *terms_note
price.presale.note: >-
  This is a presale, with a deposit of {{ deposit }}. The balance is due {% if since and until %}between
  {{ since }} and {{ until }}{% elif until %}by {{ until }}{% elif since %}from {{ since }}{% else %}when the shop asks for it{% endif %}.
price.agreed.note: '{{ full }}{% if not dated %} It stands until {{ until }}.{% endif %}'
price.gift.note: "{% if until %}The free {{ gift }} is offered until {{ until }}.{% else %}The offer of a free {{ gift }} has no end date.{% endif %}"
price.choose.short: >-
  {% if choices[1:] %}Which {{ option|lower or "option" }} would you like{{ " for " ~ product if product }}?{% else %}{{ full }}{% endif %}
price.checkout.short: ""
price.product_page.short: '{{ "To order, tap the product to open its page, and check the amount before you pay." if links else full }}'
price.explain.line.short: ""
price.explain.saving.short: ""
price.explain.shipping.short: ""
price.explain.free_shipping.short: ""
price.explain.total.short: Here's how the price adds up.
price.offer.short: "{{ full if not aside }}"
price.offer.note: "{{ full if aside }}"
price.near.note: "{{ full }}"
price.top_up.short: "{{ full if asked }}"
price.top_up.note: "{{ full if not asked }}"
