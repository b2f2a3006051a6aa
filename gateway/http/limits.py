"""Rate limits for shoppers. Requests with the merchant's key are exempt."""

from ipaddress import IPv6Address, IPv6Network
from math import ceil

from starlette.requests import Request

from coordinator.conversations.repository import ConversationEdit
from gateway.http.rate_counters import CounterWindow, RateCounters, RateLimit
from gateway.settings import Settings
from shop.clock import Clock

MINUTE, DAY = 60, 86_400
EVERYONE = ""
_MIN_FOR_AN_ADDRESS = 100  # a day, where its limit follows a lowered one for all guests


class RateLimited(Exception):
    def __init__(self, setting: str, seconds: float) -> None:
        self.retry_after = max(1, ceil(seconds))
        super().__init__(f"the limit {setting} is reached; try again in {self.retry_after} s")


class ConversationFull(Exception):
    def __init__(self, most: int) -> None:
        super().__init__(f"a conversation takes {most:,} messages; open a new one")


def address_of(request: Request) -> str:
    """Return the client's address: for IPv6 its /64, which one household has to itself."""
    host: str = (request.scope.get("client") or ("unknown",))[0]
    if ":" not in host:
        return host
    try:
        address = IPv6Address(host)
    except ValueError:  # a proxy's header may hold anything
        return host
    return str(address.ipv4_mapped or IPv6Network((int(address), 64), strict=False))


class RateLimiter:
    def __init__(self, settings: Settings, counters: RateCounters, clock: Clock) -> None:
        def limit(setting: str) -> RateLimit:
            most = getattr(settings, setting)
            if setting.startswith("address_daily") and setting not in settings.model_fields_set:
                guests = getattr(settings, setting.replace("address", "guest"))
                most = min(most, max(guests // 10, _MIN_FOR_AN_ADDRESS)) if guests else most
            return RateLimit(setting, most, DAY if "daily" in setting else MINUTE)

        self._settings = settings
        self._counters = counters
        self._clock = clock
        self._openings = [
            limit("address_conversations_per_minute"),
            limit("address_daily_conversations"),
            limit("guest_daily_conversations"),
        ]
        self._buyers_messages = [limit("address_messages_per_minute")]
        self._guests_messages = [
            *self._buyers_messages,
            limit("address_daily_messages"),
            limit("guest_daily_messages"),
        ]

    async def open_conversation(self, address: str) -> None:
        await self.count(self._windows(self._openings, address, self._clock().timestamp()))

    async def open_buyers_conversation(self, buyer_id: str) -> None:
        """Count a new conversation against the signed-in buyer, as if they were an address."""
        limits = [each for each in self._openings if each.setting.startswith("address")]
        await self.count(self._windows(limits, f"buyer {buyer_id}", self._clock().timestamp()))

    def accept_message(self, edit: ConversationEdit, address: str) -> list[CounterWindow]:
        """Check a new message, and return the windows to `count` once its commit holds."""
        settings, conversation, now = self._settings, edit.conversation, edit.now.timestamp()
        minute, lately, in_all = conversation.pace
        if minute != (this_minute := int(now // MINUTE)):
            lately = 0
        if in_all >= settings.conversation_messages:
            raise ConversationFull(settings.conversation_messages)
        if lately >= settings.conversation_messages_per_minute:
            raise RateLimited("conversation_messages_per_minute", MINUTE - now % MINUTE)
        conversation.pace = this_minute, lately + 1, in_all + 1
        guest = conversation.buyer_id is None
        return self._windows(
            self._guests_messages if guest else self._buyers_messages, address, now
        )

    def open_stream(self, already_open: int) -> None:
        if already_open >= self._settings.address_streams:
            raise RateLimited("address_streams", 15)

    async def count(self, windows: list[CounterWindow]) -> None:
        await self._counters.add(windows)

    def _windows(self, limits: list[RateLimit], address: str, now: float) -> list[CounterWindow]:
        """Return the current window of each limit, or raise if one is full. Nothing is counted."""
        windows = []
        for limit in limits:
            who = address if limit.setting.startswith("address") else EVERYONE
            window = CounterWindow(limit, who, (int(now) // limit.seconds + 1) * limit.seconds)
            if self._counters.full(window):
                raise RateLimited(limit.setting, window.ends - now)
            windows.append(window)
        return windows
