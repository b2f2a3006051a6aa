"""Finding names, street addresses, contacts and identity numbers, in Chinese and English."""

import re

from language.messages.references import read_contacts
from language.spans import Span, mask_spans

SURNAMES = (
    "王李张刘陈杨黄赵吴周徐孙马朱胡郭何林罗郑梁谢宋唐许韩冯邓曹彭曾肖田董袁潘蒋蔡余杜叶程苏魏吕丁"
    "沈姚卢姜崔钟谭陆汪范廖贾夏韦邹孟熊秦邱江尹薛闫雷侯龙陶黎贺顾毛郝龚邵"
    "張劉陳楊黃趙吳孫馬羅鄭謝許韓馮鄧蕭葉蘇呂盧鍾譚陸賈"
)
# These also begin everyday words, so they count only beside a label, an address or a contact.
_RARER_SURNAMES = (
    "高任于方石金付傅白段史万钱严覃武戴莫孔向汤常温康施文牛樊葛邢安齐易乔伍庞颜倪庄聂章鲁岳翟殷詹申"
    "欧耿关兰焦俞左柳甘祝包宁尚符舒阮柯纪梅童凌毕单季裴霍涂苗谷盛曲翁冉骆蓝游辛靳管柴蒙鲍华喻祁蒲司诸"
)
_HAN = "[一-鿿]"
_IN_NAME = f"(?:(?![的了吗呢吧啊住在是我你想要请能可收电手地]){_HAN})"
_FULL_NAME = f"[{SURNAMES}{_RARER_SURNAMES}]{_IN_NAME}{{1,3}}"
_NAME_ENDS = f"(?=[的住家我想要请能可收]|电话|手机|地址|(?!{_HAN}))"

_FIGURE = "[\\d零〇一二两三四五六七八九十百千甲乙A-Za-z-]{1,8}"
_DOOR = f" ?{_FIGURE} ?(?:[号號][楼院]?|[栋棟幢座楼樓层室弄巷组期]|单元)"
_PLACE = f"(?:(?![吗呢吧么我你们住是的能]){_HAN})"
_STREET = "(?:(?<![走跑思线套销])路|[街巷弄村]|(?<![知味频难渠赛跑通声地厚])道|胡同)"
_ESTATE = "(?:小区|社区|公寓|大厦|广场|中心|大学|学院|宿舍|[园苑城府湾庭里寓])"
_ADDRESS_ZH = (
    f"(?:{_PLACE}{{2,30}}?\\d{{0,2}}{_STREET}(?:[一二三四五六七八九\\d]段|[东西南北中][段里口])?{_DOOR}"
    f"|{_PLACE}{{2,30}}?{_ESTATE}(?:[东西南北]区)? ?{_FIGURE} ?(?:[号號]楼|[栋棟幢座期区]|单元)"
    f"|{_PLACE}{{0,30}}?{_FIGURE} ?(?:号楼|[栋幢]|单元)(?= ?\\d))"
    f"(?:{_PLACE}{{0,8}}?{_ESTATE}(?={_DOOR})|{_DOOR}){{0,8}}"
    f"(?:[ -]?\\d{{1,4}}(?:-\\d{{1,4}}){{0,2}})?"
)
_SMALL_WORDS = "a|an|the|of|for|on|in|to|at|or|and|my|your|is|are|off|with|days?|hours?|pairs?"
_STREET_NAME = (
    rf"\d{{1,6}}[a-z]?(?:[-/]\d{{1,4}})?,? (?:(?!(?:{_SMALL_WORDS}) )[\w'.-]{{1,20}} ){{1,4}}"
)
_SURELY = "street|st|road|rd|avenue|ave|boulevard|blvd|lane|ln|terrace|crescent|parkway|pkwy|hwy"
_PERHAPS = "Drive|Dr|Way|Court|Ct|Place|Pl|Close|Square|Circle|Highway|Gardens|Grove|Row|Loop|Trail"
_FLAT = r"(?:(?:apt|apartment|unit|suite|ste|flat|room|floor)\.? ?#?|#)\d{1,5}[a-z]?"
_POSTCODE = r"(?:[A-Z]{1,2}\d[A-Z\d]? \d[A-Z]{2}|[A-Z]\d[A-Z] \d[A-Z]\d)"
_ADDRESS_EN = (
    rf"(?<![A-Za-z\d])(?i:{_FLAT},? )?"
    rf"(?:(?i:{_STREET_NAME}(?:{_SURELY}))|(?=\S{{1,12}} [A-Z\d])(?i:{_STREET_NAME})(?:{_PERHAPS})"
    rf"|(?i:(?:(?<=\bat )|(?<=\bto )){_STREET_NAME}(?:{_PERHAPS}))|(?i:p\.? ?o\.? box \d{{1,6}}))"
    rf"(?![A-Za-z]|(?i: (?:bike|bicycle|shoe|tyre|tire)))(?: [NSEW]{{1,2}}\b)?(?i:\.?,? {_FLAT})?"
    rf"(?:(?:,? [A-Z][A-Za-z]{{1,20}}){{0,4}},? (?:\d{{4,5}}(?:-\d{{4}})?|{_POSTCODE})\b)?"
)

# Where a pattern has a group, only the group is masked.
_CONTACTS = (
    re.compile(
        r"(?i:(?:passport|licen[cs]e|\bssn|\bid|insurance|护照|證件|证件|身份证)"
        r"(?: card)?(?: number| no\.?|号码?)?(?: is|[是为:： ]){0,3})"
        r"((?:[A-Za-z]{1,3}\d{5,18}|\d{6,18})[A-Za-z]?)"
    ),
    re.compile(r"\+?\d(?:[ -]?\d){6,}[xX]?|@\w+"),
    re.compile(_ADDRESS_ZH),
    re.compile(_ADDRESS_EN),
    re.compile(rf"\b{_POSTCODE}\b"),
    # Whatever is called an address, if it has a number.
    re.compile(
        r"(?:地址[是为:： ]{1,2}|(?i:\baddress(?: is |: ?)|\bi live at ))"
        r"((?=[^,，。?？!！;；\[]{0,60}\d)"
        r"(?:(?!能|可以| (?:and|can|do|is)\b)[^,，。?？!！;；\[]){2,80})"
    ),
)

_NO_NAME = "I|There|Sir|Madam|Friend|Can|Do|Does|Is|Please|My|Hi|Hello"
_CAPITALISED = rf"(?!(?:{_NO_NAME})\b)[A-Z](?:[a-z]|['’-][A-Z]){{1,20}}"
_WHOLE_NAME = rf"{_CAPITALISED}(?: [A-Z]\.)?(?: {_CAPITALISED}){{1,2}}"
_ANY_WORD = r"(?!(?:and|i|from|at|can|do|is|my|the|not|on|in|but)\b)[^\W\d_][\w'-]{1,20}"
_BESIDE = r"[ ,，、:：;；(（]{0,3}"
_NAMES = (
    re.compile(f"[{SURNAMES}](?:先生|女士|小姐|经理|老板|老师|师傅|总(?![共价计额是算])|哥|姐)"),
    re.compile(
        f"(?:我叫|名叫|我姓|(?:姓名|名字)[是叫:：] ?)((?![个他她快车外什]){_IN_NAME}{{1,4}})"
    ),
    re.compile(
        f"(?:收[件货]人|联系人|姓名|名字|本人)[是为叫写填:： ]{{0,2}}({_FULL_NAME}?){_NAME_ENDS}"
    ),
    re.compile(f"(?:我是|[寄送发交]给)([小老]?[{SURNAMES}]{_IN_NAME}{{0,2}}){_NAME_ENDS}"),
    re.compile(
        f"(?<!{_HAN})({_FULL_NAME})(?={_BESIDE}(?:电话|手机号?|地址|住在?)?{_BESIDE}\\[contact\\])"
    ),
    re.compile(f"\\[contact\\]{_BESIDE}[的给]?({_FULL_NAME})(?=[收的]|(?!{_HAN}))"),
    re.compile(rf"\b(?:Mr|Mrs|Ms|Miss|Dr)\.? [A-Z][\w'-]+(?: {_CAPITALISED})?"),
    re.compile(
        rf"(?i:\b(?:my name is|my name's|name:|recipient:|attn:?) ({_ANY_WORD}(?: {_ANY_WORD})?))"
    ),
    re.compile(
        r"\b(?i:hi|hello|hey|dear|thanks|regards|name is|this is|i am|i['’]m|recipient is),? "
        rf"({_CAPITALISED}(?: {_CAPITALISED}){{0,2}})"
    ),
    re.compile(
        rf"\b({_WHOLE_NAME})(?=(?: here)?(?:,? (?:at|of|from|on|lives at))?{_BESIDE}\[contact\])"
    ),
    re.compile(
        rf"(?i:\b(?:to|for|i['’]?m|i am|this is) ({_ANY_WORD} {_ANY_WORD})"
        r"(?=(?:,| at) \[contact\]))"
    ),
    re.compile(rf"\[contact\],? (?:for|to|c/o) ({_WHOLE_NAME})"),
)


def mask_identifiers(text: str) -> str:
    """Return the text with `[contact]` and `[name]` in place of what could identify a person.

    A name is found by its title, its introduction, or an address or contact beside it.
    """
    text = mask_spans(text, read_contacts(text), "[contact]")
    for mask, patterns in (("[contact]", _CONTACTS), ("[name]", _NAMES)):
        for pattern in patterns:
            spans = [Span(*found.span(found.lastindex or 0)) for found in pattern.finditer(text)]
            text = mask_spans(text, spans, mask)
    return text
