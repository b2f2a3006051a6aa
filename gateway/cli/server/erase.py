"""`zhanggui erase`"""

from typing import Annotated
from urllib.parse import quote

import typer

from gateway.cli.client import UrlFlag, merchant_client
from gateway.cli.startup import DataFlag, ShopFlag, fail, settings_from


def erase(
    buyer: Annotated[str | None, typer.Option(help="A signed-in buyer's id.")] = None,
    email: Annotated[str | None, typer.Option(help="The email on a guest's orders.")] = None,
    phone: Annotated[str | None, typer.Option(help="The phone on a guest's orders.")] = None,
    url: UrlFlag = None,
    shop: ShopFlag = None,
    data: DataFlag = None,
) -> None:
    """Erase a buyer or a guest from a shop that is being served."""
    if not (buyer or email or phone):
        fail("say whom to erase, with --buyer, --email or --phone")
    with merchant_client(settings_from(shop=shop, data=data), url) as api:
        if email or phone:
            api.post("/v1/guests/erase", json={"email": email, "phone": phone}).raise_for_status()
        if buyer:
            api.delete(f"/v1/buyers/{quote(buyer, safe='')}").raise_for_status()
    typer.echo("Erased." if buyer else "Erased. If they also have an account, use --buyer too.")
