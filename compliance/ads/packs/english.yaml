# Spaces are folded away, so a hyphen stands for one here.
words:
  EN_CONDITION: >
    cancer tumor tumors tumour tumours diabetes arthritis asthma eczema psoriasis acne rosacea depression
    anxiety insomnia alzheimer's alzheimers dementia autism adhd hypertension high-blood-pressure heart-disease
    covid covid-19 coronavirus flu colds infection infections disease diseases illness illnesses migraine
    migraines inflammation obesity baldness hair-loss infertility erectile-dysfunction chronic-pain allergies
  EN_TREATS: >
    cure cures cured curing treat treats treating heal heals healing prevent prevents preventing reverse
    reverses fight fights eliminate eliminates kill kills relieve relieves remedy-for treatment-for
    protects-against
  EN_SCOPE: >
    in-the-world on-the-market on-earth on-the-planet in-america in-the-us in-the-uk in-europe in-the-country
    in-the-industry in-town of-all-time ever-made anywhere money-can-buy
  EN_BEST: best finest greatest cheapest safest strongest fastest lightest most-advanced most-effective most-trusted
  EN_DENIAL: not never cannot can't don't doesn't won't no

rules:
  - category: medical
    article: FTC Act sections 5 and 12; 广告法第17条
    advice: Saying that a product treats or prevents a disease is a risk. Remove the claim.
    medical_goods_may: true
    match: |
      EN_TREATS ~16 *EN_CONDITION
      *miracle-cure|cure-all|anti-cancer|detoxifies|burns-fat|melts-fat|boosts-immunity
      *lowers|reduces your? blood-pressure|blood-sugar|cholesterol
      *boosts|strengthens your|the? immune-system
    unless: |
      EN_DENIAL ~32 _
      not-intended-to ~12 ,? ~8 ,? ~8 ,? ~4 _
    flags: [This tea cures diabetes, Lowers blood pressure]
    passes: ["Not intended to diagnose, treat, cure, or prevent any disease.", Secure fit in the flu season]

  - category: false_promise
    article: FTC Act section 5; 广告法第28条
    advice: A guaranteed result is a risk. Remove the promise, or state only what was measured.
    match: |
      *guaranteed results|returns|profit|profits|income|weight-loss|to-work|to-cure|to-pass
      *results|returns|profits|weight-loss are? guaranteed
      *100% effective|safe|risk-free
      *risk-free investment|returns|profit|income
      *no-side-effects|zero-side-effects|double-your-money|works-instantly
      *lose DIGIT+ pounds|lbs|kg|kilos in DIGIT+ days|weeks
    other_senses: |
      free|easy|day *returns
    unless: |
      EN_DENIAL ~12 _
    flags: [Guaranteed results, Lose 20 pounds in 10 days, 100% effective]
    passes: [100% cotton, 10% off over $50, We cannot offer guaranteed results]

  - category: absolute
    article: FTC Act section 5; 广告法第9条第3项
    advice: A ranking or an endorsement needs proof. Register the evidence, or remove the claim.
    needs_evidence: true
    match: |
      world's|america's|britain's|europe's|the-world's *EN_BEST|#1|number-one|leading
      *EN_BEST ~20 EN_SCOPE
      *#1|number-one brand|selling|seller|best-seller|best-selling|rated|choice|recommended|EN_SCOPE
      *lowest-price|lowest-prices ever|guaranteed|online|EN_SCOPE
      *unbeatable-price|unbeatable-prices|clinically-proven|scientifically-proven|doctor-recommended|fda-approved
    unless: |
      EN_DENIAL ~16 _
    flags: [The best jacket in the world, "The #1 selling blender", Clinically proven]
    passes: [Best before June, "Order #1 has shipped", It is best to wash it cold]
