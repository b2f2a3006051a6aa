# 范围最小的一行生效；没有写到的地区不配送。
- to: 中国
  fee: 0
  days: 3

- to: [成都, 重庆, 武汉, 郑州, 沈阳]  # 有仓库的城市
  fee: 0
  days: 1

- to: [新疆, 西藏, 青海, 香港, 澳门, 台湾]
  fee: 15
  free_from: 399
  days: 7

- to: [乌鲁木齐, 拉萨, 西宁]
  fee: 0
  days: 5

- to: [那曲, 阿里地区, 三沙]
  served: no
