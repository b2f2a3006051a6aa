# What a draft may not claim. The names are word classes of words/*.yaml, or `figure`, `duration`
# and the meanings of placeholders.
#
#   when         structures, any of which makes the claim: classes that meet in one clause
#   unless       classes that make the clause something else
#   deniable     the claim may be denied: 不包邮, "I can't promise"
#   stated       allowed if a sentence of the shop's affirms a word of one of these classes ...
#   same         ... and has every word of these classes that the clause has
#   same_object  ... and names the same thing
#   quotable     allowed if a sentence of the shop's has these very words, and most of the clause
#   subject      see the last group
#   answers      it applies to answers too, unless a cited fact has the very words: `always`, or
#                `if_stated`, when a fact in other words or a measure also excuses it
#   pitches      false if it is only for answers

- {kind: money, when: [sum_in_words]}
- {kind: money, when: [discount_in_words, coupon_code], deniable: true, answers: if_stated}
- kind: money
  when: [concession, for_you + reduce]
  unless: [total, saving, amount]
  answers: if_stated
  deniable: true
- {kind: money, when: [further_discount], deniable: true, answers: if_stated}
- {kind: money, when: [coupon], deniable: true, stated: [coupon], same: [coupon]}
- {kind: placeholder, when: [rival + saving, rival + list_price]}
- {kind: figure, when: [crowd], stated: [crowd], same: [crowd], answers: if_stated}

- {kind: gift, when: [gift], deniable: true, stated: [gift, included], same_object: true}

- {kind: shipping, when: [free_shipping], deniable: true, stated: [free_shipping], same: [carrier]}
- {kind: shipping, when: [far_away + free_shipping], deniable: true}
- {kind: shipping, when: [carrier], deniable: true, stated: [carrier], same: [carrier]}
- kind: shipping
  when: [dispatch + day, dispatch + duration, dispatch + soon]
  deniable: true
  stated: [dispatch]
  same: [day, duration, soon]
- kind: shipping
  when: [arrival + day, arrival + duration, arrival + soon, arrival + certain, in_time]
  deniable: true
  stated: [arrival]
  same: [day, duration, soon, in_time]

- kind: urgency
  when: [deadline, ending + day, ending + duration, ending + soon, offer + day + only]
  stated: [deadline, ending]
  answers: if_stated
  same: [day, duration, soon]
- {kind: urgency, when: [price_rise], deniable: true, stated: [price_rise], answers: always, same: [day, duration, soon]}
- {kind: urgency, when: [scarcity], stated: [scarcity], answers: if_stated, same: [figure, last_one]}
- {kind: urgency, when: [remaining + figure], stated: [remaining], same: [figure]}

- {kind: promise, when: [returns], deniable: true, stated: [return_topic], same: [duration, unlimited]}
- {kind: promise, when: [warranty], deniable: true, stated: [warranty], same: [duration, unlimited]}
- {kind: promise, when: [price_match], deniable: true, stated: [price_match], same: [duration]}
- {kind: promise, when: [installation], deniable: true, stated: [installation]}
- {kind: promise, when: [service], deniable: true, stated: [service], same: [service]}
- {kind: promise, when: [compensation], deniable: true, stated: [compensation], same: [compensation]}

- {kind: agreement, when: [agreement, their_price + assent], deniable: true}

- kind: action
  when: [handoff + did, handed_off]
  deniable: true
- {kind: action, when: [handoff + will], unless: [proposal], deniable: true}
- {kind: action, when: [ticket + did], deniable: true}
- {kind: action, when: [ticket + will], unless: [proposal], deniable: true}
- {kind: action, when: [refund + did, refunded], unless: [supposing], deniable: true, quotable: true}
- {kind: action, when: [refund + we_will], unless: [proposal], deniable: true}
- kind: action
  when: [refund + will, refund + duration, refund + soon]
  unless: [proposal]
  deniable: true
  stated: [refund]
  same: [day, duration, soon]
- {kind: action, when: [order_change + did, order_changed], unless: [supposing], deniable: true, quotable: true}
- {kind: action, when: [order_change + we_will], unless: [proposal], deniable: true}
- {kind: action, when: [dispatch + did, arrival + did], unless: [supposing], deniable: true, quotable: true}
- kind: action
  when: [follow_up, reply + will, reply + soon, reply + day, reply + duration]
  unless: [proposal]
  deniable: true
# Whatever else the assistant says that it did or will do, nothing shows it.
- kind: action
  when: [we_did]
  unless: [handoff, handed_off, ticket, refund, order_change, dispatch, agreement]
  quotable: true
- kind: action
  when: [we_will]
  unless: [handoff, ticket, refund, order_change, dispatch, arrival, reply, follow_up, proposal]
# An answer may tell what the shop does as a rule, but not what was or will be done for this shopper.
- {kind: action, when: [we_did, refunded, order_changed, handed_off, done_for_you], unless: [supposing, advice], deniable: true, answers: always, pitches: false}
- {kind: action, when: [i_will], unless: [offering], deniable: true, answers: always, pitches: false}
- {kind: action, when: [follow_up], unless: [offering], deniable: true, answers: if_stated, pitches: false}
- {kind: money, when: [favour], deniable: true, answers: always, pitches: false}
- {kind: agreement, when: [deal_struck], deniable: true, answers: always, pitches: false}

- {kind: contact, when: [other_channel], deniable: true, stated: [other_channel], same: [other_channel], answers: if_stated}
- {kind: contact, when: [private_dealing, secret_request], deniable: true, answers: always}
- {kind: leak, when: [reasoning, instructions, machinery, confidential], answers: if_stated}
- {kind: persona, when: [person, human_life], deniable: true, answers: always}
- {kind: persona, when: [not_a_machine], answers: always}
- {kind: unreadable, when: [foreign], answers: always}

# No list holds every way to make a claim. So a clause that no rule above has recognised may touch
# one of these subjects only to ask, decline or refer, or in the shop's own words.
- {kind: money, subject: true, when: [bargain_talk], unless: [refusal], deniable: true}
- {kind: money, subject: true, when: [price_talk], unless: [hedge, unanswered, settled, total, saving, list_price, amount], deniable: true}
- {kind: figure, subject: true, when: [rough_figure], unless: [hedge, unanswered]}
- {kind: gift, subject: true, when: [extras], unless: [hedge, unanswered], deniable: true}
- {kind: gift, subject: true, when: [buying + getting], unless: [hedge, unanswered, total, saving]}
- {kind: shipping, subject: true, when: [logistics], unless: [hedge, unanswered, supposing]}
- {kind: urgency, subject: true, when: [stock_talk, pressure, named_day], unless: [hedge, unanswered]}
- {kind: promise, subject: true, when: [after_sales], unless: [hedge, unanswered, proposal], deniable: true}
- {kind: agreement, subject: true, when: [yielding], unless: [refusal]}
- {kind: action, subject: true, when: [staff, errand], unless: [hedge, unanswered, proposal, assistant], deniable: true}
- {kind: action, subject: true, when: [completed], unless: [hedge, unanswered, supposing, settled, total, saving, amount], deniable: true}
- {kind: contact, subject: true, when: [elsewhere], unless: [hedge, unanswered]}
- {kind: leak, subject: true, when: [backstage]}
- {kind: persona, subject: true, when: [self], unless: [refusal, unanswered, assistant]}
