"""The state of a season, and how its events change it."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from turnlog.domain.chain import Entry, Event
from turnlog.domain.match.terms import ADMIN
from turnlog.domain.season import events as ev

STREAM_PREFIX = "s_"


class StoredMember(Struct, frozen=True):
    """One whom an organizer has added or dealt with. The others are known only by their entries."""

    name_hash: str | None
    on_roster: bool = True
    erased: bool = False
    merged_into: str | None = None


class Season(Struct, kw_only=True):
    id: str
    version: int
    hash: bytes
    at: int
    settings: ev.Settings
    owner: str
    """Whoever created it."""
    organizers: tuple[str, ...]
    tournaments: dict[str, bool] = {}
    """In the order of adding, and whether each is the season's own."""
    members: dict[str, StoredMember] = {}
    links: dict[str, str] = {}
    """The member that an entrant is."""
    deleted: bool = False

    def is_organizer(self, caller: str | None) -> bool:
        return caller == ADMIN or caller in self.organizers

    def after_merges(self, member: str) -> str:
        while (stored := self.members.get(member)) and stored.merged_into:
            member = stored.merged_into
        return member

    def copy(self) -> "Season":
        return replace(
            self, tournaments=dict(self.tournaments), members=dict(self.members), links=dict(self.links)
        )


def fold(state: Season | None, entries: Sequence[Entry]) -> Season:
    """A new state. The given one stays as it is."""
    state = state and state.copy()
    for envelope, _, digest in entries:
        event = ev.SEASON_EVENTS.read(envelope)
        if state is None:
            assert isinstance(event, ev.SeasonCreated)
            assert envelope.cause
            by = envelope.cause.by
            state = Season(
                id=envelope.stream,
                version=0,
                hash=b"",
                at=0,
                settings=event.settings,
                owner=by,
                organizers=(by,),
            )
        evolve(state, event)
        state.version, state.hash, state.at = envelope.version, digest, envelope.at
    assert state
    return state


def evolve(state: Season, event: Event) -> None:
    members = state.members
    match event:
        case ev.SettingsChanged(settings):
            state.settings = settings
        case ev.OrganizerSet(player, organizes):
            others = tuple(each for each in state.organizers if each != player)
            state.organizers = (*others, player) if organizes else others
        case ev.TournamentAdded(tournament, own):
            state.tournaments[tournament] = own
        case ev.TournamentRemoved(tournament):
            del state.tournaments[tournament]
        case ev.MemberAdded(member, name_hash):
            members[member] = StoredMember(name_hash)
        case ev.EntrantsLinked(member, entrants):
            state.links |= dict.fromkeys(entrants, member)
        case ev.MemberRenamed(member, name_hash):
            members[member] = replace(members[member], name_hash=name_hash, erased=False)
        case ev.MemberErased(member):
            members[member] = replace(members[member], erased=True, on_roster=False)
        case ev.RosterChanged(member, on_roster):
            members[member] = replace(members[member], on_roster=on_roster)
        case ev.MemberMerged(member, into):
            members[member] = replace(members[member], merged_into=into)
        case ev.SeasonDeleted():
            state.deleted = True
