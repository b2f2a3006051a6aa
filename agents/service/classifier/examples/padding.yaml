# Words that change nothing about what a message asks. Training adds them to copies of the
# examples, so that a greeting, a product's name or an id does not sway the reading.
# Those under `angry` and `anxious` change the emotion, and leave the intent as it was.
zh:
  before: [你好, 您好, 亲, 亲亲, 在吗, 老板, 请问, 你好请问, 好的, 嗯, 嗯嗯, 哦, 哦哦, 那, 对, 是的,
    不是, 好吧, 谢谢, 麻烦问下, 我想问一下, 不好意思, 对了, 还有, 就是, 那个, 这个, 知道了, 可以]
  after: [亲, 啊, 呀, 呢, 哦, 哈, 谢谢, 麻烦了, 在吗, 老板, 你好, 好的, 请回复, 人呢]
  names: [冲锋衣, 冲锋衣L码, 黑色XL, 羽绒服, 抓绒衣, 登山鞋, 背包, 帽子, 袜子, 牛仔裤, 连衣裙, 衬衫,
    洗衣机, 滚筒洗衣机10公斤, 波轮洗衣机, 冰箱, 空调, 电视, 电饭煲, 手机, 耳机, 笔记本, 吹风机,
    面霜, 保湿面霜, 精华液, 口红, 面膜, 防晒霜, 洗面奶, 洗发水, 沐浴露, 洗衣液, 抽纸, 湿巾, 棉柔巾,
    纸尿裤, 毛巾, 保温杯, 茶壶, 茶叶, 龙井, 每日坚果, 红枣, 核桃, 瓜子, 月饼, 饼干, 牛肉干, 蜂蜜,
    大米, 奶粉, 咖啡, SKU_88921, SKU_10457, 这款, 第二个, "538201947733"]
  angry: [气死我了, 太过分了, 搞什么鬼, 真是服了, 太坑了, 什么玩意, 烦死了, 太离谱了, 真垃圾, 妈的,
    有没有搞错, 太气人了, 坑人, 真无语, 太差劲了, 骗人的吧, 什么破东西, 火大, 太失望了, 有完没完]
  anxious: [急, 很急, 急死了, 挺着急的, 我很着急, 在线等急, 怎么办啊, 好担心, 来不及了, 求求了,
    急用, 拜托拜托, 我赶时间, 好慌]
en:
  before: [hi, hello, hey there, hi there, good morning, ok, okay so, great, thanks, "yes", well,
    hmm, sorry, please, sir, excuse me, hello how are you, I see, sounds good, one more thing]
  after: [please, pls, thanks, thank you, sir, then, though, for me, ok, mate]
  names: [jacket, the rain jacket in L, chambray shirt, hoodie, beanie, backpack, boots, mug, scarf,
    washing machine, mattress, pillow, whey protein, multivitamin, face cream, lipstick, sofa,
    table, bike, phone, camera, SKU_88921, this one]
  angry: [this is ridiculous, what the hell, damn it, I am furious, unacceptable, wtf, what a joke,
    I'm so angry, I'm fed up, this is terrible, so annoying, this sucks]
  anxious: [it's urgent, I'm worried, asap, I'm panicking, I'm so anxious, urgently, I'm desperate,
    I'm in a hurry, I'm scared]
