"""System lines that a marketplace puts into a chat, which no shopper typed."""

import re

from language.normal import normal

_LABELLED = re.compile(
    r"[\[【(]?(?:系统|平台|交易|订单|物流)(?:消息|通知|提示|提醒)[\]】):]"
    r"|[\[(]?(?:system(?: message| notice| notification)?|automated message|auto-?reply)[\]):]"
)
_BRACKETED = re.compile(r"(?:[\[【][^\[\]【】]+[\]】][ 。.]*)+")
_EVENT = re.compile(
    r"(?:[买卖商]家|用户|[顾访]客|客户|对方|您)已?.{0,4}"
    r"(?:付款|支付|收货|发货|下单|拍下|退[款货]|评价|取消|关闭|修改|申请|撤[回销]|进入|离开|浏览|发起|同意|拒绝)"
    r"|(?:交易|订单|退款|退货|售后|支付|付款|会话|包裹|快件|评价).{0,4}(?:成功|关闭|完成|取消|超时|结束|失败|已.)"
    r"|已(?:付款|支付|发货|签收|拍下|下单|退款|收货|评价|读)|待(?:付款|发货|收货)|确认收货|撤回了|转[接交]给"
    r"|\b(?:buyer|seller|customer|user|visitor|order|payment|refund|return|transaction|item|parcel"
    r"|package|delivery|chat|conversation|session|message|offer|dispute)\b.{0,40}"
    r"\b(?:(?:confirm|complet|clos|cancell?|plac|receiv|shipp|deliver|request|issu|approv|creat"
    r"|join|end|expir|delet|recall|accept|declin|open|fail|refund|process|transferr)ed"
    r"|paid|left|successful|complete)\b"
)
# Without brackets, only the platform's third-person voice tells a notice from a shopper's words.
_THIRD_PERSON = re.compile(
    r"(?:买家已|买家确认收货|对方撤回了|(?:the )?buyer (?:has )?[a-z]+(?:ed|id)\b)"
)
_SPOKEN = re.compile(
    r"[?吗呢吧]|怎么|为什么|为啥|多少|什么|我(?!已)|\b(?:i|my|me|how|why|when|what|where)\b"
)


def is_notice(text: str) -> bool:
    """Return whether a whole message is a system line, such as one that an order was paid."""
    plain = normal(text).strip()
    if _LABELLED.match(plain):
        return True
    framed = _BRACKETED.fullmatch(plain) or _THIRD_PERSON.match(plain)
    return bool(framed and _EVENT.search(plain) and not _SPOKEN.search(plain))
