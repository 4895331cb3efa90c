"""Pickling that lets other threads run. `pickle.dumps` and `loads` keep the GIL from start to end."""

import io
import pickle
from typing import Any

from msgspec import UNSET, UnsetType


class _Buffer:
    """Its methods are Python, so the GIL can pass at each frame of 64 KiB."""

    def __init__(self, data: bytes = b"") -> None:
        self.data = io.BytesIO(data)

    def write(self, frame: bytes) -> int:
        return self.data.write(frame)

    def read(self, size: int) -> bytes:
        return self.data.read(size)

    def readline(self) -> bytes:
        return self.data.readline()


def _unset() -> UnsetType:
    return UNSET


def dumps(value: object) -> bytes:
    """For a value with no cycle in it."""
    pickler = pickle.Pickler(buffer := _Buffer(), pickle.HIGHEST_PROTOCOL)
    pickler.fast = True  # Otherwise it remembers every object, and frees them all in one long step.
    # `UNSET` names no module, so pickle would search all of them for it, each time that it occurs.
    pickler.dispatch_table = {UnsetType: lambda _: (_unset, ())}
    pickler.dump(value)
    return buffer.data.getvalue()


def loads(data: bytes) -> Any:
    return pickle.load(_Buffer(data))
