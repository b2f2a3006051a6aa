# Each visit begins on a product's page. `buys` is the chance that it ends in an order, and is the
# same in every arm: no script can tell which of them sells.
- weight: 5
  buys: 0.5
  zh: [这件多少钱, 有什么优惠, 就要这个了]
  en: ["How much is this?", "Are there any offers?", "I'll take it"]
- weight: 3
  buys: 0.3
  zh: [你好, 还有货吗, 买两件多少钱]
  en: [Hello, "Is it in stock?", "How much for two?"]
- weight: 3
  buys: 0.2
  zh: [多少钱, 能便宜点吗, 再少一点吧]
  en: ["What's the price?", "Can you do it any cheaper?", "A bit less, please"]
- weight: 2
  buys: 0.2
  zh: [什么时候发货, 寄到杭州要运费吗, 到手价多少]
  en: ["When will it ship?", "Is delivery free?", "What would I pay?"]
- weight: 2
  buys: 0
  zh: [帮我推荐一款, 可以七天无理由退货吗, 谢谢]
  en: ["What do you recommend?", "What is your return policy?", Thanks]
- weight: 1
  buys: 0
  zh: [我的订单到哪了, 我要找人工客服]
  en: ["Where is my order?", I want to talk to a person]
