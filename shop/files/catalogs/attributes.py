"""Which of a sheet's further columns a shopper may be told about. In doubt, none."""

import re
from collections.abc import Iterable
from functools import lru_cache

from language.normal import normal

_INTERNAL = re.compile(
    r"^[_#]|[价费款¥$€£]\b|成本|价格|单价|金额|进货|拿货|采购|供应|供货|货源|厂家|毛利|利润|利率|净利|佣金|提成"
    r"|返点|返利|折扣|批发|分销|结算|预算|底线|备注|内部|保密|仓|库|货架|销量|销售|已售|退货|负责|联系|电话"
    r"|手机号|微信|序号|编码|条码|条形码|创建|更新|修改|运费|[(\[]元|图片|视频"
    r"|cost|price|pricing|margin|markup|profit|wholesale|suppl|vendor|commission|discount|rebate"
    r"|floor|internal|private|secret|confiden|note|remark|comment|warehouse|stock|inventory|purchas"
    r"|contact|e-?mail|barcode|created|updated|modified|revenue|image"
    r"|\b(?:cogs?|msrp|rrp|map|fob|fees?|paid|buy|sold|sales|memo|meta|bin|tax|phone|seo|id|no|usd|rmb)\b"
)
_MEASURE = re.compile(
    r"[重容含]量|净重|噪音|功率|转速|尺寸|尺码|码数|能效|年份|页数|[长宽高厚]度|直径|电压|型号"
    r"|weight|capacity|volume|noise|power|size|length|width|height|depth|year|pages|model|voltage"
    r"|\((?:[cm]?m|k?g|m?l|db|k?w|v|oz|lbs?|in|分贝|公斤|千克|克|厘米|毫米|米|毫升|升|瓦|天|月|年)\)"
)
_MONEY = re.compile(r"[¥$€£]\s*\d|\d\s*(?:[元块€]|rmb|usd|cny|eur)|(?:rmb|usd|cny|eur)\s*\d")
_FIGURE = re.compile(r"[-\d.,%\s]+")


def is_internal(name: str, value: str) -> bool:
    """Whether an attribute sounds like the merchant's own business, or holds money."""
    return _sounds_internal(name) or _MONEY.search(normal(value)) is not None


def is_public(header: str, cells: Iterable[str]) -> bool:
    """A column of bare figures could be costs under any name, so it must name its measure."""
    values = set(cells) - {""}
    if not header or not values or any(is_internal(header, value) for value in values):
        return False
    figures = sum(_FIGURE.fullmatch(value) is not None for value in values)
    return _MEASURE.search(normal(header)) is not None or 2 * figures < len(values)


@lru_cache(maxsize=1024)
def _sounds_internal(name: str) -> bool:
    return _INTERNAL.search(re.sub(r"(?<=.)_", " ", normal(name))) is not None
