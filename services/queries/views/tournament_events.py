"""A tournament's events as callers get them, in the same shape as a match's."""

from collections.abc import Mapping, Sequence
from typing import cast

from turnlog.domain.chain import Entry, Event
from turnlog.domain.tournament.describe import describe
from turnlog.services.queries.views.matches import EventView
from turnlog.services.runtime.times import moment
from turnlog.services.schemas.fields import Json

_UNKNOWN = "Somebody"


def mentioned_in(events: Sequence[Event]) -> list[str]:
    """The entrants and players whose names the events' sentences need."""
    mentioned: dict[str, str] = {}
    for event in events:
        describe(event, lambda someone: mentioned.setdefault(someone, _UNKNOWN))
    return list(mentioned)


def tournament_event_views(
    entries: Sequence[Entry], events: Sequence[Event], names: Mapping[str, str], reasons: Mapping[str, str]
) -> list[EventView]:
    views = []
    for (envelope, _, digest), event in zip(entries, events, strict=True):
        view = EventView(
            version=envelope.version,
            type=envelope.type,
            at=moment(envelope.at),
            data=cast("Json", envelope.data),
            hash=digest.hex(),
            text=describe(event, lambda someone: names.get(someone, _UNKNOWN)),
            last=envelope.last,
            voided=False,
            reason=reasons.get(getattr(event, "reason_hash", None) or ""),
        )
        if cause := envelope.cause:
            view.by, view.command = cause.by, cast("Json", cause.command)
        views.append(view)
    return views
