"""A shop's settings for the advertising filter."""

from datetime import date
from typing import Annotated

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, field_validator, model_validator

from compliance.ads.rulebook import pack_names
from language.fold import BREAK, fold


def _matchable(phrase: str) -> str:
    if not fold(phrase).strip(BREAK):
        raise ValueError(f"{phrase!r} has no letter or figure, so it could never be found")
    return phrase


Phrase = Annotated[str, AfterValidator(_matchable)]


class Evidence(BaseModel):
    """Proof that the shop holds. It covers the claim as worded, through the day it expires."""

    model_config = ConfigDict(frozen=True, extra="forbid", str_strip_whitespace=True)

    claim: Phrase
    source: str = Field(min_length=1)
    expires: date


class Policy(BaseModel):
    """What a shop adds to the built-in rules, and what it excuses."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    terms: tuple[Phrase, ...] = ()
    allowed_names: tuple[Phrase, ...] = ()
    packs: dict[str, bool] = {}
    medical_categories: tuple[Phrase, ...] = ()
    evidence: tuple[Evidence, ...] = ()

    def __hash__(self) -> int:
        return hash((self.terms, self.allowed_names))

    @model_validator(mode="before")
    @classmethod
    def _blank_means_none(cls, given: object) -> object:
        if not isinstance(given, dict):
            return given
        blank = {name for name in cls.model_fields if given.get(name) in ("", None)}
        return {name: value for name, value in given.items() if name not in blank}

    @field_validator("packs")
    @classmethod
    def _known_packs(cls, packs: dict[str, bool]) -> dict[str, bool]:
        if unknown := sorted(packs.keys() - pack_names()):
            raise ValueError(
                f"unknown pack {', '.join(unknown)}; the packs are {', '.join(pack_names())}"
            )
        return packs
