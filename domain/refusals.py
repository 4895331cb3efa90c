"""The errors that refuse a request. A refusal's message names the cause and is safe to show the caller."""

from collections.abc import Mapping
from typing import Any, ClassVar


class Refusal(Exception):
    """A request that was turned down and changed nothing."""

    slug: ClassVar[str]
    """The stable name that ends the `type` of an HTTP problem."""
    members: Mapping[str, Any] = {}
    """Further fields of that problem."""

    @property
    def detail(self) -> str:
        return str(self)


class Malformed(Refusal):
    slug = "malformed"


class Unauthenticated(Refusal):
    slug = "unauthenticated"


class Forbidden(Refusal):
    slug = "forbidden"


class NotFound(Refusal):
    slug = "not-found"


class StaleVersion(Refusal):
    slug = "stale-version"


class NotYourTurn(Refusal):
    slug = "not-your-turn"


class Conflict(Refusal):
    """The request is well formed, but its target is in the wrong state for it."""

    slug = "conflict"


class TooLarge(Refusal):
    slug = "too-large"


class IllegalAction(Refusal):
    slug = "illegal-action"


class KeyReused(Refusal):
    slug = "key-reused"


class Temporary(Refusal):
    """A refusal after which the same request may succeed later."""

    def __init__(self, detail: str, retry_after: int = 1) -> None:
        super().__init__(detail)
        self.retry_after = retry_after


class RateLimited(Temporary):
    slug = "rate-limited"


class Unavailable(Temporary):
    slug = "unavailable"
