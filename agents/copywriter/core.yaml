# The templates of the further languages, in which <name> is a line of that language's phrasebook.
# A reply that needs any other is given whole in English. An empty one is an aside, and is left out.
price.total: "{{ product }}\n<price>"
price.cart: "{{ products|join('\\n') }}\n<price>"
price.purchase: "{{ products|join('\\n') }}\n<price>"
price.terms: &terms >-
  {% if variant %}<option> {{ variant }}{{ "\n" }}{% endif %}
  {%- if shipping != "included" or not tax_included %}<extras>{% endif %}
price.terms.no_address: *terms
price.choose: "<choose> {{ choices|join(', ') }}{% if product %} ({{ product }}){% endif %}"
price.reply.option: "{{ value }}"
price.checkout: <order> {{ link }}
price.product_page: "{% if links %}<order> {{ links|join(' ') }}{% endif %}"
price.which: <which>
price.made_of: ""
price.near: ""
price.total.short: &priced "<price>"
price.cart.short: *priced
price.purchase.short: *priced
price.checkout.short: ""

service.chat.greeting: <hello>
service.chat.identity: <hello>
service.chat.thanks: <welcome>
service.chat.other: <hint>
service.chat.okay: <hint>
service.unclear: <unclear> <hint>
service.still_unclear: <unclear>
service.what_product: <which>
service.which: |-
  {% for card in cards %}
  {{ loop.index }}. {{ card.title }}, {{ card.total }}
  {% endfor %}
  <which>
service.missing: <missing>
service.gone: <missing>
service.article: "{{ text }}"
service.if_you_meant: ""
service.what_kind: ""
service.offer_staff: ""
service.sorry: ""

handoff.now: <handoff>
handoff.later: <handoff> <back> {{ back }}
courier.attachment: <attachment>
courier.follow_up: <follow_up>
courier.opted_out: <opted_out>

memory.back: ""
memory.go_on: ""
memory.requoted: ""
memory.offer_requote: ""
memory.your_words: ""
