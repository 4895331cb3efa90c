from typing import Annotated

import pytest
from msgspec import UNSET, Struct, UnsetType

from turnlog.domain.chain import Event
from turnlog.domain.versions import Since, check_events, version_needed


class Seat(Struct, frozen=True):
    key: Annotated[str | UnsetType | None, Since(2)] = UNSET


@Since(3)
class Sheet(Struct, frozen=True):
    pass


class Opened(Event, frozen=True):
    type = "opened"
    seats: tuple[Seat, ...] = ()
    by_name: dict[str, Seat | None] | None = None
    sheet: Sheet | None = None


@Since(4)
class Closed(Event, frozen=True):
    type = "closed"


@pytest.mark.parametrize(
    ("value", "version"),
    [
        (Opened((Seat(),), {"a": None}), 1),
        (Opened((Seat(), Seat("k"))), 2),
        (Opened((Seat(None),)), 2),
        (Opened(by_name={"a": Seat("")}), 2),
        (Opened((Seat("k"),), sheet=Sheet()), 3),
        (Closed(), 4),
    ],
)
def test_a_value_needs_the_newest_version_of_anything_set_in_it(value, version):
    assert version_needed(value) == version


def test_an_event_is_never_written_to_a_stream_that_is_older_than_its_fields():
    events = [Opened(), Opened((Seat("k"),))]
    check_events(events, 2)
    with pytest.raises(ValueError, match="`key` is of version 2"):
        check_events(events, 1)
    with pytest.raises(ValueError, match="`closed` is of version 4"):
        check_events([Closed()], 3)
