"""The constrained types that many requests share."""

from typing import Annotated, Any

from msgspec import Meta

from turnlog.domain.user_text import MAX_NAME, MAX_REASON
from turnlog.infra.postgres.log import LAST_VERSION

MAX_SECONDS = 30 * 24 * 3600
MAX_VERSION = LAST_VERSION

Json = dict[str, Any]
Seconds = Annotated[float, Meta(ge=0, le=MAX_SECONDS)]
Wait = Annotated[float, Meta(ge=1, le=MAX_SECONDS)]
Version = Annotated[int, Meta(ge=0, le=MAX_VERSION)]
Count = Annotated[int, Meta(ge=0, le=1_000_000)]
Short = Annotated[str, Meta(max_length=100)]
Name = Annotated[str, Meta(max_length=4 * MAX_NAME)]
Reason = Annotated[str, Meta(min_length=1, max_length=MAX_REASON)]
Entropy = Annotated[str, Meta(min_length=1, max_length=1024, description="Any text that nobody could guess.")]


def number_text(number: float) -> str:
    """As a command holds a number, since the log holds no floats."""
    return repr(number).removesuffix(".0")
