"""A webhook as a director asks for it."""

from typing import Annotated

from msgspec import Meta, Struct

from turnlog.domain.tournament import events as ev
from turnlog.services.schemas.fields import Short, Version

MAX_WEBHOOKS = 5
EVENT_TYPES = sorted(ev.TOURNAMENT_EVENTS.names)


class NewWebhook(Struct, frozen=True, forbid_unknown_fields=True):
    url: str
    types: (
        Annotated[list[Short], Meta(min_length=1, max_length=100, description="By default all.")] | None
    ) = None
    after: Annotated[Version, Meta(description="Send the events after this version too.")] | None = None
