"""Finds a product's options in a clause: L码, 黑色, "in medium", "34 waist"."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from rapidfuzz.distance import OSA

from agents.service.understanding.local.cues import follows, precedes
from agents.service.variants import options_of
from agents.service.words import COLOURS, SIZES, any_of, is_everyday
from language.normal import normal
from language.numbers.numerals import COUNTERS
from language.spans import Span, blank, blank_matches
from shop.model.catalog import Product
from shop.search.catalog.needs import searchable_text

SIZE, COLOUR = "Size", "Colour"  # the names of options that a product lacks
_SIZE_WORD = re.compile(rf"(?<!['’a-zà-ɏ])(?:{any_of(SIZES)}|(?<=[0-9])(?:xx?l|xs)\b)(?![à-ɏ])")
_COLOUR_WORD = re.compile(rf"(?:{any_of(COLOURS)})色?")
_SHADE = re.compile("[一-鿿]{2}色")
_MEASURED = re.compile(r"[0-9]\.[0-9]+ ?[ml]\b")
_PIECE = re.compile(r"[0-9]+(?:\.[0-9]+)?|[a-z]+|[^\W_]")
_PART = re.compile(r"[a-z]{3,}|(?=([一-鿿]{2}))")
_FIGURE = re.compile(r"[0-9]+(?:\.[0-9]+)?")
_NUMBER = re.compile(
    r"(?P<lead>\b(?:waist|w|leg|inseam|length|l) ?|腰围?|裤长)?"
    r"(?<![0-9.$¥€£])(?P<figure>[0-9]+(?:\.[0-9]+)?)"
    r"(?P<unit> ?(?:[码号寸段]|公分|厘米|毫米|毫升|公斤|[斤克升米\"]"
    r"|(?:cm|mm|kg|ml|oz|qt|lbs?|inch|in(?! [a-z]{2})|waist|leg|inseam)\b)|[a-wyz]\b|s\b)?"
)
_COUNTING = re.compile(rf" ?(?:{COUNTERS}|[元块折%天年岁]|of\b|x |more\b|pairs?\b|pcs\b|off\b)")
_PACKED = re.compile(f"(?:{COUNTERS})[的装]")
_LENGTH = ("leg", "inseam", "length", "l", "裤长")
_LARGEST_COUNT = 4  # up to it, a number that is not called a size is a quantity
_DAYS = 31
_LIKELY_SIZES = range(21, 65)


@dataclass(frozen=True, slots=True)
class OptionMention(Span):
    """Words for an option. With no `option`, they only describe the product as it is."""

    option: str
    values: tuple[str, ...]  # those that fit the words; none if it is not made so
    partial: bool = False


def find_options(product: Product, plain: str, rest: str) -> list[OptionMention]:
    """Return the options mentioned in `rest`, which is `plain` with blanks, in message order."""
    options, choices = options_of(product), []
    for find in (_whole_values, _sizes, _colours, _numbers, _parts):
        found = list(find(product, options, plain, rest))
        rest = blank(rest, found)
        choices += found
    return _combined(sorted(choices, key=lambda choice: choice.start), plain)


def next_size(product: Product, chosen: dict[str, str], step: int) -> dict[str, str] | None:
    """Return the option one size up or down. Past either end, its value is one that is not made."""
    for option, ordered in sizes_of(product):
        if option in chosen:
            at = ordered.index(chosen[option]) + step
            return {option: ordered[at] if 0 <= at < len(ordered) else f"{chosen[option]}{step:+}"}
    return None


def sizes_of(product: Product) -> Iterator[tuple[str, list[str]]]:
    """Yield each option whose values are all sizes or figures, with those from the smallest up."""
    ranks = list(dict.fromkeys(SIZES.values()))

    def rank(value: str) -> float | None:
        word, figure = _SIZE_WORD.match(normal(value)), _FIGURE.match(value)
        return ranks.index(_size(word[0])) if word else float(figure[0]) if figure else None

    for option, values in options_of(product).items():
        if all(rank(value) is not None for value in values):
            yield option, sorted(values, key=lambda value: rank(value) or 0)


_Options = dict[str, list[str]]


def _whole_values(_: Product, options: _Options, plain: str, rest: str) -> Iterator[OptionMention]:
    named = [(value, option) for option, values in options.items() for value in values]
    for value, option in sorted(named, key=lambda pair: -len(pair[0])):
        pattern = _pattern(value)
        for found in pattern.finditer(rest) if pattern else ():
            if _stands_alone(found):
                yield OptionMention(*found.span(), option, (value,))
                rest = blank(rest, [Span(*found.span())])


@lru_cache(maxsize=4096)
def _pattern(value: str) -> re.Pattern[str] | None:
    plain = normal(value).strip()
    pieces = _PIECE.findall(plain)
    if not pieces or plain in SIZES or (len(pieces) == 1 and pieces[0][0].isdigit()):
        return None
    shade = len(pieces) > 2 and pieces[-1] == "色"
    spelt = ["[x×*/]" if piece == "x" else re.escape(piece) for piece in pieces]
    body = r"(?:[^\w,;。]{0,3}|(?<=[a-z]) and (?=[a-z]))".join(spelt) + "?" * shade
    lead = "(?<![a-z0-9.'])" if pieces[0].isascii() else ""
    return re.compile(lead + body + (r"s?(?![a-z0-9]|\.[0-9])" if pieces[-1].isascii() else ""))


def _sizes(product: Product, options: _Options, plain: str, rest: str) -> Iterator[OptionMention]:
    for word in _SIZE_WORD.finditer(blank_matches(_MEASURED, rest)):
        option, values = _meaning(options, _SIZE_WORD, SIZES, _size(word[0]))
        called = rest.startswith(("码", "号"), word.end()) or word[0].endswith(("码", "xl"))
        if option or called or plain.endswith("size ", 0, word.start()):
            yield OptionMention(
                *word.span(), *_or_as_listed(product, option or SIZE, values, word[0])
            )


def _size(word: str) -> str:
    return SIZES.get(word, word)


def _colours(product: Product, options: _Options, plain: str, rest: str) -> Iterator[OptionMention]:
    for shade in _SHADE.finditer(rest):
        if shade[0] in searchable_text(product, prose=False):
            yield OptionMention(*shade.span(), "", ())
            rest = blank(rest, [Span(*shade.span())])
    for word in _COLOUR_WORD.finditer(rest):
        if _stands_alone(word) and not plain.startswith(" friday", word.end()):
            meant = COLOURS[word[0].removesuffix("色")]
            option, values = _meaning(options, _COLOUR_WORD, COLOURS, meant)
            said = (each for each, colour in COLOURS.items() if colour == meant)
            listed = not option and any(each in searchable_text(product) for each in said)
            yield OptionMention(
                *word.span(), "" if listed else option or COLOUR, values, partial=True
            )


def _meaning(
    options: _Options, words: re.Pattern[str], meanings: dict[str, str], meant: str
) -> tuple[str, tuple[str, ...]]:
    """Return the option whose values are words of this sort, and its values that mean `meant`."""
    for option, values in options.items():
        means = {
            value: {meanings.get(w.removesuffix("色")) for w in words.findall(normal(value))}
            for value in values
        }
        if any(means.values()):
            return option, tuple(value for value in values if meant in means[value])
    return "", ()


def _or_as_listed(
    product: Product, option: str, values: tuple[str, ...], word: str
) -> tuple[str, tuple[str, ...]]:
    stated = option == SIZE and word in map(normal, product.attributes.values())
    return ("", ()) if stated else (option, values)


def _numbers(_: Product, options: _Options, plain: str, rest: str) -> Iterator[OptionMention]:
    figures = {
        option: {value: _FIGURE.findall(value.partition("(")[0]) for value in values}
        for option, values in options.items()
    }
    taken: list[str] = []
    for number in _NUMBER.finditer(rest):
        figure, unit = number["figure"], (number["unit"] or "").strip()
        called = unit in ("码", "号") or re.search("(?:size|尺码|码数) ?$", plain[: number.start()])
        marked = called or unit or number["lead"] or precedes("size", plain, number.start())
        packed = _PACKED.match(plain, number.end())
        if not (called or unit or packed) and _COUNTING.match(plain, number.end()):
            continue
        counts = re.match(" [a-z]{3}", plain[number.end() :]) and float(figure) <= 20
        counts = counts and not re.match(" (?:pl|inst|and|then|how|for|not)", plain[number.end() :])
        if not (marked or packed) and (
            counts or (float(figure) <= _LARGEST_COUNT and "." not in figure)
        ):
            continue
        hint = (number["lead"] or unit).strip()
        if fit := _by_figure(figures, figure, hint, taken):
            taken.append(fit[0])
            yield OptionMention(number.start(), (packed or number).end(), *fit, partial=True)
        elif packed or (
            unit == "号" and float(figure) <= _DAYS and not _sized_like(figures, figure)
        ):
            continue  # the size of some other pack, or a day of the month
        elif (sized := _sized_like(figures, figure)) or called or _is_shoe_size(number, plain):
            yield OptionMention(*number.span(), sized or SIZE, ())


def _by_figure(
    figures: dict[str, dict[str, list[str]]], figure: str, hint: str, taken: list[str]
) -> tuple[str, tuple[str, ...]] | None:
    """Return the option and values that have a figure.

    Of two in a value, the second is a length.
    """
    holding = [o for o, values in figures.items() if any(figure in f for f in values.values())]
    if not holding:
        return None
    option = min(holding, key=lambda o: (not (hint and hint in normal(o)), o in taken))
    fits = {value: found for value, found in figures[option].items() if figure in found}
    place = 1 if hint in _LENGTH or (option in taken and hint not in ("waist", "w")) else 0
    placed = [value for value, found in fits.items() if found[place : place + 1] == [figure]]
    return option, tuple(placed or fits)


def _sized_like(figures: dict[str, dict[str, list[str]]], figure: str) -> str:
    """Return the option in whose range of figures this one falls, or ""."""
    for option, values in figures.items():
        known = [float(found[0]) for found in values.values() if found]
        if len(known) > 1 and min(known) * 0.75 <= float(figure) <= max(known) * 1.35:
            return option
    return ""


def _is_shoe_size(number: re.Match[str], plain: str) -> bool:
    """Return whether a number is too large for a quantity, and stands where a size would."""
    figure, before = float(number["figure"]), plain[: number.start()]
    placed = re.search(r"(?:[换改]成?|[双码]|\bin (?:an? )?|^ *)$", before) or follows(
        "spec", plain, number.end()
    )
    return bool(placed) and not number["unit"] and figure in _LIKELY_SIZES and figure % 10 > 0


def _parts(_: Product, options: _Options, plain: str, rest: str) -> Iterator[OptionMention]:
    """Yield the words that some of an option's values hold, and others do not."""
    for found in _PART.finditer(rest):
        word = found[1] or found[0]
        for option, values in (
            options.items() if word.endswith("装") or not is_everyday(word) else ()
        ):
            pattern = re.compile(rf"(?<![a-z]){word}(?![a-z])")
            fits = tuple(v for v in values if pattern.search(normal(v.partition("(")[0])))
            fits = fits or tuple(v for v in values if _is_misspelt(word, v))
            span = found.start(), found.start() + len(word)
            if fits or pattern.search(normal(option)):
                yield OptionMention(
                    *span, option if 0 < len(fits) < len(values) else "", fits, True
                )
                break


def _is_misspelt(word: str, value: str) -> bool:
    return len(word) > 5 and any(OSA.distance(word, each) == 1 for each in normal(value).split())


def _stands_alone(word: re.Match[str]) -> bool:
    """Whether a one-character colour or value is a word by itself, and not part of another."""
    if len(word[0]) > 1 or word[0].isascii():
        return True
    before, after = word.string[: word.start()][-1:], word.string[word.end() :]
    counted = re.match(f"[一两二三四五0-9]+{COUNTERS}", after) or re.fullmatch(COUNTERS, before)
    apart = not (before.isalpha() or after[:1].isalpha())
    apart = apart or before in COLOURS or after[:1] in COLOURS or (before in "改换成" and not after)
    return bool(apart or counted or after.startswith(("色", "的")) or _SIZE_WORD.match(after))


def _combined(choices: list[OptionMention], plain: str) -> list[OptionMention]:
    """Merge adjacent mentions that are parts of one value."""
    combined: list[OptionMention] = []
    for choice in choices:
        last = next((each for each in reversed(combined) if each.option), None)
        near = last and last.option == choice.option and choice.start - last.end < 6
        if last and near and last.partial and choice.partial:
            listed = re.search("[和跟、,各]", plain[last.end : choice.start])
            if not listed and (both := tuple(v for v in last.values if v in choice.values)):
                combined[combined.index(last)] = OptionMention(
                    last.start, choice.end, last.option, both, True
                )
                continue
        combined.append(choice)
    return combined
