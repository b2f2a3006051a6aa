# What the console says in place of a message that names a file's settings. It names the form's
# fields. An entry with only `en` leads to the messages inside it.

'{k}: {X}': {en: '{k}: {X}'}
'{x}; {Y}': {en: '{x}; {Y}'}
'{X}; {y}': {en: '{X}; {y}'}
For "{a}", {X}: {en: 'For "{a}", {X}'}
cannot read the offer "{a}". {X}. Write it like {b}:
  en: cannot read the offer "{a}". {X}. Write it like {b}
'"{a}" may be more than a gift''s name. {X}. If it is all the name, put it in quotes: {b}':
  en: '"{a}" may be more than a gift''s name. {X}. If it is all the name, put it in quotes: {b}'

# Offers
this is not after `from`: {en: it must end after it starts, zh: 结束时间要晚于开始时间}
this is not after `balance_from`:
  en: the balance must fall due before this date
  zh: 尾款截止要晚于尾款开始
everyone would get this price; name the members' tag in `buyers`:
  en: everyone would get this price; put the members' tag in “Buyer tags”
  zh: 这样所有人都能享受这个价格；请在“买家标签”里写上会员的标签
'{k} is none of {b}; add it to groups':
  en: '{k} is not one of the groups: {b}'
  zh: '{k} 不是已有的分组：{b}'
its wording has the code {a}, but `code` has another:
  en: its wording has the code {a}, but “Code” has another
  zh: 优惠内容里的优惠码是 {a}，“优惠码”里却是另一个
'`get` is only for an offer such as "buy 1 get 1 50% off"':
  en: “Goods that get the discount” is only for an offer such as "buy 1 get 1 50% off"
  zh: 只有 买二送一、第二件半价 这类优惠才能设置“享受优惠的商品”
'`products` or `categories`': {en: “It applies to”, zh: “参加的商品”}
'`get`': {en: “Goods that get the discount”, zh: “享受优惠的商品”}
its wording names "{a}", but {X} names other goods:
  en: its wording names "{a}", but {X} has other goods
  zh: 优惠内容里写的是“{a}”，{X}里却是别的商品
'"{a}" may be a product or a category: say which in {X}':
  en: '"{a}" may be a product or a category: pick one in {X}'
  zh: “{a}”可能是商品，也可能是分类：请在{X}里选择
'"{a}" is not exactly the name of one product or category: say which in {X}. For a gift that is not in the catalogue, write "free mug", with `products`':
  en: no product or category is called "{a}", so pick the goods in {X}. For a gift that you do not sell, write "free mug"
  zh: 没有叫“{a}”的商品或分类，请在{X}里选择。赠品不是在售商品时，请写成 赠杯子
limit the number of orders with `total`: {en: fill in “Uses in all”, zh: 请填写“总次数”}
give those buyers a tag, and name it in `buyers`:
  en: give those buyers a tag, and put it in “Buyer tags”
  zh: 请给这些买家一个标签，写在“买家标签”里
set its dates with `from` and `until`:
  en: fill in “Starts” and “Ends”
  zh: 请填写“开始时间”和“结束时间”
write "with code SAVE10", or set `code` or `held`: {en: fill in “Code”, zh: 请填写“优惠码”}
limit each buyer's orders with `per_buyer`: {en: fill in “Uses per buyer”, zh: 请填写“每人限用次数”}
write "free shipping over $50" as an offer of its own; shipping that is free only to some places is set in shipping.yaml, with `free_from`:
  en: write "free shipping over $50" as an offer of its own. To limit it to some places, use Shipping in Settings
  zh: 请把 满99包邮 单独写成一条优惠；只对部分地区包邮，请到“设置”的“运费”里填写
leave goods out with `except`: {en: pick the goods in “Left out”, zh: 请在“不参加的商品”里选择}
set `exclusive` or `group`:
  en: see “Stacking, caps and presales”
  zh: 请到“叠加、封顶和预售”里设置
name the goods in `products`, `categories` or `tags`:
  en: pick the goods in “It applies to”
  zh: 请在“参加的商品”里选择
Goods go in `products` or `categories`, a group of buyers in `buyers`, dates in `from` and `until`, and a slogan in `name`:
  en: Buyers, dates and a slogan have fields of their own below
  zh: 人群、日期和口号，请填在下面各自的栏里
a rate off one item only needs a `formula`; off all, write "20% off":
  en: a rate off just one item cannot be set here; off all, write "20% off"
  zh: 这里不能设置只给一件打折；每件都打折，请写成 8折

# Bargaining limits
'concessions shrink: step must be under opening, and both sums or both rates':
  en: the second concession must be smaller than the first, and both sums or both rates
  zh: 第二次让价要小于第一次，且同为金额或同为比例
an offer would outlast remember_days:
  en: a deal would hold for longer than it is remembered
  zh: 价格保留的时间超过了记住的天数
slower_delivery is no slower than the earliest delivery:
  en: the slower delivery is no slower than the earliest
  zh: 愿意等的天数不比最快送达慢
a quantity to trade for must be above min_quantity:
  en: “Buying more” needs more units than “Fewest units”
  zh: 多买的件数要大于起议件数
"{k} has no floor: give one under must, or in the catalogue's floor column":
  en: '{k} has no floor: give one in the bargaining limits, or in the product'
  zh: '{k} 没有底价：请在议价授权或商品里填写'

# Returns
'name the goods, with products, categories, tags or `sale: yes`':
  en: pick some goods, or tick “Goods bought at a sale price”
  zh: 请选择商品，或勾选“按促销价买的商品”
'{k} can be automatic only if `{b}` states its limits':
  en: set the rules above for each thing that the assistant may do itself
  zh: 要让 AI 直接办理，请先在上面写明相应的规则
