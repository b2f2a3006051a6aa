"""`zhanggui publish`"""

import asyncio
import shlex
from collections.abc import Sequence
from typing import Annotated

import typer

from blackboard.store import StoreUnavailable
from gateway.cli.shop.output import in_language
from gateway.cli.startup import DataFlag, RedisFlag, ShopFlag, fail, plain_failures, settings_from
from gateway.tools.publishing import CannotResume, Consent, Publication, publish_folder
from shop.files.context import format_count
from shop.files.folder import read_folder
from shop.files.folder_watcher import TRY_AGAIN, fingerprint
from shop.live import HeldChanges, NothingWaiting, PublicationStatus
from shop.live.describe import describe_cut, describe_rename, paused_offers
from shop.model.shop import Shop
from shop.promotions.describe import OfferDescription
from shop.promotions.identity import Answers

_SHOWN = 20


def publish(
    shop: ShopFlag = None,
    data: DataFlag = None,
    redis_url: RedisFlag = None,
    confirm: Annotated[
        bool,
        typer.Option("--confirm", help="Publish what waits, and resume offers now read otherwise."),
    ] = False,
    same: Annotated[
        list[str] | None,
        typer.Option(metavar="ID=EARLIER", help="This offer is that one, and keeps its counts."),
    ] = None,
    new: Annotated[
        list[str] | None, typer.Option(metavar="ID", help="This offer is new, and starts at zero.")
    ] = None,
    resume: Annotated[
        list[str] | None, typer.Option(metavar="ID", help="Resume this paused offer.")
    ] = None,
) -> None:
    """Validate a shop folder and serve it from every worker."""
    settings = settings_from(shop=shop, data=data, redis_url=redis_url)
    consent = Consent(confirm, _answers(same or (), new or ()), resume or ())
    before = fingerprint(settings.shop)
    reading = read_folder(settings.shop)
    if fingerprint(settings.shop) != before:
        fail("the folder changed while it was being read", TRY_AGAIN)
    with plain_failures():
        try:
            published = asyncio.run(publish_folder(settings, reading, consent))
        except StoreUnavailable as error:
            fail(error, TRY_AGAIN)
        except (CannotResume, NothingWaiting) as error:
            fail(error)
    if published is None:
        opening = f"{settings.shop} has errors, so nothing was published:"
        errors = (f"  {each.worded(reading.language)}" for each in reading.errors[:_SHOWN])
        fail("\n".join([in_language([opening], reading.language), *errors]))
    _report(published)


def _answers(same: Sequence[str], new: Sequence[str]) -> Answers:
    pairs = [each.partition("=") for each in same]
    if not all(offer and earlier for offer, _, earlier in pairs):
        raise typer.BadParameter("write the id now, =, and the earlier id", param_hint="--same")
    return dict.fromkeys(new) | {offer: earlier for offer, _, earlier in pairs}


def _report(published: Publication) -> None:
    shop, status, store = published
    for notice in pause_notices(shop, status):
        typer.secho(f"Warning: {notice}", fg="yellow", err=True)
    if status.waiting:
        fail(waiting_notice(status.waiting, shop))
    done = f"Version {status.version} of {shop.profile.name} is published to {store}"
    typer.echo(in_language([done], shop.profile.language))


def pause_notices(shop: Shop, status: PublicationStatus) -> list[str]:
    words, notices = OfferDescription(shop.promotions, shop.profile), []
    paused = paused_offers(shop, status)
    for each in paused[:_SHOWN]:
        lines = [each.message, *(f"  {describe_cut(cut, words)}" for cut in each.cuts)]
        if each.id:
            command = f"zhanggui publish --resume {shlex.quote(each.offer_id)}"
            lines.append(f"To confirm it, run `{command}`, {_elsewhere(each.id)}")
        notices.append(lines)
    notices += (
        [
            f"{kind} claims stay at {shop.claims.of(kind).stage} until the gates to {stage} pass. "
            "`zhanggui claims report` shows which have not. To go ahead without them, run "
            f"`zhanggui claims override {kind} {stage} --name NAME --reason REASON`."
        ]
        for kind, stage in shop.requested_stages().items()
    )
    if (more := len(paused) - _SHOWN) > 0:
        notices.append([f"{more:,} more offers are paused"])
    return [in_language(each, shop.profile.language) for each in notices]


def waiting_notice(waiting: HeldChanges, shop: Shop) -> str:
    words = OfferDescription(shop.promotions, shop.profile)
    lines = ["some changes in the folder are not served until they are confirmed."]
    if waiting.count:
        lines.append(
            f"{format_count(waiting.count, 'price')} would fall under half, or under cost:"
        )
        lines += (f"  {describe_cut(cut, words)}" for cut in waiting.cuts[:_SHOWN])
    if waiting.renames:
        lines.append("Say of each limited offer which it is, with --same ID=EARLIER or --new ID:")
        lines += (f"  {describe_rename(each)}" for each in waiting.renames[:_SHOWN])
    lines.append(f"Mend it, or run `zhanggui publish --confirm`, {_elsewhere(waiting.id)}")
    return in_language(lines, shop.profile.language)


def _elsewhere(confirmation: str) -> str:
    return f'or use the desk, or POST /v1/shop/confirm with {{"id": "{confirmation}"}}.'


if __name__ == "__main__":  # as `serve` runs it, without loading the other commands
    typer.run(publish)
