en:
  between: " "
  too_early: It is too early to tell.
  inconclusive: The experiment was stopped before it could tell the arms apart.
  winner: "“{winner}” wins on conversion."
  ahead: "“{arm}” converts {low:.1f} to {high:.1f} more buyers in 100 than “{control}”."
  behind: "“{arm}” converts {low:.1f} to {high:.1f} fewer buyers in 100 than “{control}”."
  unsure: "“{arm}” may convert anything from {down:.1f} fewer to {up:.1f} more buyers in 100 than “{control}”."
  too_few: A comparison needs {buyers} buyers in each arm, and {converted} in the two who paid.
  one_arm: There is only one arm, so there is nothing to compare.
  sample_ratio_mismatch: >-
    Do not trust these figures: buyers are not split as the weights say. Check that the storefront
    asks for every buyer's assignment before it sends them to either bot.
  simulated: These shoppers were simulated. Their figures say nothing about what sells.
zh:
  between: ""
  too_early: 现在下结论还太早。
  inconclusive: 实验已停止，未能分出高下。
  winner: 「{winner}」的转化率胜出。
  ahead: 每 100 位买家，「{arm}」比「{control}」多成交 {low:.1f} 到 {high:.1f} 位。
  behind: 每 100 位买家，「{arm}」比「{control}」少成交 {low:.1f} 到 {high:.1f} 位。
  unsure: 每 100 位买家，「{arm}」比「{control}」可能少成交 {down:.1f} 位，也可能多成交 {up:.1f} 位。
  too_few: 每组至少要有 {buyers} 位买家、两组合计 {converted} 位付款，才能比较。
  one_arm: 只有一个分组，无从比较。
  sample_ratio_mismatch: 这些数字不可信：各组人数与权重不符。请检查店铺前端是否先为每位买家查询分组，再交给对应的机器人。
  simulated: 这些是模拟买家，数字不能说明哪种方案更能成交。
