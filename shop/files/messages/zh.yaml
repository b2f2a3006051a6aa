# Messages about a shop's files, in Chinese. __init__.py explains the blanks.

# Pieces that messages are joined from
'{k}: {X}': '{k}: {X}'
'{X}; {Y}': '{X}；{Y}'
'{X}, {Y}': '{X}，{Y}'
'{k} and {n} more': '{k} 等（另有 {n} 项）'
'{X}; should it be {a}?': '{X}；是不是 {a}？'
'{X}; did you mean {a}?': '{X}；是不是 {a}？'
1 product: 1 个商品
'{n} products': '{n} 个商品'
1 sample product: 1 个示例商品
'{n} sample products': '{n} 个示例商品'
1 variant: 1 个规格
'{n} variants': '{n} 个规格'
1 row: 1 行
'{n} rows': '{n} 行'
1 answer: 1 条回答
'{n} answers': '{n} 条回答'
1 section: 1 节
'{n} sections': '{n} 节'
1 term: 1 个词
'{n} terms': '{n} 个词'
1 text: 1 条文字
'{n} texts': '{n} 条文字'
1 order: 1 个订单
'{n} orders': '{n} 个订单'
1 price: 1 个价格
'{n} prices': '{n} 个价格'
1 error: 1 个错误
'{n} errors': '{n} 个错误'
1 warning: 1 条提醒
'{n} warnings': '{n} 条提醒'
1 code: 1 个优惠码
'{n} codes': '{n} 个优惠码'
1 place: 1 个地区的运费
'{n} places': '{n} 个地区的运费'
1 policy section: 1 节政策
'{n} policy sections': '{n} 节政策'

# The folder
the file is missing; `zhanggui init` makes a shop folder:
  缺少这个文件；`zhanggui init` 可以生成店铺文件夹
the file is missing; it may be .csv, .tsv or .xlsx: 缺少这个文件；可以是 .csv、.tsv 或 .xlsx
no checkout_url is set, so a price comes with no link to pay it:
  没有设置 checkout_url，所以报价不带付款链接
'{k} is paused, and left out of comparisons: {x}': '{k} 已暂停，不参与比价：{x}'
'{k} is there as well; keep one of them': 同时还有 {k}；请只保留一个
read with the encoding {a}: 按 {a} 编码读取
this is no file of a shop folder, so it is not read: 这不是店铺文件夹里的文件，所以没有读取
'this folder cannot be read: {x}': 读不了这个文件夹：{x}
there is no file at {a}: 找不到文件 {a}
the file is over the limit of {n} MB: 文件超过了 {n} MB 的上限
'the file cannot be read: {x}': 读不了这个文件：{x}
No such file or directory: 文件或文件夹不存在
Permission denied: 没有权限
this is not a text file; save it as UTF-8: 这不是文本文件；请另存为 UTF-8
there is no encoding called {a}: 没有叫 {a} 的编码
this is not {a}, or the file mixes encodings; save it as UTF-8:
  这不是 {a} 编码，或者文件里混用了几种编码；请另存为 UTF-8
this file is not for editing; delete it, and run `zhanggui connect` again:
  这个文件不能手改；请删除它，再运行一次 `zhanggui connect`
read the store's {x}: 读取了网店的 {x}
read {x} (encoding {a}): 读取了 {x}（{a} 编码）

# Sheets
save the sheet as one of {a}: 请把表格另存为这些格式之一：{a}
read {x} as {y} (encoding {a}): 按{y}读取了 {x}（{a} 编码）
read {x} as {y} (sheet {a}): 按{y}读取了 {x}（工作表 {a}）
'read {x} as {y} (sheet {a}; sheets left out: {z})': 按{y}读取了 {x}（工作表 {a}；未读取的工作表：{z}）
a Shopify export: ' Shopify 导出文件'
a WooCommerce export: ' WooCommerce 导出文件'
a plain catalogue: 普通商品表
a FAQ: 问答表
a size chart: 尺码表
reviews: 评价表
translations: 译文表
an order export: 订单导出文件
the workbook has no visible sheet: 工作簿里没有可见的工作表
the sheets {x} could each be meant; keep one: 工作表 {x} 都可能是要读的那一张；请只保留一张
'a quotation mark (") is not closed, or not doubled within its cell: {a}':
  有一个引号（"）没有闭合，或者在单元格里没有写成两个：{a}
the sheet is over the limit of {n} rows: 表格超过了 {n} 行的上限
the sheet is over the limit of {n} cells: 表格超过了 {n} 个单元格的上限
the sheet is over the limit of {n} columns: 表格超过了 {n} 列的上限
the sheet is empty: 表格是空的
there is no column called {a} or {b}; this row has {x}: 没有叫 {a} 或 {b} 的列；这一行有 {x}
there is no column called {a} or {b}, and none called {c} or {d}; this row has {x}:
  没有叫 {a} 或 {b} 的列，也没有叫 {c} 或 {d} 的列；这一行有 {x}
'{x} (read as {a})': '{x}（按 {a} 编码读取）'
'cell {n} ({a}): {X}': 单元格 {n}（{a}）：{X}
stopped after {n} mistakes: 已有 {n} 处错误，后面的没有再读
the column {a} is not in {b}, the shop's currency: '{a} 这一列不是店铺的币种 {b}'
'columns left out: {x}': 没有使用的列：{x}
columns {a} and {b} have one name; keep one: '{a} 和 {b} 两列同名；请只保留一列'
more cells than the header's {n} in row {x}, so values may be in the wrong columns; a cell that holds the separator needs quotation marks:
  第 {x} 行的单元格比表头的 {n} 个多，内容可能错列了；含有分隔符的单元格要加引号
fewer cells than the header in row {x}; the last ones count as blank:
  第 {x} 行的单元格比表头少；缺的按空白处理
'left out as remarks, with only one cell filled: row {x}': 第 {x} 行只填了一格，当作备注跳过了
'totals left out: row {x}': 第 {x} 行是合计，已跳过
this cannot be opened as a workbook ({a}); save it as .xlsx, no password:
  打不开这个工作簿（{a}）；请另存为不带密码的 .xlsx
the workbook unpacks to more than the limit of {n} MB: 工作簿解压后超过了 {n} MB 的上限
a sheet reaches row {n} and column {m}, which is over the limit of {a} cells:
  有一张工作表用到了第 {n} 行、第 {m} 列，超过了 {a} 个单元格的上限

# YAML
'this is not valid YAML: {x}': YAML 格式不对：{x}
a \u or \U escape names no character; type the character itself:
  \u 或 \U 转义不是有效的字符；请直接输入那个字
indent with ordinary spaces, not tabs or wide spaces: 请用半角空格缩进，不要用制表符或全角空格
'write the colon as : and not as ：, with a space after it':
  '冒号要写成半角的 : 而不是全角的 ：，后面再加一个空格'
put an ordinary space after the colon: 冒号后面要加一个半角空格
this is required: 这一项必须填写
there is no such setting; check its spelling and indentation: 没有这个设置；请检查拼写和缩进
'expected `name: value` lines, with a space after each colon':
  '这里应该是若干行 `名称: 值`，冒号后面有一个空格'
expected a list, such as [a, b]: 这里应该是列表，如 [a, b]
expected one whole number, with no unit: 请填一个整数，不带单位
expected yes or no: 请填 yes 或 no
expected text; put it in quotes if it holds a colon or starts with { or [:
  这里应该是文字；含有冒号或以 { 、[ 开头时要加引号
'expected one value, not a list or `name: value` lines': '这里只能填一个值，不能是列表或 `名称: 值`'
the file holds more than {n} values: 文件里的值超过了 {n} 个
a control character is not allowed here: 这里不能有控制字符
values are nested over {n} deep: 嵌套超过了 {n} 层
aliases make this over {n} characters: 别名展开后超过了 {n} 个字符
put text that starts with { or [ in quotes: 以 { 或 [ 开头的文字要加引号
'{k} is already set on line {n}': '{k} 在第 {n} 行已经设置过了'
'{k} has no value: give it one, or put in quotes the text whose comma comes before it':
  '{k} 没有值：请填上，或者给它前面带逗号的文字加上引号'
Input should be {a}: 这个值不能用，应为 {a}
Input should be a valid {a}: 这个值的格式不对
Input should be in a valid time format{a}: 请填时间，如 9:00
Input should be greater than {n}: 必须大于 {n}
Input should be greater than or equal to {n}: 不能小于 {n}
Input should be less than {n}: 必须小于 {n}
Input should be less than or equal to {n}: 不能大于 {n}
'{k} should have at least {n} {b}': 至少要有 {n} 项
'{k} should have at most {n} {b}': 最多 {n} 项
String should have at least 1 character: 这一项不能为空
String should have at most {n} characters: 最多 {n} 个字

# Values
'{k} cannot be read as a date ({x}); write it as 2030-11-25 20:00':
  '{k} 读不成日期（{x}）；请写成 2030-11-25 20:00'
either figure could be the month: 两个数字都可能是月份
it needs a four-digit year, a month and a day: 要有四位数的年份、月和日
the small hours could be of that day or the next: 凌晨可能指当天，也可能指第二天
day is out of range for month: 这个月没有这一天
month must be in 1..12: 月份要在 1 到 12 之间
'{k}... is too long for a number': '{k}... 太长了，不是数字'
'{k} could mean {b} or a decimal; write it with no separator':
  '{k} 可能是 {b}，也可能是小数；请不要用分隔符'
'{k} is not a number': '{k} 不是数字'
'{k} is not one amount, such as 19.99': '{k} 不是一个金额，请写成 19.99 这样'
'{k} is negative': '{k} 是负数'
'{k} is not a plain amount in {b}, the shop''s currency': '{k} 不是以店铺币种 {b} 计的金额'
'{k} is too large to be an amount': '{k} 太大了，不像金额'
'{k} is not a whole number': '{k} 不是整数'
'{k} is neither yes nor no': '{k} 既不是“是”也不是“否”'
a spreadsheet shortened this id to {a}, and its digits are lost; export the file again, and format the column as text before saving it:
  表格软件把这个编号缩写成了 {a}，数字已经丢失；请重新导出，并在保存前把这一列设为文本格式
'{k} is a formula''s error, not an id': '{k} 是公式的错误值，不是编号'
an id has at most {n} characters: 编号最多 {n} 个字符

# shop.yaml
'{k} is not an ISO currency code, such as CNY, USD or EUR':
  '{k} 不是 ISO 货币代码，请写 CNY、USD、EUR 等'
'{k} is not a period, such as 12:00-13:30': '{k} 不是一个时段，请写成 12:00-13:30'
shifts must be on the same days, and have no breaks of their own: 各个班次的工作日要相同，且不能再各带休息时段
breaks must lie between opens and closes, in order: 休息时段要在上下班时间之间，并按先后排列
'{k} is in both show and hide': '{k} 同时出现在 show 和 hide 里'
'{k} is not a language code, such as zh or en': '{k} 不是语言代码，请写 zh、en 等'
'{k} is not one of {b}': '{k} 不在这些之中：{b}'
'{k} is not a time zone, such as Asia/Shanghai': '{k} 不是时区，请写成 Asia/Shanghai 这样'
the address must hold {a}, and no other braces or spaces: 地址里要有 {a}，且不能有其他花括号或空格
"{k} is not a site's address, such as https://shop.example":
  '{k} 不是网站地址，应形如 https://shop.example'
the address must start with https://, or with / for this server:
  地址要以 https:// 开头；指向本服务器时以 / 开头
'name the goods, with products, categories, tags or `sale: yes`':
  '请指明是哪些商品：products、categories、tags 或 `sale: yes`'
'{k} needs `when`: the words with which shoppers ask for it': '{k} 缺少 `when`：顾客提这个申请时会说的词'
'{k} needs a `question` for {b}': '{k} 里的 {b} 缺少 `question`'
'a ticket has its own `{k}`; give this detail another name': 工单本身已有 `{k}`，请给这一项换个名字
'`status` is that of an order, so it cannot go with `order: no`': '`status` 是订单的状态，不能和 `order: no` 一起用'
a name holds up to 40 letters, digits, _ and -, and starts with a letter:
  名字最长 40 个字符，只能用文字、数字、_ 和 -，并以文字开头
'{k} can be automatic only if `{b}` states its limits': 要自动办理 {k}，得先在 `{b}` 里写明规则

# The catalogue
there is no product below the header: 表头下面没有商品
'not on sale, so never offered or quoted: {x}': 未上架，所以不会推荐或报价：{x}
'columns.hide: {a} cannot be hidden, as quotes and offers depend on it':
  columns.hide：不能隐藏 {a}，报价和优惠要用到它
'shoppers may be told these columns: {x}': 这些列可以告诉顾客：{x}
'used for pricing, and never shown: {x}': 只用于算价，不会告诉顾客：{x}
'attributes left out: {x}': 没有使用的参数：{x}
'to change what is shown, add to shop.yaml: columns: {show: [A], hide: [B]}':
  '要改变哪些列可以告诉顾客，请在 shop.yaml 里加上 columns: {show: [A], hide: [B]}'
'columns: {a} has no column {b}': columns：{a} 里没有 {b} 这一列
'columns.show: {a} is the cost, which is never shown; remove it':
  columns.show：{a} 是成本，不能告诉顾客；请删去
'columns.show: {a} is the floor, which is never shown; remove it':
  columns.show：{a} 是底价，不能告诉顾客；请删去
'columns.show: remove {a}; prices and stock come only from quotes':
  columns.show：请删去 {a}；价格和库存只从报价里来
'{k} and {b} could each be the price to charge; rename all but one':
  '{k} 和 {b} 都可能是售价；请只留一列，其余改名'
the product has no name: 这个商品没有名称
'{k} has no name': '{k} 没有名称'
'{k} is already the id of another product': '{k} 已经是另一个商品的编号'
the variants of {a} that are not on sale are left out: '{a} 未上架的规格已跳过'
'{k} is read as one choice; give each choice its own row': '{k} 被当成了一个选项；请每个选项各占一行'
'the attributes are left out; write them as name: value; name: value':
  '参数没有读取；请写成“名称: 值; 名称: 值”'
several variants are marked as the default, so none is: 有几个规格都标了默认，所以都不算默认
left out {x} with only a further image: 跳过了只有图片的 {x}
the export has no inventory column, so stock is not tracked: 导出文件里没有库存列，所以不限库存
every row needs its product's handle: 每一行都要有商品的 handle
no row of {a} has a title: '{a} 的各行都没有名称'
this row needs an id of at most {n} characters: 这一行的编号最多 {n} 个字符
'{k} has no price, so it will not be quoted': '{k} 没有价格，所以不会报价'
'{k} costs 0, so it will not be quoted': '{k} 的价格是 0，所以不会报价'
the floor of {a} is above its price, so it gets no concession: '{a} 的底价高于售价，所以不会让价'
'{k} is already in row {n}; give each row its own options or id, or delete one':
  '{k} 在第 {n} 行已经有了；请给每一行不同的规格或编号，或删去一行'
'{k} is already in row {n}': '{k} 在第 {n} 行已经有了'
the sale ends before it starts: 促销的结束时间早于开始时间
the sale price is left out, because it is not between 0 and the regular price:
  促销价不在 0 和原价之间，所以没有采用
variations share one stock figure, their parent's, in {x}: 这些商品的各规格共用父商品的库存：{x}
the file has no product {a}: 文件里没有商品 {a}
the variation is switched off, so it is left out: 这个规格已停用，所以跳过了
the variation has over {n} combinations, so it is left out: 这个规格的组合超过 {n} 种，所以跳过了

# Answers, reviews, sizes and translations
the row is left out, as it has no question: 这一行没有问题，所以跳过了
the row is left out, as it has no answer: 这一行没有回答，所以跳过了
the catalogue has no product {a}, so the answer is not given for it:
  商品表里没有商品 {a}，这条回答不会用于它
the catalogue has no category {a}, so the answer is not given for it:
  商品表里没有分类 {a}，这条回答不会用于它
the file is left out, as it has no text below its headings: 标题下面没有内容，所以跳过了这个文件
the review has no rating: 这条评价没有评分
'reviews of unknown products are left out: row {x}': 第 {x} 行评价的商品不存在，已跳过
reviews of {X}: '{X}的评价'
'{k} is not a whole rating from 1 to 5': '{k} 不是 1 到 5 的整数评分'
there is no product or category {a}, so this size is left out: 没有 {a} 这个商品或分类，所以跳过了这个尺码
say which product or category the size is for: 请写明这个尺码属于哪个商品或分类
'{k} already has a size {b}': '{k} 已经有 {b} 这个尺码了'
charts for {X}: '{X}的尺码表'
the size has no name: 这个尺码没有名称
this is no height in centimetres; add its unit, as in 1.7m: 这不像以厘米计的身高；请加上单位，如 1.7m
the size needs a height (身高) or a weight (体重): 尺码要有身高或体重
'{k} is not a range, such as 160-170': '{k} 不是一个范围，请写成 160-170'
'{k} needs a unit, here or in the header: {b}': '{k} 缺少单位，请写在这里或表头里：{b}'
'{k} runs backwards': '{k} 的大小写反了'
there is no column for a language, such as English or 中文: 没有以语言命名的列，如 English 或 中文
the translation has no original: 这条译文没有原文
an earlier row translates this differently: 前面有一行的译法与此不同
'{k} and {b} are one language; keep one': '{k} 和 {b} 是同一种语言；请只保留一列'
'{k} lacks {x}, so shoppers read the original: {y}. `zhanggui translations` adds a row for each':
  '{k} 缺少 {x}的译文，顾客会看到原文：{y}。`zhanggui translations` 可以为它们各加一行'
'{k} has all {X}': '{k} 的 {X}都有译文'
write a figure, such as 52分贝: 请写一个数值，如 52分贝
nothing lies between at_least and at_most: at_least 和 at_most 之间没有任何值

# Shipping
expected calendar days, as a number or a range such as 3-5: 请填天数，可以是一个数，或 3-5 这样的范围
'the range runs backwards: write {a}': 范围写反了：请写成 {a}
everywhere else already has a row: “其他所有地区”已经有一行了
'{k} already has a row': '{k} 已经有一行了'
'{k} could be in several countries: write {b} or {c}': 几个国家都有 {k}：请写成 {b} 或 {c}
'{k} is no known state or province': '{k} 不是已知的州或省'
'{k} and {b} are one place, with different terms; delete one':
  '{k} 和 {b} 是同一个地方，运费却不同；请删去一个'
'{k} is no country''s code, so the row holds no address': '{k} 不是国家代码，所以没有地址会用到这一行'
'{k} is no known state or province of {b}, so it holds only addresses spelt that way':
  '{k} 不是 {b} 已知的州或省，只有写法完全相同的地址才会用到它'
'{k} is no place that is known': 不认识 {k} 这个地方
'{k} is no place that is known: write Canada, EU or US/Alaska':
  不认识 {k} 这个地方：请写成 新疆、Canada、EU 或 US/Alaska 这样

# Bargaining
give an exact sum above 0, such as 10, or a rate under 100%, such as 2%:
  请填大于 0 的金额，如 10，或小于 100% 的比例，如 2%
say how large the opening concession is: 请写明第一次让多少（opening）
say how large the step after the opening is: 请写明第二次让多少（step）
'concessions shrink: step must be under opening, and both sums or both rates':
  让价要一次比一次少：step 要小于 opening，且同为金额或同为比例
there are more concessions than rounds to make them in: 让价的次数比能谈的轮数还多
an offer would outlast remember_days: 价格保留的时间超过了 remember_days
'with concessions: 0 nothing can be traded': 让价次数为 0 时，不能设置交换条件
slower_delivery is no slower than the earliest delivery: 愿意等的天数（slower_delivery）不比最快送达慢
a quantity to trade for must be above min_quantity: 多买的件数要大于起议件数（min_quantity）
each quantity must be larger than the one before, and worth more: 每一档的件数和让价都要比前一档大
one of deal_breaker_words is blank: deal_breaker_words 里有一项是空的
the catalogue has no product {a}: 商品表里没有商品 {a}
the catalogue has no category {a}: 商品表里没有分类 {a}
the catalogue has no tag {a}: 商品表里没有标签 {a}
an earlier mandate is also for {a}: 前面已有一条授权适用于 {a}
an earlier mandate is also for the whole shop: 前面已有一条适用于全店的授权
'{k} has no floor: give one under must, or in the catalogue''s floor column':
  '{k} 没有底价：请在授权里（must）或商品的底价一栏里填写'
the floor is above the price of {a}: 底价高于 {a} 的售价

# Offers
give either an offer, such as "10% off", or a formula: 优惠内容（如 满300减50）和公式，请填其中一个
this is blank; fill it in, or remove the line: 这一项是空的；请填上，或删去这一行
a code has 2 to {n} letters or digits: 优惠码要有 2 到 {n} 个字母或数字
an earlier promotion has a code that reads as {a}: 前面已有优惠用了 {a} 这个优惠码
an earlier promotion is also {a}; give one its own id: 前面已有优惠也叫 {a}；请给其中一个另写 id
a formula needs a name for shoppers to read: 用公式的优惠要有一个给顾客看的名称
this is not after `from`: 结束时间要晚于开始时间（from）
this is not after `balance_from`: 尾款截止要晚于尾款开始（balance_from）
everyone would get this price; name the members' tag in `buyers`:
  这样所有人都能享受这个价格；请在买家标签（buyers）里写上会员的标签
the offer's wording gives another cap: 优惠内容里写了另一个封顶金额
this is only for a discount: 只有 满300减50 这类折扣才能设置这一项
this is only for a deposit: 只有定金才能设置这一项
this is only for a benefit: 限购不能设置这一项
a gift's quantity is at least 1: 赠品的数量至少是 1
'{k} is none of {b}; add it to groups': '{k} 不是已有的分组（{b}）；请先加到 groups 里'
a group on what remains takes only an amount or a percentage off: 按折后价计算的分组里，只能减金额或打折
its wording has the code {a}, but `code` has another: 优惠内容里的优惠码是 {a}，code 里却是另一个
'`get` is only for an offer such as "buy 1 get 1 50% off"':
  只有 买二送一、第二件半价 这类优惠才能设置 get
no product has the category {a} that it excepts: 要排除的分类 {a} 没有任何商品
no product has the tag {a} that it excepts: 要排除的标签 {a} 没有任何商品
no product has the {a} that it excepts: 没有商品符合要排除的 {a}
its wording names "{a}", but {x} names other goods: 优惠内容里写的是“{a}”，{x} 里却是别的商品
'`products` or `categories`': products 或 categories
'"{a}" is not exactly the name of one product or category: say which in {x}. For a gift that is not in the catalogue, write "free mug", with `products`':
  “{a}”不是某一个商品或分类的确切名称：请在 {x} 里指明。赠品不在商品表里时，请写成 赠杯子，并填写 products
'"{a}" may be a product or a category: say which in {x}': “{a}”可能是商品，也可能是分类：请在 {x} 里指明
no product or category is called "{a}": 没有叫“{a}”的商品或分类
no product has the id {a}: 没有编号为 {a} 的商品
no product has the category {a}: 没有商品属于分类 {a}
no product has the tag {a}: 没有商品带有标签 {a}
this applies to every product; name them under `products`: 这会用于所有商品；请在 products 里指明商品
'{k} costs no more than this already': '{k} 本来就不高于这个价格'
this deposit covers the whole price of {a}: 这笔定金抵得上 {a} 的全价
no product, variant or SKU is {a}: 没有叫 {a} 的商品、规格或 SKU
write amounts in {a}, the shop's currency, or with no {b}: 金额请用店铺的币种 {a}，或者不带 {b}
'{k} is no discount: write 8折, 85折 or 8.5折': '{k} 不是折扣：请写成 8折、85折 或 8.5折'
'{k} has two meanings: write 8折 or 85折, or else 92% off':
  '{k} 有两种理解：请写成 8折、85折，或者 92% off'
'{x} has two meanings: write {y}, or {z}': '{x} 有两种理解：请写成 {y}，或者 {z}'
'{n} alone': 不带单位的 {n}
'{k} for a price': '{k}（表示价格）'
'{k} for a minimum': '{k}（表示门槛）'
'"buy 2 get 1 free" or the like': 买二送一 这样
a limit of {n}: 限 {n}
a second offer, "limit {n} per customer": 另一条优惠：限购{n}件
the amount in "{a}": “{a}”里的金额
For "{a}", {X}: 关于“{a}”：{X}
limit the number of orders with `total`: 请用总次数（total）限制订单数
give those buyers a tag, and name it in `buyers`: 请给这些买家一个标签，写在买家标签（buyers）里
set its dates with `from` and `until`: 请用开始和结束时间（from、until）设置日期
write "with code SAVE10", or set `code` or `held`: 请设置优惠码（code）或持券（held）
limit each buyer's orders with `per_buyer`: 请用每人限用次数（per_buyer）来限制
write "free shipping over $50" as an offer of its own; shipping that is free only to some places is set in shipping.yaml, with `free_from`:
  请把 满99包邮 单独写成一条优惠；只对部分地区包邮，请在运费（shipping.yaml 的 free_from）里设置
set `exclusive` or `group`: 请设置 exclusive 或 group
leave goods out with `except`: 请把它们写在不参加的商品（except）里
name the goods in `products`, `categories` or `tags`:
  请把商品写在适用范围（products、categories 或 tags）里
Goods go in `products` or `categories`, a group of buyers in `buyers`, dates in `from` and `until`, and a slogan in `name`:
  商品写在适用范围（products、categories）里，人群写在买家标签（buyers）里，日期写在 from 和 until 里，口号写在名称（name）里
'"{a}" may be more than a gift''s name. {x}. If it is all the name, put it in quotes: free "Tea for Two"':
  “{a}”可能不只是赠品的名称。{x}。如果整个都是名称，请加上引号：赠「每周特刊」
'"{a}" may be more than a gift''s name. {x}. If it is all the name, put it in quotes: {b}':
  “{a}”可能不只是赠品的名称。{x}。如果整个都是名称，请加上引号：{b}
cannot read the offer "{a}". {x}. Write it like {b}:
  读不懂“{a}”这个优惠。{x}。可以写成：满300减50、女装95折、第二件半价、99元任选3件、满99包邮
'{k} is marked as money, where a count belongs': 这里应该是件数，{k} 却带了货币单位
'{k} is not a number of items': '{k} 不是件数'
'{k} is a count, where an amount belongs': 这里应该是金额，{k} 却是件数
a percentage is above 0 and at most 100, with two decimals at most:
  百分比要大于 0、不超过 100，最多两位小数
an offer has at most {n} characters: 优惠内容最多 {n} 个字
an offer must take something off: 这个优惠什么也没有减
'this would apply to every item: write it as "20% off"': 这样每一件都会打折：请直接写成 8折
'the two counts disagree: write it like "buy 2 get 1 free"': 两个件数对不上：请写成 买二送一 这样
'an amount off each item needs a minimum count: "buy 4+, $2 off each item"':
  每件减钱要有起购件数，如 满4件每件减2元
a sale price is above 0: 特价要大于 0
a deposit is above 0, and counts as at least itself: 定金要大于 0，抵扣的金额不能少于定金
'write every tier in the same order: $5 off $50, $20 off $100':
  每一档的写法要一致，如 满50减5，满100减20
each further tier needs its threshold, as in $5 off $50, $20 off $100: 每一档都要有门槛，如 满100减20，满200减50
'the tiers of one offer must be alike: split it into two offers': 一个优惠的各档要是同一类：请拆成两个优惠
a repeating offer takes one amount and one threshold above 0, as in $5 off every $50:
  每满 只能有一个大于 0 的门槛和一个金额，如 每满200减30
'a purchase limit counts a buyer''s earlier orders too: write "limit 2 per customer"':
  限购也计入买家以前的订单：请写成 限购2件
'"{a}" may stand for {b}, which is no gift. Free shipping is written "free shipping over $50". If it is a gift, put it in quotes: "{c}"':
  “{a}”可能是指 {b}，那不是赠品。包邮请写成 满99包邮。如果确实是赠品，请加上引号：“{c}”
it without "{a}": 去掉“{a}”的写法
'"$10 off every $100" to repeat it': 每满100减10（表示可以累计）
'"$5 off each item"': 每件减5
'"$5 off your order"': 立减5（每单一次）
'"20% off over $50" for a minimum': 满50元8折（表示门槛）
'"sale price $50" for a price': 特价50元（表示价格）
'"buy {n} get {m}"': 买{n}送{m}
'"buy {n} items get {m} items free"': 买{n}件送{m}件
'"${m} off ${n}"': 满{n}元减{m}元
'the amount could be for each of the {n} or for all: write "get 2 for $5 each"':
  这个金额可能是 {n} 件中每件的，也可能是合计的：请写明“每件”
a rate off one item only needs a `formula`; off all, write "20% off":
  只给一件打折要用公式（formula）；每件都打折，请写成 8折
two tiers start at the same point: 有两档的门槛相同
'{k} is longer than {n} characters': 公式超过了 {n} 个字符
'{k}is not one expression: {b}': 公式不是一个完整的算式：{b}
'{k}is nested too deeply': 嵌套得太深
'{k}has more than {n} nodes': 公式太复杂，超过了 {n} 个部分
'{k}may call only min and max, with two or more numbers': 公式里只能用 min 和 max 两个函数，且至少给两个数
'{k}knows no {b}': 公式里不能用 {b}
'{k}may hold only whole numbers': 公式里只能有整数
'{k}may not use /; divide with //': 公式里不能用 /；除法请写 //
'{k}may not use {b}': 公式里不能用 {b}

# Offers, read back
'{n} off': 减 {n}
'{n} off from {m}': 满 {m} 减 {n}
'{n} off from {m} items': 满 {m} 件减 {n}
'{n} off every {m}': 每满 {m} 减 {n}
'{n} off every {m} items': 每满 {m} 件减 {n}
at most {n} off: 最多减 {n}
sells at {n}: 售价 {n}
'{n} off each item''s price, before any threshold': 每件先减 {n}，再算门槛
a deposit of {n} counts as {m}, with the balance due {x}: 定金 {n} 抵 {m}，尾款时间：{x}
at no set time: 未设置
gives {n} × {a} with an order: 下单赠 {a} × {n}
gives {n} × {a} with an order from {m}: 满 {m} 赠 {a} × {n}
gives {n} × {a} with an order from {m} items: 满 {m} 件赠 {a} × {n}
free shipping for an order, wherever the shop delivers: 配送范围内包邮
free shipping for an order from {n}, wherever the shop delivers: 满 {n} 在配送范围内包邮
free shipping for an order from {n} items, wherever the shop delivers: 满 {n} 件在配送范围内包邮
a buyer may buy at most {n} of each product: 每个商品每人限购 {n} 件
takes off {a}, in minor units: 按公式 {a} 减免，以最小货币单位计
for every {n} bought, {m} more at {a} off, the cheapest: 每买 {n} 件，另外最便宜的 {m} 件减 {a}
for every {n} bought, {m} more at {a} off each, the cheapest:
  每买 {n} 件，另外最便宜的 {m} 件每件减 {a}
for every {n} bought, {m} more at {a} each, the cheapest: 每买 {n} 件，另外最便宜的 {m} 件每件 {a}
'{n} off one item in every {m}, the cheapest': 每 {m} 件中最便宜的一件减 {n}
any {n} items for {m}: 任选 {n} 件共 {m}
on everything: 适用于全店
on everything except {x}: 适用于全店，{x} 除外
on {x} except {y}: 适用于 {x}，{y} 除外
on {x}: 适用于 {x}
earned by {x}, given on {y}: 买 {x}，优惠用于 {y}
category {a}: 分类 {a}
category {a}, category {x}: 分类 {a}、{x}
tag {a}: 标签 {a}
for buyers tagged {a}: 限带有标签 {a} 的买家
with the code {a}: 凭优惠码 {a}
for buyers who hold the coupon {a}: 限持有 {a} 券的买家
'orders per buyer: {n}': 每人限 {n} 单
'orders in all: {n}': 共限 {n} 单
from {n} {m}: '{n} {m} 起'
through {n} {m}: 到 {n} {m} 为止
from {n} {m} through {a} {b}: '{n} {m} 至 {a} {b}'
'{X} (ended)': '{X}（已结束）'
'{X} (not started)': '{X}（未开始）'
never with another discount: 不与其他折扣同享
group {a}: 分组 {a}
group {a}, {n} per order: 分组 {a}，每单限用 {n} 个
group {a}, on what remains: 分组 {a}，按折后价计算
taken from the stock of {a}: 从 {a} 的库存里出

# Prices at risk
'{k} can take {b} to {x}, {Y}': '{k} 会让 {b} 低到 {x}，{Y}'
'{k}: {n} -> {x}': '{k}：{n} -> {x}'
'{n}': '{n}'
'{X}, with {y}': '{X}，用了 {y}'
'{X}, under its cost of {n}': '{X}，低于成本 {n}'
'{n} each for {m}': 每件 {n}（买 {m} 件）
'{X} from {n} {m}': '{X}（{n} {m} 起）'
bargaining: 议价
'{k} + bargaining': '{k} + 议价'
under its cost of {n}: 低于成本 {n}
under its floor of {n}: 低于底价 {n}
which gives it away: 等于白送

# Publishing
'the offer {a} is paused until it is reworded: {x}': 优惠 {a} 已暂停，改写后才会生效：{x}
'the offer {a} is paused until the folder is published: an earlier version may have misread it':
  优惠 {a} 已暂停，重新发布文件夹后恢复：旧版本可能理解错了它
'the offer {a} is paused until it is confirmed or reworded: it meant "{x}", and now "{y}"':
  优惠 {a} 已暂停，请确认或改写：原来的理解是“{x}”，现在是“{y}”
'the offer {a} is paused until it is reworded, or confirmed as "{x}": {y}':
  优惠 {a} 已暂停，请改写，或确认它的意思是“{x}”：{y}
'{n} more offers are paused': 另有 {n} 个优惠已暂停
'{k} may be {b}; confirming with no answer says that it is {c}':
  '{k} 可能就是 {b}；不作答直接确认，就当它是 {c}'
'{k} may be {b}; confirming with no answer says that it is new':
  '{k} 可能就是 {b}；不作答直接确认，就当它是新的优惠'
some changes in the folder are not served until they are confirmed.: 文件夹里有些改动，确认之后才会生效。
'{X} would fall under half, or under cost:': 有 {X}会低于半价或低于成本：
'Say of each limited offer which it is, with --same ID=EARLIER or --new ID:':
  请用 --same 现在的ID=原来的ID 或 --new ID，说明每个限次的优惠是哪一个：
Mend it, or run `{a}`, {X}: 请改正，或运行 `{a}`，{X}
To confirm it, run `{a}`, {X}: 要确认，请运行 `{a}`，{X}
or use the desk, or POST /v1/shop/confirm with {a}.:
  也可以在工作台确认，或向 POST /v1/shop/confirm 发送 {a}。
'{k} claims stay at {b} until the gates to {c} pass. `zhanggui claims report` shows which have not. To go ahead without them, run `{d}`.':
  在通过升到 {c} 的各项条件之前，{k} 理赔仍停在 {b}。`zhanggui claims report` 会列出未通过的条件。要跳过这些条件，请运行 `{d}`。
'{k} has errors, so nothing was published:': '{k} 有错误，所以没有发布：'
'{k} cannot be served:': '{k} 有错误，无法营业：'
Version {n}, the last good one, is served until it is mended.:
  改正之前，继续使用上一个正确的版本（第 {n} 版）。
Version {n} of {a} is published to {b}: '{a} 的第 {n} 版已发布到 {b}'
this store belongs to the shop {a}, and the folder is the shop {b}. Serve that shop's folder (--shop), or give this one its own --data or --redis-url.:
  这个数据库属于店铺 {a}，而文件夹是店铺 {b} 的。请用 --shop 指定那家店的文件夹，或给这家店单独的 --data 或 --redis-url。

# Wording
the evidence for {a} expired on {b}: '{a} 的证明已于 {b} 到期'
'{x}: a risk: {y}. {z}': '{x}：有风险：{y}。{z}'
'{x}: in need of evidence: {y}. {z}': '{x}：需要证据：{y}。{z}'
'{x} Without {y} it means something else, so shoppers are offered staff instead':
  '{x}删去 {y} 会改变原意，所以 AI 客服会改为请顾客联系人工'
'{x} states a price: {y}. Shoppers are not told this, as prices come only from quotes':
  '{x}写了价格：{y}。这不会告诉顾客，因为价格只从报价里来'
the shop's name: 店铺名称
the answer to {k}: “{k}”的回答
the name of {k}: '{k} 的名称'
the title of {k}: '{k} 的名称'
the description of {k}: '{k} 的描述'
the selling points of {k}: '{k} 的卖点'
a selling point of {k}: '{k} 的卖点'
the attributes of {k}: '{k} 的参数'
'{k} has no letter or figure, so it could never be found': '{k} 里没有文字或数字，永远不会被查到'
unknown pack {a}; the packs are {b}: 没有 {a} 这个规则包；现有的是 {b}

# Templates
nothing is said by {a}: 没有用到 {a} 这个模板
'this is not a valid template: {a}': 模板的写法不对：{a}
a template takes at most {n} characters: 一个模板最多 {n} 个字符
this template is nested too deeply: 这个模板嵌套得太深
this template could make far too much text: 这个模板可能生成过多的文字
a template can use only if, for, set and macro: 模板里只能用 if、for、set 和 macro
a template cannot raise to a power: 模板里不能做乘方
a template cannot repeat text past {n} characters: 模板里重复的文字不能超过 {n} 个字符
a template's loop cannot be recursive: 模板里的循环不能递归
a loop inside another may go only over a part of the outer one's item: 内层循环只能遍历外层那一项里的内容
a template can call only its own macros and plain methods: 模板只能调用自己的宏和简单的方法
a template cannot use {a} in this way: 模板里不能这样用 {a}
a template cannot call {a}: 模板里不能调用 {a}
a template's macro cannot call a macro: 模板的宏不能再调用宏
a format must be written out, and pad to fewer than 100 characters:
  格式串要直接写出来，补齐的宽度要小于 100

# Claims and orders
past the shadow stage, {a} is required: 过了 shadow 阶段，就必须设置 {a}
price protection is paid in cash: 价保只能以现金赔付
expected an address that starts with https://: 请填以 https:// 开头的地址
'keep secrets out of this file: use ZHANGGUI_CARRIER_TOKENS':
  不要把密钥写在这个文件里：请用 ZHANGGUI_CARRIER_TOKENS
'{ticket} belongs in the path or the query, not in the host':
  '{ticket} 要放在路径或查询参数里，不能放在域名里'
the address must hold {ticket}: 地址里要有 {ticket}
the rows of this order give different totals, so its total is left out:
  这个订单各行的总额不一致，所以没有采用总额
a quantity is at least 1: 数量至少是 1
there is no column called status, 订单状态 or 付款时间: 没有叫 status、订单状态 或 付款时间 的列
the order has no number: 这个订单没有订单号
the shop sells in {a}: 店铺的币种是 {a}
row {n} gives {a} another buyer: 第 {n} 行里，{a} 的买家是另一个人
'{n} unpaid': '{n} 个未付款'
'{n} cancelled or refunded': '{n} 个已取消或退款'
a guest can verify {X} by a whole email or phone: 访客可以凭完整的邮箱或手机号查询其中 {X}
there is no buyer (买家会员名 or buyer id), email or phone for {x}, so no shopper can be shown them:
  有 {x}没有买家会员名、邮箱或手机号，所以顾客查不到它们
'{k} is none of pending, paid, shipped, delivered and cancelled':
  '{k} 不是待付款、已付款、已发货、已签收或已取消'

# A new shop
'the folder cannot be written: {x}': 写不了这个文件夹：{x}
converted from {a} to UTF-8: 已从 {a} 转为 UTF-8
this is a file; name a folder to make: 这是一个文件；请给出要新建的文件夹
the folder already holds {x}, and nothing is overwritten: 文件夹里已经有 {x}，不会覆盖
converting it would overwrite it; rename it first: 转换编码会覆盖它；请先改名
currency {a}, as given: 币种为 {a}，按你的指定
currency {a}, as the catalogue's headers are in Chinese (--currency chooses another):
  商品表的表头是中文，所以币种为 {a}（可以用 --currency 另选）
currency {a}, as the catalogue's headers are not in Chinese (--currency chooses another):
  商品表的表头不是中文，所以币种为 {a}（可以用 --currency 另选）
currency {a}, the default (--currency chooses another): 币种默认为 {a}（可以用 --currency 另选）
assumed language {a}, time zone {b}; prices include tax: 暂定语言为 {a}，时区为 {b}；价格含税
assumed language {a}, time zone {b}; prices do not include tax: 暂定语言为 {a}，时区为 {b}；价格不含税
Nothing was written.: 没有写入任何文件。
bring in your products first: 请先导入商品
'Made {a} with {x}. Look over its shop.yaml, then:': 已生成 {a}，有 {x}。请看一下它的 shop.yaml，然后：
try it in the terminal: 在终端里试聊
serve it: 开始营业
after each edit: 每次修改后检查
play the conversations in its tests.yaml: 运行 tests.yaml 里的对话
'grant these permissions, and connect again: {a}': 请授予这些权限，然后重新连接：{a}
the store charges {a}, but shop.yaml says {b}: 网店的币种是 {a}，shop.yaml 里却是 {b}
the store has no products yet: 网店里还没有商品
the address must start with https://: 地址要以 https:// 开头
'{k} is not an origin, such as https://shop.example':
  '{k} 不是网站地址，请写成 https://shop.example'

# Reports
Warning: 提醒
Error: 错误
Promotions: 优惠
Under half price or cost: 低于半价或成本
Final prices: 到手价
'{n} more, which `check --json` lists': 另有 {n} 条，可以用 `check --json` 查看

# The console's forms
'an offer would no longer hold: {x}': 这样改，有一个优惠就不成立了：{x}
'the bargaining limits do not fit: {x}': 与议价授权不符：{x}
a product has 1 to {n} variants with a price: 一个商品要有 1 到 {n} 个带价格的规格
another variant has these options: 已有一个规格与此相同
write the id in letters and digits, such as T001: 编号请用字母和数字，如 T001
a sale price must be lower than the price: 促销价要低于价格
another offer has a code that reads as {a}: 已有优惠用了 {a} 这个优惠码
these goods already have bargaining limits: 这些商品已经有议价授权了
'{k} states a price; leave it out, as shoppers get prices only from quotes':
  '{k} 是商品价格；请删去，价格只从报价里来'
