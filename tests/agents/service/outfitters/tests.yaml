- name: From greeting to checkout
  product: alder-oxford
  messages:
    - {say: hi, intent: smalltalk, has: [AI assistant, Alder Oxford]}
    - {say: "How much is this?", intent: price, total: 100}
    - {say: "what's it made of?", intent: product, has: organic cotton, priced: no}
    - {say: do you have it in medium, has: [sold out in M, S and L]}
    - {say: what about large, intent: product, has: in stock in L}
    - {say: "XXL?", has: "doesn't come in", priced: no}
    - {say: ok two in large, total: 240}
    - {say: "I'll take it", intent: purchase, total: 240, has: fernhill.example/checkout/}
    - {say: "thanks, bye", intent: smalltalk, priced: no}

- name: Each size has its own price
  product: alder-oxford
  messages:
    - {say: how much is it in large, total: 120}
    - {say: and in S, total: 100}
    - {say: three of them, total: 300}
    - {say: actually make it 2, total: 200}

- name: Several products fit, and the question is resumed
  messages:
    - {say: how much is the backpack, priced: no, cards: [ridge-backpack, creek-backpack], has: Which one}
    - {say: the second one, intent: price, total: 80}
    - {say: what about the first one, total: 140}
    - {say: will a laptop fit, has: 15 inch laptop, lacks: the the}
    - {say: is it waterproof, has: keeps the rain out}
    - {say: "what's the difference between the ridge backpack and the creek", cards: [ridge-backpack, creek-backpack]}

- name: A cart of several
  messages:
    - {say: how much is the creek backpack, total: 80}
    - {say: add two mugs, total: 110}
    - {say: how much is the willow shirt, total: 60}
    - {say: add that too, total: 170}
    - {say: make it navy in medium, total: 170, has: Navy / M}
    - {say: remove the backpack, total: 90}
    - {say: checkout, intent: purchase, total: 90}

- name: “This shirt” is the one on the page
  product: alder-oxford
  messages:
    - {say: how much is this shirt, total: 100}
    - {say: how much is the linen shirt, total: 60}
    - {say: "both together?", total: 160}

- name: What the shop lacks gets no price
  product: alder-oxford
  messages:
    - {say: how much is the kayak, priced: no, cards: [], has: "can't find", lacks: $}
    - {say: do you have tents, priced: no, lacks: $}
    - {say: how much is the phone, priced: no, has: Did you mean the Leather Phone Case}
    - {say: "yes", total: 25}

- name: A typo, a SKU and a link
  messages:
    - {say: how much is the enamle mug, has: Enamel Mug, priced: yes}
    - {say: price of TB-9, total: 190}
    - {say: size 8, total: 180}
    - {say: size 12, priced: no, has: 8 and 9}
    - {say: "https://fernhill.example/products/creek-backpack how much", total: 80}

- name: Numbers that are sizes, counts or sums
  product: trail-boot
  messages:
    - {say: how much in 9, total: 190}
    - {say: can you knock 8 off, intent: bargain, total: 190}
    - {say: "8", intent: bargain, total: 190}
    - {say: "and in 8?", total: 180}
    - {say: how much for the alder in 2 large and 1 small, total: 340, lacks: size chart}
    - {say: remove the small one, total: 240}

- name: No product in view
  messages:
    - {say: how much for two, priced: no, has: Which product}
    - {say: the alder, total: 200}

- name: Delivery
  product: creek-backpack
  messages:
    - {say: do you ship to Japan, intent: shipping, has: "don't deliver to Japan"}
    - {say: how much is it, total: 80}
    - {say: how much is shipping to Canada, has: $15.00}
    - {say: how long does delivery take, has: 9 days, lacks: refund}
    - {say: "what's the total", total: 95}

- name: Articles, and what they do not cover
  product: willow-shirt
  messages:
    - {say: "what's your return policy", has: within 30 days}
    - {say: do you offer gift wrapping, has: Gift wrapping can}
    - {say: which payment methods do you accept, has: Visa, priced: no}
    - {say: can I machine wash it, has: Machine wash cold}
    - {say: is it see-through, has: [rather not guess, staff]}
    - {say: no thanks, intent: smalltalk}

- name: No size is guessed without a chart
  product: alder-oxford
  messages:
    - {say: "I'm 180cm and 80kg, what size should I get?", has: no size chart}
    - {say: "yes", intent: human, handoff: yes}

- name: Help choosing
  messages:
    - {say: can you recommend a backpack under $100, intent: recommend, cards: [creek-backpack]}
    - {say: budget is 150, cards: [ridge-backpack, creek-backpack]}
    - {say: the first one, total: 140}

- name: A return
  messages:
    - {say: I want to return my order, has: [30 days, order number]}
    - {say: "#10042", has: reason}
    - {say: too small, has: Shall I go ahead}
    - {say: "yes", has: [passed your return request, nothing is confirmed]}
    - {say: are you a real person, has: not a person}

- name: Back again, for the cheaper one
  messages:
    - {say: "I'm back", intent: smalltalk}
    - {say: what backpacks do you have, has: [Ridge, Creek]}
    - {say: which is cheaper, has: "Creek Backpack is cheaper, at $80.00"}
    - {say: how much, total: 80.00}
    - {say: just paid, intent: purchase, priced: no}

- name: Counts beside colours
  product: willow-shirt
  messages:
    - {say: 1 white and 2 navy, total: 180.00, has: [White / S, (Navy / S) ×2]}

- name: The cart can be ranked
  messages:
    - {say: how much for the mug and the willow shirt, total: 75.00}
    - {say: which is more expensive, has: Willow Linen Shirt is dearer}

- name: “The backpack” is the one in the list
  messages:
    - {say: difference between the creek backpack and the enamel mug, cards: [creek-backpack, enamel-mug]}
    - {say: how much is the backpack, total: 80.00}

- name: Half of a question is no answer to it
  product: enamel-mug
  messages:
    - {say: is it dishwasher safe, has: could not find}
    - {say: is it safe on a stove, has: stove, lacks: own language}
    - {say: "do you have a women's version", lacks: [Willow, in stock]}
    - {say: can you gift wrap it, has: at checkout}
