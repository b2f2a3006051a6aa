# The nouns that an unquoted gift's name of several words may end in. Both languages put the noun
# last, so a name that ends otherwise may have a condition run on to it.
en: >-
  accessory adapter apron backpack badge bag ball balloon balm band bandana bar basket battery
  bean beanie bear bell belt bib blanket blender board book booklet bookmark bottle bowl box bracelet
  brush bundle cable calendar candle candy cap carabiner card case catalog chain charger charm
  chew chocolate cleaner cleanser clip cloth coaster coffee collar comb conditioner container
  cookbook cookie cord coupon cover cream credit cube cup cushion cutter decal diffuser dish drink
  dryer earbud earring ebook engraving fan figure figurine filter flashlight flask flower frame
  gel gift glass gloss glove goodie grinder guide hanger hat headband holder hoodie hook jar
  journal kettle key keychain keyring kit knife lace lamp lanyard leash lid light liner lipstick
  lock lotion magazine magnet mascara mask mat mini mirror mist mitt moisturiser moisturizer mouse
  mug napkin necklace notebook notepad oil opener organiser organizer ornament pack packet pad pan
  patch pen pencil pendant perfume photo pick pillow pillowcase pin planner plant plate plush
  plushie polish postcard poster pot pouch print protector pump puzzle rack refill ribbon ring
  roller rope sachet sample sampler sauce scarf scoop scrub scrunchie seed serum set shaker
  shampoo sharpener sheet shirt sleeve slipper snack soap sock spatula speaker sponge spoon spray
  stand stick sticker strap straw sunglasses swatch tag tape tea tee thermometer tie timer tin
  toner tool toothbrush torch tote towel toy tray treat tube tumbler umbrella vase voucher wallet
  warranty wash wax wipe wrap wrapping wristband

zh: >-
  袋 包 盒 箱 杯 壶 瓶 罐 碗 盘 碟 盆 桶 篮 锅 勺 筷 叉 刀 铲 剪 刷 梳 镜 伞 扇 灯 烛 巾 袜 帽 毯 枕 被 垫 布 纸
  膜 壳 套 罩 扣 链 绳 带 环 圈 夹 钩 架 板 棒 球 线 贴 笔 本 书 册 历 画 章 偶 仔 器 具 机 表 钟 锁 铃 筒 椅 凳 柜
  液 霜 乳 膏 皂 露 剂 油 水 蜜 泥 棉 茶 酒 糖 饼 糕 果 干 片 酱 米 面 粮 砂 花 券 芯 尺 秤 扑 蛋 奶 豆 料 签 框 托
  礼品 赠品 样品 饰品 礼物 小样 中样 试用装 旅行装 体验装 替换装 补充装 试吃装 正装 套装 周边 配件 挂件 摆件 挂饰
  吊坠 手办 盲盒 娃娃 小熊 海报 贺卡 礼品卡 购物卡 充值卡 月卡 年卡 运费险 延保 拖鞋 雨衣 围裙 t恤 头盔 护膝 护腕
  口红 唇釉 精华 喷雾 香薰 散粉 奶粉 洗衣粉 凝珠 咖啡 零食 巧克力 猫条 罐头 插头 充电头 刷头 电池 电源 充电宝 鼠标
  音响 滤网 抹布 拖把 枕头 对联 春联
