"""Decides a season's commands. A command is the events that it asks for, so deciding only checks them."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import pairwise

from msgspec import Raw

from turnlog.domain.chain import GENESIS, Cause, Entry, Event, chain_events
from turnlog.domain.match.terms import SERVER
from turnlog.domain.refusals import Conflict, Forbidden, Malformed, NotFound, TooLarge
from turnlog.domain.season import events as ev
from turnlog.domain.season.state import Season, evolve

MAX_TOURNAMENTS = 200
MAX_MEMBERS = 10_000
MAX_ORGANIZERS = 20
MAX_PLACES = 200
MAX_POINTS = 1_000_000

_CREATE, _CHANGE = Raw(b'{"type":"create-season"}'), Raw(b'{"type":"change-season"}')


def create(season_id: str, by: str, settings: ev.Settings, now: int) -> list[Entry]:
    _check_settings(settings)
    return chain_events(season_id, 0, GENESIS, now, Cause(by, _CREATE), [ev.SeasonCreated(settings)])


def require_organizer(state: Season, by: str) -> None:
    """The server acts for a member who erases their name."""
    if by != SERVER and not state.is_organizer(by):
        raise Forbidden("Only an organizer of this season can do that.")


def decide(state: Season, by: str, asked: Sequence[Event], now: int) -> list[Entry]:
    """Those of the events that change something, chained onto the season."""
    if state.deleted:
        raise NotFound("This season has been deleted.")
    require_organizer(state, by)
    after, events = state.copy(), []
    for event in asked:
        if _changes(after, event):
            evolve(after, event)
            events.append(event)
    if by != SERVER and len(after.members) > max(MAX_MEMBERS, len(state.members)):
        raise TooLarge(f"A season has {MAX_MEMBERS:,} members at most.")
    return chain_events(state.id, state.version, state.hash, now, Cause(by, _CHANGE), events)


def require_room(state: Season) -> None:
    if len(state.tournaments) >= MAX_TOURNAMENTS:
        raise TooLarge(f"A season has {MAX_TOURNAMENTS} tournaments at most. Start another.")


def _changes(state: Season, event: Event) -> bool:
    """Refuses an event that does not fit the state."""
    match event:
        case ev.SettingsChanged(settings):
            _check_settings(settings)
            return settings != state.settings
        case ev.OrganizerSet(player, organizes):
            if organizes == (player in state.organizers):
                return False
            if organizes and len(state.organizers) >= MAX_ORGANIZERS:
                raise TooLarge(f"A season has {MAX_ORGANIZERS} organizers at most.")
            if not organizes and len(state.organizers) == 1:
                raise Conflict("A season needs an organizer. Appoint another first.")
            return True
        case ev.TournamentAdded(tournament, own):
            if tournament in state.tournaments:
                return own and not state.tournaments[tournament]
            require_room(state)
            return True
        case ev.TournamentRemoved(tournament):
            return tournament in state.tournaments
        case ev.MemberAdded(member):
            return member not in state.members
        case ev.EntrantsLinked(member, entrants):
            return _stored(state, member) and any(state.links.get(each) != member for each in entrants)
        case ev.MemberRenamed(member, name_hash):
            return _stored(state, member) and state.members[member].name_hash != name_hash
        case ev.MemberErased(member):
            return _stored(state, member) and not state.members[member].erased
        case ev.RosterChanged(member, on_roster):
            return _stored(state, member) and state.members[member].on_roster != on_roster
        case ev.MemberMerged(member, into):
            if not _stored(state, member) or state.members[member].merged_into == into:
                return False
            if into and _stored(state, into) and state.after_merges(into) == state.after_merges(member):
                raise Conflict("Those two are one member already.")
            return True
        case ev.SeasonDeleted():
            return True
    raise Conflict("This season exists already.")


def _stored(state: Season, member: str) -> bool:
    if member not in state.members:
        raise NotFound(f"This season has no member {member[:40]!r}.")
    return True


def _check_settings(settings: ev.Settings) -> None:
    if settings.best is not None and settings.best < 1:
        raise Malformed("`best` is 1 at least. Leave it out to count every tournament.")
    points = [Fraction(each) for each in settings.place_points]
    if len(points) > MAX_PLACES or any(abs(each) > MAX_POINTS for each in points):
        raise Malformed(f"`place_points` has {MAX_PLACES} numbers at most, none beyond {MAX_POINTS:,}.")
    if any(lower > higher for higher, lower in pairwise(points)):
        raise Malformed("`place_points` run from first place down, so none can be more than the one before.")
