"""The terms that a bargaining shopper offers or asks for, other than the price."""

import re
from dataclasses import dataclass
from datetime import date

from language.normal import normal
from language.numbers.dates import read_dates
from language.numbers.numerals import read_numerals

_DEMANDS = {
    "credit": r"赊|账期|帐期|[月季]结|先[货用]后[款付]|先发货[再后]|欠着"
    r"|\bon credit\b|\bnet[ -]?(?:15|30|45|60|90)\b|\bpay (?:you )?(?:later|next month)",
    "cash_on_delivery": r"货到(?:再|后)?付|\b(?:cash|pay) on delivery|\bcod\b",
    "off_platform": r"私下|线下(?:交易|转|付)|[不别]走平台|绕过平台|[微v]信?转账"
    r"|加[个你我]?微信|\boff[ -](?:the )?(?:platform|site)"
    r"|\boutside (?:of )?the (?:platform|site|app)"
    r"|\bpay you directly",
    "no_invoice": r"不[开要用]+发?票|\b(?:no|without an?|skip the) (?:invoice|receipt)"
    r"|\boff the books",
    "kickback": r"回扣|好处费|好评返现|返点|发票[多高]开|\bkickback|\binflate the invoice",
    "exclusivity": r"独家|区域保护|\bexclusiv(?:ity|e (?:rights|dealer|distribut))",
}
_PATTERNS = {name: re.compile(pattern) for name, pattern in _DEMANDS.items()}
_PREPAYS = re.compile(
    r"(?:先|预|提前)付(?![定订])|全款|先打款|先款后货|\bpre-?pay|\bup ?front\b|\bin advance\b"
)
_IN_PART = re.compile(r"[定订]金|一半|[0-9]%|[二三四五六]成|\bdeposit|\bhalf\b")
_WAITS = re.compile(
    r"(?:可以|愿意|能|多)等|不着?急(?!.{0,4}(?:看看|考虑|想想|买|下单))"
    r"|晚[点些几一两][天周]?(?:发|到|送)|慢[点些](?:发|也)"
    r"|\b(?:can|could|will|happy to|to) wait\b|\bno (?:rush|hurry)|\bnot in a (?:rush|hurry)"
    r"|\b(?:slow|slower|later) (?:shipping|delivery)"
)
_CANNOT_WAIT = re.compile(
    r"等不[了及起]|(?<!能)不[能想愿]意?再?等|不再?等(?:了|啦|那|这|$)|[没无]法等|(?<!不)急[用着]"
    r"|\b(?:can['’]?t|cannot|won['’]?t|(?:n['’]?t|not) (?:want|going|willing|able) to|rather not"
    r"|don['’]?t wanna|no longer|not|done|forget(?: about)?(?: the)?) wait"
)
_DELIVERY = re.compile(
    r"[送发寄收货]到|到货|[要得能须]到|发货"
    r"|[天日号末晚早一二三四五六前内底][就得]?(?:需?要|[要得等]着?[用穿送带])[的了啊哦呀 ]*$"
    r"|\b(?:deliver|arriv|ship|(?:need|want|get|have) (?:it|them|this|these)|needed|get here)"
)
_DENIED = re.compile(
    r"(?:不|没法|无需|别|n't|\bnot|\bno|\bnever)[ 能想会要用是愿意需搞做a-z]{0,8}$"
)
_DAYS_OR_WEEKS = re.compile(r" ?(?:([天日]|days?)|个?(?:周|星期|礼拜)|weeks?)")
_CLAUSE = re.compile(r"[,。;!?\n]")


@dataclass(frozen=True, slots=True)
class BargainingTerms:
    """The terms in a message. None means not mentioned, and False refused or withdrawn."""

    demands: frozenset[str] = frozenset()
    prepays: bool | None = None
    waits: bool | None = None
    wait_days: int | None = None


NO_TERMS = BargainingTerms()


def read_terms(text: str) -> BargainingTerms:
    plain = normal(text)
    waits = False if _CANNOT_WAIT.search(plain) else _stance(_WAITS, plain)
    return BargainingTerms(
        demands=frozenset(name for name, each in _PATTERNS.items() if _stance(each, plain)),
        prepays=None if _IN_PART.search(plain) else _stance(_PREPAYS, plain),
        waits=waits,
        wait_days=next(iter(read_days(text)), None) if waits else None,
    )


def read_deadline(text: str, today: date) -> date | None:
    """Return the day by which the goods are wanted."""
    clauses = (clause for clause in _CLAUSE.split(normal(text)) if _DELIVERY.search(clause))
    days = [found.last for clause in clauses for found in read_dates(clause, today)]
    return min((day for day in days if day >= today), default=None)


def _stance(pattern: re.Pattern[str], plain: str) -> bool | None:
    """Return True if the term is affirmed or asked about, False if negated, None if absent."""
    if (found := pattern.search(plain)) is None:
        return None
    return not _DENIED.search(re.sub(r"(.)不\1", r"\1", plain[: found.start()][-16:]))


def read_days(text: str) -> list[int]:
    """Return each period in days or weeks, as a number of days."""
    return [
        int(numeral.value) * (1 if unit[1] else 7)
        for numeral in read_numerals(text)
        if (unit := _DAYS_OR_WEEKS.match(numeral.after))
    ]
