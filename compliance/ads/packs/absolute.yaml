words:
  SCOPE: 全网 全国 全球 世界 史上 行业
rules:
  - category: absolute
    article: 广告法第9条第3项
    advice: 有绝对化用语的风险，请改为具体、可核实的描述。
    match: |
      SCOPE? *顶级|极品|国家级|最高级|最佳|遥遥领先|最便宜|100%有效
      SCOPE *最 好|低|低价
      SCOPE? SCOPE|销量 *第一|no1
