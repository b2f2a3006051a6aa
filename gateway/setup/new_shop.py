"""A shop that is being set up. It is drafted in a scratch folder, and installed whole."""

import json
import shutil
from dataclasses import dataclass, field, replace
from pathlib import Path
from tempfile import mkdtemp
from typing import Any, Self

from pydantic import Field, ValidationError

from gateway.integration_config.stores import bridge_config, settings_to_save
from gateway.settings import Settings
from gateway.setup.headings import with_headings
from integrations.stores.connect import ConnectedStore, write_env, write_folder, write_profile
from shop.clock import system_clock
from shop.editing import written
from shop.editing.download import yaml_text
from shop.editing.forms import Form, InvalidEdit, read_as_file
from shop.editing.subjects import shipping_table
from shop.files.catalogs.writer import catalog_csv
from shop.files.folder import FolderReading, read_folder
from shop.files.problems import BadFile
from shop.frozen import Frozen
from shop.model.profile import Profile
from shop.model.shop import Shop
from shop.starter import install, start_shop

SETTINGS = ("name", "language", "timezone", "tax_included", "after_sales", "sites")


class _PastedPolicy(Frozen):
    heading: str = Field("", max_length=200)
    text: str = Field("", max_length=100_000)

    def markdown(self) -> str:
        heading = " ".join(self.heading.split())
        return f"# {heading}\n\n{with_headings(self.text, 2)}\n"


class _Policies(Frozen):
    policies: tuple[_PastedPolicy, ...] = Field((), max_length=50)


def checked_settings(base: Settings, **changes: Any) -> Settings:
    """Return the settings with these changes, or raise InvalidEdit."""
    try:
        return Settings(**dict(base) | changes)
    except ValidationError as invalid:
        errors = (
            (str(e["loc"][0]), e["msg"].removeprefix("Value error, ")) for e in invalid.errors()
        )
        raise InvalidEdit(*errors) from None


@dataclass(frozen=True)
class NewShop:
    settings: Settings  # whose `shop` is the folder to make
    draft: Path
    shop: Shop
    reading: FolderReading
    environment: dict[str, str] = field(default_factory=dict)  # what .env needs

    @classmethod
    def from_sheet(
        cls, settings: Settings, scratch: Path, sheet: Path | None, currency: str | None
    ) -> Self:
        """Draft a shop around a catalogue, or around the sample. Raise BadFile if it has errors."""
        draft = Path(mkdtemp(dir=scratch), settings.shop.resolve().name)
        reading = start_shop(draft, {"catalog": sheet} if sheet else {}, currency=currency)
        if reading.shop is None:
            raise BadFile(*reading.errors)
        return cls(settings, draft, reading.shop, reading)

    @classmethod
    def from_store(cls, settings: Settings, scratch: Path, found: ConnectedStore) -> Self:
        front, sheet = found.storefront, Path(mkdtemp(dir=scratch), "catalog.csv")
        profile = Profile(id="new", name=front.name or "shop", currency=front.currency)
        sheet.write_text(catalog_csv(found.products, profile)[0], "utf-8")
        new = cls.from_sheet(settings, scratch, sheet, front.currency)
        config, now = bridge_config(settings), system_clock()
        for former in write_folder(new.draft, found, config, was=new.shop, now=now, imported=True):
            former.unlink()
        write_profile(new.draft, {"name": _inline(profile.name)})
        if (reading := read_folder(new.draft)).shop is None:
            raise BadFile(*reading.errors)
        saved = settings_to_save(settings, front.origin)
        return replace(new, shop=reading.shop, reading=reading, environment=saved)

    def form(self) -> Form:
        return {k: v for k, v in written.settings(self.shop.profile).items() if k in SETTINGS}

    def create(self, form: Form) -> None:
        """Write the folder with the form's settings, shipping and policies, or else nothing."""
        fixed = {k: v for k, v in written.settings(self.shop.profile).items() if k not in SETTINGS}
        chosen = {k: v for k, v in form.items() if k in SETTINGS}
        profile = read_as_file(fixed | chosen, lambda file: file.parse(Profile))
        rows = written.shipping(shipping_table(form, profile), profile)
        pasted = {"policies": form.get("policies", [])}
        policies = read_as_file(pasted, lambda file: file.parse(_Policies)).policies

        final = Path(mkdtemp(dir=self.draft.parent), "shop")
        shutil.copytree(self.draft, final)
        write_profile(final, {name: _inline(value) for name, value in chosen.items()})
        if rows:
            (final / "shipping.yaml").write_text(yaml_text(rows), "utf-8")
        if sections := [each.markdown() for each in policies if each.text]:
            (final / "policies").mkdir()
            (final / "policies/policies.md").write_text("\n".join(sections), "utf-8")
        if errors := read_folder(final).errors:
            raise BadFile(*errors)
        try:
            if self.environment:
                write_env(Path(".env"), self.environment)
            install(final, self.settings.shop, {})
        except OSError as error:
            cause = f"the folder cannot be written: {error.strerror}"
            raise BadFile.at(str(error.filename), cause) from None


def _inline(value: object) -> str:
    """Return a value as YAML on one line."""
    return (
        value
        if isinstance(value, str) and value.isalnum() and value != "null"
        else json.dumps(value, ensure_ascii=False)
    )
