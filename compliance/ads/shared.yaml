words:
  DIGIT: 0 1 2 3 4 5 6 7 8 9 一 二 两 三 四 五 六 七 八 九 十 百 千 万 半 几
  INNOCENT: 太极 电极 第一时间 最近 最后 最终
unless: |
  不能承诺|不能保证 ~6 _
shop_term:
  category: shop_term
  article: 店铺自定规则
  advice: 本店的禁用词，请删除或换一种说法。
grammar:
  prose: '[是的了能可会让就都也对吧呢哦啦吗您你我它这那被把很]|\b(?:is|are|it|we|you|this|our|the|will|can)\b'
  pointer: '^|[这那本该此一][款件台个种双瓶盒套]?|[的:：【「]|\b(?:this|our|the) '
  link: '(?:之一)?的'
  lead_in: '[是能可以会]'
