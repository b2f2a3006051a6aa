# What this shop adds to the built-in advertising rules. See docs/compliance.md.
terms: [清仓甩卖, 亏本]  # words that this shop never uses

# A claim that needs proof may be made as worded here, until its proof expires.
evidence:
  - claim: 除菌率99.9%
    source: 栖澜洗烘一体机高温程序检测报告 DEMO-001（虚构）
    expires: 2099-12-31
