"""The HTTP application in this process, with the test's clock and any client address."""

from functools import lru_cache

import httpx2

from gateway.http.app import create_app
from tests.support.servers import bearer


def visitor(services, address="192.0.2.1", token=None):
    """A client of one worker."""
    app = _app(services)

    async def with_state(scope, receive, send):
        await app(scope | {"state": {"services": services}}, receive, send)

    return httpx2.AsyncClient(
        transport=httpx2.ASGITransport(with_state, client=(address, 50_000)),
        base_url="http://shop.test",
        headers=token and bearer(token),
    )


@lru_cache(maxsize=2)
def _app(services):
    return create_app(services.settings, services.clock)
