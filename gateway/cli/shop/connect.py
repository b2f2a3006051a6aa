"""`zhanggui connect`"""

import asyncio
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from gateway.cli.shop.output import print_findings, printable
from gateway.cli.startup import ShopFlag, fail, plain_failures, settings_from
from gateway.settings import BRIDGE_NEEDS, Settings
from shop.clock import system_clock
from shop.files.context import format_count
from shop.files.folder import read_folder
from shop.model.shop import Shop

if TYPE_CHECKING:
    from integrations.stores.platform import Storefront

_QUESTIONS = {
    "bridge_url": "The store's address",
    "public_url": "This chat server's public address",
    "bridge_key": "Client ID (Shopify) or consumer key (WooCommerce)",
    "bridge_secret": "Its secret",
}


class PlatformName(StrEnum):
    SHOPIFY = "shopify"
    WOOCOMMERCE = "woocommerce"


def connect(
    platform: PlatformName,
    shop: ShopFlag = None,
    store: Annotated[str | None, typer.Option(help="The store's https:// address.")] = None,
    public_url: Annotated[str | None, typer.Option(help="This server's https:// address.")] = None,
) -> None:
    """Connect a Shopify or WooCommerce store: import its catalogue, and register webhooks."""
    from integrations.stores.connect import CannotConnect
    from integrations.stores.platform import PlatformDown, PlatformRefused
    from integrations.stores.woocommerce.platform import secret_for

    settings = _ask(platform, shop=shop, bridge_url=store, public_url=public_url)
    # The catalogue is about to be replaced, but mistakes elsewhere in the folder matter.
    if (reading := read_folder(settings.shop)).shop is None:
        fail("\n  ".join([f"mend {settings.shop} first:", *map(str, reading.errors)]))
    try:
        with plain_failures():
            asyncio.run(_connect(settings, reading.shop))
    except (CannotConnect, PlatformDown, PlatformRefused) as error:
        fail(printable(str(error)))
    if platform is PlatformName.WOOCOMMERCE:
        secret = secret_for("identity", settings.bridge_secret.get_secret_value())
        typer.echo(f"The secret for the WordPress snippet is {secret}")
        if any(rate.served and rate.fee is None for rate in reading.shop.shipping.rates):
            warning = "Warning: where shipping.yaml sets no fee, orders from the chat ship free."
            typer.secho(warning, fg="yellow")
    after = read_folder(settings.shop)
    print_findings((), after.warnings, after.errors)
    if after.errors:
        fail("the store is connected, but the folder needs mending: products now have its ids")
    typer.echo(f"Connected. Start or restart `zhanggui serve`, and see docs/{platform}.md")


def _ask(platform: PlatformName, **flags: Any) -> Settings:
    """Return the settings, after prompting for those that are missing."""
    known = settings_from(**flags, bridge="")
    if known.serves_demo:
        fail("name your shop folder with --shop; `zhanggui init` makes one")
    # One store's credentials are never sent to another.
    moved = settings_from(bridge="").bridge_url not in (None, known.bridge_url)
    for name in BRIDGE_NEEDS:
        if not getattr(known, name) or (moved and name in ("bridge_key", "bridge_secret")):
            flags[name] = typer.prompt(_QUESTIONS[name], hide_input=name == "bridge_secret").strip()
    return settings_from(**flags, bridge=platform.value)


async def _connect(settings: Settings, shop: Shop) -> None:
    """Write nothing here until the store has agreed to everything."""
    from gateway.integration_config.stores import bridge_config
    from integrations.stores import connect as importing

    config = bridge_config(settings)
    front, products, made = await importing.connect_store(config, shop.profile.currency)
    typer.echo(f"Signed in to {printable(front.name)}")
    typer.echo(f"Registered {format_count(made, 'webhook')} that the store lacked")
    aside = importing.write_catalog(settings.shop, products, shop, system_clock())
    typer.echo(
        f"Imported {format_count(len(products), 'product')} to {settings.shop / 'catalog.csv'}"
    )
    for path in aside:
        typer.echo(f"The former catalogue is kept as {path}")
    taxed = str(front.tax_included).lower()
    importing.write_profile(
        settings.shop, {"checkout_url": config.checkout_url, "tax_included": taxed}
    )
    importing.write_env(Path(".env"), _settings_to_save(settings, front))
    typer.echo("Saved the settings in .env, which only you can read")


def _settings_to_save(settings: Settings, front: "Storefront") -> dict[str, str]:
    return {name: str(getattr(settings, name)) for name in ("shop", "bridge", *BRIDGE_NEEDS)} | {
        "bridge_secret": settings.bridge_secret.get_secret_value(),
        "allowed_origins": ",".join(dict.fromkeys((*settings.allowed_origins, front.origin))),
    }
