"""Exports and erases a buyer's data across every store of it. The wiring lists the stores."""

from collections.abc import Awaitable, Callable, Mapping
from typing import Any, Protocol


class PersonalDataStore(Protocol):
    async def export(self, buyer_id: str) -> Any: ...

    async def forget(self, buyer_id: str) -> None:
        """Must be safe to repeat."""


class PersonalDataAccessors:
    """Adapts two functions with other names to `PersonalDataStore`."""

    def __init__(
        self, export: Callable[[str], Awaitable[Any]], forget: Callable[[str], Awaitable[None]]
    ) -> None:
        self._export = export
        self._forget = forget

    async def export(self, buyer_id: str) -> Any:
        return await self._export(buyer_id)

    async def forget(self, buyer_id: str) -> None:
        await self._forget(buyer_id)


async def export(holders: Mapping[str, PersonalDataStore], buyer_id: str) -> dict[str, Any]:
    return {name: await holder.export(buyer_id) for name, holder in holders.items()}


async def erase(holders: Mapping[str, PersonalDataStore], buyer_id: str) -> None:
    for holder in holders.values():
        await holder.forget(buyer_id)
