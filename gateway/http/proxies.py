"""Noticing a proxy that ZHANGGUI_TRUSTED_PROXIES does not list."""

from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime, timedelta
from functools import lru_cache
from ipaddress import IPv4Address, IPv4Network, IPv6Address, IPv6Network, ip_address, ip_network

import structlog
from starlette.requests import Request

from blackboard.changes import Changes
from blackboard.store import Store, StoreUnavailable
from coordinator.desk.keys import DESK, desk_key
from shop.clock import Clock
from shop.frozen import Frozen

_SETTING = "ZHANGGUI_TRUSTED_PROXIES"
_SEEN = desk_key("unlisted-proxy")
_SHOWN_FOR, _RENEWED_AFTER = timedelta(days=1), timedelta(hours=1)
_FORWARDING = (b"x-forwarded-for", b"x-real-ip", b"forwarded")
# This machine, its containers and its own network. Anybody further away could forge the header.
_NEARBY = tuple(
    map(
        ip_network,
        ("127.0.0.0/8", "10.0.0.0/8", "172.16.0.0/12", "192.168.0.0/16", "::1", "fc00::/7"),
    )
)


class UnlistedProxy(Frozen):
    address: str
    setting: str = _SETTING  # to add it to


class ProxyWatch:
    """Behind an unlisted proxy all shoppers have one address, and so share one address's limits."""

    def __init__(
        self, store: Store, clock: Clock, trusted: Sequence[IPv4Network | IPv6Network]
    ) -> None:
        self._store = store
        self._clock = clock
        self._trusted = trusted
        self._noted_at: datetime | None = None

    async def notice(self, request: Request) -> None:
        """Log the first request that such a proxy forwards, and keep its address for the desk."""
        host = (request.scope.get("client") or ("",))[0]
        if not self._is_unlisted(host):
            return
        forwarded = [value for name, value in request.scope["headers"] if name in _FORWARDING]
        named = (each.strip() for value in forwarded for each in value.split(b","))
        if not forwarded or (self._trusted and host.encode() in named):  # a listed one named it
            return
        now = self._clock()
        if self._noted_at is None:
            structlog.get_logger().warning(
                "a proxy forwards shoppers' addresses but is not trusted, so they share one limit",
                change=f"add {host} to {_SETTING}",
            )
        elif now - self._noted_at < _RENEWED_AFTER:
            return
        self._noted_at, changes = now, Changes(DESK)
        changes.put(_SEEN, host, _SHOWN_FOR)
        with suppress(StoreUnavailable):
            await self._store.commit(changes)

    async def unlisted(self) -> UnlistedProxy | None:
        """Return the proxy that any worker saw in the last day, unless it has been listed since."""
        host = (await self._store.get(_SEEN)).value
        return UnlistedProxy(address=host) if host and self._is_unlisted(host) else None

    def _is_unlisted(self, host: str) -> bool:
        address = _nearby(host)
        return address is not None and not any(address in each for each in self._trusted)


@lru_cache(maxsize=256)
def _nearby(host: str) -> IPv4Address | IPv6Address | None:
    try:
        address = ip_address(host)
    except ValueError:
        return None
    plain = getattr(address, "ipv4_mapped", None) or address
    return address if any(plain in each for each in _NEARBY) else None
