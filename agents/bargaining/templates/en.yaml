# No line holds an amount: the price follows, from the signed quote.
bargain.opening:
  - I can take a little off for you.
  - Here is what I can do for you.
bargain.counter:
  - I can come down one more step. How does this look?
  - I've been over it again, and can take a little more off.
  - A little more off, then. There isn't much room left.
bargain.counter.brief: >-
  The shopper is haggling, and we have just made a new quote. In one sentence, politely invite them
  to look at it below. Agree to nothing, and mention no figure, gift or discount.
bargain.gift: I can throw in a gift, and I've added it to your quote.
bargain.accepted:
  - All right, that price works.
  - Yes, I can do that price.
bargain.already_lower: "Good news: the price is already lower than that."
bargain.held:
  - I'm sorry, I can't go any lower.
  - I understand that you'd like to save more, but this is as far as I can go.
  - I'm afraid the price has to stay where it is.
bargain.held.brief: &declining >-
  The shopper is haggling, and the price cannot go lower. Decline politely in one sentence. Agree
  to nothing, and mention no figure, gift or discount; the price is stated afterwards.
bargain.held_unless:
  - On these terms I can't go any lower.
  - As the order stands, this is as far as I can go.
bargain.held_unless.brief: *declining
bargain.other_terms: I can only offer the shop's usual terms of payment and sale.
bargain.no_gift:
  - I'm sorry, I can't add a gift to this.
  - I'm afraid I can't throw in anything more.
bargain.too_few: I can talk about the price if you take {{ units }} or more. Just say if you'd like that many.
bargain.too_soon: >-
  I'm sorry, this order needs at least {{ days }} {{ "day" if days == 1 else "days" }}, so I can't
  agree to that date. If you have more time, we can talk.
bargain.out_of_rounds: That's as far as I can go. A colleague would have to decide on anything more, and they'll see what we've discussed.
bargain.deal_breaker: I can't agree to that condition; a colleague would have to decide. The price below doesn't include it.
bargain.withdrawn.slower_delivery: We're back to normal shipping, so the discount for waiting no longer applies.
bargain.withdrawn.prepayment: You won't need to pay up front, so the discount for that no longer applies.

bargain.ask.prepayment: If you can pay in full up front, I can take more off.
bargain.ask.slower_delivery: If it can ship within {{ number }} days instead, I can take more off.
bargain.ask.quantity: If you take {{ number }} or more, we can look at the unit price again.
bargain.reply.prepayment: I can prepay if you lower the price
bargain.reply.slower_delivery: I can wait {{ number }} days if you lower the price
bargain.reply.quantity: Can you lower the price if I take {{ number }} units?
