en:
  sentence: "{what}: {why}."
  one: {code: "Discount {name}", zone: "Shipping zone {name}", policy: "Policy {name}"}
  all: {code: Discount codes, zone: Shipping zones, policy: Policy pages}
  reasons:
    in_folder: the shop has its own, which is used instead
    kind: it is not a plain amount or percentage off
    automatic: it is automatic, and only codes are read
    many_codes: it has several codes
    spelling: it is too short or too long to be recognised in a chat, or reads the same as another code
    buyers: it is only for certain customers
    item_limit: it covers a limited number of items
    sale_items: it excludes items on sale
    free_shipping: it unlocks a shipping method
    maximum: it has a maximum spend
    whole_cart: it combines conditions on the whole cart with certain goods
    variations: it names a variation, or a product that is gone
    categories: it names a category whose name another has too
    collections: it is for collections, which are not read
    many_products: it names over 20 products
    over_price: it takes more off each item than some of them cost
    rounding: the store rounds its discount to whole amounts
    tax_threshold: its threshold counts tax differently from the store's prices
    too_many: there are too many to read them all
    not_flat: its fee is not flat, so the store works it out at checkout
    postcodes: it goes by postcode, so the store works out fees in its area at checkout
    unknown_state: it names a region that is not known, so the store works out fees there at checkout
    tax_on_top: tax is added to its fee, so the store works it out at checkout
    profiles: rates differ by product, location or market, so the store works them out at checkout
    pages_closed: WordPress does not let visitors list its pages
    read_discounts: grant the app the scope read_discounts
    read_shipping: grant the app the scope read_shipping
    read_legal_policies: grant the app the scope read_legal_policies
  notices:
    refused: "The store refused an order from the chat: {detail}"
    moved: Order {detail} goes to another place than its shipping was quoted for.
    return: A return was opened on order {detail}. See its note in the store.

zh:
  sentence: "{what}：{why}。"
  one: {code: "优惠 {name}", zone: "配送区域 {name}", policy: "政策 {name}"}
  all: {code: 优惠码, zone: 配送区域, policy: 政策页面}
  reasons:
    in_folder: 本店已有自己的设置，以本店的为准
    kind: 不是普通的立减或折扣
    automatic: 这是自动折扣，只读取优惠码
    many_codes: 一个折扣有多个优惠码
    spelling: 太短或太长，在对话中无法识别，或与另一个优惠码写法相同
    buyers: 只限部分顾客使用
    item_limit: 限定了适用件数
    sale_items: 不含特价商品
    free_shipping: 它用来解锁一种配送方式
    maximum: 设有最高消费额
    whole_cart: 同时有整单条件和指定商品
    variations: 指定了某个规格，或已不存在的商品
    categories: 指定的分类与另一个分类同名
    collections: 适用于产品系列，而产品系列不会读取
    many_products: 指定的商品超过 20 个
    over_price: 每件减免的金额高于部分商品的价格
    rounding: 店铺会把折扣取整
    tax_threshold: 门槛的含税方式与店铺标价不同
    too_many: 数量太多，没有全部读取
    not_flat: 运费不是固定金额，结算时由店铺计算
    postcodes: 按邮编划分，该地区的运费在结算时由店铺计算
    unknown_state: 含有无法识别的地区，那里的运费在结算时由店铺计算
    tax_on_top: 运费另外计税，结算时由店铺计算
    profiles: 运费因商品、发货地或市场而异，结算时由店铺计算
    pages_closed: WordPress 不允许访客列出页面
    read_discounts: 请给应用授予 read_discounts 权限
    read_shipping: 请给应用授予 read_shipping 权限
    read_legal_policies: 请给应用授予 read_legal_policies 权限
  notices:
    refused: 店铺拒绝了一笔来自对话的订单：{detail}
    moved: 订单 {detail} 的收货地与报价运费时的不同。
    return: 订单 {detail} 已登记退货，详见店铺里的订单备注。
