"""`zhanggui model`"""

import asyncio
import re

import typer

from gateway.cli.startup import ShopFlag, fail, plain_failures, settings_from, shop_in
from gateway.logs import configure_logs

model = typer.Typer(no_args_is_help=True, help="The language model.")


@model.command()
def check(shop: ShopFlag = None) -> None:
    """Have the configured model read one message and word one price. Nothing is kept."""
    from gateway.tools.model_check import check_pitch, check_reading

    settings = settings_from(shop=shop)
    if settings.model is None:
        fail("no model is set. Set ZHANGGUI_MODEL, OPENAI_BASE_URL and OPENAI_API_KEY")
    served = shop_in(settings.shop)
    configure_logs()
    address = re.sub(r"(?<=//)[^/]*@|\?.*", "", settings.openai_base_url or "OpenAI")
    typer.echo(f"Trying {settings.model} at {address}")
    failed = False
    for task, check_one in (("Reading a message", check_reading), ("Wording a price", check_pitch)):
        with plain_failures():
            finding = asyncio.run(check_one(settings, served))
        verdict, colour = ("works", None) if finding.works else ("FAILS", "red")
        typer.secho(f"{task} {verdict}: {finding.summary}.", fg=colour)
        if finding.advice:
            typer.echo(f"  {finding.advice}")
        failed |= not finding.works
        if not finding.answered:
            break
    raise typer.Exit(int(failed))
