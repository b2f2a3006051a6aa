"""Search and paging for the console's lists."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, Generic, TypeVar

from fastapi import Depends, Query

from shop.frozen import Frozen

T = TypeVar("T")


class Page(Frozen, Generic[T]):
    items: list[T]
    total: int


@dataclass
class _Paging:
    q: Annotated[str, Query(max_length=255)] = ""
    offset: Annotated[int, Query(ge=0, le=10**7)] = 0
    limit: Annotated[int, Query(ge=1, le=100)] = 25

    @cached_property
    def words(self) -> list[str]:
        return self.q.casefold().split()

    def matches(self, *texts: str) -> bool:
        text = " ".join(texts).casefold()
        return all(word in text for word in self.words)

    def of(self, items: Sequence[T]) -> Sequence[T]:
        return items[self.offset : self.offset + self.limit]


Paging = Annotated[_Paging, Depends()]
