# An order's status
service.order.pending: Order {{ order }}{% if goods %} ({{ goods|listed }}){% endif %} hasn't been paid for yet.
service.order.pending.short: Order {{ order }} hasn't been paid for yet.
service.order.paid: Order {{ order }}{% if goods %} ({{ goods|listed }}){% endif %} is paid and waiting to ship.{% if promised %} The promised date is {{ promised }}.{% endif %}
service.order.paid.short: Order {{ order }} is paid and waiting to ship.
service.order.shipped: Order {{ order }}{% if goods %} ({{ goods|listed }}){% endif %} has shipped{{ " with " ~ carrier if carrier }}.{% if tracking %} The tracking number is {{ tracking }}.{% endif %}{% if promised %} The promised date is {{ promised }}.{% endif %}
service.order.shipped.short: Order {{ order }} has shipped{{ " with " ~ carrier if carrier }}.
service.order.delivered: Order {{ order }}{% if goods %} ({{ goods|listed }}){% endif %} shows as delivered.{% if tracking %} The tracking number is {{ tracking }}.{% endif %} If it hasn't reached you, tell me.
service.order.delivered.short: Order {{ order }} shows as delivered. If it hasn't reached you, tell me.
service.order.cancelled: Order {{ order }}{% if goods %} ({{ goods|listed }}){% endif %} was cancelled{{ " because no payment was recorded in time" if lapsed }}.
service.order.refunded: Order {{ order }}{% if goods %} ({{ goods|listed }}){% endif %} was refunded in full.
service.order.refund: '{% if amount %}{{ amount }} of it has been refunded.{% else %}A refund has been made on it.{% endif %}'
service.placed: Thank you!
service.placed.unseen: I can't see the order {{ "while you're not signed in" if guest else "yet" }}, so please go by your order page.
service.cannot_look_up: I can't look up orders from this chat.

# Which order, and whose
service.sign_in: Please send me the order number, and the email or phone number that you ordered with. Or sign in, and I'll find your orders.
service.no_orders: I can't find any orders on your account.
service.no_such_order: I can't find that order on your account.
service.ask.proof: If you ordered as a guest, send me the order number, and the email or phone number that you used.
service.ask.order: Please send me the order number, and I'll pass this to our staff.
service.ask.number: Thanks. What is the order number?
service.ask.contact: Which email or phone number was that order placed with?{{ " Without it, only our staff can check the order." if again }}
service.verify.failed: I can't find an order with that number and that email or phone. Please check both, and send me the right one.
service.verify.limited: That's too many tries for today, so I can't check any more.
service.ask.which_order: |-
  {% set stage = {"pending": "unpaid", "paid": "not yet shipped"} %}
  Which order do you mean?{{ " These are the latest; for another, send its number." if more }}
  {% for each in orders %}
  {{ loop.index }}. {{ each.order }}{% if each.goods %}: {{ each.goods|listed }}{% endif %} ({{ stage.get(each.status, each.status) }})
  {% endfor %}
service.ask.which_order.short: Which order do you mean?{{ " These are the latest; for another, send its number." if more }}

# Details
service.ask.address: What is the new address{{ " for order " ~ order if order }}? Please give all of it, with the recipient's name and phone number.
service.ask.change: What would you like changed{{ " in order " ~ order if order }}?
service.ask.items: Order {{ order }} has {{ goods|listed }}. Which would you like to {{ kind }}?
service.ask.remedy: Would you like a refund or an exchange?
service.ask.wanted: What would you like in its place?
service.ask.reason: Could you tell me the reason for the {{ kind }}?
service.ask.invoice: Please send the name for the invoice, any tax number, and the email address to send it to.
service.ask.own: "{{ question }}"
service.ask.again: >-
  That doesn't look like {{ {"address": "a full address", "email": "an email address", "phone": "a phone number",
  "contact": "an email or a phone number", "date": "a day"}[kind] }}.
service.ask.which_request: |-
  Which request shall I withdraw?
  {% for each in requests %}
  {{ loop.index }}. The {{ each.what }} request{{ " for order " ~ each.order if each.order }}
  {% endfor %}

# Reading a request back
service.confirm.cancel: You'd like to cancel {{ "all of " if goods[1:] }}order {{ order }}{% if goods %} ({{ goods|listed }}){% endif %}.
service.confirm.address: "You'd like order {{ order }}{% if goods %} ({{ goods|listed }}){% endif %} sent to{{ ': ' ~ address if address else ' the address that you just gave.' }}"
service.confirm.return: You'd like to return {% if goods %}{{ goods|listed }} from {% endif %}order {{ order }}.
service.confirm.exchange: You'd like to exchange {% if goods %}{{ goods|listed }} from {% endif %}order {{ order }} for {% if wanted %}“{{ wanted }}”{% elif wanted is none %}what you just described{% else %}a replacement{% endif %}.
service.confirm.refund: The refund comes to {{ amount }}.
service.confirm.terms: >-
  {% if within %}That's within our {{ days }}-day window{% if last_day %}, which ends on {{ last_day }}{% endif %}.{% else %}Our staff will decide whether it can be accepted.{% endif %}
  {{ {"buyer": "You pay the return postage.", "shop": "We pay the return postage."}.get(postage, "") }}
service.confirm.request: |-
  Here is your {{ what }} request{{ " for order " ~ order if order }}{{ ":" if details else "." }}
  {% for each in details %}
  {{ each.label ~ ": " if each.label }}{{ "As you wrote above." if each.value is none else "“" ~ each.value ~ "”" }}
  {% endfor %}
  {{ "I haven't checked the order, so our staff will do that first." if unproven }}
service.confirm.problem: I can report this problem with order {{ order }}{% if goods %} ({{ goods|listed }}){% endif %} to our staff.
service.confirm.hurry: I can ask our staff to chase order {{ order }}{% if goods %} ({{ goods|listed }}){% endif %}.
service.confirm.withdraw: I can withdraw your {{ what }} request{{ " for order " ~ order if order }}.
service.confirm.ask: Shall I go ahead?{% if again %} Please say yes or no, or tell me what to change.{% endif %}

# What the policy rules out
service.refused.shipped: >-
  Order {{ order }} has already {{ "been delivered" if delivered else "shipped" }}, so
  {{ {"cancel": "it can't be cancelled", "address": "its address can't be changed"}.get(kind, "its goods can't be changed") }} now.
  {% if kind != "address" %}You can ask to {{ "return" if kind == "cancel" else "exchange" }} it{{ " instead" if delivered else " once it arrives" }}.{% endif %}
service.refused.too_late: The time to {{ "cancel" if kind == "cancel" else "change the address of" }} order {{ order }} has passed.
service.refused.not_shipped: Order {{ order }} hasn't shipped, so there is nothing to send back yet.
service.refused.not_returnable: Under our policy, {{ titles|listed if titles else "this order" }} can't be returned or exchanged.
service.refused.returned: That has already been returned.
service.refused.unless_faulty: If it's faulty, tell me what's wrong.
service.refused.order: I can't take your {{ what }} request for that order.
service.refused.goods: I can't take your {{ what }} request for that product.
service.past_the_period: Order {{ order }} was delivered more than {{ days }} days ago, which is past our window for returns and exchanges.
service.already_shipped: Order {{ order }} has already shipped, so our staff will have to see what can be done.

# Requests that are filed
service.requested: >-
  I've passed your {{ what }} request{{ " for order " ~ order if order }} to our staff.
  {{ "They'll check the order first, and nothing" if unproven else "Nothing" }} is confirmed until they reply.
service.hurried: I've asked our staff to chase it.
service.not_passed_on: Sorry, I can't take any more requests from a guest, so this one hasn't been sent. You can sign in and tell me again.
service.request.photo: A photo would help them.{{ " If you'd like a refund or a replacement, tell me which." if remedy }}
service.request.next: "{{ text }}"
service.request.amended: I've updated your {{ what }} request{{ " for order " ~ order if order }}. It's still with our staff.
service.request.open: Your {{ what }} request{{ " for order " ~ order if order }} is with our staff, who haven't decided yet.
service.request.acting: Your {{ what }} request{{ " for order " ~ order if order }} has been sent. I'll tell you here once it's confirmed.
service.request.done: >-
  Your {{ what }} request{{ " for order " ~ order if order }} has been carried out.{{ " Our staff wrote: " ~ note if note }}
service.request.declined: >-
  Your {{ what }} request{{ " for order " ~ order if order }} was declined.{{ " Our staff wrote: " ~ note if note }}
service.request.withdrawn: You withdrew your {{ what }} request{{ " for order " ~ order if order }}.
service.request.closed: >-
  Our staff have closed your {{ what }} request{{ " for order " ~ order if order }}.{{ " They wrote: " ~ note if note }}
service.request.unknown: I have no refund request on record for order {{ order }}, but I can ask our staff about it.
service.request.not_filed: I have no such request on record.
service.request.taken_back: I've withdrawn your {{ what }} request{{ " for order " ~ order if order }}.
service.request.late: It's too late for me to withdraw it.
service.request.none: There's no open request to withdraw, so nothing has changed.
service.request.dropped: All right, I've left it as it is.
service.request.given_up: I don't have what I need, so I haven't sent that request.

# Quick replies
service.tap.order: Order number {{ order }}
service.tap.confirm: Yes, go ahead
service.tap.decline: No, leave it
service.tap.refund: A refund
service.tap.exchange: An exchange
service.tap.all: All of it
service.tap.return: Return or exchange
service.tap.cancel: Cancel the order
service.tap.address: Change the address
service.tap.unproven: Let staff check the order
service.tap.request: The {{ what }} request{{ " for " ~ order if order }}
