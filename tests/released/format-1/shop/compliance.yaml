# What this shop adds to the built-in advertising rules. See docs/compliance.md.
terms: [清仓甩卖, 亏本]  # words that this shop never uses

# A claim that needs proof may be made as worded here, until its proof expires.
evidence:
  - claim: 好评率98%
    source: 本店订单评价统计报告 DEMO-001（虚构）
    expires: 2099-12-31
