"""The small interface that every model server is reached through."""

from typing import NamedTuple, Protocol

MAX_TOKENS = 300  # of a reply, unless the caller allows more
SPENT_ON_THINKING = "thinking used up the reply's tokens"


class Prompt(NamedTuple):
    model: str
    system: str
    user: str
    json: bool = False
    max_tokens: int = MAX_TOKENS


class Completion(NamedTuple):
    text: str
    tokens: int | None  # in and out together; None if the server did not say
    thought: bool = False  # the model reasoned before it answered


class ModelFailed(Exception):
    """A failed call. `cause` is a fixed label for metrics, and `reason` is redacted for logs."""

    def __init__(
        self,
        cause: str,
        reason: str = "",
        *,
        status: int | None = None,
        retry_after: float | None = None,
    ) -> None:
        super().__init__(cause)
        self.cause = cause
        self.reason = reason
        self.status = status
        self.retry_after = retry_after


class Provider(Protocol):
    async def complete(self, prompt: Prompt) -> Completion:
        """Make one attempt, with no deadline of its own. Raises only `ModelFailed`."""

    async def close(self) -> None: ...
