"""How long an analysis may work. It pauses often, so that its caller can report progress or drop it."""

from collections.abc import Callable, Generator
from typing import TypeVar

T = TypeVar("T")

Spent = Callable[[], float]
"""How much of the budget has gone, from 0 to 1 and beyond."""

Work = Generator[None, None, T]
"""Yields at each pause, and returns its result."""


def finish(work: Work[T]) -> T:
    try:
        while True:
            next(work)
    except StopIteration as stop:
        result: T = stop.value
        return result
