# 顾客的模糊说法对应哪项商品数据。写法见 docs/planner.md。
- name: 安静
  attributes: [噪音]
  at_most: 52分贝

- name: 大容量
  attributes: [容量]
  at_least: 10公斤
