"""Maps each marketplace's status words to our order and refund statuses."""

import re
from typing import Literal

from language.normal import normal
from shop.files.formats.tables import Row
from shop.orders.order import Status

# "some" is a refund of part of the amount, or after-sales that may have ended in one.
Refund = Literal["all", "some", "none"]

_DROPPED_REQUEST = (
    "(退款|退货|售后)(申请)?已?(关闭|取消|撤销|失败)|(取消|撤销|拒绝)(退款|退货|售后)"
)

# The first that matches wins: 卖家已发货，等待买家确认 is shipped, and 未付款 is not paid.
_REFUNDS: dict[Refund, str] = {
    "some": "部分已?退|partial(ly)?.refund|售后已?(完成|成功)",
    "all": "退[款货]已?(成功|完成)|成功退款|已(全额)?退[款货]|^全额退款$"
    "|^(wc-|fully.)?refunded|^returned|^full.refund$|^refund.(complete|succe)",
    "none": f"{_DROPPED_REQUEST}|退[款货]中|处理中|等待|待(买家|商家|卖家|退)|拒绝"
    "|pending|requested|rejected|declined|denied",
}
_STATUSES: dict[Status, str] = {
    "cancelled": "关闭|取消|删除|未成交|拼[单团](未成功|失败)|cancel|void|failed|expired",
    "pending": "[待未](付款|支付)|待[支付]*尾款|等待买家付款|延迟付款|^新订单"
    "|pending|unpaid|on.hold|authorized|partially.paid|awaiting.payment",
    "delivered": "交易(成功|完成)|已(完成|签收|收货|确认收货|送达|妥投)|^完成|[待已]评价"
    "|^delivered|^(wc-)?completed?",
    "shipped": "已(发货|出库|揽收)|部分发货|待(买家)?(确认)?(收货|签收)|(运输|配送|派送)中"
    "|^(partially.)?shipped|^fulfilled|in.transit|out.for.delivery",
    "paid": "已(付款|支付|成团)|处理中|待(出库|成团|配货)|(备货|配货|拼团|拼单|退款|售后)中"
    "|锁定|暂停|[待未]发货|等待卖家发货|部分已?退款"
    "|^paid|processing|partially.refunded|awaiting.shipment",
}


def refund_of(row: Row) -> Refund | None:
    """Return how much of a row was refunded. "none" is an open or withdrawn request."""
    said = {_refund(row[field]) for field in ("after_sales", "status", "payment")}
    if "some" in said or "all" in said:
        return "some" if "some" in said else "all"
    return _refund(row["after_sales"])


def status_of(row: Row) -> Status:
    """Return a row's status from its status columns and dates, ignoring refunds."""
    if row["cancelled_at"]:
        return "cancelled"
    status = row.read("status", _status) or row.read("payment", _status)
    if status is None:
        status = "paid" if row["paid_at"] else "pending"
    if status == "paid" and row["delivered_at"]:
        return "delivered"
    sent = row["shipped_at"] or re.search(_STATUSES["shipped"], normal(row["fulfilment"]))
    return "shipped" if status == "paid" and sent else status


def _refund(text: str) -> Refund | None:
    said = normal(text)
    return next((refund for refund, words in _REFUNDS.items() if re.search(words, said)), None)


def _status(text: str) -> Status:
    if _refund(text) == "all":
        return "cancelled"
    said = re.sub(_DROPPED_REQUEST, "", normal(text)) or "paid"
    for status, words in _STATUSES.items():
        if re.search(words, said):
            return status
    raise ValueError(f"{text!r} is none of pending, paid, shipped, delivered and cancelled")
