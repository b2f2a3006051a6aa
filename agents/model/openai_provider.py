"""The provider for OpenAI-compatible servers. It is slow to import, so it is imported lazily."""

import re
import time
from contextlib import suppress
from email.utils import parsedate_to_datetime
from typing import Any

import openai
from pydantic import BaseModel, Field, ValidationError

from agents.model.provider import SPENT_ON_THINKING, Completion, ModelFailed, Prompt
from agents.model.redaction import redact

# Reasoning may lack its opening tag (the chat template wrote it) or its closing one (cut short).
_THINKING = re.compile(r"\A.*</think(?:ing)?>|<think(?:ing)?>.*\Z", re.DOTALL | re.IGNORECASE)
_FENCED = re.compile(r"```(?:json)?(.*)```", re.DOTALL | re.IGNORECASE)
_CAUSES = (
    dict.fromkeys((400, 413, 422), "rejected")
    | dict.fromkeys((401, 402, 403), "denied")
    | {429: "throttled"}
)
# Parameters that some servers refuse, and how their errors name them.
_REFUSABLE = {
    "max_tokens": re.compile(r"max_(completion_)?tokens"),
    "response_format": re.compile(r"response_format|json_object|json mode", re.IGNORECASE),
}


class _ChatMessage(BaseModel):
    content: str | None = None
    reasoning: object = None
    reasoning_content: object = None


class _Choice(BaseModel):
    message: _ChatMessage
    finish_reason: str | None = None


class _TokenDetails(BaseModel):
    reasoning_tokens: object = None


class _Usage(BaseModel):
    completion_tokens_details: _TokenDetails | None = None
    total_tokens: int | None = Field(None, ge=0, lt=10**9)


class _ChatCompletion(BaseModel):
    choices: list[_Choice] = Field(min_length=1)
    usage: _Usage | None = None


class OpenAIProvider:
    def __init__(self, base_url: str | None, api_key: str, extra_body: dict[str, Any]) -> None:
        self._client = openai.AsyncOpenAI(
            base_url=base_url, api_key=api_key, max_retries=0, timeout=None
        )
        self._create = self._client.chat.completions.with_raw_response.create
        self._extra_body = extra_body
        self._refused: dict[str, frozenset[str]] = {}  # parameters, by model

    async def complete(self, prompt: Prompt) -> Completion:
        if not self._client.api_key.isascii():
            raise ModelFailed("denied", "the key holds a character that is not ASCII")
        private = prompt.user, self._client.api_key
        try:
            return _completion(
                _ChatCompletion.model_validate_json(await self._send_with_fallback(prompt)), prompt
            )
        except openai.APIStatusError as error:
            raise ModelFailed(
                _CAUSES.get(error.status_code, "error"),
                redact(_reason(error.body), *private) or "no reason was given",
                status=error.status_code,
                retry_after=_seconds(error.response.headers.get("retry-after", "")),
            ) from error
        except (openai.OpenAIError, UnicodeError) as error:
            first = error.__cause__ or error
            reason = redact(f"{type(first).__name__}: {first}", *private)
            raise ModelFailed("unreachable", reason) from error
        except ValidationError as error:
            raise ModelFailed("malformed", "the reply is not a chat completion") from error

    async def _send_with_fallback(self, prompt: Prompt) -> bytes:
        """Send the prompt, dropping from now on any parameter that the server refuses."""
        refused = self._refused.get(prompt.model, frozenset())
        while True:
            try:
                reply = await self._send(prompt, refused)
            except openai.APIStatusError as error:
                said = _reason(error.body) if error.status_code in (400, 422) else ""
                named = {name for name, pattern in _REFUSABLE.items() if pattern.search(said)}
                if named <= refused:
                    raise
                refused |= named
            else:
                self._refused[prompt.model] = refused
                return reply

    async def _send(self, prompt: Prompt, refused: frozenset[str]) -> bytes:
        renamed, json_mode = "max_tokens" in refused, "response_format" not in refused
        response = await self._create(
            model=prompt.model,
            messages=[
                {"role": "system", "content": prompt.system},
                {"role": "user", "content": prompt.user},
            ],
            max_tokens=openai.omit if renamed else prompt.max_tokens,
            max_completion_tokens=prompt.max_tokens if renamed else openai.omit,
            response_format={"type": "json_object"} if prompt.json and json_mode else openai.omit,
            extra_body=self._extra_body,
        )
        return response.content

    async def close(self) -> None:
        await self._client.close()


def _completion(reply: _ChatCompletion, prompt: Prompt) -> Completion:
    choice, usage = reply.choices[0], reply.usage or _Usage()
    message, details = choice.message, usage.completion_tokens_details or _TokenDetails()
    written = message.content or ""
    inline = re.sub(r"</?think\w*>", "", "".join(_THINKING.findall(written))).strip()
    thought = any((inline, message.reasoning, message.reasoning_content, details.reasoning_tokens))
    text = _THINKING.sub("", written).strip()
    if prompt.json and (fenced := _FENCED.fullmatch(text)):
        text = fenced[1].strip()
    if not text or choice.finish_reason in ("length", "content_filter"):
        raise ModelFailed("cut_short" if text else "blank", SPENT_ON_THINKING if thought else "")
    return Completion(text, usage.total_tokens, thought)


def _reason(body: object) -> str:
    """Return the parts of an error's body that explain it, without those that echo the request."""
    if isinstance(body, dict):
        names = ("error", "detail", "code", "param", "loc", "message", "msg")
        body = [body[name] for name in names if name in body]
    if isinstance(body, list):
        return ": ".join(filter(None, map(_reason, body)))
    return body if isinstance(body, str) else ""


def _seconds(retry_after: str) -> float | None:
    """Parse `Retry-After`, which is a number of seconds or a date."""
    with suppress(ValueError):
        return float(retry_after)
    with suppress(ValueError):
        return parsedate_to_datetime(retry_after).timestamp() - time.time()
    return None
