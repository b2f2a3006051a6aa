"""Try it, the tests saved from it, and the check of the model's connection."""

from functools import lru_cache
from typing import Annotated, Any

from fastapi import APIRouter, HTTPException, Path, Response
from pydantic import ValidationError

from gateway.http.auth import MERCHANT_ONLY
from gateway.http.dependencies import SettingsDep, ShopsDep, provided
from gateway.http.routes.conversations import MessageText
from gateway.tools.conversation_tests import ConversationTest
from gateway.tools.model_check import CheckResult, check_pitch, check_reading
from gateway.tools.trials.saved_tests import SavedTests, TooManyTests
from gateway.tools.trials.trials import TrialEnded, TrialReply, Trials, TrialSetup
from shop.frozen import Frozen

router = APIRouter()


TrialsDep = Annotated[Trials, provided(lru_cache(maxsize=1)(Trials))]  # one for each worker
SavedTestsDep = Annotated[SavedTests, provided(lambda s: SavedTests(s.store))]
TrialId = Annotated[str, Path(max_length=64)]


class TrialMessage(MessageText):
    setup: TrialSetup | None = None


class FailedTurn(Frozen):
    say: str
    reply: str
    faults: list[str]


@router.post("/trials/{trial_id}/messages")
async def try_message(trial_id: TrialId, body: TrialMessage, trials: TrialsDep) -> TrialReply:
    try:
        return await trials.say(trial_id, body.message_id, body.text, body.setup)
    except TrialEnded as error:
        raise HTTPException(410, str(error)) from None


@router.get("/tests")
async def list_tests(tests: SavedTestsDep) -> dict[str, dict[str, Any]]:
    return await tests.all()


@router.get("/tests.yaml")
async def download_tests(tests: SavedTestsDep) -> Response:
    return Response(await tests.as_yaml(), media_type="application/yaml")


@router.put("/tests/{trial_id}", status_code=204)
async def save_test(trial_id: TrialId, trials: TrialsDep, tests: SavedTestsDep) -> None:
    try:
        await tests.save(trial_id, await trials.get(trial_id))
    except (TrialEnded, TooManyTests) as error:
        raise HTTPException(410 if isinstance(error, TrialEnded) else 409, str(error)) from None


@router.delete("/tests/{trial_id}", status_code=204)
async def remove_test(trial_id: TrialId, tests: SavedTestsDep) -> None:
    await tests.remove(trial_id)


@router.post("/tests/{trial_id}/runs")
async def run_test(
    trial_id: TrialId, trials: TrialsDep, tests: SavedTestsDep, shops: ShopsDep
) -> list[FailedTurn]:
    """Play a saved test against the shop as it is now, and return the turns that differ."""
    if (saved := (await tests.all()).get(trial_id)) is None:
        raise HTTPException(404, "no test has this id")
    try:
        test = ConversationTest.model_validate(saved, context=(await shops.fresh()).profile)
    except ValidationError as error:  # as after a change of currency
        return [FailedTurn(say="", reply="", faults=[each["msg"] for each in error.errors()])]
    return [
        FailedTurn(say=turn.exchange.say, reply=reply.text if reply else "", faults=turn.faults)
        for turn in await trials.play(test)
        for reply in [turn.outcome.reply]
        if turn.faults
    ]


@router.get("/model")
async def get_model(settings: SettingsDep) -> str | None:
    return settings.model


@router.post("/model/checks", dependencies=MERCHANT_ONLY)
async def check_model(settings: SettingsDep, shops: ShopsDep) -> dict[str, CheckResult]:
    """Do as `zhanggui model check` does. With no model there is nothing to check."""
    if settings.model is None:
        return {}
    results = {"reading": await check_reading(settings, shops.current)}
    if results["reading"].answered:
        results["pitch"] = await check_pitch(settings, shops.current)
    return results
