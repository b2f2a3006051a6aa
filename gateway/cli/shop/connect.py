"""`zhanggui connect`"""

import asyncio
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any

import typer

from gateway.cli.shop.output import print_findings, printable, progress_bar
from gateway.cli.startup import ShopFlag, errors_in, fail, plain_failures, settings_from
from gateway.settings import BRIDGE_NEEDS, Settings
from shop.clock import system_clock
from shop.files.context import format_count
from shop.files.folder import read_folder
from shop.live.store_rules import carried_over
from shop.model.shop import Shop
from shop.model.store_rules import StoreRules

_MAX_LISTED = 50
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
    imported: Annotated[
        bool | None,
        typer.Option(
            "--import/--no-import",
            help="Use the store's coupons, shipping zones and policies. A new connection does.",
        ),
    ] = None,
) -> None:
    """Connect a Shopify or WooCommerce store: import its catalogue, and register webhooks."""
    from integrations.stores.connect import CannotConnect
    from integrations.stores.platform import PlatformDown, PlatformRefused
    from integrations.stores.woocommerce.platform import secret_for

    settings = _ask(platform, shop=shop, bridge_url=store, public_url=public_url)
    # The catalogue is about to be replaced, but mistakes elsewhere in the folder matter.
    if (reading := read_folder(settings.shop)).shop is None:
        fail(errors_in(settings.shop, reading))
    try:
        with plain_failures():
            asyncio.run(_connect(settings, reading.shop, imported))
    except (CannotConnect, PlatformDown, PlatformRefused) as error:
        fail(printable(str(error)))
    if platform is PlatformName.WOOCOMMERCE:
        secret = secret_for("identity", settings.bridge_secret.get_secret_value())
        typer.echo(f"The secret for the WordPress snippet is {secret}")
    after = read_folder(settings.shop)
    if (
        platform is PlatformName.WOOCOMMERCE
        and after.shop
        and not after.shop.store.imported
        and any(rate.served and rate.fee is None for rate in after.shop.shipping.rates)
    ):
        warning = "Warning: where shipping.yaml sets no fee, orders from the chat ship free."
        typer.secho(warning, fg="yellow")
    print_findings((), after.warnings, after.errors, after.language)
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


async def _connect(settings: Settings, shop: Shop, imported: bool | None) -> None:
    """Write nothing here until the store has agreed to everything."""
    from gateway.integration_config.stores import bridge_config, settings_to_save
    from integrations.stores import connect as importing

    config = bridge_config(settings)
    with _progress() as progress:
        found = await importing.connect_store(config, shop.profile.currency, progress)
    typer.echo(f"Signed in to {printable(found.storefront.name)}")
    typer.echo(f"Registered {format_count(found.new_webhooks, 'webhook')} that the store lacked")
    rules = carried_over(shop, found.rules)
    _print_rules(rules, shop.profile.language)
    if imported is None and shop.store.decided_at is None:
        imported = _ask_to_import() if importing.was_connected(shop) else True
    aside = importing.write_folder(
        settings.shop, found, config, was=shop, now=system_clock(), imported=imported
    )
    products = format_count(len(found.products), "product")
    typer.echo(f"Imported {products} to {settings.shop / 'catalog.csv'}")
    for path in aside:
        typer.echo(f"The former catalogue is kept as {path}")
    if imported or (imported is None and shop.store.imported):
        typer.echo(
            "The store's codes, zones and policies apply in the chat, and follow its changes"
        )
    else:
        typer.echo("The store's codes, zones and policies are not used; to use them, add --import")
    importing.write_env(Path(".env"), settings_to_save(settings, found.storefront.origin))
    typer.echo("Saved the settings in .env, which only you can read")


@contextmanager
def _progress() -> Iterator[Callable[[int, int], None]]:
    """Show a bar on a terminal, and elsewhere a line for each tenth of the products."""
    tenths = {0}

    def show(done: int, total: int) -> None:
        bar("Reading products", done, total)
        if not sys.stderr.isatty() and (tenth := 10 * done // max(total, 1)) not in tenths:
            tenths.add(tenth)
            typer.echo(f"Read {done} of {format_count(total, 'product')}", err=True)

    with progress_bar() as bar:
        yield show


def _print_rules(rules: StoreRules, language: str) -> None:
    from integrations.stores.rules.wording import explain

    found = {
        "Discount codes": [each.name for each in rules.offers],
        "Shipping zones": [each.zone for each in rules.rates if each.fee is not None],
        "Policies": [each.questions[-1] for each in rules.articles],
    }
    for kind, names in found.items():
        listed = ", ".join(_first(list(dict.fromkeys(names)))) or "none"
        typer.echo(printable(f"{kind} that can be carried over: {listed}"))
    if rules.left_out:
        typer.echo("Not carried over:")
    for line in _first([explain(each, language) for each in rules.left_out]):
        typer.echo(f"  {printable(line)}")


def _first(items: list[str]) -> list[str]:
    more = len(items) - _MAX_LISTED
    return [*items[:_MAX_LISTED], f"and {more} more, in store.json"] if more > 0 else items


def _ask_to_import() -> bool | None:
    """Return None if there is nobody to ask."""
    try:
        return typer.confirm("Use the store's codes, zones and policies in the chat?")
    except typer.Abort:
        typer.echo()
        return None
