# Small talk
service.chat.greeting:
  - Hello! I'm the AI assistant at {{ shop }}. {% if title %}Ask me anything about the {{ title }}, such as its price, options or delivery.{% else %}What are you looking for today?{% endif %}
  - I'm here. What can I help with?
service.chat.thanks: ["You're welcome!", "My pleasure. Just ask if anything else comes up."]
service.chat.bye: ["Goodbye, and thanks for stopping by!", "Take care!"]
service.chat.identity: I'm the AI assistant at {{ shop }}, not a person. I can help with products, prices and orders, and you can ask for a person at any time.
service.chat.yes: Great. {% if title %}Tell me when you'd like to order, or ask me anything else.{% else %}What would you like to know?{% endif %}
service.chat.okay: ["Just ask if there's anything else.", "I'm here if you need me."]
service.chat.no: ["No problem. I'm here if you need me.", "All right, take your time."]
service.chat.other: ["I'm here whenever you have a question.", "Just ask if you need anything."]
service.sorry: ["I'm sorry for the trouble.", "I'm really sorry about this."]
service.reassure: ["I understand the worry.", "I know waiting is no fun."]
service.tell_me_more: Tell me what went wrong and I'll do what I can.
service.outside: Sorry, that's beyond what I can arrange or promise. It would be up to the shop's owner.
service.offer_staff: ["Would you like me to get a member of staff?", "Shall I pass you to our staff?"]
service.exception: I can't make an exception to the shop's policies, so our staff will have to decide.

# One short question
service.unclear:
  - Sorry, I didn't quite get that. Could you put it another way? I can help with products, prices, delivery and orders.
  - Sorry, I didn't follow. Could you tell me a little more?
service.still_unclear: Sorry, I still haven't understood.
service.guess.price: Are you asking about the price or our offers?
service.guess.bargain: Are you asking for a lower price?
service.guess.recommend: Would you like help choosing?
service.guess.product: Would you like to know more about the product?
service.guess.shipping: Are you asking about delivery?
service.guess.order_status: Would you like to check on an order?
service.guess.order_change: Would you like to change or cancel an order?
service.guess.purchase: Would you like to order now?
service.guess.return_refund: Are you asking about a return or a refund?
service.guess.price_protection: Are you asking about a price that fell after you bought?
service.guess.invoice: Are you asking about an invoice?
service.guess.human: Would you like to talk to a person?
service.what_product: ["Which product do you mean? Its name or a link will do.", "Tell me the product's name, or send me its link."]
service.which: |-
  {{ "Yes, we" if stock else "We" }} have {{ "quite a few. Here are some" if more else "these" }}:
  {% for card in cards %}
  {{ loop.index }}. {{ card.title }}, {{ card.total }}
  {% endfor %}
  Which one do you have in mind?{{ " Or give me a budget and I'll narrow it down." if more }}
service.which.short: >-
  {{ "Yes, we" if stock else "We" }} have {{ "quite a few" if more else "a few" }}. Which one do you have in
  mind?{{ " Or give me a budget and I'll narrow it down." if more }}
service.remove_which: Which shall I take out, of {{ titles|listed }}?
service.did_you_mean: Did you mean the {{ title }}?
service.if_you_meant: If you meant the {{ title }}, just say yes.
service.one_in_stock: The one in stock is the {{ title }}, at {{ total }}. Is that the one you mean?
service.one_in_stock.short: This is the one we have in stock. Is it the one you mean?
service.missing: ["Sorry, I can't find that in our shop.", "I'm afraid I can't find that one here."]
service.unlike: Sorry, I can't find that version of the {{ title }}.
service.if_ours: If you'd like the price of the one we do sell, just say yes.
service.gone: Sorry, that product is no longer on sale.
service.no_variant: Sorry, the {{ title }} doesn't come in that option.
service.choices: 'It comes {% for name, values in rows %}in {{ values|listed }}{{ "." if loop.last else "; and " }}{% endfor %}'
service.no_such_option: The {{ title }} has no {{ option }}s to choose from.
service.which_option: The {{ title }} comes in {{ choices|listed }}. Which would you like?
service.which_cart: |-
  Just to be sure, which of these do you mean?
  {% for lines in carts %}
  {{ loop.index }}. {% for line in lines %}{{ line.quantity }} × {{ line.title }}{{ " (" ~ line.variant ~ ")" if line.variant }}{{ ", " if not loop.last }}{% endfor %}

  {% endfor %}
service.this_cart: |-
  Just to check, have I got this right?
  {% for line in lines %}
  {{ line.quantity }} × {{ line.title }}{{ " (" ~ line.variant ~ ")" if line.variant }}
  {% endfor %}
  Say yes, or tell me what to change.
service.shown: '{{ "Here is" if titles|length == 1 else "Have a look at these:" }} {{ titles|listed }}.'
service.shown.short: '{{ "Here it is." if titles|length == 1 else "Have a look at these." }}'
service.backorder: The {{ title }}{{ " in " ~ variant if variant }} is on backorder. You can order it now, and it ships when it comes in.
service.danger: Your safety comes first. Please stop using it and keep away from it. If you smell gas, shut it off, open the windows and touch no switch or flame. If there is a fire, or anyone is hurt or unwell, call the emergency services now.
service.chat.notice: Thanks. I'm here if you need anything.
service.cart.emptied: Done, your cart is empty now. Just say if you'd like to look at something else.
service.cart.not_in_cart: That isn't in your cart, so nothing has changed.
service.cart.too_many: Sorry, that's more than I can quote for here.

# Facts
service.no_fact: ["Sorry, I could not find anything on that, and I'd rather not guess.", "I'm afraid I could not find an answer to that."]
service.no_product_fact:
  - Sorry, I could not find that for the {{ title }}, and I'd rather not guess.
  - I'm afraid I could not find an answer to that for the {{ title }}.
service.no_further_fact: I could not find an answer to the rest of your question.
service.nearest_fact: 'I could not find an exact answer for the {{ title }}. The closest I have is: “{{ text }}.”{{ " (Sorry, I only have this in the shop''s own language.)" if foreign }}'
service.key_facts: 'Here is what I can tell you: “{{ text }}.”{{ " (Sorry, I only have this in the shop''s own language.)" if foreign }}'
service.buyer_wrote: 'I could not find the shop''s own word on that, but one buyer of the {{ title }} wrote: “{{ text }}”{{ " (The review is in its own language.)" if foreign }}'
service.article: '{{ "Here is what the shop says, in its own language: " if foreign }}{{ text }}'
service.article.brief: Answer the shopper's question from the facts, keeping every condition and figure as it is.
service.attributes:
  - 'I looked that up for the {{ title }}. {% for name, value in rows %}{{ name }}: {{ value }}.{{ " " if not loop.last }}{% endfor %}{{ " (Sorry, I only have this in the shop''s own language.)" if foreign }}'
  - 'Here''s what we have on the {{ title }}. {% for name, value in rows %}{{ name }}: {{ value }}.{{ " " if not loop.last }}{% endfor %}{{ " (Sorry, I only have this in the shop''s own language.)" if foreign }}'
service.attributes.brief: Answer the shopper's question from the product's details in the facts.
service.described:
  - 'The description of the {{ title }} says: “{{ text }}.”{{ " (Sorry, I only have this in the shop''s own language.)" if foreign }}'
  - 'From the product description: “{{ text }}.”{{ " (Sorry, I only have this in the shop''s own language.)" if foreign }}'
service.described.brief: Answer the shopper's question from the description in the facts. If it does not say, say that you are not sure.
service.overview: '{{ title }}: {{ text }}.{{ " (Sorry, I only have this in the shop''s own language.)" if foreign }} What else would you like to know?'
service.overview.brief: Introduce the product briefly, from the facts.
service.reviews: The {{ title }} averages {{ rating }} out of 5, from {{ count }} review{{ "s" if count != 1 }}.
service.compare_which: Which two would you like to compare? Just give me their names.
service.difference: |-
  Here is how they compare{{ ", in the shop's own language" if foreign }}:
  {% for product in products %}
  {{ loop.index }}. {{ product.title }}{% if product.total %} ({{ product.total }}){% endif %}: {% for name, value in product.rows %}{{ name|lower }} {{ value }}{{ "; " if not loop.last }}{% else %}{{ product.gist }}{% endfor %}

  {% endfor %}
service.difference.short: >-
  {% if products|rejectattr("total")|list %}{{ full }}{% else %}Here's how they compare{{ ", in the shop's own language" if foreign }}.{% endif %}
service.difference.brief: Explain how these products differ, from the facts.
service.rank: >-
  {% set best = rows|selectattr("wins")|list -%}
  {{ best|map(attribute="title")|list|listed }} {{ "is" if best|length == 1 else "are" }} {{ scale }}, at {{ best[0].figure }}
  {%- if not priced and best|length == 1 %}, and costs {{ best[0].total }}{% endif %}.
  {% for row in rows if not row.wins %}{{ row.title }} is {{ row.figure }}{{ "." if loop.last else "; " }}{% endfor %}
service.rank.unknown: Sorry, I don't have figures to compare them on that.
service.rank.level: "There's no difference there: each is {{ figure }}."

# Sizes and stock
service.size: Going by the size chart for the {{ title }}, you're a size {{ size }}.{% if not height %} Tell me your height too, and I can be more certain.{% elif not weight %} Tell me your weight too, and I can be more certain.{% endif %}
service.size_between: Going by the size chart for the {{ title }}, your height suggests size {{ height }} and your weight size {{ weight }}, so I'd go with the larger, {{ size }}.
service.size_outside: '{% if height and weight %}By the size chart your height is a size {{ height }} and your weight a size {{ weight }}{% else %}Your measurements are outside the size chart for the {{ title }}{% endif %}, so I''d rather not guess.'
service.size_chart: |-
  Here is the size chart for the {{ title }}:
  {% for row in rows %}
  {{ row.name }}: {% if row.height %}{{ row.height }} cm{{ ", " if row.weight }}{% endif %}{% if row.weight %}{{ row.weight }} kg{% endif %}

  {% endfor %}
  Give me your height and weight and I'll look it up.
service.no_size_chart: We have no size chart for the {{ title }}, so I can't be sure of the fit.
service.in_stock:
  - Yes, the {{ title }} is in stock{{ " in " ~ variant if variant }}{% if there %}{{ ":" if variant else " in" }} {{ there|listed }}{% endif %}.{% if gone %} {{ gone|listed }} {{ "is" if gone|length == 1 else "are" }} sold out.{% endif %}
  - We have the {{ title }}{{ " in " ~ variant if variant }}{% if there %}{{ ":" if variant else " in" }} {{ there|listed }}{% elif not variant %} in stock{% endif %}.{% if gone %} {{ gone|listed }} {{ "is" if gone|length == 1 else "are" }} sold out.{% endif %}
service.few_left: We only have {{ left }} of the {{ title }}{{ " in " ~ variant if variant }} in stock, which is fewer than you asked for.
service.sold_out: Sorry, the {{ title }} is sold out{{ " in " ~ variant if variant }}, and I don't know when it will be back.{% if others %} We do have {{ others|listed }}.{% endif %}

# Suggestions
service.what_kind: What sort of thing are you after?{% if kinds %} We have {{ kinds|listed }}.{% endif %} A budget helps too.
service.none_in_stock: Sorry, none of those is in stock at the moment.

# Shipping and paying
service.unserved: Sorry, we don't deliver {{ "to " ~ place if place else "there" }} at the moment.
service.served: Yes, we deliver {{ "to " ~ place if place else "there" }}{% if days %}, usually {% if min_days %}in {{ min_days }} to{% else %}within{% endif %} {{ days }} day{{ "s" if days != 1 }}{% endif %}.{% if free %} Shipping is free.{% elif fee %} Shipping is {{ fee }}{% if free_from %}, or free from {{ free_from }}{% endif %}.{% endif %}
service.fee: Shipping{% if place %} to {{ place }}{% elif usually %} to most places{% endif %} is {% if free %}free{% else %}{{ fee }}{% if free_from %}, or free on orders from {{ free_from }}{% endif %}{% endif %}.
service.fee_varies: It's different for some regions, so tell me where it's going and I'll check.
service.fee_offer: '{% if code %}Your code {{ code }} gives{% else %}There is an offer on now:{% endif %} free shipping{% if units %} on {{ units }} or more items{% elif amount %} on orders from {{ amount }}{% endif %}{{ ", for selected products" if partial }}.'
service.fee_waived: 'For your order, though, shipping is free{% if code %} with the code {{ code }}{% endif %}.'
service.fee_at_checkout: Shipping is worked out at checkout from your address, so you'll see it before you pay.
service.days: Delivery{% if place %} to {{ place }}{% elif usually %} to most places{% endif %} usually takes {{ min_days or "up" }} to {{ days }} day{{ "s" if days != 1 }}.
service.where_to: Where would it be going? Tell me the place and I'll check.
service.which_place: Do you mean {{ names|join(" or ") }}?
service.unknown_place: Which {{ "province" if chinese else "state or country" }} is that in? Then I can check.
service.regions: We deliver to {{ names|listed }}.
service.how_to_buy: You'll see the ways to pay at checkout. Tell me when you've chosen, and I'll total it up.

# Quick replies
service.tap.staff: Talk to a person
service.tap.yes: Yes
service.tap.price: How much is it?
service.tap.offers: Any offers?
service.tap.recommend: Help me choose
service.tap.kind: Recommend some {{ kind }}
service.tap.option: "{{ value }}"
service.tap.cart: '{% for line in lines %}{{ line.quantity }} × {{ line.title }}{{ " (" ~ line.variant ~ ")" if line.variant }}{{ ", " if not loop.last }}{% endfor %}'
service.tap.not_that: No, undo that
