notice.carried_out: >-
  {% if kind == "cancel" %}Done: order {{ order }} is cancelled.
  {%- elif kind == "address" %}Done: order {{ order }} will go to the new address.
  {%- else %}Done: your {{ kind }} for order {{ order }} is open.{% endif %}
notice.done: >-
  {% if kind == "cancel" %}Our staff have cancelled order {{ order }}.
  {%- elif kind == "address" %}Our staff have changed the address of order {{ order }}.
  {%- elif kind %}Our staff have accepted your {{ kind }} for order {{ order }}.
  {%- else %}Our staff have dealt with your request{{ " about order " ~ order if order }}.{% endif %}
notice.done_but_shipped: >-
  Our staff have dealt with your request about order {{ order }}, but the order shows as shipped, so
  the parcel may still arrive.
notice.declined: >-
  Sorry, our staff have declined your
  {% if kind == "cancel" %}request to cancel order {{ order }}
  {%- elif kind == "address" %}change of address for order {{ order }}
  {%- elif kind %}{{ kind }} for order {{ order }}
  {%- else %}request{{ " about order " ~ order if order }}{% endif %}.
notice.closed: Our staff have closed your request{{ " about order " ~ order if order }}. If anything is still unsettled, tell me.
notice.refused: &passed_on >-
  I couldn't
  {% if kind == "cancel" %}cancel{% elif kind == "address" %}change the address of{% else %}open the {{ kind }} for{% endif %}
  order {{ order }} myself, so I've passed your request to our staff. I'll tell you their answer here.
notice.not_allowed: *passed_on
notice.failed: >-
  I got no confirmation, so I can't say that
  {% if kind == "cancel" %}the cancellation{% elif kind == "address" %}the change of address{% else %}the {{ kind }}{% endif %}
  for order {{ order }} went through. I've asked our staff to check, and will tell you their answer here.
notice.shipped: >-
  Sorry, order {{ order }} has shipped in the meantime, so
  {{ "I couldn't stop it" if kind == "cancel" else "it may still go to the old address" }}.
  I've passed your request to our staff, and will tell you their answer here.
notice.refund: The refund for these goods comes to {{ refund }}.
notice.note: "From the shop: {{ note }}"
notice.pretend: (In this demo, the warehouse only pretends.)
notice.photo: I can't see pictures myself, but our staff can open {{ "your photos" if count > 1 else "your photo" }}.
notice.photo.attached: >-
  Thanks. I can't see pictures myself, but I've added {{ "them" if count > 1 else "it" }} to your
  request, where our staff can.
notice.photo.alone: >-
  Thanks, your {{ "photos have" if count > 1 else "photo has" }} arrived. I can't see pictures myself,
  but our staff can. Could you tell me in a few words what you need?
notice.tap.staff: Talk to a person
notice.tap.again: "{{ text }}"
