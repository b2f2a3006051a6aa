"""The pages that shoppers see, and their words."""

from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Any

import yaml
from fastapi.responses import HTMLResponse
from jinja2 import Environment, PackageLoader, StrictUndefined

from language.numbers.money import format_money
from shop.model.profile import Profile
from shop.model.quote import Quote
from shop.model.shop import Shop

WEB = Path(__file__).parents[1] / "static"  # served as it is, at /static/


@cache
def _words(book: str) -> dict[str, dict[str, Any]]:
    text = files(__name__).joinpath(f"{book}.yaml").read_text(encoding="utf-8")
    return dict(yaml.safe_load(text))


@cache
def _templates() -> Environment:
    return Environment(
        loader=PackageLoader(__name__),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )


def language_for(profile: Profile, wanted: str | None) -> str:
    """Return the first language that has words: the visitor's, the shop's, or English."""
    return next(
        each for each in (wanted, profile.language, "en") if each and each in _words("words")
    )


def words_in(language: str, book: str = "words") -> dict[str, Any]:
    return _words(book)[language]


def translated(quote: Quote, shop: Shop, language: str) -> Quote:
    """Return a signed quote with its titles, options, offers and gifts as the chat named them."""
    translate, offers = shop.translator(language), shop.promotions.by_id
    applied = (offers[each.id] for each in quote.applied if each.id in offers)
    names = {offer.name: offer.names.get(language, offer.name) for offer in applied}
    return quote.relabelled(lambda text, _: translate(names.get(text, text)), translate)


def page(
    name: str, profile: Profile, wanted: str | None, status: int = 200, **values: Any
) -> HTMLResponse:
    language = language_for(profile, wanted)
    template = _templates().get_template(f"{name}.html")
    text = template.render(
        values,
        shop=profile,
        language=language,
        words=words_in(language),
        money=lambda minor: format_money(minor, profile.currency, language),
    )
    return HTMLResponse(text, status)
