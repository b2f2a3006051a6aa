"""HTTP to the one store that the settings name. No redirect is followed."""

import asyncio
from collections.abc import Callable
from decimal import Decimal
from http.cookiejar import CookieJar, DefaultCookiePolicy
from typing import Any, NamedTuple

import httpx2

from integrations.stores.platform import PermissionMissing, PlatformDown

DEADLINE = 12  # seconds, for one request
_LONGEST_WAIT = 10
_TRIES = 4
_AT_ONCE = 8  # requests from one worker, however many shoppers are confirming

Json = dict[str, Any]


class ServerError(PlatformDown):
    def __init__(self, response: httpx2.Response) -> None:
        super().__init__(f"the store answered {response.status_code}", unsure=True)
        self.text = response.text


class StoreResponse(NamedTuple):
    status: int
    headers: httpx2.Headers
    body: Any


# Raises, or returns the seconds to wait if the request was throttled.
ResponseCheck = Callable[[StoreResponse], float | None]


class StoreHttpClient:
    def __init__(self, url: str, report: Callable[[str, str], None]) -> None:
        self.url = httpx2.URL(url)
        self._client = httpx2.AsyncClient(
            base_url=url,
            timeout=httpx2.Timeout(DEADLINE, connect=4, pool=4),
            trust_env=self.url.scheme == "https",
            cookies=CookieJar(DefaultCookiePolicy(allowed_domains=())),  # each cart is apart
        )
        self._report = report
        self._slots = asyncio.Semaphore(_AT_ONCE)

    async def aclose(self) -> None:
        await self._client.aclose()

    async def call(
        self, name: str, method: str, path: str, check: ResponseCheck, **parts: Any
    ) -> StoreResponse:
        """Make a request. Retry only a throttled one, since any other may have been carried out."""
        for _ in range(_TRIES):
            outcome = "refused"
            try:
                reply = await self._send(method, path, parts)
                wait = _retry_after(reply) if reply.status == 429 else check(reply)
                outcome = "ok" if wait is None else "throttled"
            except PlatformDown as error:
                outcome = "denied" if isinstance(error, PermissionMissing) else "down"
                raise
            finally:
                self._report(name, outcome)
            if wait is None:
                return reply
            if wait > _LONGEST_WAIT:
                break
            await asyncio.sleep(wait)
        raise PlatformDown("the store is throttling requests")

    async def _send(self, method: str, path: str, parts: Json) -> StoreResponse:
        try:
            async with self._slots, asyncio.timeout(DEADLINE):
                response = await self._client.request(method, path, **parts)
        except (httpx2.ConnectError, httpx2.ConnectTimeout, httpx2.PoolTimeout) as error:
            raise PlatformDown(f"{self.url.host} cannot be reached: {error}") from error
        except (httpx2.RequestError, TimeoutError) as error:
            raise PlatformDown(f"{self.url.host} did not answer", unsure=True) from error
        status = response.status_code
        if response.is_redirect:
            raise PlatformDown(f"the store has moved to {response.headers.get('location')}")
        if response.is_server_error:
            raise ServerError(response)
        try:
            return StoreResponse(status, response.headers, response.json(parse_float=Decimal))
        except ValueError as error:
            if response.is_success:  # a maintenance page, or a plugin's warning before the JSON
                raise PlatformDown("the store's answer is not JSON", unsure=True) from error
            return StoreResponse(status, response.headers, None)


def _retry_after(reply: StoreResponse) -> float:
    try:
        return float(reply.headers.get("retry-after", 1))
    except ValueError:  # a date
        return 1
