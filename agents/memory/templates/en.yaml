memory.back: Welcome back! On {{ day }} you were looking at {{ title }}.
memory.go_on: Last time you were looking at {{ title }}.
memory.your_words: 'I remember you said: “{{ words }}”'
memory.requoted: I've worked the price out again, with today's offers.
memory.offer_requote: Would you like today's price for it?
memory.tap.requote: How much is this?
