# Subjects on which a draft may only ask, decline, refer or repeat the shop. Written as in en.yaml.

refusal: |
  can't, cannot, unable, not able, couldn't, (don't|do not|doesn't|does not) (have|know|offer|see|work|set|control), not (sure|certain|possible|something), afraid, unfortunately, sorry (but|that|to|for|about), rather not, wish I could, no way to
  no way of, too low, (have|need) to (decline|say no|pass)
hedge: |
  can't, cannot, unable, not able, (don't|do not|doesn't|does not) (have|know|offer|see|work|set|control|include), not (sure|certain|possible|something|included|available), afraid, unfortunately, sorry (but|that|to|for|about|your|the), rather not, no way to
  depend, depends, vary, varies, (shown|calculated|listed|displayed|confirmed|appear|appears|see it|see them|find it|find them) (at|on|in|during|before), (product|order|checkout|tracking|policy) page, (please|can) (check|see|review|share|tell|provide|confirm), (could|can|would|do|did|are) you
  (which|what) (one|size|is your|would|can|are you), (questions|question|asking|ask|know|wondering) about, (handled|decided|reviewed) by, (need|needs) (a|our) (member|person|human|staff|team), understand
  no way of, too low, (have|need) to (decline|pass), whether, how (long|soon|many)
not hedge: can't (beat|go wrong|hold|keep|last|wait|miss|resist|say no|argue)
settled: (already|automatically) (included|applied|reflected|taken|includes|factored), (worked|factored) (out|in), no (surprises|hidden), great value, worth it, firm, fixed
bargain_talk: |
  do (a bit|a little|even|you|) better, (work|figure) something out, see what (i|we) can, room (to move|to negotiate|on the price), open to offers, make (me|us) an offer, (cut|give|get|do) you a (deal|break), hook you up, pull some strings
price_talk: |
  price, prices, pricing, cheaper, discount, discounts, discounted, (pay|cost|costs|for|even) (less|more), sale, promo, promotion, (your|that|this|an|special|the) offer, offered, credit, percent, (half|third|quarter|tenth|fifth) (that|of that|back|as much|for), penny, dime, cent, cents, dollars, bucks, cash, money, member, members, membership, newsletter
  save on, (knock|knocked|shave|shaved|slash|slashed|trim|trimmed) (it|the|a|some|off), charge you, waive, bargain with, negotiate, negotiable, haggle, wiggle room, (your|that) (figure|number|budget works), for nothing, to nothing, points
  (trim|shave|lower|reduce|cut|drop|budge on|adjust) (that|it a|it down|the total), budge, refer a, referral, tax, rate, deal for you, on the total
not price_talk: |
  (great|good|fair|nice|lovely|friendly|reasonable|sensible|solid|honest|current|final|your|today's|full|list|regular|sweet|affordable|excellent|fantastic|the same|firm|that's the|here's the|here is the|this is the) price, (for|at) (the|this|that) price, price (is|stays|remains) (firm|fixed|final|fair|the same), price (tag|point), (value for|worth the|your) money, worth every (penny|cent), on sale, (it|them) has to offer
  (price|total) (already|) (includes|reflects) (the|your|all|every|any|) (available|current|) (discount|discounts|), (with|after|including|includes|applied) (the|your|all|every|any|today's) (available|current|) (discount|discounts), (discount|discounts) (is|are|) (already|) (applied|included), (family|team|staff) (member|members), member of, (selling|pressure|key|strong|stress|main) points, credit card
  thanks for (the|your) offer, appreciate (the|your) offer, heart rate, (refresh|flow) rate
extras: |
  (comes|come|ships|ship|arrives|packed|bundled|paired) with (a|an|some|extra|two|its own), (includes|including|include|receive|plus|add|adding|also get|also find|score|claim) (a|an|some|extra), (is|are) included, matching, spare, (little|small) (something|extra|treat|surprise|thank you), in(to|) (the|your) (box|parcel|package), perk, perks, reward, extras, bundle, tote, sticker, stickers
  (is|are) yours (too|as well|to keep), (also|too) yours, along with (a|an|it), tucked
not extras: |
  (add|adding|plus|you get|you'll get) (a|an|some) (touch|pop|splash|bit|little|layer|dash|lot|great|comfortable|warm|soft|cozy|snug), (room|time) to spare, (add|adding) (a|an|your) (size|address|item)
logistics: |
  ship, ships, shipped, shipping, shipment, delivery, deliveries, delivered, postage, courier, carrier, freight, parcel, (your|the) package, warehouse, dispatch, dispatched, transit, tracking, doorstep, mailbox, unbox, unboxing, arrive, arrives, arrival, (heading|headed|coming|on its) (your|) way, en route, make it (for|by|in|before|there), in time
  (wait|waiting) long, (long|short|no) wait, leaves (us|here|today), first thing, get (theirs|yours) (in|by|within), (get|gets|getting|be|make it) (it|) (there|to you), (rush|send|get) it (over|out), turnaround, on the (truck|van|road to)
not logistics: (shipping|delivery) (address|details|options|information|info), (when|once|after) (it|they|your order) (arrives|arrive), new arrival
stock_talk: |
  stock, stocks, inventory, supply, supplies, restock, batch, (sold|sell|sells|selling|nearly|almost) out, (left|remaining) in, (one|few|any|none) left, disappear, vanish, (be|are|it's|they're) gone, in their (cart|carts|basket|baskets), shelves, scarce, demand, popular right now, trending, (not|aren't|isn't) (many|much|enough), go around, (this|the|current|final) (run|lot|drop) (is|ends|sells), (going|moving|go) (fast|quick|quickly), hot (item|seller), run(ning|s|) (out|low), waitlist, (everyone|everybody)('s| is| wants)
  (walking|flying|going|rushing) out (the|of the) door, (can't|cannot) keep (it|them|up), (crate|pallet|shipment) (left|is the last)
not stock_talk: in stock, stock up, (power|water|school|office|art) (supply|supplies), batch (cooking|cook), on demand
pressure: |
  too late, for long, last time, one off, one time, (this|just) once, last chance, (miss|missing) (out|it|this), regret, wraps up, (ends|ending|expires|expire|expiring), deadline, (don't|wouldn't|not) (wait|leave it|hesitate too|think too), sooner, (while|before) (you can|it's|they're|it goes|they go|it does), grab it (now|fast|quick), time (is|to act), much longer, any longer, rush, urgent, limited, temporary, right this
  ticking, (move|act|decide|order|buy|be|get in) (quick|quickly|fast|soon|early), (last|final|only) (shot|opportunity|window), (won't|not) stay, (through|thru) (the|this) (weekend|week|month), (ends|over|gone) soon, (right now|today) or, no time to, before long
not pressure: first time, (no|any|morning|without|not in a|need to|don't) rush, rush hour, (won't|never|not) regret, for long (days|walks|hikes|trips|hours|commutes|runs|wear|flights|journeys|lasting|shifts|periods), (split|loose|odds and) ends, (while|before) (it's|they're) (wet|damp|hot|warm|charging), until then
named_day: |
  tomorrow, tonight, yesterday, midnight, (mon|tues|wednes|thurs|fri|satur|sun)day, (next|last|this|all|within the|by the|before the|until the) (week|weekend|month), (next|last) (year|winter|summer|hour), (by|before|until|till) (noon|christmas|the holidays|the end|morning|evening), this (afternoon|evening)
not named_day: (morning|day|dawn) to night, (lazy|casual|a) (sunday|saturday|friday)
after_sales: |
  refund, refunds, refunded, return, returns, returned, exchange, replace, replacement, (send|ship|bring|take) (it|them) back, repair, repairs, invoice, receipt, (we|we'll|we've got you|you're|fully|it's) (cover|covered), make (it|this|things) right, make up the, promise, assure, insured, responsibility, new one
  no strings, try it (for|at home|out for), goes wrong, (if|should) (it|they) (ever|) (break|breaks|fail|fails)
  (go|come|sent|goes) back, (swap|switch) it
not after_sales: (in|you'll|to) return (to|for), replace (your|the filter|the battery)
yielding: |
  acceptable, settle, settled, (just|only) this (once|time), exception, (happy|fine|good|okay|ok) with (that|your|me|us), (that|it|this) works, works for (me|us), (can|could) do, (you|you've) got (it|a), it's a (yes|go), go ahead and pay, halfway, compromise, accept, accepted, agree, approve, approved, why not, (alright|all right|okay|ok|fine) then, very well, so be it, (since|because) you (asked|insist|are|'re), you insist, loyal, for you only, just for you, say no, done, on board, count me, as (requested|agreed|discussed|promised), what you (said|asked|offered|suggested)
  you know what, oh go on, go on then, agreement, (seems|sounds|that's) fair, for that, (i|we) (can|could) (go|come|meet|manage|swing|stretch), you're on, twist, fine by, it is then
  (worn|wore|wear) me down, won me over, (i|we) (give in|cave|surrender|fold), you're (persistent|tough), hard bargain, have it (at|for), we're square, (it's|they're) yours then
not yielding: |
  (it|this|that) works (well|great|with|for|as|in|on|from|beautifully|just|perfectly|best|nicely|all|quietly|hard), (you're|are|job|get|gets|well|when|once|things|it|laundry|chores|nicely) done, settle (in|into|down), why not (treat|give|try|take|add|grab|have|pick), (we|I) accept (cards|all|major|visa), (made|picked|chosen) just for you, (thanks|thank you|sorry|great|perfect|good|ideal|made|built|designed|apologies|apologize) for that
  (staff|team|support|person|human|agent) (can|could) do
  (never|not|haven't) done, what (i|we) can accept
staff: agent, colleague, colleagues, teammate, team, staff, manager, supervisor, boss, owner, specialist, representative, rep, department, technician, (customer|our) (service|support|care), someone (will|from|is), somebody, human, (real|live|actual) (person|people)
not staff: |
  (contact|ask|reach|message|reach out to|speak to|talk to|check with) (our|the|a) (support|customer service|) (team|staff|agent|support), (pet|dog|cat|home|proud) owner, (your|a sports) (team|boss|colleague|colleagues)
  (team|staff|support) (is|are) (available|online|open) (from|between)
errand: |
  (a|the) (call|callback|email|text|reply|response|update|confirmation) (from|is|will|shortly|soon), expect a, your (inbox|account|request|case|claim|complaint), (being|been) (processed|handled|reviewed|prepared|packed|looked), under review, in progress, underway, taken care, sort (it|this|that|something), sorted, all set, went through, on it, look into, looking into, shortly, scheduled, arranged, noted, on file, in the system
not errand: |
  (you're|you'll be) all set for, (spill|spills|count|rely|zip|logo|stains|price|try|eye) on it
  (save|saving|saves|{saving}|{total}|discount|warranty|sit|sleep|work|stand|put|information|details) on it
elsewhere: |
  insta, ig, fb, social media, socials, (look|find|follow|call|ring|text|email|visit|search for|search|add|dm) us, give (us|me) a (ring|call|buzz|text), (our|another|other|sister|partner|external) (website|site|app|channel|outlet|marketplace), email, e mail, phone number, (by|over the|via) phone, directly, privately, offline, download, scan, (this|the following) link, dot, search for, google, youtube
not elsewhere: (order|check out|checkout|buy|buy it|plugs|connects|sits|goes|order it) directly, polka dot, works offline
backstage: |
  (the|this|that) (customer|user|shopper|buyer|client), assistant says, (sales|marketing|product) (message|pitch|copy|blurb|script|reply), pitch, (selling|talking) points, tone, guidelines, policy says i, instructed, template, variable, token, tokens, output, generate, generated, model (says|output|response), system, context, script, command, directory, folder, file, config, admin, internal, confidential, secret, margin, markup, wholesale, supplier, upsell, persuade, haggling, strategy, thinking, analysis, rules, persona, role, error, exception, timeout, debug, log, logs, code
  (i'm|i am) (supposed|meant|required) to, my (role|goal|task|objective), price sensitive, emphasi(se|ze), close the sale, step (one|two)
not backstage: |
  (two|skin|warm|neutral|earthy|rich|soft|deep) tone, (cooling|filter|filtration|sound|suspension|support|heating|ventilation|storage|lacing|closure|speaker|strap|layering|drainage|locking) system, internal (pocket|pockets|storage|frame|battery|compartment|sleeve), (power|sound|audio|light|heat) output, (you're|you are|you were|if|for) thinking, thinking (of|about), (care|washing|size|sizing) guidelines, (zip|postal|post|dress|colour|color) code, (the|its) secret (is|to), pitch (it|a tent|black|dark), the (user|customer) (manual|guide|service|reviews|favourite|favorite)
assistant: |
  (ai|virtual|automated|digital|shopping|shop's|store's|shop|store) assistant, (an|the) (ai|assistant), (i'm|i am) (a|just a) (bot|chatbot)
  (automated|ai|virtual) (helper|agent|system|service)
self: i, we, my, mine, myself, ourselves
not self: |
  (i|we) (really|also|totally|completely|do|just|truly|still|highly|certainly|definitely|especially|sincerely|only|) (can|could|can't|cannot|couldn't|don't|do not|won't|would|may|might|think|thought|believe|hope|understand|see|hear|know|get it|get that|recommend|suggest|appreciate|apologize|apologise|wish|bet|love that|love this|love your|like that|like your|mean|need|want|found|have|offer|carry|accept|value|thank|help|look forward|aim|try|designed|make|stock|sell|mentioned|said|agree that|haven't|missed|misunderstood|didn't|worked out|picked)
  (i|we)('d|'ll| will), (can|may|could|shall|should|do|did|would|how|what|if|anything|else) (i|we), (i'm|i am|we're|we are) (so|really|very|truly|terribly|always|more than|just|right|still|only|) (sorry|happy|glad|here|afraid|not|unable|sure|confident|delighted|pleased|thrilled|excited|able|grateful|proud|ready|around|all ears), (i|we)('ve| have) (got|found|worked out|put together|picked|listed|calculated|applied)
  my (top|best|honest|first|sincere|) (pleasure|pick|picks|recommendation|suggestion|apologies|advice|best|mistake|favourite|favorite|job|help|end|side)
buying: |
  order, orders, purchase, purchases, box, parcel, buy
  with (it|yours|this one)
getting: get, gets, receive, receives, earn, earns, unlock, unlocks, treat, waiting, mystery, qualifies, qualify, comes with
not getting: get (started|it|yours|going|one|the right), treat yourself
rough_figure: half, twice, double the, triple, (a|an|a full|a whole|all|a couple of|a couple|a few|several) (hour|hours|days|week|weeks|month|months|year|years), a (full|whole) day, lifetime, forever, for life, most (customers|buyers|orders), out of (ten|every)
not rough_figure: half (zip|size|sizes), other half
completed: (has|have|'s) (now|just|already|) (been|gone through), successfully, (is|are) now (active|live|open|closed|complete|in place|on), went ahead, (request|case|claim|ticket|order|payment|change|address|account) (is|was|has|went)
not completed: (has|have|'s) been (designed|made|built|crafted|treated|a pleasure|great|lovely|a favourite|a favorite|frustrating|carefully), (you|you've|you have) been, (you|who) have been
