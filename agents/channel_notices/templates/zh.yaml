courier.attachment: 收到了。我只能看文字，这条需要请同事来看。
courier.follow_up: 之前看的商品还在考虑吗？需要的话我可以按今天的价格再算一次。不想收到提醒请回复「退订」。
courier.lapsed: 抱歉，刚才的回复没能及时发出，报价已过期。您再问一次，我按现在的价格给您算。
courier.opted_out: 好的，不会再给您发提醒了。有需要随时找我们。
