import pytest

from language.messages.notices import is_notice

NOTICES = """
[买家确认收货，交易成功] | [买家已付款] | 【卖家已发货】 | [我已拍下，待付款]
[我已付款，等待你发货]
[交易关闭] | ［退款成功］ | [買家已付款，等待賣家發貨] | [买家发起了退款申请] | [对方撤回了一条消息]
[订单已取消] | 【系统消息】您的订单已签收 | 系统提示：会话已结束 | 买家已付款，等待卖家发货
[卖家已修改价格] | [用户进入会话] | [Order #1042 has been shipped] | [Buyer confirmed receipt]
[Payment received] | [System] The chat was transferred | Buyer has paid | [Refund issued]
"""
SPOKEN = """
[微笑] | [微笑]多少钱 | 已付款[玫瑰] | [捂脸][捂脸] | [图片]
【新品】轻量冲锋衣 有货吗 | 【现货速发】登山鞋
[交易关闭]是怎么回事 | 我已经付款了 | 交易成功了为什么没积分 | 卖家已发货但是没物流 | [订单怎么取消]
系统提示我地址不对 | 买家秀在哪 | [Trail Jacket] is it waterproof?
my order was cancelled | [smile]
[Order shipped] but where is it? | system requirements? | 【买家已付款】那什么时候发
"""


def each(table):
    return pytest.mark.parametrize("text", table.strip().replace("\n", " | ").split(" | "))


@each(NOTICES)
def test_a_system_line_is_a_notice(text):
    assert is_notice(text)


@each(SPOKEN)
def test_a_shoppers_words_are_not(text):
    assert not is_notice(text)
