"""The wordings of every role, and a shop's own on top of them."""

import re
from collections.abc import Callable, Mapping, Sequence
from datetime import date, datetime
from functools import cache, lru_cache
from importlib.resources import files
from typing import Any
from zoneinfo import ZoneInfo

import yaml
from babel.dates import format_skeleton
from babel.lists import format_list
from jinja2 import Environment, Template, Undefined, UndefinedError
from jinja2.runtime import Context
from jinja2.sandbox import ImmutableSandboxedEnvironment

from language.numbers.money import format_money
from language.phrasebook import phrasebooks
from shop.files.template_cost import MAX_LENGTH, MAX_REPEATED, check_cost, has_wide_field
from shop.model.profile import Profile

Library = Mapping[str, Mapping[str, Sequence[str]]]  # language -> key -> wordings
_PHRASE = re.compile(r"<(\w+)>")


@cache
def built_in() -> Library:
    """What `agents/<role>/templates/[<subject>.]<language>.yaml` holds, for every role."""
    library: dict[str, dict[str, Sequence[str]]] = {}
    loader = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
    for role in files("agents").iterdir():
        folder = role / "templates"
        for file in folder.iterdir() if folder.is_dir() else ():
            wordings = library.setdefault(file.name.split(".")[-2], {})
            for key, text in yaml.load(file.read_text(encoding="utf-8"), loader).items():
                if key in wordings:
                    raise ValueError(f"two roles have a template named {key}")
                wordings[key] = (text,) if isinstance(text, str) else tuple(text)
    return library | _further(loader)


def _further(loader: Any) -> dict[str, dict[str, Sequence[str]]]:
    """core.yaml, filled in from each phrasebook."""
    core = yaml.load(files(__package__).joinpath("core.yaml").read_bytes(), loader)

    def filled(wording: str, says: Mapping[str, str]) -> str:
        return _PHRASE.sub(lambda name: says[name[1]].format(total="{{ total }}"), wording)

    return {
        language: {key: (filled(wording, book.replies),) for key, wording in core.items()}
        for language, book in phrasebooks().items()
    }


def find(library: Library, language: str, key: str, tone: str) -> Sequence[str]:
    wordings = library.get(language, {})
    return wordings.get(f"{key}@{tone}") or wordings.get(key, ())


@lru_cache(maxsize=4096)
def _is_quick(wording: str) -> bool:
    """A store may hold a template from before their cost was checked."""
    try:
        check_cost(wording)
    except ValueError:
        return False
    return True


class _Sandbox(ImmutableSandboxedEnvironment):
    """Also refuses work whose size depends on a value, which `check_cost` cannot see."""

    intercepted_binops = frozenset({"*", "%"})

    def call_binop(self, context: Context, operator: str, left: Any, right: Any) -> Any:
        if operator == "%" and isinstance(left, str) and has_wide_field(left):
            raise OverflowError("the format pads too far")
        for items, times in ((left, right), (right, left)) if operator == "*" else ():
            if isinstance(items, Sequence) and len(items) * times > MAX_REPEATED:
                raise OverflowError("the repetition is too long")
        return super().call_binop(context, operator, left, right)


class TemplateRenderer:
    """Prints wordings in one language for one shop. Each is compiled once."""

    def __init__(self, shop_name: str, currency: str, timezone: ZoneInfo, language: str) -> None:
        self._shop_name = shop_name
        self._currency = currency
        self._timezone = timezone
        self.language = language
        self._ours = self._compiler(Environment)
        self._theirs = self._compiler(_Sandbox)

    def print(self, wording: str, values: Mapping[str, Any], *, trusted: bool = True) -> str:
        if "{" not in wording:
            return wording.strip()
        if trusted:
            return self._ours(wording).render(values).strip()
        if not _is_quick(wording):
            raise OverflowError("the template could take too long")
        text = self._theirs(wording).render(values).strip()
        if len(text) > 2 * MAX_LENGTH:
            raise OverflowError("the text is too long")
        return text

    def show(self, value: Any) -> Any:
        """A value as a shopper reads it. Printing a missing one is an error, not a blank."""
        match value:
            case str():
                return value
            case {"$money": minor}:
                return format_money(minor, self._currency, self.language)
            case {"$moment": text}:
                at = datetime.fromisoformat(text).astimezone(self._timezone)
                return f"{self._day(at.date(), 'year' in value)} {at:%H:%M}"
            case {"$day": text}:
                return self._day(date.fromisoformat(text), "year" in value)
            case Undefined(_undefined_name=str()):  # `{{ x if y }}` has none, and prints nothing
                raise UndefinedError(f"there is no value named {value._undefined_name}")
        return "" if value is None else value

    def _day(self, day: date, year: bool) -> str:
        return format_skeleton("yMMMd" if year else "MMMd", day, locale=self.language)

    def _listed(self, values: Sequence[Any]) -> str:
        shown = [str(self.show(value)) for value in values]
        if self.language in ("zh", "ja"):
            return "、".join(shown)
        return shown[0] if len(shown) == 1 else format_list(shown, locale=self.language)

    def _compiler(self, kind: type[Environment]) -> Callable[[str], Template]:
        environment = kind(finalize=self.show, trim_blocks=True, lstrip_blocks=True)
        environment.filters["listed"] = self._listed
        # Values are plain data, so `offer.name` looks for a key before an attribute.
        environment.getattr = environment.getitem  # type: ignore[assignment, method-assign]

        @lru_cache(maxsize=4096)
        def compiled(wording: str) -> Template:
            template = environment.from_string(wording)
            template.globals = {"shop": self._shop_name}  # and none of Jinja's, such as `range`
            return template

        return compiled


_shared_renderer = lru_cache(maxsize=64)(TemplateRenderer)


def renderer_for(profile: Profile, language: str) -> TemplateRenderer:
    """Outlives a shop's edition, so that a change of price compiles nothing again."""
    return _shared_renderer(profile.name, profile.currency, profile.timezone, language)
