"""Redis Sentinel's URLs, which redis-py does not read."""

from typing import Any, NamedTuple
from urllib.parse import unquote, urlsplit

from redis.asyncio.connection import parse_url

_SCHEMES = ("redis+sentinel", "rediss+sentinel")
_DEFAULT_PORT = 26379
_FORM = "write it as redis+sentinel://[[user]:password@]host:port,host:port/service[/db]"


class SentinelUrl(NamedTuple):
    sentinels: list[tuple[str, int]]
    service: str
    master_options: dict[str, Any]
    sentinel_options: dict[str, Any]
    place: str  # the URL without its scheme and secrets


def parse_sentinel_url(url: str) -> SentinelUrl | None:
    """Return None for any other scheme, and raise `ValueError` if the URL is malformed.

    The user and password are the master's. The sentinels' own go in the query, as
    `sentinel_username` and `sentinel_password`. `rediss+sentinel` uses TLS for both.
    """
    scheme, _, rest = url.partition("://")
    if scheme.lower() not in _SCHEMES:
        return None
    authority, _, rest = rest.partition("/")
    credentials, _, hosts = authority.rpartition("@")
    path, _, query = rest.partition("?")
    service, _, db = path.rstrip("/").partition("/")
    try:
        addresses = [urlsplit(f"//{host}") for host in hosts.split(",")]
        sentinels = [(each.hostname or "", each.port or _DEFAULT_PORT) for each in addresses]
        master: dict[str, Any] = {**parse_url(f"redis://{credentials}@/{int(db or 0)}?{query}")}
    except ValueError:
        raise ValueError(_FORM) from None  # its message could quote the password
    if not service or not all(host for host, _ in sentinels):
        raise ValueError(_FORM)
    if scheme.lower().startswith("rediss"):
        master["ssl"] = True
    own = {name: master.pop(f"sentinel_{name}", None) for name in ("username", "password")}
    tls = {name: value for name, value in master.items() if name.startswith("ssl")}
    return SentinelUrl(sentinels, unquote(service), master, own | tls, f"{hosts}/{path}")
