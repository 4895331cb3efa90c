"""A season's events. Members are ids, and names are salted hashes."""

from msgspec import Struct

from turnlog.domain.chain import Event, EventDecoder


class Settings(Struct, frozen=True, omit_defaults=True):
    name_hash: str
    best: int | None = None
    """How many of each member's tournaments count. None is all."""
    place_points: tuple[str, ...] = ()
    """By finishing place, the last for all later places too. With none, a tournament gives the points won."""


class SeasonCreated(Event, frozen=True):
    type = "season-created"
    settings: Settings


class SettingsChanged(Event, frozen=True):
    type = "season-settings-changed"
    settings: Settings


class OrganizerSet(Event, frozen=True):
    type = "season-organizer-set"
    player: str
    organizes: bool


class TournamentAdded(Event, frozen=True):
    type = "season-tournament-added"
    tournament: str
    own: bool
    """Whether one of its directors added it. Only then does it show the season, and take its roster."""


class TournamentRemoved(Event, frozen=True):
    type = "season-tournament-removed"
    tournament: str


class MemberAdded(Event, frozen=True):
    type = "season-member-added"
    member: str
    name_hash: str | None
    """Without one, the member goes by the name of their first entry."""


class EntrantsLinked(Event, frozen=True):
    """These entrants are this member, whatever their names and accounts."""

    type = "season-entrants-linked"
    member: str
    entrants: tuple[str, ...]


class MemberRenamed(Event, frozen=True):
    type = "season-member-renamed"
    member: str
    name_hash: str


class MemberErased(Event, frozen=True):
    type = "season-member-erased"
    member: str


class RosterChanged(Event, frozen=True):
    type = "season-roster-changed"
    member: str
    on_roster: bool


class MemberMerged(Event, frozen=True):
    type = "season-member-merged"
    member: str
    into: str | None
    """Null undoes it."""


class SeasonDeleted(Event, frozen=True):
    type = "season-deleted"


SEASON_EVENTS = EventDecoder[Event](
    (
        SeasonCreated,
        SettingsChanged,
        OrganizerSet,
        TournamentAdded,
        TournamentRemoved,
        MemberAdded,
        EntrantsLinked,
        MemberRenamed,
        MemberErased,
        RosterChanged,
        MemberMerged,
        SeasonDeleted,
    )
)
