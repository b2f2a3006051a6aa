# Constraints
plan.noted: >-
  {% set named = constraints|selectattr("kind", "in", ("want", "goods"))|sort(attribute="kind", reverse=true)|map(attribute="label")|list -%}
  {% set steps %}{% if named %}look for “{{ named|join(" ") }}”{{ "\n" }}{% endif %}
  {%- for c in constraints if c.kind not in ("want", "goods") %}
  {%- if c.kind == "budget" and c.least and c.most %}stay between {{ c.least }} and {{ c.most }}
  {%- elif c.kind == "budget" and c.least %}start from {{ c.least }}
  {%- elif c.kind == "budget" %}stay within {{ c.most }}
  {%- elif c.kind == "without" %}leave out {{ c.label }}
  {%- elif c.kind == "address" %}check delivery to {{ c.label }}{% if loop.nextitem %} by {{ loop.nextitem.date }}{% endif %}
  {%- elif not loop.previtem or loop.previtem.kind != "address" %}check delivery by {{ c.date }}{% endif %}{{ "\n" }}
  {%- endfor %}{% endset -%}
  {{ "No problem" if changed else "Sure" }}, I'll {{ steps.splitlines()|select|list|listed }}.
plan.dropped: No problem, I'll search without that.
plan.what_kind: What sort of thing are you after?{% if kinds %} We have {{ kinds|listed }}.{% endif %} A budget helps too.
plan.where: Which {{ "city" if chinese else "country" }} is it going to? Then I can check that it would arrive in time.
plan.where_to_check: Before you order, I'll check stock and delivery. Which {{ "city" if chinese else "country" }} is it going to? You can also skip this.
plan.unknown_place: Sorry, I don't know that place. Which {{ "province or larger city" if chinese else "country" }} is it in?
plan.address_later: Tell me where it's going, and I'll check shipping and the delivery date.
plan.stopped: All right, we'll leave it there. Just ask if you'd like to look again.

# The shortlist
plan.holding: >-
  The {{ kept|listed|replace("delivery", "delivery dates") }} I found earlier still
  hold{{ ", so I only had to check delivery" if redone }}.
plan.shortlist:
  - '{% if count == 1 %}This one should {{ "still " if same }}suit you:{% elif same %}The same {{ count }} still fit, and I''d start with {{ title }}:{% else %}Here are {{ count }} that should suit you{{ {"match": ", with the closest match first", "cheapest": ", from the lowest price up", "dearest": ", from the highest price down"}.get(order, "") }}:{% endif %}'
  - '{% if count == 1 %}{{ "This one still fits" if same else "I found one that fits" }}:{% elif same %}These {{ count }} still fit, and I''d start with {{ title }}:{% else %}I found {{ count }} for you{{ {"match": ", with the closest match first", "cheapest": ", from the lowest price up", "dearest": ", from the highest price down"}.get(order, "") }}:{% endif %}'
plan.sold_out: '{{ title }} is not available at the moment.'
plan.related: '{{ "This is the closest match" if count == 1 else "These are the closest matches" }} I found:'
plan.nearest: >-
  {% if goods %}Sorry, I couldn't find "{{ goods }}" in our range.
  {%- else %}I couldn't find one described as "{{ lacks|join('", "') }}".{% endif %}
  The nearest we have {{ "is" if count == 1 else "are" }}:
plan.not_found: >-
  Sorry, I couldn't find {% if goods %}"{{ goods }}"{% else %}anything for that{% endif %} in our range.
  {%- if kinds %} We do have {{ kinds|listed }}.{% endif %} You can try other words, or ask our team.
plan.no_alternative: Sorry, I couldn't find {{ "a cheaper" if cheaper else "another" }} one of that kind.
plan.earlier: '{% if not whole %}Of the ones I showed you earlier, here is what still fits:{% elif count == 1 %}The one from earlier still fits:{% else %}Earlier I suggested {{ title }}, and it still fits. Here is that list again:{% endif %}'
plan.others: '{{ "This one fits" if count == 1 else "These fit" }} too:'
plan.no_others: That's everything I have that fits. Change the budget or what you're after, and I'll look again.
plan.no_longer: '{{ titles|listed }}, from earlier, no longer {{ "fits" if titles|length == 1 else "fit" }} what you asked for, or {{ "has" if titles|length == 1 else "have" }} sold out.'
plan.option: >-
  {{ number }}. {{ title }}, {{ total }}
  {%- for fact in facts %}, {{ fact }}{% endfor %}
  {%- if reviews %}; rated {{ stars }} in {{ reviews }} review{{ "s" if reviews > 1 }}
  {%- if praise %}, {{ praise }} calling it {{ wishes|join(" or ") }}{% endif %}
  {%- if complaints %}, {{ complaints }} finding it not {{ wishes|join(" or ") }} enough{% endif %}{% endif %}
  {%- if by %}; expected by {{ by }}{% endif %}
plan.with_shipping: '{{ "That includes" if count == 1 else "These prices include" }} shipping.'
plan.unjudged: We don't have details on "{{ wants|listed }}" for these, so I couldn't take that into account.
plan.deliverable: >-
  {{ "They're" if count > 1 else "It's" }} in stock and {% if by %}should reach {{ place }} by {{ by }}{% else %}can be sent to {{ place }}{% endif %}{{ ", which is in time" if timely }}.
plan.relax: >-
  I couldn't find one that ticks every box.
  {%- if budget %} If you can stretch to {{ budget }},{% endif %}
  {%- if until %} {{ "and" if budget else "If you can" }} wait until {{ until }},{% endif %}
  {%- if wants %} {{ "and" if budget or until else "If you can" }} {% for want in wants %}{{ "accept" if want.refused else "do without" }} "{{ want.label }}"{{ "," if loop.last else " and " }}{% endfor %}{% endif %}
  there's {{ title }} at {{ total }}{% for fact in facts %}, {{ fact }}{% endfor %}. Would that work?
plan.none_in_stock: Sorry, nothing like that is in stock at the moment. You could try something a little different, or ask our team.
plan.unserved: Sorry, we can't deliver these to {{ place }}. You can give me another address, or ask our team.

# A check that fails
plan.unavailable: >-
  {{ "I tried again, and still can't" if again else "Sorry, right now I can't" }} check stock and delivery.
  I can try again, carry on without checking (your order would be marked "delivery unverified"), or get you a person.
plan.no_data: >-
  We have no delivery times{{ " for " ~ place if place }}, so I can't say when it would arrive.
  You can go on anyway (your order would be marked "delivery unverified"), or stop here.
plan.impossible.out_of_stock: '{% if most %}Sorry, we only have {{ most }} at the moment. You can change the quantity, or choose another.{% else %}Sorry, that one is out of stock. You can choose another.{% endif %}'
plan.impossible.unserved: Sorry, we can't deliver that one to {{ place }}. You can give me another address, or choose another.
plan.impossible.late: That one would not reach {{ place }} until {{ by }}, which is later than you need. You can allow more time, or choose another.
plan.unverified: 'Please note: delivery is unverified, so I can''t say whether or when it will arrive.'

# Confirming
plan.summary: >-
  Let me read that back: {% for line in lines %}{{ line.quantity }} × {{ line.title }}, {% endfor %}
  {%- if without %}no {{ without|listed }}, {% endif %}{{ total }}
  {%- if fee %} including {{ fee }} shipping{% endif %}{{ " before any shipping or tax added at checkout" if not final }}
  {%- if place %}, to {{ place }}{% if by %}, expected by {{ by }}{% endif %}{% endif %}.
plan.over_budget: That's over your budget of {{ budget }}.
plan.price_rose: The price has just gone from {{ was }} to {{ now }}, so I wanted to check with you first.
plan.confirm: ['If that looks right, just say "confirm".', "Shall I go ahead with that?"]

# Quick replies
plan.tap.kind: Recommend some {{ kind }}
plan.tap.address: Deliver to {{ place }}
plan.tap.take: I'll take {{ "it" if only else "the first one" }}
plan.tap.compare: What's the difference?
plan.tap.others: Show more options
plan.tap.current: Show the current shortlist
plan.tap.relax: >-
  {% if budget %}Make the budget {{ budget }}{{ "; " if until or wants }}{% endif %}
  {%- if until %}Deliver by {{ until }}{{ "; " if wants }}{% endif %}
  {%- if wants %}Drop the condition: {{ wants|map(attribute="label")|join(", ") }}{% endif %}
plan.tap.retry: Retry
plan.tap.skip: Skip
plan.tap.go_on: Go on
plan.tap.stop: Stop here
plan.tap.staff: Talk to a person
plan.tap.confirm: Confirm

# Beside cards: `.short` is said instead of the line, and `.note` goes on the product's card.
plan.noted.short: ""  # the plan's chips show it
plan.holding.short: ""
plan.shortlist.short: &lead_in '{{ full|trim(":") }}.'
plan.related.short: *lead_in
plan.earlier.short: *lead_in
plan.others.short: *lead_in
plan.option.note: |-
  {{ ([variant] + facts|list)|select|join(" · ") }}
  {% if reviews %}★ {{ stars }} from {{ reviews }} review{{ "s" if reviews > 1 }}
  {%- if praise %}; {{ praise }} call{{ "s" if praise == 1 }} it {{ wishes|join(" or ") }}{% endif %}
  {%- if complaints %}; {{ complaints }} find{{ "s" if complaints == 1 }} it not {{ wishes|join(" or ") }} enough{% endif %}{{ "\n" }}{% endif %}
  {% if by %}Expected by {{ by }}{% endif %}
plan.summary.short: >-
  Here's your order{% if without %}, without {{ without|listed }}{% endif %}{% if place %}, going to {{ place }}{% if by %}
  and expected by {{ by }}{% endif %}{% endif %}.
