"""Decides which catalogue columns shoppers may see. A doubtful column is hidden."""

import re
from collections.abc import Iterable, Sequence
from difflib import get_close_matches
from functools import lru_cache

from language.normal import normal
from shop.files.context import format_list
from shop.files.formats.headers import layout
from shop.files.formats.markup import plain_text
from shop.files.formats.tables import Row, Table
from shop.files.problems import BadFile
from shop.parsing.values import header_key

_INTERNAL = re.compile(
    r"^[_#]|成本|进货|拿货|采购|供应|供货|货源|厂家|毛利|利润|利率|净利|佣金|提成|分成"
    r"|扣点|支出|工资|上家|档口|1688"
    r"|返点|返利|折扣|批发|分销|结算|预算|底线|备注|内部|保密|仓|库|货架|销量|销售|已售|退货|负责|联系|电话"
    r"|手机号|微信|序号|编码|条码|条形码|创建|更新|修改|运费|图片|视频"
    r"|cost|margin|markup|profit|wholesale|suppl|vendor|commission|discount|rebate|expense|payout"
    r"|floor|internal|private|secret|confiden|remark|comment|warehouse|stock|inventory|purchas"
    r"|contact|e-?mail|barcode|created|updated|modified|revenue|image|landed|bought|sourced? from"
    r"|\b(?:cogs?|msrp|rrp|map|fob|paid|buy|sold|sales|memo|meta|bin|tax|phone|seo|id|no)\b"
)
_DOUBTFUL = re.compile(
    r"[价费款¥$€£]\b|价格|单价|金额|[(\[]元|price|pricing|note|\b(?:fees?|usd|rmb)\b"
)
_SERVICE = (
    r"赠品|赠送|礼品|配件|附件|辅材|耗材|滤芯|安装|维修|保修|质保|延保|保养|售后|故障|三包"
    r"|\b(?:gifts?(?! card)|freebies?|parts?|spares?|accessor(?:y|ies)|consumables?|filters?"
    r"|install(?:ation)?|assembly|repairs?|maintenance|warrant(?:y|ies)|guarantee"
    r"|troubleshooting)\b"
)
_SERVICE_FEE = re.compile(
    rf"(?:{_SERVICE})(?:服务|材料|上门|人工|更换|及|与| )*"
    r"(?:收费|费|价格|价目|价值|零?售价|(?:retail )?pric|fee|charge)"
)
_ANY_PRICE = re.compile(r"价|款\b|金额|pric")
_SECRET_IN_CELL = re.compile(
    r"(?:(?<!使用|运行|维护)成本|进货?价|底价|拿货|采购价|供货价|批发价|结算价?|毛利|利润|佣金|提成|返点"
    r"|\b(?:our cost|costs? (?:price|us)|unit cost|landed|wholesale|margin|markup|commission"
    r"|floor price|we pay))(?:[价格率约为是仅 :=¥$€£(]|is|of){0,5}\d"
    r"|(?:供应商|供货商|货源|\bsupplier)\s?:"
)
_MEASURE = re.compile(
    r"[重容含]量|净重|噪音|功率|转速|尺寸|尺码|码数|能效|年份|页数|[长宽高厚]度|直径|电压|型号"
    r"|weight|capacity|volume|noise|power|size|length|width|height|depth|year|pages|model|voltage"
    r"|\((?:[cm]?m|k?g|m?l|db|k?w|v|oz|lbs?|in|分贝|公斤|千克|克|厘米|毫米|米|毫升|升|瓦|天|月|年)\)"
)
_PERIOD = re.compile(r"年限|[年月天]数|months|days")
_MONEY = re.compile(r"[¥$€£]\s*\d|\d\s*(?:[元块€]|rmb|usd|cny|eur)|(?:rmb|usd|cny|eur)\s*\d")
_FIGURE = re.compile(r"[-\d.,%\s]+")

_SECRET_FIELDS = ("cost", "floor")
_QUOTED_FIELDS = ("price", "sale_price", "stock")
_PROSE_FIELDS = (
    "description",
    "summary",
    "selling_points",
    "brand",
    "aliases",
    "short_name",
    "url",
    "image",
)


class Visibility:
    """Applies `columns` in shop.yaml, and the defaults, to one catalogue sheet."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self._choice = choice = table.profile.columns
        self._names = set(table.headers)
        self._withheld: dict[str, None] = {}
        self._attribute_columns: list[int] = []
        for name in choice.show:
            self._refuse_showing(name)
        for field, columns in table.columns.items():
            if field in _PROSE_FIELDS:
                columns[:] = (at for at in columns if not choice.hides(table.headers[at]))
            elif field not in _SECRET_FIELDS:
                self.refuse_hiding(columns if field == "option" else columns[:1])
        table.columns = {field: columns for field, columns in table.columns.items() if columns}

    def attribute_columns(self, descriptive: Sequence[int] = ()) -> list[int]:
        """Return the columns to keep as attributes: descriptive, service or listed in `show`."""
        table = self._table
        known = {at for columns in table.columns.values() for at in columns}
        told = {table.columns[field][0] for field in _PROSE_FIELDS if field in table.columns}

        def is_shown(at: int, name: str) -> bool:
            if self._choice.hides(name) or at in told:
                return False
            if self._choice.shows(name) or at in descriptive:
                return True
            return at not in known and is_service(name, (row.cells[at] for row in table.rows))

        self._attribute_columns = [
            at for at, name in enumerate(table.headers) if is_shown(at, name)
        ]
        return self._attribute_columns

    def shows(self, name: str, value: str, *, published: bool | None = None) -> bool:
        """Return whether to keep an attribute. `published` is the store's own visibility flag."""
        self._names.add(name)
        if published is None:
            published = not _is_doubtful(name, value) or is_service(name, [value])
        if (published or self._choice.shows(name)) and not self._choice.hides(name):
            return True
        self._withheld[name] = None
        return False

    def refuse_hiding(self, columns: Sequence[int]) -> None:
        for name in filter(self._choice.hides, (self._table.headers[at] for at in columns)):
            message = f"columns.hide: {name} cannot be hidden, as quotes and offers depend on it"
            raise BadFile.at("shop.yaml", message)

    def report(self) -> None:
        table = self._table
        if shown := [table.headers[at] for at in self._attribute_columns]:
            table.note(f"shoppers may be told these columns: {format_list(shown, 30)}")
        if secret := [table.header(field) for field in _SECRET_FIELDS if field in table.columns]:
            table.note(f"used for pricing, and never shown: {format_list(secret)}")
        if self._withheld:
            table.note(f"attributes left out: {format_list(self._withheld)}")
        table.note_left_out(also_used=[*self._attribute_columns, *table.columns.get("option", ())])
        table.note("to change what is shown, add to shop.yaml: columns: {show: [A], hide: [B]}")
        keys = set(map(header_key, self._names))
        for name in (*self._choice.show, *self._choice.hide):
            if header_key(name) not in keys:
                near = get_close_matches(name, self._names, 1, 0.5)
                hint = f"; should it be {near[0]}?" if near else ""
                table.context.warn("shop.yaml", f"columns: {table.file} has no column {name}{hint}")

    def _refuse_showing(self, name: str) -> None:
        layouts = (self._table.layout, layout("plain"))
        for known in filter(None, (each.field_of(name) for each in layouts)):
            if known[0] in _SECRET_FIELDS:
                message = f"columns.show: {name} is the {known[0]}, which is never shown; remove it"
                raise BadFile.at("shop.yaml", message)
            if known[0] in _QUOTED_FIELDS:
                message = f"columns.show: remove {name}; prices and stock come only from quotes"
                raise BadFile.at("shop.yaml", message)


def attributes_in(rows: Sequence[Row], columns: Sequence[int]) -> dict[str, str]:
    """Return each column's first value in a product's rows, by header."""
    return {
        row.table.headers[at]: plain_text(row.cells[at], links=True)
        for at in columns
        for row in reversed(rows)
        if row.cells[at]
    }


def is_descriptive(header: str, cells: Iterable[str]) -> bool:
    """Return whether a column describes the goods and is safe to show.

    A numeric column could hold costs, so its header must name a measurement.
    """
    values = set(cells) - {""}
    if not header or not values or any(_is_doubtful(header, value) for value in values):
        return False
    return _MEASURE.search(_words(header)) is not None or not _are_figures(values)


def is_service(header: str, cells: Iterable[str]) -> bool:
    """Return whether a column is about gifts, parts, installation, repair or warranty, fees and
    all.
    """
    name = _words(header)
    if not re.search(_SERVICE, name) or _INTERNAL.search(name):
        return False
    if _ANY_PRICE.search(_SERVICE_FEE.sub("", name)):  # such as 配件出厂价, or a dealer price
        return False
    values = set(cells) - {""}
    if not values or any(_SECRET_IN_CELL.search(normal(value)) for value in values):
        return False
    return not _are_figures(values) or any(
        named.search(name) for named in (_SERVICE_FEE, _MEASURE, _PERIOD)
    )


def _is_doubtful(name: str, value: str) -> bool:
    """Return whether an attribute sounds like the merchant's own business, or holds money."""
    if _sounds_doubtful(name):
        return True
    return bool(_MONEY.search(text := normal(value)) or _SECRET_IN_CELL.search(text))


def _are_figures(values: set[str]) -> bool:
    return 2 * sum(_FIGURE.fullmatch(value) is not None for value in values) >= len(values)


@lru_cache(maxsize=1024)
def _sounds_doubtful(name: str) -> bool:
    return bool(_INTERNAL.search(words := _words(name)) or _DOUBTFUL.search(words))


def _words(name: str) -> str:
    return re.sub(r"(?<=.)_", " ", normal(name))
