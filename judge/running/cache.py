"""The one way in which anything of bounded size is kept: what was used longest ago goes first."""

from collections.abc import Callable
from typing import TypeVar

from cachetools import LRUCache

K = TypeVar("K")
V = TypeVar("V")


class Cache(LRUCache[K, V]):
    def __init__(
        self,
        capacity: int,
        size: Callable[[V], int] = lambda value: 1,
        discard: Callable[[V], object] = lambda value: None,
    ) -> None:
        """A value larger than the capacity is kept too, but alone."""
        super().__init__(capacity, lambda value: min(size(value), capacity))
        self._discard = discard

    def popitem(self) -> tuple[K, V]:
        key, value = super().popitem()
        self._discard(value)
        return key, value
