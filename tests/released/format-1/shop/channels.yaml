# 本店在其他平台的售价和优惠。比价时只用这里写明的数字，并告知记录日期。
- name: 天猫旗舰店
  recorded: 2026-12-01
  shipping: 0
  prices:
    SKU_88921: 499
    SKU_88922: 199
    SKU_88923: 89
  promotions:
    - name: 跨店满减
      offer: 每满300减50
    - name: 88VIP 会员折扣
      offer: 95折
      buyers: [88vip]

- name: 京东旗舰店
  recorded: 2026-12-01
  shipping: 0
  prices:
    SKU_88921: 479
    SKU_88922: 169
  promotions:
    - 满400减40
