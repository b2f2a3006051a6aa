memory.back: 欢迎回来！您 {{ day }}看的是{{ title }}。
memory.go_on: 您上次看的是{{ title }}。
memory.your_words: 记得您说过：「{{ words }}」
memory.requoted: 价格按现在的活动重新算过了。
memory.offer_requote: 要按现在的活动再算一下价格吗？
memory.tap.requote: 这个多少钱
