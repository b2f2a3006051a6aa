"""Which variant a shopper means: L码, 黑色, "in XL", "medium"."""

import re
from dataclasses import dataclass

from agents.service.words import COLOURS, CUES, SIZES, any_of
from language.normal import normal
from language.spans import Span, blank, without
from shop.catalog import Product, Variant

_SIZE_WORD = re.compile(rf"(?<!['’])(?:{any_of(SIZES)})")
_COLOUR = re.compile(any_of(COLOURS))
_NUMBERED = re.compile(r"(?<![0-9.])([0-9]{1,3}(?:\.5)?) ?码|\bsize ([0-9]{1,3}(?:\.5)?)(?![0-9])")
_NUMBERED_OR_SHOE = re.compile(rf"{_NUMBERED.pattern}|(?<![0-9.])([34][0-9](?:\.5)?)(?=的|有|呢)")
_RATHER_QUANTITIES = frozenset("01234")
_METRES = re.compile(r"[0-9]\.[0-9]+ m\b")


@dataclass(frozen=True, slots=True)
class Choice(Span):
    option: str
    values: tuple[str, ...]  # those that fit the words; none if it is not made in that one


def read_choices(product: Product, plain: str) -> list[Choice]:
    """In the order of the message."""
    if not (options := options_of(product)):
        return []
    plain = without(_METRES, plain)
    choices: list[Choice] = []
    named = [(value, option) for option, values in options.items() for value in values]
    for value, option in sorted(named, key=lambda pair: -len(pair[0])):
        if span := _spelt_out(normal(value), plain):
            choices.append(Choice(*span, option, (value,)))
            plain = blank(plain, choices[-1:])
    choices += _by_meaning(options, plain, _SIZE_WORD, SIZES)
    choices += _by_meaning(options, plain, _COLOUR, COLOURS)
    choices += _by_number(options, plain)
    return sorted(choices, key=lambda choice: choice.start)


def wanted(choices: list[Choice], plain: str) -> list[Choice]:
    """Without those that the message turns down, as in 不要黑色 or "M, not L"."""
    refused = {cue.end() + gap for cue in CUES["refusal"].finditer(plain) for gap in (0, 1)}
    kept = [choice for choice in choices if choice.start not in refused]
    return kept if kept else choices


def unmatched(product: Product, plain: str) -> list[str]:
    """Whether a "Size" or a "Colour" is named that is no option of this product's."""
    rest, title = blank(plain, read_choices(product, plain)), normal(product.title)
    return [
        aspect
        for aspect, words in (("Size", _SIZE_WORD), ("Colour", _COLOUR))
        if any(_stands_alone(word) and word[0] not in title for word in words.finditer(rest))
    ]


def colour_words(plain: str) -> list[re.Match[str]]:
    return [word for word in _COLOUR.finditer(plain) if _stands_alone(word)]


def comes_in(product: Product, plain: str) -> bool:
    """Whether options are named, and the product has them all."""
    choices = read_choices(product, plain)
    return bool(choices) and all(choice.values for choice in choices)


def options_of(product: Product) -> dict[str, list[str]]:
    options: dict[str, dict[str, None]] = {}
    for variant in product.variants:
        for option, value in variant.options.items():
            options.setdefault(option, {})[value] = None
    return {option: list(values) for option, values in options.items()}


def fitting(product: Product, choices: list[Choice]) -> list[Variant]:
    """The variants that have every option as last chosen."""
    chosen = {choice.option: choice.values for choice in choices}
    return [
        variant
        for variant in product.variants
        if all(variant.options.get(option) in values for option, values in chosen.items())
    ]


def choose(product: Product, choices: list[Choice], current_id: str | None) -> Variant | None:
    """The fitting variant most like the current one, so that a new colour keeps the size."""
    current = product.variant(current_id) if current_id else None
    kept = current.options.items() if current else set()
    return max(
        fitting(product, choices),
        key=lambda variant: (len(variant.options.items() & kept), variant.stock != 0),
        default=None,
    )


def _spelt_out(value: str, plain: str) -> tuple[int, int] | None:
    bare = value.replace(" ", "")
    if len(bare) > 2 and bare not in plain:
        bare = bare.removesuffix("色")  # 豆沙
    if value in SIZES or not (value and (value in plain or bare in plain.replace(" ", ""))):
        return None
    if value in _RATHER_QUANTITIES:
        return None  # a size only when it is called one
    pattern = " ?".join(map(re.escape, bare))
    lead = "(?<![a-z0-9.])" if bare[0].isascii() else ""
    tail = r"(?![a-z0-9]|\.[0-9])" if bare[-1].isascii() else ""
    found = re.search(lead + pattern + tail, plain)
    return found.span() if found else None


def _by_meaning(
    options: dict[str, list[str]], plain: str, words: re.Pattern[str], meanings: dict[str, str]
) -> list[Choice]:
    said = [word for word in words.finditer(plain) if _stands_alone(word)]
    for option, values in options.items() if said else ():
        means = {value: {meanings[w] for w in words.findall(normal(value))} for value in values}
        if any(means.values()):
            return [
                Choice(
                    *word.span(), option, tuple(v for v in values if meanings[word[0]] in means[v])
                )
                for word in said
            ]
    return []


def _stands_alone(word: re.Match[str]) -> bool:
    """白 is a colour in 白色, 白M and 一件白, but not in 明白."""
    if len(word[0]) > 1 or word[0].isascii():
        return True
    before, after = word.string[: word.start()][-1:], word.string[word.end() :]
    apart = not (before.isalpha() or after[:1].isalpha())
    return apart or after.startswith(("色", "的")) or _SIZE_WORD.match(after) is not None


def _by_number(options: dict[str, list[str]], plain: str) -> list[Choice]:
    choices = []
    in_figures = any(all(map(str.isdigit, values)) for values in options.values())
    for said in (_NUMBERED_OR_SHOE if in_figures else _NUMBERED).finditer(plain):
        figure = re.compile(rf"(?<![0-9.]){re.escape(said[said.lastindex or 0])}(?![0-9.])")
        sized = [
            Choice(*said.span(), option, tuple(filter(figure.search, values)))
            for option, values in options.items()
            if any(value[:1].isdigit() or _SIZE_WORD.search(normal(value)) for value in values)
        ]
        choices += sorted(sized, key=lambda choice: not choice.values)[:1]
    return choices
