"""Conversions between the log's whole milliseconds and the API's dates and seconds."""

from datetime import UTC, datetime
from functools import lru_cache


@lru_cache(maxsize=64)  # A command's events and its match all have one time.
def moment(ms: int) -> datetime:
    return datetime.fromtimestamp(ms / 1000, UTC)


def milliseconds(seconds: float) -> int:
    return round(seconds * 1000)
