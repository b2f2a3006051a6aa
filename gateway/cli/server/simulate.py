"""`zhanggui simulate`"""

import time
from random import Random
from typing import Annotated

import typer

from gateway.cli.client import UrlFlag, merchant_client
from gateway.cli.startup import DataFlag, ShopFlag, fail, settings_from, shop_in


def simulate(
    url: UrlFlag = None,
    shop: ShopFlag = None,
    data: DataFlag = None,
    shoppers: Annotated[int, typer.Option(min=0, help="How many visit.")] = 100,
    pause: Annotated[float, typer.Option(min=0, max=3600, help="Seconds between visits.")] = 0.2,
    orders: Annotated[
        bool | None,
        typer.Option(
            "--orders/--no-orders",
            help="Orders use up stock and send webhooks. Default: only in the demo shop.",
        ),
    ] = None,
    seed: Annotated[int | None, typer.Option(help="Repeats the same visits.")] = None,
) -> None:
    """Play scripted shoppers against a running shop. They never count as evidence."""
    from gateway.tools.simulation.shoppers import Crowd

    settings = settings_from(shop=shop, data=data)
    folder = shop_in(settings.shop)
    with merchant_client(settings, url) as api:
        served = api.get("/v1/shop").raise_for_status().json()
        if served["id"] != folder.profile.id:
            fail(f"{api.base_url} serves {served['name']}; give that shop's folder with --shop")
        crowd = Crowd(api, folder, Random(seed), folder.profile.demo if orders is None else orders)
        for _ in range(shoppers):
            crowd.visit()
            time.sleep(pause)
    typer.echo(
        "Simulated {shoppers} shoppers, {turns} turns, {orders} orders".format_map(crowd.done)
    )
