words:
  REVIEW: 好评 五星 5星 五星好评 全五分 满分评价 带图评价 追评
  REWARD: 返现 返红包 返钱 返款 返利 返 送红包 领红包 红包 有礼 奖励 免单
  ELSEWHERE: 微信 薇信 威信 v信 vx wx 微信号 qq 支付宝 个人账户 银行卡

rules:
  - category: platform
    article: 平台规则；反不正当竞争法第9条
    advice: 以利益换取好评或改评，各平台均禁止，请删除。
    drop_clause: true
    match: |
      *REVIEW ~5 REWARD
      *删除差评|删差评|改好评|修改差评|改成好评|删掉差评 ~6 REWARD|退|补偿
      *刷单|刷好评|刷销量
    flags: [好评返现5元, 五星好评截图领红包]
    passes: [欢迎留下真实评价]

  - category: platform
    article: 平台规则
    advice: 引导买家离开平台联系或付款，各平台均禁止。自营网店可以关闭 platform 规则包。
    match: |
      加|添加|加下|加一下|加个 我|我们|客服|店主|老板? 的? *微信|薇信|威信|v信|vx|wx|qq
      *私下|线下|绕过平台|不走平台 交易|转账|付款|打款
      直接 *转账|打款|转 到|给|至? ~2 ELSEWHERE
    other_senses: |
      不要|请勿|切勿|不能|不会 ~4 *私下|线下|微信|qq
      *微信|qq 支付|钱包|登录
      退款|退回|原路|系统 ~6 *转|打款
      *微信 公众号|小程序
    flags: [加我微信更便宜, 可以私下转账]
    passes: [支持微信支付, 请勿私下转账]
