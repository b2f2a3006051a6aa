promotions:
  - {name: Knife sale, offer: 20% off, categories: [Knives]}
  - {name: Newsletter code, offer: $15 off orders of $120 or more, code: SIMMER15}
