# What the send path says when no other text may go out. These lines hold nothing of a merchant's,
# a shopper's or a model's: only a signed total.
zh:
  price: 到手价 {total}。
  partial_price: 合计 {total}，税费或运费以结算页为准。
  handoff: 已为您转人工客服，请稍等。
  other: 抱歉，这个问题我暂时答不上来。您可以换个说法，或回复「转人工」联系客服。
en:
  price: That comes to {total}.
  partial_price: That comes to {total}, before any tax or shipping added at checkout.
  handoff: I've passed this conversation to our team.
  other: Sorry, I can't answer that right now. You can try other words, or ask for a person.
