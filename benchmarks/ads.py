"""The advertising filter: speed, growth, disguises and, given labelled files, accuracy.

python -m benchmarks.ads [LABELLED.jsonl ...]

A labelled line has `text`, `expect` (`flag` or `pass`) and optionally `needs_facts`.
"""

import json
import random
import re
import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

from opencc import OpenCC

from benchmarks.support.rig import bare_route_cpu
from compliance import AdFilter, Policy
from compliance.ads.rulebook import rulebook

REPLY = (
    "这件冲锋衣标价 ¥499.00，店铺券减 ¥30，每满300减50，88VIP 会员再享95折，到手价 ¥398.05，"
    "共省 ¥100.95。支持7天无理由退货和15天价保，最晚周五发货，喜欢可以下单。"
)[:100]
# Most of its clauses touch a topic of the classifier's, and so are scored.
CARE_REPLY = (
    "这款面霜质地轻薄，保湿效果不错，皮肤干的话早晚各用一次，一瓶能用两个月。敏感肌请先在耳后试用，"
    "孕期也可以咨询客服。今天下单明天发货，全国大部分地区三天送达，七天内不满意可以退货，运费我们承担。"
)[:100]
FILLERS = [*" \u3000\u200b\u200d*·-_/\\|~.、+=@#&✨🔥💯★♥", "❤️", "  ", "👍🏻"]


def microseconds(work: Callable[[], object], repeats: int) -> float:
    def once() -> float:
        start = time.process_time()
        for _ in range(repeats):
            work()
        return (time.process_time() - start) / repeats * 1e6

    return min(once() for _ in range(5))


def listed_terms() -> list[str]:
    """The words that a rule flags with nothing around them: the filter as a plain word list."""
    rules = (rule for pack in rulebook().packs.values() for rule in pack)
    keys = {key for rule in rules for structure in rule.match for key in structure.keys}
    plain = AdFilter()
    return sorted(key for key in keys if plain.check(key).findings)


def speed(ad_filter: AdFilter) -> None:
    reply = microseconds(partial(ad_filter.check, REPLY), 1000)
    bare = bare_route_cpu() * 1e6
    print(f"a {len(REPLY)}-character reply: {reply:.0f} µs; bare route {bare:.0f} µs")
    scored = microseconds(partial(ad_filter.check, CARE_REPLY), 1000)
    print(f"{len(CARE_REPLY)} characters on the classifier's topics: {scored:.0f} µs")
    for name, unit in (("clean", REPLY), ("flagged", "全网最低价的顶级好茶，可以治疗失眠。")):
        for length in (1_000, 10_000, 100_000):
            text = (unit * length)[:length]
            cost = microseconds(partial(ad_filter.check, text), 1)
            print(f"{length:>7,} {name} characters: {cost / length:.2f} µs each")


def growth(chance: random.Random) -> None:
    # Terms share characters with the reply, so that the search has partial matches to follow.
    common = sorted({char for char in REPLY if "一" <= char <= "鿿"})
    alphabet = common + [chr(code) for code in range(0x4E00, 0x4E00 + 3000)]
    for count in (1_000, 100_000):
        terms = tuple(
            "".join(chance.choices(alphabet, k=chance.randint(3, 6))) for _ in range(count)
        )
        ours = microseconds(partial(AdFilter(Policy(terms=terms)).check, REPLY), 500)
        regex = microseconds(partial(re.compile("|".join(terms)).findall, REPLY), 3)
        print(f"{count:>7,} merchant terms: {ours:.0f} µs; regex alternation {regex:,.0f} µs")


def disguises(ad_filter: AdFilter, terms: list[str], chance: random.Random) -> None:
    traditional = OpenCC("s2t").convert
    wide = {code: code + 0xFEE0 for code in range(0x21, 0x7F)}

    def disguise(term: str) -> str:
        for change in (traditional, str.upper, lambda text: text.translate(wide)):
            term = change(term) if chance.random() < 0.5 else term
        return "".join(char + chance.choice(FILLERS) * chance.randint(0, 1) for char in term)

    forms = [disguise(term) for term in terms for _ in range(10)]
    caught = sum(bool(ad_filter.check(form).findings) for form in forms)
    plain = sum(any(term in form for term in terms) for form in forms)
    print(
        f"{len(forms):,} disguises: {caught / len(forms):.2%}; word list {plain / len(forms):.2%}"
    )


def accuracy(ad_filter: AdFilter, terms: list[str], files: list[Path]) -> None:
    rows = [json.loads(line) for file in files for line in file.read_bytes().splitlines()]
    for expect, name in (("flag", "penalised caught"), ("pass", "lawful flagged")):
        texts = [r["text"] for r in rows if r["expect"] == expect and not r.get("needs_facts")]
        sources = [{each.source for each in ad_filter.check(text).findings} for text in texts]
        ours, rules = sum(map(bool, sources)), sum("rules" in each for each in sources)
        plain = sum(any(term in text for term in terms) for text in texts)
        print(
            f"{name}: {ours} of {len(texts)}; rules alone {rules}; "
            f"list of {len(terms):,} words {plain}"
        )


def main() -> None:
    start = time.process_time()
    ad_filter = AdFilter()
    print(f"loading the rules and weights: {(time.process_time() - start) * 1000:.0f} ms")
    terms = listed_terms()
    speed(ad_filter)
    growth(random.Random(1))
    disguises(ad_filter, terms, random.Random(1))
    if files := [Path(name) for name in sys.argv[1:]]:
        accuracy(ad_filter, terms, files)


if __name__ == "__main__":
    main()
