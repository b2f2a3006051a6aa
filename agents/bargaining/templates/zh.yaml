# No line holds an amount: the price follows, from the signed quote.
bargain.opening:
  - 看您诚心要，我给您让一点。
  - 这样吧，我先给您让一些。
bargain.counter:
  - 那我再让一步，您看这个价行不行。
  - 我又算了算，还能给您再少一点。
  - 再给您让一点，空间真的不多了。
bargain.counter.brief: >-
  顾客在还价，我们刚重新报了价。用一句话客气地请顾客看看下面的新报价。不要答应任何条件，不要提任何数字、赠品或优惠。
bargain.gift: 那我给您加一份赠品，已经写进报价里了。
bargain.accepted:
  - 行，就按这个价。
  - 好，这个价可以。
bargain.already_lower: 不用那么多，现在的价格比您说的还低。
bargain.held:
  - 实在抱歉，这个价我没法再让了。
  - 理解您想再省一点，不过我只能给到这个价。
  - 这个价我确实让不动了，还请您体谅。
bargain.held.brief: &declining >-
  顾客在还价，价格不能再降。用一句话客气地婉拒，不要答应任何条件，不要提任何数字、赠品或优惠；价格随后另有说明。
bargain.held_unless:
  - 光降价的话，我让不动了。
  - 条件不变的话，我只能给到这个价。
bargain.held_unless.brief: *declining
bargain.other_terms: 付款和合作方式只能按店里的规定来，我没法另外约定。
bargain.no_gift:
  - 抱歉，赠品我没法再加了。
  - 另外加赠品我做不了主，还请您体谅。
bargain.too_few: 这款要 {{ units }} 件起才能另外谈价，数量够了您再告诉我。
bargain.too_soon: 抱歉，这一单至少要留 {{ days }} 天，您要的时间我答应不了。时间能宽限的话，我们再谈。
bargain.out_of_rounds: 我能让的就到这里了，再往下得请同事来定。刚才谈的情况我会一并转过去。
bargain.deal_breaker: 这个条件我不能答应，得请同事来跟您谈。下面的价格不含这个条件。
bargain.withdrawn.slower_delivery: 晚发货的约定给您取消了，为此让的那部分也一并收回。
bargain.withdrawn.prepayment: 先付全款的约定给您取消了，为此让的那部分也一并收回。

bargain.ask.prepayment: 如果您能先付全款，我还可以再让一些。
bargain.ask.slower_delivery: 如果您不急，能接受 {{ number }} 天内发货，我还可以再让一些。
bargain.ask.quantity: 如果您要 {{ number }} 件以上，单价还可以再商量。
bargain.reply.prepayment: 我可以先付全款，再便宜点
bargain.reply.slower_delivery: 我可以等{{ number }}天，再便宜点
bargain.reply.quantity: 买{{ number }}件，再便宜点
