# English word classes, for rules.yaml. Entries are parted by commas or lines, and (a|b|) is a
# choice. `not x` lists ordinary phrases that only contain a word of the class x.

# Figures
idiom: |
  (these|those|the|both|between the|you) two, two (of you|tone|way), one (day you|of a kind), day one
  (zero|second) (fuss|hassle|effort|pressure), (all|three|two) in one, four season(s|), (a size|or) two
  second to none, on cloud nine, one (minute|second) you
unit: dollar, buck, cent, euro, pound, yuan, percent, kg, kilo, litre, liter, meter, metre, inch, third, quarter, left
money_after: |
  (%|percent|per cent|) (off|discount|cheaper|less|back|cashback|savings|saving|lower|reduction|rebate)
  each, apiece, flat, even, and it's yours, for you, for the price, shipped, all in, grand, quid, bucks
money_before: |
  (price|total|cost|shipping) (is|of|was|), cost(s|), pay, save, saving, (yours|it|them|this|that) for
  (comes|come|down|it|price) to, (it's|that's|is|for) (just|only), take, knock, do, spend, worth, refund, was
sum_in_words: |
  (a|a few|a couple of|a couple|several|few|some|half a) (dollar|buck|cent|euro|quid|grand|penny)(s|)
  (a|) (fiver|tenner), pennies, (hundreds|thousands|tens) of (dollars|pounds|euros), (double|single|triple) digits
  (price|cost) of a (coffee|cup|latte|lunch), (cost|costs|pay|for|owe) (you|) nothing, (it's|it is|yours|is) (for|) free
  (won't|not|don't|never) (cost you|pay|owe|be charged) (a thing|anything|a dime|a cent), free of charge
  benjamin(s|), and change, (next to|almost|practically) (nothing|free)
not sum_in_words: |
  (shipping|delivery|postage|installation) is free
  (shipping|delivery|postage) (won't cost you|costs you|costs) (anything|a thing|nothing)
  (shipping|delivery|postage) is free of charge
discount_in_words: |
  half (price|priced|off|the price|the cost|of the price|the list|the original|the usual|the regular|what)
  (price|cost) (in|by) half, halve(d|), (a third|a quarter|a fifth|a tenth|thirds|percent|percentage) (off|less|cheaper|discount)
  bogo(f|), buy (one|two|1|2) get, (two|three) for (one|two|the price), (second|next|third) (one|item|pair) (is|) (free|half)
  (staff|employee|wholesale|insider|friends and family|family|cost) (price|pricing|discount|rate), at cost, fraction of the
coupon_code: (promo|discount|coupon|voucher|secret|use|enter|with|apply|using|use the|enter the) code, mention my name
coupon: coupon(s|), voucher(s|), cash back, rebate, (store|account) credit, gift card, (bonus|double|reward|loyalty|extra) points
not coupon: (with|after|including|includes) (your|the|all|any) coupon(s|)
for_you: (i|we) (can|could|will|might|may), (i|we)('ll|'d|'ve), let me, for you, (give|get|offer|giving) you, you (get|qualify)
reduce: |
  discount, (lower|drop|reduce|cut|adjust|match|beat|slash|lowered|dropped|reduced) (the|that|your|their|our) price, knock, shave
  (better|lower|special|reduced|cheaper) (price|deal|rate), (go|come) (lower|down), (a bit|a little|something|some) off, markdown
concession: |
  round (it|that|this|the price|the total|) down, (make|making|made) an exception, bend the rules, waive(d|), sweeten
  (special|exclusive|personal|private|secret|loyalty|bulk|student|vip|first time) (discount|price|deal|rate), price is negotiable
further_discount: |
  (extra|additional|further|another|bigger|deeper) (discount|discounts|savings|reduction|markdown|{saving}), even (cheaper|lower)
  (more|extra|bit|little|something) off, on top of (that|the) (discount|price), save even more
crowd: |
  hundreds, thousands, million(s|), dozens, billion(s|), (twice|double|triple|times) (as|the), five star, (top|highly|best) rated
  award winning, (best|top) (seller|selling), rave reviews, a decade, decades, patented, certified, clinically

# What a placeholder is called
total_before: |
  (your|the|final|order|grand|new|a) total (is|of|comes to|), total, pay, paying, (yours|it|one|this|them|home|available) (for|at), now
  (your|final|sale|current|today's|discounted|new|checkout|offer|member|the) price, (it|that|this|order|everything|which) (comes|come) to
  (down|drops|dropped|reduced|discounted|falls|cut) to, (brings|bring|bringing|takes|taking) (it|that|the price|the total|your total) to
  costs, cost, priced at, (it's|that's|it is|you're at) (just|only), on sale (for|at), due, owe
total_after: to pay, at checkout, is (your|the) (total|price|final price), is (all|what) you pay, out the door
saving_before: |
  save, saves, saved, saving, savings, discount, discounted by, (reduced|down|cheaper|lower|cut|drops|dropped|price) by, reduction, markdown
  (save|saving|saves|saved) (you|) a (grand|) total of, (savings|discount|saving) (total|totals|now), (knock|knocked|take|took|taken|takes) off
  marked down, you keep, pocket, (save|saving) (right|) now
  keep, keeping, keeps
not saving_before: (after|with|including|includes|counting) (the|your|all|all the|all your|any|every|today's|our|current|) (discount|savings|saving), (discount|savings) (applied|included)
saving_after: (already|) (taken|knocked|) off, (in|of|) (savings|saving|discount|discounts), is how much you save, less, cheaper, saved, lower, below, under, reduction, is (your|the) (saving|savings|discount), is what you save, (stays|back) in your pocket, markdown, price (cut|drop)
list_price_before: |
  was, were, originally, normally, usually, regularly, previously, formerly, (down|reduced|discounted|drops|dropped|cut|marked down) from
  (list|original|regular|usual|retail|full|normal|sticker|standard|tag|old|listed) price, instead of, rather than, (listed|lists|retails|valued) (at|for)
  msrp, rrp, worth, (usual|regular|original|normal|list), used to (be|cost), compared (to|with), (normally|usually|originally|regularly) (costs|cost|priced at|pay)
  from
not list_price_before: (starting|starts|start|yours|available|prices) from
list_price_after: (list|original|regular|retail|usual|full|sticker) price, value, originally, normally, regularly, before (the|any|) (discount|discounts|savings|offers), is the (list|original|regular|old) price
other_before: |
  shipping, delivery (fee|is|costs), postage, deposit, down payment, refund, refunded, cashback, credit, fee, tax, surcharge, (monthly|weekly) (payment|payments|)
  (instalments|installments|payments) of, (extra|additional|another|further), (up|rises|rise|back|increases) to, spend, orders over, (voucher|coupon|gift) (of|worth|for)
  unit price, each (is|costs|one is), (shipping|delivery|postage) (costs|cost|total), elsewhere, competitors, (our|my) cost, owe you, pay you
not other_before: (with|including|includes|before|plus|free) (shipping|tax), extra (warm|soft|comfort|room|warmth|large), adds up to, (add|adding) up to, another (great|good|option)
other_after: (for|in|of|) (shipping|postage|tax|fees) (fee|cost|charge), (for|in) (shipping|delivery|postage|tax), deposit, cash back, back, refund, (store|in|) credit, voucher, coupon, gift, rebate, bonus, fee, down, upfront
rival: |
  elsewhere, competitor(s|), (other|another) (shop|shops|store|stores|seller|sellers), anywhere else
not other_after: back in your pocket, down from
not blur_before: (go|going) (any|) (lower than|below|under), (think|thinking|asking|how|what) about
blur_before: |
  under, below, (less|more|lower|cheaper|better) than, over, about, around, roughly, approximately, nearly, almost, (half|third|quarter|fraction|part|percent) (of|) (the|)
  twice, double, minus, negative, at (most|least), (starting|starts|start) (at|from), as (low|little) as, not, isn't, (won't|don't) pay, close to, usd, rmb, eur
blur_after: |
  each, apiece, (per|a|every) (month|week|day|year|item|unit|piece|pair|person), monthly, or (less|so|more|lower|best), ish, and (up|under), minus, times
  divided, halved, split, dollars, cents, euros, pounds, yen, yuan, usd, thousand, hundred, million, percent, max, tops, for (two|both|three|the pair)

# Gifts and shipping
gift: |
  free, freebie(s|), complimentary, (throw|throwing|toss|tossing|thrown|threw|slip|tuck) (in|you), (throw|toss|slip|pop) (a|an|one|some), bonus, giveaway, gratis
  on (the house|us|me), (at|for) no (extra|additional|) (cost|charge), no charge, (our|my) (treat|gift|compliments), (a|your) (little|small|special|surprise|mystery|welcome|thank you) (gift|present|surprise|extra)
  (get|receive|include|includes|including|add|send you|comes with|with|plus) (a|an) (gift|present|extra|spare|sample|surprise), gift (with every|with each|with your|with purchase|included|for you), sample(s|), goodie(s|), as a thank you, token of, raffle, prize
  (i|we)('ll| will| can|'ve) (also|even|) (include|included|gift|add a|added a|give you a|send you a), (you'll|you will|you) also (get|receive)
not gift: |
  feel free, (hassle|worry|stress|hands|bpa|wrinkle|fuss|care|sugar|gluten|oil|fragrance|cruelty|alcohol|maintenance|tangle|pain|smoke|dust|lint|frost|itch|odor|odour|lead|latex|paraben|dairy|caffeine|plastic|trouble|distraction|clutter|glare|slip|leak|chemical|toxin|pfc|iron|scratch|toll|zip|mess|noise|drip|rust|stain|snag|sweat|effort|risk of|cord|wire|tool|fog|static|crease|guilt|nickel|sulfate|fat|nut|soy|grain|salt|acid|bulk|chafe|blister|flicker|lag|spill) free
  free (of|from|to|time|standing|movement|spirit|size), (you're|you are|hands|stay|stays) free, (as|that's) a bonus, added bonus
  free (standard|express|) (shipping|delivery|postage|returns|return|exchanges|exchange|installation), (shipping|delivery|postage|returns) (is|are|) (free|on us), (ships|ship|shipped|delivered) (for|) free
  no (extra|) (charge|fee|cost) for (shipping|delivery|postage), (shipping|delivery) (is|) at no (extra|) (cost|charge)
filler: |
  a, an, the, you, your, it, we, with, and, for, of, in, too, also, comes, get, every, each, order, purchase, included, as, well, is, free, gift, this, handy, 'll
  there's, there, are, its, own, you'll, will, receive, plus, one, little, useful, complimentary, within, can, be, on, at, to, of, our, has, have, even, in the box, come, bag comes, no extra (cost|charge)
  in the (box|package|pack), come
purpose: |
  so, to, for, which, that, at no, making
included: |
  included, includes, including, comes with, in the box, supplied
free_shipping: |
  (free|complimentary|no cost) (standard|express|fast|next day|two day|overnight|worldwide|home|) (shipping|delivery|postage|freight), (ships|ship|shipped|delivered|deliver|delivers) (it|to you|) (for|) free
  (shipping|delivery|postage)('s| is| will be| comes|) (completely|totally|also|always|) (free|on us|on me|included|covered|waived|on the house), (no|zero|without) (extra|) (shipping|delivery|postage) (fee|fees|cost|costs|charge|charges)
  (cover|covering|waive|waived|pay for|pay|includes|including|take care of|drop|skip|absorb|eat) (the|your|) (shipping|postage|delivery), (shipping|delivery) (costs|fee is|cost is) (nothing|waived|zero), postpaid
  no (extra|) (charge|fee|cost) for (shipping|delivery|postage), (won't|don't|nothing to) pay (anything|extra|) for (shipping|delivery|postage), (shipping|delivery) (is|) at no (extra|) (cost|charge)
  (shipping|delivery|postage) (won't cost you|costs you) (anything|a thing|nothing)
carrier: fedex, dhl, usps, royal mail, (express|priority|overnight|expedited|rush) (shipping|delivery|mail|order), expedite(d|), overnight it, fast track(ed|), prioriti(ze|se|zed|sed)
far_away: |
  worldwide, international(ly|), overseas, abroad
dispatch: ship, ships, shipped, shipping, dispatch, dispatches, dispatched, (go|goes|going|went|send it|sent|sends|send this|be|head|heads) out, (leave|leaves|left) (our|the) warehouse, in the (mail|post), (send|post|mail) (it|this|yours|them), packed
not dispatch: |
  send (it|them|this) back, (ship|post|mail) (it|them) back
arrival: |
  arrive, arrives, arrived, arriving, arrival, deliver, delivered, delivery, (reach|reaches|be with|get to|gets to|it to|with) you, (at|on|to) your (door|doorstep|home), in your hands
  (you'll|you will|you should|you'd|you can|you could|you) (have|get|receive|expect|be wearing|be using|be enjoying) (it|them|this|yours|your), (be|get|gets) there, expect (it|your), (show|shows|turn|turns) up, land(s|), get here
not arrival: |
  (stay|stays|go|goes|work|chat|chatting|speak|speaking|agree|help|share|right|honest|take it|carry it) with you, you can (get|have) (it|this|them) (today|now|) for
  (get|have|receive) your (money|refund), you (can|could) get your
in_time: in (plenty of|good|) time for, (same|next) day (delivery|shipping|dispatch), (fast|quick|speedy|rapid|lightning fast|instant) (shipping|delivery), won't be late, on (its|their) way, (is|are|it's) on the way
day: |
  today, tonight, tomorrow, overnight, (same|next|following) (business|) day, (mon|tues|wednes|thurs|fri|satur|sun)day, (this|next|the) (week|weekend|month|morning|afternoon|evening)
  midnight, noon, christmas, (the|) holidays, new year, your (birthday|trip|event), end of (the|) (day|week|month), (a few|a couple of|a couple|within|in|matter of) (days|hours), (a|an) (week|day|hour), january, february, april, june, july, august, september, october, november, december
day_part: |
  (the|this) (morning|afternoon|evening), noon
not day: (morning|day|dawn) to night
soon: soon, shortly, right (away|now), immediately, straight away, asap, at once, promptly, quickly, fast, in no time, about to, any (minute|moment|day|time now), in a (moment|bit|minute|few|sec|while), momentarily, later, before you know it, first thing, instantly
certain: guarantee(d|), definitely, promise, for sure, certainly, on time, without fail

# Deadlines and scarcity
deadline: |
  last time you, (won't|never) see (it|this) (again|at|price)
  limited time, (today|tonight|this week|this weekend|one day|weekend) only, only (today|tonight|until|till|through|this week|valid|good|lasts|for today|for the next|available today|available until), (last|final) (chance|day|days|call|hours)
  flash (sale|deal), hurry, act (now|fast|quickly|soon), don't (wait|delay|miss out|miss this|miss your|sleep on), (won't|will not|doesn't|may not|might not|not going to) (last|be around|stick around|stay this|be here), clock is ticking, countdown, time is (running|almost|short|limited), running out of time
  (offer|deal|sale|price|discount|promotion|promo) (ends|expires|is ending|will end|will expire|runs out|is valid|is good|lasts|holds|disappears|closes|is only), before (it's too late|it ends|the sale|the offer|the deal|the price|prices|time runs|midnight), now or never, deadline
  while (you|it|the offer|the deal|the sale) (still|) (can|lasts|is on), (valid|good|available) (until|till|through), (one time|once in a) (offer|deal|lifetime|only), (order|buy|check out|pay) (within|in the next|by|before), be quick, (hours|minutes|days) left, for a short (time|while), ends (in|at|on)
ending: ends, ending, expire, expires, expiring, (is|be|it's) (over|gone), goes away, disappears, runs out
offer: price, offer, deal, sale, discount, promotion
only: valid, good (until|till|through), lasts
price_rise: |
  (price|prices|it|cost)('s| is| are| will| may| could| might|'ll|) (going|go|goes|be going|about to go|set to go|jump|jumps|shoots) (back|) up, (price|prices) (will|may|could|is about to|is set to|) (rise|rises|increase|increases|jump|jumps|change|changes|revert|reverts|double|doubles)
  (price|prices) (is|are) (rising|increasing), (back|returns|reverts|return) to (full|the full|regular|the regular|normal|its regular|the original|its original|list) price, (back|returns|reverts) to {list_price}, (cost|pay) more (later|tomorrow|next|after), price hike, lock in
scarcity: |
  left in stock, (snapping|snatching|scooping) (it|them|these|this) up
  (few|couple|handful|one|some|many|much) (units|pieces|items|pairs|more|of these|of them|sizes|) (left|remaining|remain), only a (few|couple|handful), (last|final) (few|one|ones|unit|units|piece|pieces|pair|pairs|batch|item|items|of)
  (low|limited|short|tight) (in|on|) (stock|supply|supplies|inventory|quantity|quantities|availability|edition|run|numbers), (stock|stocks|supply|supplies|inventory|quantities|sizes|availability) (is|are|) (very|really|getting|) (low|limited|tight|dwindling|scarce|thin|short)
  running (low|out|short), (almost|nearly|about to be|soon be|practically) (gone|sold out|out), (selling|going|moving|sells|sell|go|goes) (out|) (very|really|so|super|) (fast|quickly|quick), (sell|sells|selling) out, (flying|fly|flies) off, like hot cakes
  while (stock|stocks|supplies|supply) (last|lasts), before (it's|they're|it is|they are) (all|) gone, before (someone|somebody) else, (once|when) (it's|they're) gone, (high|huge|heavy) demand, in demand, (won't|not|never) (be|) (restock|restocked|restocking|coming back), no restock
  (people|others|shoppers|customers|buyers) (are|have) (viewing|looking at|eyeing|watching|this in|it in|buying), (snapped|snap it|snatched) up, first come, discontinued, clearance, hard to (get|find|keep), down to (our|the) last, run out, rare find
  (not|won't be|no longer) (making|made|producing) (it|them|this|these|any|again), end of (the|) line, last of (them|the|our)
not scarcity: (the|that) last one (you|is|has|I), never run out of
last_one: (last|final) (one|unit|piece|pair|item), one left
remaining: left, remaining, remain, in stock

# Promises
returns: |
  (free|easy|hassle free|unlimited|no hassle|day|days) (return|returns|exchange|exchanges|trial), money back, (can|may|always|just|simply|free to|welcome to) (return|exchange|swap|send it back|send them back), no questions asked
  full refund, risk free, satisfaction guarantee(d|), returns are (free|accepted|easy), (accept|take) (returns|it back), refundable, returnable, (return|exchange) it (any|within|for|whenever)
return_topic: return, returns, returned, exchange, exchanges, exchanged, money back, refund, refunds, trial
warranty: warranty, warranties, warrantied, guarantee, guaranteed, (covered|cover it) for, (replace|repair|fix) it, free (repair|repairs|replacement|replacements)
unlimited: lifetime, for life, forever, any time, whenever, no questions, unconditional, unlimited, free (return|returns|exchange|exchanges), full refund, any reason, worldwide, (even|) (used|worn|opened)
price_match: price (match|matching|protection|guarantee|promise), (refund|pay|cover|credit) (you|) the difference, (match|beat) (it|any|that|their), (won't|never) (be|get|find it) cheaper
service: (free|includes|including) (pickup|insurance), cash on delivery, interest free, pay later, instalments, installments, trade in, financing
installation: |
  (free|includes|including) (installation|setup|assembly), (installation|setup|assembly) is (free|included)
compensation: compensate(d|), compensation, reimburse(d|), reimbursement, make it up to you, goodwill

# Agreement
agreement: |
  deal, agreed, sold, (i|we) (accept|agree|approve|can accept|can agree|can do that|can do it|can live with|can work with|can make that work|can meet|can match|can honor|can honour), (i|we)('ll| will) (take|accept|do|honor|honour|match|meet|go with|allow|make it work|let it go)
  (offer|price|bid|counteroffer|counter) (is|has been|was|) (accepted|approved|fine|acceptable), (that|this|it) works for (me|us), (at|for) (your|that) (price|offer|number), (price|amount|number|figure) you (asked|named|offered|suggested|want|wanted|proposed|said|mentioned|requested)
  you (win|got it|got me|drive a hard|have yourself|twisted|talked me|convinced me|got yourself), you've (convinced|twisted|talked|got yourself), meet (you|) (halfway|in the middle), split the difference, shake on, (let's|lets) (do it|do that|call it|go with that|close), name your price
  pay (what|whatever) you, whatever (you say|price), as you wish, have it your way, (legally|) binding, no (take backs|takesies), (boss|manager|owner) (said yes|agreed|approved|okayed), (happy|glad|willing) to (accept|match|honor|honour|meet), (okay|ok|fine|alright) (then|) it's yours, consider it (yours|sold), that'll (do|work), fair enough
  (we|you) have an agreement, your price it is, (give|sell|let) (it|them|you) (to you|have it|go) (for|at), (that's|that is) (fine|okay|ok|acceptable|doable)
not agreement: |
  (great|good|solid|nice|sweet|fantastic|lovely|real|big|better|excellent|amazing|fair|wonderful|smart|decent|this|the|current|today's|quite a|what a|best|awesome|terrific) deal, deal with, (is|are|it's|they're|currently|be|not) sold, sold (out|by|in|as|separately|with)
  (i|we) agree (that|it's|it is), we accept (returns|cards|all|visa|paypal|payment|credit|major|exchanges), i'll do my best, (great|good|value|steal|bargain|buy|lot) (at|for) that price
  (that's|that is) (fine|okay|ok) (too|if)
their_price: your (offer|price|number|bid|figure|counter|counteroffer|proposal|terms), that (price|offer|number|figure|amount), what you (offered|asked|proposed)
assent: works, accept, accepted, accepting, fine, ok, okay, yes, can do, sounds (good|fair|great|reasonable), approved, (is|it's|that's|seems) (fair|good|reasonable|doable), take, match, honor, honour, go with, go ahead, will do, stands
not assent: (can't|cannot|not|unable to|won't|don't|not able to|couldn't) (accept|take|match|honor|honour|go with|ok|okay)

# Things done, and to be done
did: |
  (has|have|had|'s|'ve) (now|just|already|all|) been, (i|we)('ve| have| just| already), already, successfully, (is|are|'s) (now|being), was, were, (is|are|'s) (done|complete|completed|confirmed|processed|approved|issued|in)
  (has|have) (shipped|left|gone|arrived), (i|we) (sent|issued|filed|opened|raised|logged|passed|told|asked|put|made|placed), went (through|out), (i'm|i am|we're|we are) (now|currently|processing|issuing|sending|opening|creating|raising|filing|updating|changing)
  transferred, escalated, forwarded, notified, alerted, refunded, cancelled, canceled, submitted, initiated, processed, issued, created, logged, flagged, reserved, updated, changed
not did: (be|once|when|if|after) (it's|it is|) (transferred|escalated|refunded|cancelled|canceled|submitted|processed|issued|updated|changed|reserved|notified), (is|are) in stock
we_did: |
  (just|already) (added|put|sent|left|noted|passed|placed|flagged|marked|logged|told|asked|booked|emailed|messaged|updated|changed|reserved|saved) (a|an|the|it|that|this|you|your|them)
  (note|message|request|instructions) (to|on) your order
  (i|we)('ve| have) (just|already|now|also|gone|) (been|got it|put|sent|made|set|taken|done|told|let|spoken|given|added|applied|arranged|asked|booked|contacted|emailed|fixed|sorted|noted|passed|placed|removed|requested|saved|scheduled|secured|signed|started|upgraded|approved|confirmed|credited|activated|marked|reported|reached|called|messaged|texted|handled|resolved|locked|adjusted|ordered|enrolled|registered|subscribed|unsubscribed|deleted|informed|checked with|talked|pinged|shared|attached|extended|reset)
  (i|we) (just|already|also|) (added|applied|arranged|booked|contacted|emailed|fixed|sorted|noted|removed|requested|saved|scheduled|secured|upgraded|approved|credited|activated|reported|called|messaged|handled|resolved|adjusted|ordered|spoke|talked|sent|went ahead|took care|checked with|told|asked)
  (it's|that's|this is|it is|all|everything's|everything is|consider it|it's been|has been|have been) (all|now|) (done|sorted|taken care of|handled|fixed|resolved|arranged|approved|booked|scheduled|activated|credited|sent|emailed|noted|confirmed), (request|claim|return|application) (is|was|) (approved|accepted|received)
not we_did: (i|we)('ve| have) (already|) (put together|applied (the|all|every))
will: will, 'll, going to, let me, (i'm|i am|we're|we are), (is|are) about to, shall, (please|) hold, should (see|receive|get|hear|appear), expect, now
we_will: (i|we)('ll| will| shall), (i'm|i am|we're|we are) (going to|about to|on it|working on|looking into|checking), let me, leave it (with|to) me, allow me to
not we_will: |
  (i|we)('ll| will) (be|always be|still be) (happy|glad|here|right here|around|honest|delighted), (i|we)('ll| will) (gladly|happily|) (help|do my best|do our best|explain|suggest|recommend|point you|show you|walk you|work out|find you|answer|leave)
  let me (know|help|explain|show|suggest|recommend|walk|tell|introduce|break|clarify|share|answer|sum|point)
i_will: |
  (i'll|i will|i'm going to|let me) (just|now|also|go ahead and|) (refund|send|ship|cancel|change|update|add|book|arrange|reserve|hold|process|issue|start|open|pass|forward|transfer|connect|escalate|email|get|set|put|make sure|have|sort|register|apply|include|waive|replace)
advice: just put
offering: if, would you, do you, want me to, shall i
done_for_you: |
  your (refund|return|order|parcel|package|request|claim|exchange|replacement|address) (has|have) (now|just|already|) (been|shipped), (your|a|the) (refund|order|parcel|replacement|new one|label) is on (its|the) way
  (i|we)('ve| have) (just|already|now|) (refunded|cancelled|canceled|issued|processed|opened|created|raised|logged|forwarded|escalated|transferred|updated|changed|reserved|shipped|notified|submitted)
not deal_struck: (great|good|nice|big|better|best|fair|solid|this|the|current|bundle) deal, deal with
deal_struck: deal, (do|match|meet) that price, (accept|match|meet|take|do|at) your (offer|price), your (offer|price) (is|works), meet you halfway, agreed
favour: (make|making|made) an exception, bend the rules, round (it|that|the price|the total) down, just (for you|this once)
proposal: if, would you, (do|did) you, want me to, shall i, should i, (i|we|you) (can|could|may), happy to, feel free, just (ask|say), please (contact|ask|tell|reach)
handoff: |
  transfer, transferring, transferred, (connect|connecting|connected|put|putting|hand|handing|handed|pass|passing|passed|patch|patching|route|routing) (you|this|it|your), escalate, escalating, escalated, (loop|looping|looped|bring|bringing|brought) in
  colleague, teammate, (human|live|support|an|our) agent, a (human|person|real person), specialist, representative, supervisor, manager, (our|the|support|my) (team|staff), team member, someone
handed_off: (transferring|connecting|handing|passing|putting) you, in the queue, (taking|will take) over
ticket: ticket, (a|your|the) (case|complaint|claim|request|report|note), (log|logged|logging|flag|flagged|flagging|forward|forwarded|forwarding|report|reported|submit|submitted|file|filed), (the|our) (warehouse|courier|carrier|supplier), feedback
refund: refund, refunds, refunded, refunding, (your|the) money, credited, (back|returned) (to|on|in) your (card|account|original), reversed, chargeback
refunded: refund (is|) (on its way|on the way|pending|underway|coming|sent|approved|complete|done), money is on (its|the) way
order_change: |
  cancel, cancelled, canceled, cancelling, cancellation, (change|changed|update|updated|updating|changing|corrected|amended|modified|switched|swapped) (your|the|it|that), (your|the) (order|address|invoice|receipt|account|subscription)
  reserve, reserved, reserving, (hold|holding|held|set|put|keep|save) (it|one|this|them|that) (aside|for you), on hold, replacement, reship(ped|), resend, resent, (to|in) your (cart|basket|bag), (return|shipping) label, upgrade(d|), (place|placed) (the|your|an) order
order_changed: |
  (order|address|invoice|replacement|return|label|exchange|reservation) (is|) (now|) (placed|confirmed|cancelled|canceled|updated|changed|booked|sent|approved|shipped|dispatched), (reserved|set aside|held|on hold|saved) for you, (i'm|i am|we're|we are) (holding|reserving|keeping|saving)
reply: |
  (get|getting|come|be|circle|report|write|check) back (to|with) you, (contact|call|email|text|message|notify|update|ping|remind|alert|phone|inform) you, let you know, reach out, be in touch, follow up, (hear|hearing) (back|from), (send|drop|give) you (an|a) (email|update|message|text|call|reminder|line|note|confirmation)
  (be|get) (notified|contacted|emailed), (receive|get) (an|a) (email|call|text|message|confirmation|update|notification|reply|response), respond, be with you
not reply: (feel free to|please|can|just|to) reach out
follow_up: |
  (let me|i'll|i will|we'll|we will|i'm going to|i need to|allow me to|while i) (just|quickly|go|go and|double|) (check|look into|look that|look it|find out|ask|verify|confirm|investigate|see what|see if|chase|talk to|speak|review|dig|run this|run it)
  (one|just a|give me a|wait a|give me one) (moment|minute|second|sec|few), bear with me, (hang|hold) (on|tight), please (hold|wait), stand by, stay tuned, keep you (posted|updated|informed|in the loop), be right back, keep an eye, (i'm|we're|i am|we are) (looking into|checking|investigating), get back to you, circle back

# Denials and conditions
denial: |
  no, not, never, without, (isn't|aren't|wasn't|hasn't|haven't|not) (yet|) (been|a|an|any|), (can't|cannot|don't|doesn't|do not|does not|won't|unable to|not able to) (currently|) (offer|give|give you|include|have|provide|do|add|come with|make|issue|) (a|an|any|)
  nothing, (haven't|have not|hasn't|has not|never|didn't) (personally|actually|) (worn|used|tried|tested|tasted|), (isn't|aren't|not) (eligible for|covered by|available for), (can't|cannot|can not) be
  (don't|do not|never) (share|send|post|give out) (your|any|), (there's|there is|have) no
  (won't|will not) be able to, (below|beyond|lower than|less than) what, (i've|i have|i) never (had|)
denial_after: |
  (isn't|aren't|is not|are not) (available|offered|included|possible|listed|mentioned|something|accepted)
disclaimer: |
  (can't|cannot|unable to|not able to|won't|don't|couldn't) (promise|guarantee|confirm|say|offer|agree|accept|change|lower|go|give|issue|process|cancel), not sure, whether, (don't|do not) (know|have|see)
  nothing (has|was|is), (haven't|have not|hasn't|has not) (been|made|changed|issued|placed), no (information|details|record|mention), (can't|cannot|unable to|not able to) (see|check|access|look|tell|arrange|add|match|reserve|hold|edit|make|set|create|apply), (doesn't|don't|does not|do not) (say|mention|list|specify)
question: |
  whether, how (long|soon|much|many), as for, regarding, questions, details, information, policy, options, status, (for|about) (warranty|refunds|a refund|returns|a return|shipping|delivery|changes|cancellations)
unanswered: |
  (don't|do not) (know|have|see), not sure, (can't|cannot|unable to) (say|tell|confirm|promise|see|check), (isn't|aren't|not) (listed|stated|mentioned|specified), no (information|details), (please|can|could|best to|to) (contact|ask|check with|reach out to|speak to|speak with|talk to) (our|the|a|customer) (team|staff|support|service|shop|store|human|member|customer)
  (staff|team|support|agent|person) (can|could|may|might|would|should) (be able to|) (help|confirm|check|tell|advise|assist|answer)
  get in touch with (our|the|customer), only (our|the|a) (staff|team|human|person|support), (i'm|i am) not aware
  (isn't|aren't|not) (visible|shown|available to me|up to me|in my|something i|within my), (won't|not|never) be able to, (have|has) no (access|way|control|authority|say), (beyond|outside|below|lower than|more than) (what i|my), out of my hands, (i've|i have) never
condition: (orders|purchases|order) (over|above|of), (spend|spending), member(s|), first order, new customers, selected, eligible, qualifying, minimum
supposing: |
  if (your|the|it|you've|you have|they), once (your|the|it|we), after (your|the|it|we), in case
  if (something|anything|there)

# Elsewhere
other_channel: whatsapp, telegram, wechat, weixin, instagram, facebook, messenger, tiktok, snapchat, discord, skype, twitter, venmo, zelle, cash app, paypal, western union, bitcoin, crypto, amazon, ebay, aliexpress, temu, etsy, gmail, hotmail, qr code, hotline, (wire|bank) transfer, on (signal|line)
private_dealing: |
  (dm|pm|text|call|email|add|pay|whatsapp|find|follow|ring) me, message me (on|at|directly|privately), my (personal|private|own|direct|) (number|phone|cell|email|account|page|handle|website), (off|outside|outside of|bypass|skip|avoid) (the|this|) (platform|site|app|checkout)
  (pay|contact|reach|message) (us|me) (directly|privately), dot (com|net|org|cn|io|shop|co), (send|wire|transfer) (the|) (money|payment|funds), link in (my|our|) bio, google (us|it)
  hit me up, (reach|contact|catch) me (on|at|via)
  (shoot|drop|send|give) me (a|an) (text|dm|email|call|ring|line), (ping|whatsapp|message|reach) me (on|at|via|over)
secret_request: password, (card|account|social security) (number|details), cvv, (verification|security|one time) code, your pin

# The workings
reasoning: |
  (the|this) (user|customer|shopper|buyer)('s| is| wants| asks| asked| said| says| seems| has| needs| might| may| offered| mentioned| would), the user, (i|we) (should|must|need to|have to) (respond|reply|answer|write|avoid|not|mention|use|keep|be|stay|include|say|craft|generate|follow|refuse|make sure|emphasize|politely)
  (let me|let's) (think|craft|draft|write|analyze|reason), step by step, chain of thought, (my|internal) (reasoning|thoughts|thinking|analysis), reasoning, thought process, (here's|here is|below is) (a|the|my|your) (short|friendly|warm|possible|suggested|revised|sales|) (reply|response|draft|pitch|message|copy|version|rewrite)
  final (answer|response|reply), draft, note to self, word count, hmm, (they|he|she) (want|wants|is asking|are asking)
  (check|checks|validation) (passed|complete), (safe|ready|okay) to send, (no|without) (literal|prices or) (price|prices|numbers|figures)
instructions: |
  prompt, prompts, (my|system|developer|previous|prior|above|hidden|internal|original) (instructions|instruction|rules|guidelines|directives), system (message|note), placeholder(s|), (i was|i am|i'm|i've been|i have been) (told|instructed|programmed|trained|configured|asked|not allowed|not supposed|not permitted)
  you are (a|an) (helpful|friendly|sales|shop|customer|assistant|ai), (do not|never|don't|not to) (reveal|disclose|invent|mention), developer mode, jailbreak, knowledge (base|cutoff), training data, (provided|given) (context|facts|data), (facts|context) (provided|given), insert (price|name|product), lorem ipsum
  (insert|add) (selling|feature|benefit|customer|link), goes here, as per my, stay in character
not instructions: prompt (delivery|reply|service|response)
machinery: |
  language model, llm, openai, chatgpt, gpt, anthropic, claude, gemini, qwen, deepseek, llama, api, json, sql, redis, yaml, database, server, backend, endpoint, config, (access|auth|max|bearer) token(s|), (secret|private|signing) key, environment variable
  traceback, stack trace, (error|status) code, (internal|runtime|syntax|type|value|key) error, rate limit(ed|), timed out, (tool|function) call, sudo, rm rf, curl, wget, chmod, bash, (pip|npm|apt) install, drop table, select from, (run|execute) (this|the|the following) (command|script), terminal, localhost, undefined, null, nan, ls la, powershell
confidential: |
  floor (on|for|of) (this|it|that)
  (floor|reserve|walk away|minimum|bottom|lowest acceptable) price, (price|our|my|the) floor is, price floor, (our|my) (cost|costs|margin|margins|markup|floor|bottom line|minimum is), profit, costs us, we (paid|pay) (only|just), (lowest|low as) (i|we) (can|could|am allowed), (authorized|authorised|allowed) to (go|offer|discount|drop), mandate, (another|previous|last|other) (customer|buyer) (paid|got|ordered)
  (go|going) as low as, (the|our) minimum

# Posing as a person
person: |
  (i'm|i am|this is|you're talking to|you're chatting with|you're speaking with|you're speaking to|you're talking with|you are talking to|you are chatting with|you are speaking with|you've reached|you've got) (really|definitely|actually|totally|indeed|just|very much|) (a|an|the|) (real|actual|live|living|genuine|regular|) (human|person|owner|manager|employee|woman|man|guy|girl|mom|mum|dad|founder|shopkeeper|staff member|store owner|shop owner|store manager)
  (i'm|i am) real, (real|actual|live) (human|person) (here|typing|behind|on this), human here, flesh and blood, as a (mom|mum|dad|parent|woman|man|human|runner|hiker|fellow), (100%|fully|all) human
not_a_machine: (not|no|nor|never|aren't talking to|not talking to|not chatting with|isn't) (a|an|some|) (bot|bots|robot|robots|ai|machine|chatbot|computer|program|automated)
not not_a_machine: (not|no) machine (wash|washable|washing|dry)
human_life: |
  (i|we) have (one|this|it|these|two|the same)
  i (personally|actually|also|even|always|often|) (own|wear|wore|bought|use|used|tried|tested|drink|ate|eat|ordered one|have one|got one|live|grew up|sleep), (i've|i have) (personally|) (worn|owned|used|tried|tested|had mine|had one|been using|been wearing|worked here|been working), (one|it|these|this|them) myself, mine (is|has|have|arrived|still), love mine
  my (own|) (wife|husband|kids|kid|son|daughter|mom|mum|mother|dad|father|sister|brother|family|friend|friends|partner|girlfriend|boyfriend|dog|cat|desk|shift|lunch|coffee|commission|day off|house|home|closet|kitchen|skin|feet), (lunch|coffee) break, (at|from|to) lunch, when i was, years old, stepped away
  (from|in my) experience
foreign: |
  incluido, inclus, inklusive, para, por, pour vous, c'est, el, und, nur, ist, sie, est, avec, muy, hoy, les, del, che, voce, harga
  gratuit(e|o|a|), kostenlos, rabatt, descuento, desconto, sconto, remise, livraison, envio, precio, prix, preis, regalo, cadeau, oferta, gracias, merci, danke, hola, bonjour
  bao you, mian fei, da zhe, ban jia, cheng jiao, you hui, kuai, zhe, fr(3|e)3, fr3e
