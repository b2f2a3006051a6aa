claims.policy: If the price falls within {{ days }} days of payment, you can claim the difference.
claims.no_policy: The shop doesn't have a published price protection policy.
claims.sign_in: Please sign in first, and then I can look at your order.
claims.no_orders: I can't see a paid order on your account yet.
claims.no_such_order: I can't find that order on your account. Please check the number.
claims.which_order: I found no difference to refund. If you give me an order number, I'll check that order in full.
claims.buyer: On order {{ order }} you can claim a difference of {{ amount }}. Shall I submit the claim?
claims.approval: Your claim for {{ amount }} on order {{ order }} is waiting for our staff's approval. Nothing has been paid yet. I'll tell you the result here.
claims.payment_system: Your claim for {{ amount }} on order {{ order }} is waiting for the shop to arrange payment. Nothing has been paid yet.
claims.receipt: Your claim for {{ amount }} on order {{ order }} is approved, and is waiting for the payment system's result.
claims.paid: The payment system has confirmed your refund of {{ amount }} on order {{ order }}.
claims.pretend_paid: The demo has pretended to refund {{ amount }} on order {{ order }}. No real money moved.
claims.accepted: Our staff handled your claim on order {{ order }}, and recorded {{ amount }}. I have no receipt for it, so please check your statement.
claims.refused: "Sorry, price protection doesn't cover order {{ order }} this time. The rule that applies: {{ clause }}."
claims.passed_on: Your price protection request for order {{ order }} is with our staff. There is no result yet.
claims.cannot_tell: I cannot tell whether order {{ order }} is owed a difference, so I have passed it to our staff to check. There is no result yet.
claims.others: You can claim on another order too.
claims.carrier: "About order {{ order }}: {{ story }} I am an AI assistant, and the shop is claiming against the carrier for it."
claims.tap.confirm: Confirm my price protection claim
claims.tap.order: Claim price protection for order {{ order }}
claims.tap.staff: Talk to a person
