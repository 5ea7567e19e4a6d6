"""Bounded caches for one event loop. Requests that want the same missing value wait for one fetch."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Hashable
from typing import Any, Generic, TypeVar

from cachetools import LRUCache

Value = TypeVar("Value")
OVERHEAD = 2048  # Bytes counted for an entry itself, so that empty ones are bounded too.


class Fetches:
    def __init__(self) -> None:
        self._running: dict[Hashable, asyncio.Future] = {}

    async def shared(self, key: Hashable, fetch: Callable[[], Awaitable[Value]]) -> Value:
        if key not in self._running:
            self._running[key] = asyncio.ensure_future(fetch())
            self._running[key].add_done_callback(lambda _: self._running.pop(key))
        # One client that hangs up must not cancel the fetch for the others.
        return await asyncio.shield(self._running[key])

    async def ended(self, key: Hashable) -> None:
        if key in self._running:
            await asyncio.wait([self._running[key]])


class SizedCache:
    """Values that never change, each with `nbytes`."""

    def __init__(self, most_bytes: int) -> None:
        self._values: LRUCache[Hashable, Any] = LRUCache(most_bytes, lambda value: value.nbytes + OVERHEAD)
        self._fetches = Fetches()

    @property
    def nbytes(self) -> int:
        return int(self._values.currsize)

    def __contains__(self, key: Hashable) -> bool:
        return key in self._values

    async def get(self, key: Hashable, fetch: Callable[[], Awaitable[Value]]) -> Value:
        async def fetch_and_keep() -> Value:
            value = await fetch()
            if self._values.getsizeof(value) <= self._values.maxsize:
                self._values[key] = value
            return value

        return self._values[key] if key in self else await self._fetches.shared(key, fetch_and_keep)


class FreshCache(Generic[Value]):
    """Values that change elsewhere. `fetch` is given the key and the value that has expired, if any."""

    def __init__(
        self, most: int, fetch: Callable[[str, Value | None], Awaitable[Value]], lifetime: Callable[[Value], float]
    ) -> None:
        self._values: LRUCache[str, tuple[Value, float]] = LRUCache(most)
        self._fetch, self._lifetime, self._fetches = fetch, lifetime, Fetches()

    async def renew(self, key: str) -> None:
        """Have the next `get` fetch anew. A fetch under way may have read too early, so it is let finish first."""
        await self._fetches.ended(key)
        if key in self._values:
            self._values[key] = self._values[key][0], 0.0

    async def get(self, key: str) -> Value:
        value, expires = self._values.get(key, (None, 0.0))
        if value is not None and time.monotonic() < expires:
            return value

        async def refresh() -> Value:
            fresh = await self._fetch(key, value)
            self._values[key] = fresh, time.monotonic() + self._lifetime(fresh)
            return fresh

        return await self._fetches.shared(key, refresh)
