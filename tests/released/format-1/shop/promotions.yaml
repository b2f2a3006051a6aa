# 不同分组的优惠可以叠加；同一分组里，每件商品只享受一个。写法见 docs/promotions.md。
# 演示店的活动长期有效，所以都没有写截止日期（until）。
groups:
  单品活动: {}
  店铺券: {per_order: 1}
  跨店满减: {}

promotions:
  - id: shop-30
    name: 店铺券
    names: {en: shop coupon}
    offer: 立减30
    group: 店铺券
    products: [SKU_88921, SKU_88925]

  - id: cross-300-50
    name: 跨店满减
    names: {en: cross-shop offer}
    offer: 每满300减50
    group: 跨店满减
    except: {categories: [洗衣机]}

  - id: member-88vip
    name: 88VIP 会员折扣
    names: {en: 88VIP member rate}
    offer: 95折
    buyers: [88vip]
    except: {categories: [洗衣机]}

  - name: 新客券
    names: {en: welcome code}
    offer: 立减20
    code: WELCOME20
    per_buyer: 1
    except: {categories: [洗衣机, 食品]}

  - id: washer-200
    name: 洗衣机券
    names: {en: washing machine coupon}
    offer: 立减200
    group: 店铺券
    categories: [洗衣机]

  - id: tee-second-half
    name: T恤第二件半价
    names: {en: second T-shirt at half price}
    offer: 第二件半价
    group: 单品活动
    products: [SKU_88923]

  - id: socks-3-for-2
    name: 袜子买二送一
    names: {en: three pairs of socks for two}
    offer: 买二送一
    group: 单品活动
    products: [SKU_88924]

  - id: down-presale
    name: 羽绒服预售
    names: {en: down jacket presale}
    offer: 定金100抵150
    products: [SKU_88925]
    # 真实的预售还会写尾款时间：balance_from、balance_until

  - id: fleece-instant
    name: 官方立减
    names: {en: instant discount}
    offer: 官方立减10%
    products: [SKU_88922]

  - id: food-any-3
    name: 零食任选
    names: {en: pick any three snacks}
    offer: 99元任选3件
    group: 单品活动
    categories: [食品]

  - id: food-stock-up
    name: 囤货立减
    names: {en: stock-up discount}
    formula: min(amount // 10, 500 * count) if count >= 5 else 0  # 金额以分计
    group: 单品活动
    categories: [食品]

  - id: beauty-tiers
    name: 美妆多件折扣
    names: {en: beauty multi-buy}
    offer: 满2件9折，满3件85折，最高减100
    group: 单品活动
    categories: [美妆]

  - id: beauty-coupon
    name: 美妆回购券
    names: {en: beauty coupon}
    offer: 满100减15，满200减40
    held: yes
    categories: [美妆]

  - id: beauty-gift
    name: 美妆满赠
    names: {en: beauty gift}
    offer: 满199赠帆布化妆包×1
    categories: [美妆]
    from: 2024-01-01
    total: 100000

  - id: beauty-sale
    name: 美妆特价
    names: {en: beauty sale}
    offer: 特价59
    products: [COS_03]
    from: 2024-01-01

  - id: beauty-limit
    name: 特价限购
    names: {en: sale limit}
    offer: 限购5件
    products: [COS_03]
