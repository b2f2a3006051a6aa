"""Any OpenAI-compatible server. Importing this takes a second, so only a shop with a model does."""

import re
import time
from contextlib import suppress
from email.utils import parsedate_to_datetime
from typing import Any

import openai
from pydantic import BaseModel, Field, ValidationError

from agents.model.provider import Completion, ModelFailed, Prompt

# Reasoning may lack its opening tag (the chat template wrote it) or its closing one (cut short).
_THINKING = re.compile(r"\A.*</think(?:ing)?>|<think(?:ing)?>.*\Z", re.DOTALL | re.IGNORECASE)
_CAUSES = {400: "rejected", 422: "rejected", 401: "denied", 402: "denied", 403: "denied"}


class _Message(BaseModel):
    content: str | None = None


class _Choice(BaseModel):
    message: _Message
    finish_reason: str | None = None


class _Usage(BaseModel):
    total_tokens: int | None = Field(None, ge=0, lt=10**9)


class _Reply(BaseModel):
    choices: list[_Choice] = Field(min_length=1)
    usage: _Usage | None = None


class OpenAIProvider:
    def __init__(self, base_url: str | None, api_key: str, extra_body: dict[str, Any]) -> None:
        self._client = openai.AsyncOpenAI(
            base_url=base_url, api_key=api_key, max_retries=0, timeout=None
        )
        self._create = self._client.chat.completions.with_raw_response.create
        self._extra_body = extra_body

    async def complete(self, prompt: Prompt) -> Completion:
        try:
            response = await self._create(
                model=prompt.model,
                messages=[
                    {"role": "system", "content": prompt.system},
                    {"role": "user", "content": prompt.user},
                ],
                max_tokens=prompt.max_tokens,
                response_format={"type": "json_object"} if prompt.json else openai.omit,
                extra_body=self._extra_body,
            )
            reply = _Reply.model_validate_json(response.content)
        except openai.APIStatusError as error:
            status = error.status_code
            cause = "throttled" if status == 429 else _CAUSES.get(status, "error")
            wait = _seconds(error.response.headers.get("retry-after", ""))
            raise ModelFailed(cause, retry_after=wait) from error
        except openai.OpenAIError as error:
            raise ModelFailed("unreachable") from error
        except ValidationError as error:
            raise ModelFailed("malformed") from error
        choice = reply.choices[0]
        text = _THINKING.sub("", choice.message.content or "").strip()
        if not text:
            raise ModelFailed("blank")
        if choice.finish_reason in ("length", "content_filter"):
            raise ModelFailed("cut_short")
        return Completion(text, reply.usage.total_tokens if reply.usage else None)

    async def close(self) -> None:
        await self._client.close()


def _seconds(retry_after: str) -> float | None:
    """`Retry-After` is a number of seconds, or a date."""
    with suppress(ValueError):
        return float(retry_after)
    with suppress(ValueError):
        return parsedate_to_datetime(retry_after).timestamp() - time.time()
    return None
