"""Trying the configured model on a throw-away store, and saying what to change if it fails."""

import json
import time
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import islice, product
from pathlib import Path
from tempfile import TemporaryDirectory

from agents.model.provider import SPENT_ON_THINKING, Completion, ModelFailed, Prompt, Provider
from coordinator.conversations.models import Audit
from gateway.settings import MAX_MODEL_DEADLINE, Settings
from gateway.tools.sandbox import Shopper, sandbox
from shop.model.shop import Shop

TIMEOUT_SECONDS: float = MAX_MODEL_DEADLINE  # longer than a turn waits, to learn the true time
_PRODUCTS_TRIED = 5
_PRODUCTS_KEPT = 200  # so that a large catalogue is not indexed again
# Each is said in turn, until one reaches the model.
_NEEDS_READING = {
    "zh": ("我姐用着说好，那照她的样子给我也安排上吧，得是双份", "Ma sœur adore, j'en prends deux"),
    "en": (
        "My sister swears by hers, so sort me out twice over",
        "Ma sœur adore, j'en prends deux",
    ),
}
_ASKS_PRICE = {"zh": ("多少钱",), "en": ("How much is this?",)}

_THINKING_OFF = "Switch thinking off with ZHANGGUI_MODEL_EXTRA_BODY; docs/models.md shows how."
_ADDRESS = "Check that the server is running, and OPENAI_BASE_URL, which usually ends in /v1."
_LARGER = "Use a more capable model, and give a local server a context of 8,192 tokens or more."
_BY_STATUS = {
    401: ("the server refused the key", "Check OPENAI_API_KEY, and that it is for this server."),
    402: ("the account has no credit", "Top it up with the provider."),
    403: ("the key may not do this", "Check OPENAI_API_KEY, its region and the models it may use."),
    404: (
        "the server knows no such model or address",
        "Check ZHANGGUI_MODEL, and OPENAI_BASE_URL, which usually ends in /v1.",
    ),
}
_BY_CAUSE = {
    "denied": ("the key cannot be sent", "Copy OPENAI_API_KEY again."),
    "unreachable": ("the server could not be reached", _ADDRESS),
    "throttled": ("the provider is limiting this key", "Check its quota, or try again later."),
    "error": ("the server failed", "See its log or the provider's status page, and try again."),
    "rejected": (
        "the server refused the request",
        "Check ZHANGGUI_MODEL and ZHANGGUI_MODEL_EXTRA_BODY against its reason. "
        "A local server needs a context of 8,192 tokens or more.",
    ),
    "malformed": ("what came back is not from an OpenAI-compatible server", _ADDRESS),
    "blank": ("the reply was empty", f"Try again. If it stays empty: {_THINKING_OFF}"),
    "cut_short": ("the reply was cut off before its end", _LARGER),
    "deadline": ("no reply came", "Check the server's load, or use a faster model."),
    "busy": ("no call is allowed", "Raise ZHANGGUI_MODEL_CONCURRENCY."),
    "token_cap": (
        "the day's tokens do not cover one call",
        "Raise ZHANGGUI_MODEL_DAILY_TOKENS and ZHANGGUI_MODEL_GUEST_DAILY_TOKENS.",
    ),
}


@dataclass(frozen=True)
class CheckResult:
    works: bool
    summary: str
    advice: str = ""
    answered: bool = True  # if not, another call would fail in the same way
    cause: str = ""  # a fixed label for a failure, by which the console words it


@dataclass
class _Probe:
    """Passes on readings alone, or rewordings alone, and keeps what came of the last."""

    provider: Provider
    reading: bool
    result: Completion | ModelFailed | None = None
    seconds: float = 0

    async def complete(self, prompt: Prompt) -> Completion:
        if prompt.json != self.reading:
            raise ModelFailed("rejected")
        started = time.monotonic()
        self.result = ModelFailed("deadline")  # unless it ends before it is cancelled
        try:
            self.result = await self.provider.complete(prompt)
        except ModelFailed as failure:
            self.result = failure
            raise ModelFailed(failure.cause) from failure  # its reason is printed, and not logged
        finally:
            self.seconds = time.monotonic() - started
        return self.result

    async def close(self) -> None:
        await self.provider.close()


async def check_reading(settings: Settings, shop: Shop) -> CheckResult:
    result, seconds, audit = await _try(settings, shop, _NEEDS_READING, reading=True)
    if not isinstance(result, Completion):
        return _failure(result, seconds)
    cost = _cost(seconds, audit)
    if not _is_json_object(result.text) or audit.fallback == "malformed":
        summary = f"the reply is not the JSON that was asked for ({cost})"
        return CheckResult(False, summary, _LARGER, cause="weak")
    if audit.fallback == "unfounded":
        summary = f"the reply did not fit the message or the shop ({cost})"
        return CheckResult(False, summary, _LARGER, cause="weak")
    if seconds > (deadline := settings.model_deadline):
        faster = _THINKING_OFF if result.thought else "Use a faster model."
        advice = f"{faster} Or raise ZHANGGUI_MODEL_DEADLINE."
        summary = f"too slow ({cost}); a turn waits {deadline:g} s"
        return CheckResult(False, summary, advice, cause="slow")
    return CheckResult(
        True, cost, f"The model thinks first. {_THINKING_OFF}" if result.thought else ""
    )


async def check_pitch(settings: Settings, shop: Shop) -> CheckResult:
    result, seconds, audit = await _try(settings, shop, _ASKS_PRICE, reading=False)
    if result is None:
        return CheckResult(True, "not needed, since this shop's price replies are all templates")
    if not isinstance(result, Completion):
        return _failure(result, seconds)
    cost = _cost(seconds, audit)
    if audit.fallback == "guard":
        faults = ", ".join(dict.fromkeys(refusal.reason for refusal in audit.refusals))
        advice = "Shoppers get the template instead. If it keeps happening, use a better model."
        summary = f"the guard refused its wording: {faults} ({cost})"
        return CheckResult(False, summary, advice, cause="guard")
    if seconds > (deadline := min(settings.model_deadline, settings.model_pitch_deadline)):
        advice = (
            f"A pitch is awaited for {deadline:g} s, so the first shopper gets the template "
            "and later ones get this wording. To wait for it, raise ZHANGGUI_MODEL_PITCH_DEADLINE."
        )
        return CheckResult(True, cost, advice)
    return CheckResult(True, cost)


async def _try(
    settings: Settings, shop: Shop, messages: Mapping[str, tuple[str, ...]], *, reading: bool
) -> tuple[Completion | ModelFailed | None, float, Audit]:
    """Return the first call's outcome, its duration and its turn's audit."""
    patient = dict.fromkeys(("model_deadline", "model_pitch_deadline"), TIMEOUT_SECONDS)
    on_sale = (
        (each.id, each)
        for each in shop.products.values()
        if each.listed and any(variant.stock != 0 for variant in each.variants)
    )
    shop = shop.model_copy(update={"products": dict(islice(on_sale, _PRODUCTS_KEPT))})
    pages: list[str | None] = [*islice(shop.products, _PRODUCTS_TRIED)]
    texts = messages.get(shop.profile.language, messages["en"])
    with TemporaryDirectory() as data:
        async with sandbox(settings.model_copy(update=patient), shop, Path(data)) as services:
            assert services.model
            # Within a worker, a second count would overwrite the worker's own.
            services.conversations.after_commit.remove(services.metrics.committed)
            services.model.report = lambda *_: None
            probe = services.model.provider = _Probe(services.model.provider, reading)
            for page, text in product(pages or [None], texts):
                shopper = await Shopper.arrive(services, product_id=page)
                await shopper.say(text)
                [audit] = await services.conversations.audits(shopper.conversation_id)
                if probe.result:
                    break
                if audit.fallback in ("busy", "token_cap"):
                    return ModelFailed(audit.fallback), 0, audit
    return probe.result, probe.seconds, audit


def _failure(failure: ModelFailed | None, seconds: float) -> CheckResult:
    if failure is None:
        return CheckResult(False, "no message was sent to the model", "Check the shop's folder.")
    if failure.reason == SPENT_ON_THINKING:
        return CheckResult(
            False, f"{failure.reason} ({seconds:.1f} s)", _THINKING_OFF, cause="slow"
        )
    summary, advice = _BY_STATUS.get(failure.status or 0) or _BY_CAUSE[failure.cause]
    details = f"{seconds:.1f} s", failure.status and f"HTTP {failure.status}", failure.reason
    answered = failure.cause in ("rejected", "blank", "cut_short")
    cause = str(failure.status) if failure.status in _BY_STATUS else failure.cause
    summary = f"{summary} ({'; '.join(str(d) for d in details if d)})"
    return CheckResult(False, summary, advice, answered, cause)


def _cost(seconds: float, audit: Audit) -> str:
    return f"{seconds:.1f} s, {audit.model_tokens:,} tokens"


def _is_json_object(text: str) -> bool:
    try:
        return isinstance(json.loads(text), dict)
    except (ValueError, RecursionError):
        return False
