# The header names of each kind of sheet, the likeliest first.
# Case, width, spaces, hyphens, underscores and traditional characters do not matter.

shopify:
  title: a Shopify export
  required: [handle, title, price, option1_value]
  fields:
    handle: [Handle, URL handle]
    title: [Title]
    description: [Body (HTML), Description]
    brand: [Vendor]
    category: [Type, Custom product type]
    taxonomy: [Product category, Standardized product type]
    tags: [Tags]
    published: [Published, Published on online store]
    status: [Status]
    option1_name: [Option1 Name]
    option1_value: [Option1 Value]
    option2_name: [Option2 Name]
    option2_value: [Option2 Value]
    option3_name: [Option3 Name]
    option3_value: [Option3 Value]
    sku: [Variant SKU, SKU]
    tracker: [Variant Inventory Tracker, Inventory tracker]
    stock: [Variant Inventory Qty, Inventory quantity]
    oversell: [Variant Inventory Policy, Continue selling when out of stock, Inventory policy]
    price: [Variant Price, Price]
    cost: [Cost per item]
    floor: [Floor, Floor price, 底价]
    shipped: [Variant Requires Shipping, Requires shipping]
    image: [Image Src, Product image URL]
    aliases: &aliases [Aliases, 别名, 别称, Alias, Also called]
    short_name: &short_name [Short name, 简称, 商品简称, 短标题, 导购标题, 短名称, Short title, Chat name]

woocommerce:
  title: a WooCommerce export
  required: [type, title, price, parent]
  fields:
    id: [ID]
    type: [Type, 类型]
    sku: [SKU]
    title: [Name, 名称]
    published: [Published, 已发布]
    visibility: [Visibility in catalog, Visibility in catalogue, 在列表页可见, 目录可见性]
    summary: [Short description, 简短描述]
    description: [Description, 描述]
    sale_starts: [Date sale price starts, 促销开始日期]
    sale_ends: [Date sale price ends, 促销截止日期]
    in_stock: ["In stock?", 有货]
    stock: [Stock, 库存]
    backorders: ["Backorders allowed?", 允许缺货下单]
    sold_individually: ["Sold individually?", 单独出售, 单独销售]
    sale_price: [Sale price, 促销价格]
    price: [Regular price, 常规售价]
    cost: [Cost of goods, Cost]
    floor: [Floor, Floor price, 底价]
    category: [Categories, 分类]
    tags: [Tags, 标签]
    brand: [Brands, 品牌]
    image: [Images, 图片]
    parent: [Parent, 父级]
    url: [External URL, 外部链接]
    position: [Position, 位置]
    aliases: *aliases
    short_name: *short_name

plain:
  title: a plain catalogue
  required: [title, price]
  fields:
    id: [product id, 商品ID, 数字ID, 宝贝ID, 产品ID, 商品编号, 产品编号, item id, id, 编号, spu, 款号,
      handle, url handle]
    variant_id: [variant id, 规格ID, sku id, 规格编号]
    sku: [sku, 商家编码, sku编码, 规格编码, 商品编码, 货号, 编码, variant sku, product code, item code,
      item number, code]
    title: [title, 商品名称, 宝贝名称, 宝贝标题, 商品标题, 产品名称, 商品名, 品名, 名称, 标题, 商品, 产品,
      product name, product title, item name, name, product, item]
    price: [price, 价格, 宝贝价格, 商品价格, 售价, 销售价, 销售价格, 零售价, 一口价, 单价, 现价, unit price,
      selling price, retail price, regular price, variant price, 原价, 标价, list price]
    sale_price: [sale price, 促销价, 促销价格, 活动价, 特价, 折扣价, 优惠价, special price]
    sale_starts: [sale starts, 促销开始, 促销开始时间, 促销开始日期, 活动开始, 活动开始时间, sale start,
      sale start date, sale from, date sale price starts]
    sale_ends: [sale ends, 促销结束, 促销结束时间, 促销结束日期, 活动结束, 活动结束时间, sale end,
      sale end date, sale until, date sale price ends]
    stock: [stock, 库存, 宝贝数量, 库存数量, 库存量, 可售库存, 商品库存, 数量, inventory, stock quantity,
      inventory quantity, quantity, qty]
    cost: [cost, 成本, 成本价, 进价, 进货价, 采购价, cost price, unit cost, cost per item]
    floor: [floor, 底价, 议价底价, 最低价, floor price, minimum price, min price]
    options: [options, 规格, 商品规格, 宝贝规格, 规格名称, 销售属性, option, variant, variation]
    option: [颜色, 颜色分类, 尺码, 鞋码, 色号, 口味, 款式, 套餐, color, colour, size, flavor, flavour]
    category: [category, 分类, 类目, 商品分类, 商品类目, 品类, 类别, product type, categories]
    brand: [brand, 品牌]
    tags: [tags, 标签]
    aliases: [aliases, 别名, 别称, 关键词, alias, also called, keywords]
    selling_points: [selling points, 卖点, 商品卖点, 宝贝卖点, highlights, features]
    description: [description, 描述, 宝贝描述, 商品描述, 商品详情, 详情, 简介, 介绍, details, body (html)]
    attributes: [attributes, 属性, 商品属性, 参数, 规格参数, specifications, specs]
    url: [url, 链接, 商品链接, 宝贝链接, product url, link]
    image: [image, 图片, 主图, 商品图片, 图片链接, image url, photo]
    listed: [listed, 上架, 是否上架, 上架状态, 商品状态, 状态, published, active, status]
    short_name: *short_name
    default: [default, 默认, 默认规格, 是否默认, default variant, is default]
    backorder: [backorder, 允许缺货下单, 缺货可订, 可预订, backorders, backorders allowed, on backorder]
    virtual: [virtual, 虚拟商品, 无需物流]
    sold_individually: [sold individually, 单独出售]
    category_paths: [category paths, 所属分类]
    stock_pool: [stock pool, 共用库存]
    source_id: [source id]
    default_options: [default options, 默认选项]

faq:
  title: a FAQ
  required: [question, answer]
  fields:
    question: [question, 问题, 标准问题, 标准问, 常见问题, 问, q, questions, 标题, title]
    similar: [also asked, 相似问题, 相似问法, 相似问, 其他问法, similar questions, 关键词, keywords]
    answer: [answer, 答案, 回答, 回复, 回复内容, 标准答案, 答, a, answers, reply, response]
    products: [products, 适用商品, 商品ID, 商品编号, product, product id, product ids]
    categories: [product categories, 适用分类, 适用类目, 适用品类, 商品分类, 商品类目, product category]

sizes:
  title: a size chart
  required: [size, subject]
  fields:
    subject: [product, 商品, 商品ID, product id, 商品编号, 适用商品, 商品名称, sku, 商家编码, category,
      分类, 类目]
    size: [size, 尺码, 码数, 号型]
    height: [height, 身高, 建议身高, 参考身高, 适合身高]
    weight: [weight, 体重, 建议体重, 参考体重, 适合体重]

reviews:
  title: reviews
  required: [product, rating, text]
  fields:
    product: [product, 商品, 商品ID, product id, 商品编号, 宝贝ID, product handle, handle, sku, 商家编码,
      商品名称]
    rating: [rating, 评分, 星级, stars, score]
    text: [review, 评价, 评价内容, 评论, 评论内容, 内容, text, body, content, comment]

translations:
  title: translations
  required: [original]
  fields:
    original: [original, 原文, source, original text, source text]
    where: [where, 位置, 出处]

orders:
  title: an order export
  required: [id]
  repeatable: [email, phone]
  fields:
    id: [order id, 主订单编号, 主订单号, 订单编号, 订单号, order number, order no, order, name, id, 订单ID]
    sub_id: [sub order id, 子订单编号, 子订单号, 子订单ID]
    buyer: [buyer id, 买家ID, 买家会员名, 会员ID, 会员名, 买家, customer id, buyer, customer,
      用户ID, 下单账号, 下单帐号, 买家账号, 买家帐号, 用户账号, 客户ID, user id]
    email: [email, 邮箱, 电子邮箱, 买家邮箱, e-mail, email address, customer email, buyer email,
      contact email, billing email, email (billing), 电子邮件]
    phone: [phone, 联系手机, 收货人手机号, 收货人手机, 收件人手机号, 收件人手机, 手机号, 手机号码, 手机, 联系电话,
      收货人电话, 收件人电话, 电话, phone number, mobile, telephone, customer phone, billing phone,
      phone (billing), shipping phone]
    status: [status, 子订单状态, 订单状态, 状态, order status, 交易状态]
    after_sales: [售后状态, 退款状态, refund status, 商品售后]
    payment: [financial status, payment status, 支付状态, 付款状态]
    fulfilment: [fulfillment status, fulfilment status, 发货状态]
    total: [total paid, 买家实际支付金额, 买家实付金额, 实付金额, 实付款, amount paid,
      用户实付金额, 订单实付金额, 实际支付金额, 买家实付, 用户实付, 支付金额]
    billed: [total, order total, 总金额, 订单应付金额, 应付金额, 订单金额, 买家应付货款, 订单总金额]
    store_credit: [余额支付]
    shipping: [shipping, 买家应付邮费, 运费, 邮费, shipping amount, order shipping amount, 运费金额]
    refunded: [refunded, 退款金额, refunded amount, 已退款金额, 订单退款金额, refund amount]
    currency: [currency, 币种]
    placed_at: [placed at, 订单创建时间, 下单时间, 创建时间, created at, order date, date, 订单提交时间,
      订单成交时间, 成交时间, 下单日期]
    paid_at: [paid at, 订单付款时间, 付款时间, 支付时间, date paid, paid date, 支付完成时间, 付款确认时间]
    shipped_at: [shipped at, 发货时间, fulfilled at, 订单出库时间, 出库时间]
    delivered_at: [delivered at, 确认收货时间, 签收时间, 订单完成时间]
    cancelled_at: [cancelled at, 取消时间]
    carrier: [carrier, 物流公司, 快递公司, shipping carrier]
    tracking: [tracking number, 物流单号, 快递单号, 运单号, tracking]
    parcel: [快递信息]
    product: [product id, 商品ID, 商品编号, sku, 商家编码, lineitem sku, 商家编码-规格维度, 商家SKUID,
      外部系统编号, 商家编码-商品维度, 商品编码, 货号]
    title: [product, 商品名称, 宝贝标题, 商品标题, lineitem name, item name, 选购商品, 商品, 标题, 宝贝名称]
    options: [options, 商品规格, 商品属性, 规格]
    quantity: [quantity, 购买数量, 数量, 宝贝总数量, lineitem quantity, qty, 商品数量, 订购数量]
    unit_price: [unit price, 单价, 商品单价, lineitem price, 京东价, 商品价格, 价格]
    codes: [codes, 优惠码, discount code, coupon code]
