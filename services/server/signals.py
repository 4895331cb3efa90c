"""Ctrl-C, SIGTERM and a closed terminal all mean the same: finish what is under way, and stop."""

import signal
from collections.abc import Callable, Iterator
from contextlib import contextmanager

GRACE_SECONDS = 5
"""How long requests under way get to finish."""


@contextmanager
def on_stop_signal(action: Callable[[], object]) -> Iterator[None]:
    numbers = [signal.SIGINT, signal.SIGTERM]
    if signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:  # As under nohup.
        numbers.append(signal.SIGHUP)
    before = {number: signal.signal(number, lambda *_: action()) for number in numbers}
    try:
        yield
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)
