# 价保和快递索赔能自动办到哪一步。写法见 docs/claims.md。
price_protection:
  stage: closed_loop
  per_claim: 1000
  per_day: 20000
  except_goods: {categories: [食品]}

carrier:
  stage: closed_loop
  per_claim: 1000
  per_day: 5000
  accept: [cash]

# 这家快递是虚构的，没有接口，所以索赔从电话任务开始。
carriers:
  - name: 青鸟快递
    phone: 000-0000
    complaints: 邮政业申诉服务平台
    late: {clause: 第 8 条：晚于承诺日期送达的，每票赔付 12 元。, pays: 12}
    lost: {clause: 第 9 条：超过承诺日期 7 天仍未送达的视为丢失，按实付金额赔付，每票不超过 1000 元。, after_days: 7, pays: 1000}
