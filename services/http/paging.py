"""The query parameters that every list takes."""

from typing import Annotated

from litestar.params import Parameter

from turnlog.domain.refusals import Malformed
from turnlog.services.schemas.fields import MAX_VERSION

DEFAULT_LIMIT = 100
MAX_LIMIT = 1000

Limit = Annotated[int, Parameter(ge=1, le=MAX_LIMIT, description="The most items to give.")]
Cursor = Annotated[str | None, Parameter(max_length=200, description="The `next` of the page before.")]
VersionParameter = Annotated[int | None, Parameter(ge=0, le=MAX_VERSION)]


def whole_number(text: str | None, what: str = "`cursor`") -> int:
    """For a cursor that is a count or a version. Without one, 0."""
    if not text:
        return 0
    if not (text.isascii() and text.isdigit() and len(text) <= 18):
        raise Malformed(f"That {what} is not one that this server gave.")
    return int(text)
