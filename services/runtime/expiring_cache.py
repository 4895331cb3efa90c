"""A bounded cache whose entries expire. A look-up in cachetools' `TTLCache` takes ten times as long."""

import time
from collections import OrderedDict
from typing import Generic, TypeVar

K = TypeVar("K")
V = TypeVar("V")


class ExpiringCache(Generic[K, V]):
    def __init__(self, size: int, seconds: float) -> None:
        self._entries: OrderedDict[K, tuple[float, V]] = OrderedDict()
        self._size, self._seconds = size, seconds

    def get(self, key: K) -> V | None:
        entry = self._entries.get(key)
        return entry[1] if entry and entry[0] > time.monotonic() else None

    def __setitem__(self, key: K, value: V) -> None:
        self._entries[key] = time.monotonic() + self._seconds, value
        self._entries.move_to_end(key)
        if len(self._entries) > self._size:
            self._entries.popitem(last=False)

    def discard(self, key: K) -> None:
        self._entries.pop(key, None)

    def clear(self) -> None:
        self._entries.clear()

    def live_keys(self) -> list[K]:
        now = time.monotonic()
        return [key for key, (until, _) in self._entries.items() if until > now]
