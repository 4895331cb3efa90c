"""Reading a tournament, as it stands or as it stood, with the names that live beside its chain."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import NamedTuple, TypeVar, TypeVarTuple

from msgspec.structs import asdict, replace

from turnlog.domain.chain import Entry
from turnlog.domain.refusals import NotFound
from turnlog.domain.tournament import events as ev
from turnlog.domain.tournament.bracket_runs import slot_names
from turnlog.domain.tournament.effects import Effects
from turnlog.domain.tournament.progress import NextRound, next_round, progress
from turnlog.domain.tournament.round_review import review_round
from turnlog.domain.tournament.state import Entrant, EntrantStatus, Table, Tournament
from turnlog.infra.postgres.log import Log
from turnlog.infra.postgres.tournaments import LAST_POSITION, newest
from turnlog.infra.scheduling import FOR_VIEWER, in_thread, paced
from turnlog.services.queries.views.matches import EventView
from turnlog.services.queries.views.results import ResultAnswer, effects_view
from turnlog.services.queries.views.rounds import (
    BracketView,
    RoundView,
    TableView,
    bracket_view,
    round_view,
    table_view,
)
from turnlog.services.queries.views.tournament_events import mentioned_in, tournament_event_views
from turnlog.services.queries.views.tournaments import (
    EntrantList,
    EntrantPage,
    EntrantRound,
    EntrantView,
    TournamentList,
    TournamentView,
    entrant_view,
    summary,
    tournament_view,
    you_in,
)
from turnlog.services.queries.visibility import is_staff
from turnlog.services.runtime.calculations import Calculator
from turnlog.services.runtime.codes import Codes
from turnlog.services.runtime.matches import MatchRepository
from turnlog.services.runtime.names import Names
from turnlog.services.runtime.outbox import EVERY_TOURNAMENT, member_label
from turnlog.services.runtime.players import THE_ADMIN, PlayerRepository
from turnlog.services.runtime.times import moment
from turnlog.services.runtime.tournaments import TournamentRepository

_FEW = 200
"""Up to so many names are read for the asking. More come from the cache of the whole field's."""

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")


class TournamentAsOf(NamedTuple):
    """A tournament at the version that was asked for."""

    state: Tournament
    head: Tournament
    """The newest state, from which names, codes and the viewer's role are taken."""
    now: int
    names: Names | None = None
    """Those of the whole field, read once for a page that needs them many times."""


class TournamentQueries:
    def __init__(
        self,
        tournaments: TournamentRepository,
        matches: MatchRepository,
        players: PlayerRepository,
        calculator: Calculator,
        log: Log,
        codes: Codes,
        now: Callable[[], int],
    ) -> None:
        self._tournaments, self._matches, self._players = tournaments, matches, players
        self._calculator, self._log, self._codes, self._now = calculator, log, codes, now

    async def load(
        self, tournament_id: str, at: int | None = None, *, as_evidence: bool = False
    ) -> TournamentAsOf:
        """A deleted tournament is found only `as_evidence`, and only if a round was ever published."""
        await self._calculator.wait_for_backlog(self._tournaments.cached(tournament_id))
        head = await self._tournaments.head(tournament_id)
        if not (as_evidence and head.ever_published) and await self._tournaments.is_deleted(head):
            raise self._tournaments.missing(tournament_id)
        if at is None:
            await self._tournaments.wait_for_tables(head)
            return TournamentAsOf(head, head, max(head.at, self._now()))
        if not 1 <= at <= head.version:
            raise NotFound(f"There is no version {at}: this tournament has 1 to {head.version}.")
        state = await self._tournaments.at(tournament_id, at)
        return TournamentAsOf(state, head, state.at)

    async def with_names(self, seen: TournamentAsOf) -> TournamentAsOf:
        return seen._replace(names=await self.names(seen))

    async def names(self, seen: TournamentAsOf, entrants: Iterable[str] | None = None) -> Names:
        return await self._tournaments.names(seen.head, entrants) if seen.names is None else seen.names

    async def after(self, state: Tournament) -> TournamentAsOf:
        """As a command left it, so that a repeated request gets the same answer."""
        return TournamentAsOf(state, await self._tournaments.head(state.id), state.at)

    async def tournament(self, seen: TournamentAsOf, viewer: str | None) -> TournamentView:
        state, head = seen.state, seen.head
        code = None
        if is_staff(head, viewer):
            FOR_VIEWER.set(False)  # For the rest of this request, and the middleware remembers who it was.
            code = self._codes.for_joining(state)
        names = await self.names(seen, [])
        name, description = names.tournament, names.description
        staff = await self._players.find(state.staff) | {THE_ADMIN.id: THE_ADMIN}
        reached = await self._calculator.cached(progress, state)
        key = name, description, tuple(sorted((each.id, each.name) for each in staff.values())), code
        view = await self._calculator.view(
            state, key, tournament_view, state, reached, name, description, staff, None, code
        )
        return replace(view, you=you_in(state, viewer), listed=await self._tournaments.is_listed(state))

    async def next_round(self, seen: TournamentAsOf) -> NextRound:
        return await self._calculator.cached(next_round, seen.state)

    async def listed(self, viewer: str | None, member: str | None, before: int, limit: int) -> TournamentList:
        """Newest first: all of them, or those that `member` runs or plays in."""
        label = member_label(member) if member else EVERY_TOURNAMENT
        found = await newest(self._log.database, label, before or LAST_POSITION, limit + 1)
        summaries = []
        async for tournament_id, _ in paced(found[:limit]):
            state = await self._tournaments.head(tournament_id)
            summaries.append(summary(state, (await self._tournaments.names(state, [])).tournament, viewer))
        return TournamentList(summaries, str(found[limit - 1][1]) if len(found) > limit else None)

    async def entrant_list(
        self, seen: TournamentAsOf, status: EntrantStatus | None, after: int, limit: int, viewer: str | None
    ) -> EntrantList:
        """In order of entry, from the one whose number follows `after`."""
        later = (each for each in seen.state.entrants.values() if each.number > after)
        wanted = [each for each in later if (each.status == status if status else not each.removed)]
        views = await self.entrants(seen, wanted[:limit], viewer)
        return EntrantList(views, str(views[-1].number) if len(wanted) > limit else None)

    async def reissue_advice(self, head: Tournament, entrant_id: str) -> str | None:
        """What the staff should know on reissuing a code: a seat that is taken stays with who took it."""
        for round, table in head.unfinished():
            if table.match_id and entrant_id in table.entrants:
                match = await self._matches.head(table.match_id)
                if not match.ended and match.players[table.entrants.index(entrant_id)]:
                    return (
                        f"The seat at table {table.number} of round {round.number} stays with the account "
                        "that took it, and the new code counts from the next match. If that account is lost, "
                        "restart the table once the code is used, or enter the table's result."
                    )
        return None

    async def entrants(
        self, seen: TournamentAsOf, entrants: Iterable[Entrant], viewer: str | None
    ) -> list[EntrantView]:
        chosen = list(entrants)
        few = [entrant.id for entrant in chosen] if len(chosen) <= _FEW else None
        names = await self.names(seen, few)
        codes = self._codes if is_staff(seen.head, viewer) else None
        return [entrant_view(seen.state, entrant, names, codes) async for entrant in paced(chosen)]

    async def all_entrants(self, seen: TournamentAsOf, viewer: str | None) -> list[EntrantView]:
        names, staff = await self.names(seen), is_staff(seen.head, viewer)
        codes = self._codes if staff else None
        return await self._calculator.view(
            seen.state, (names.edition, staff), _all_entrants, seen.state, names, codes
        )

    async def derived(
        self, seen: TournamentAsOf, key: Hashable, work: Callable[[*Arguments], T], *arguments: *Arguments
    ) -> T:
        """What a page makes of a whole field: made once for a version, its names and `key`."""
        names = await self.names(seen)
        return await self._calculator.view(seen.state, (key, names.edition), work, *arguments)

    async def entrant(self, seen: TournamentAsOf, entrant_id: str, viewer: str | None) -> EntrantPage:
        """An entrant, with their table in each published round."""
        state = seen.state
        (view,) = await self.entrants(seen, [state.entrant(entrant_id)], viewer)
        seated = await self._calculator.view(state, (), _tables_by_entrant, state)
        tables = [(round, each.get(entrant_id)) for round, each in zip(state.played, seated, strict=True)]
        names = await self.names(seen, [e for _, t in tables if t for e in t.entrants])
        rounds = [
            EntrantRound(
                round.number,
                entrant_id in round.byes or entrant_id in round.given_byes,
                table.entrants.index(entrant_id) if table else None,
                table_view(state, round, table, names, seen.now) if table else None,
            )
            for round, table in tables
        ]
        return EntrantPage(**asdict(view), rounds=rounds)

    async def round(self, seen: TournamentAsOf, number: int) -> RoundView:
        state = seen.state
        round = state.round(number)
        reviewed = await self._calculator.cached(review_round, state, number)
        names, left = await self.names(seen), state.time_left(round, seen.now)
        key = number, names.edition, left is not None and left < 0  # Which tables are late depends on that.
        view = await self._calculator.view(state, key, round_view, state, round, reviewed, names, seen.now)
        return replace(view, seconds_left=None if left is None else left / 1000, at=moment(seen.now))

    async def table(self, seen: TournamentAsOf, round_number: int, number: int) -> TableView:
        round = seen.state.round(round_number)
        table = round.table(number)
        names = await self.names(seen, table.entrants)
        return table_view(seen.state, round, table, names, seen.now)

    async def result(
        self,
        state: Tournament,
        effects: Effects | None,
        round: int,
        number: int,
        *,
        preview: bool,
        discard_later: bool,
    ) -> ResultAnswer:
        seen = await self.after(state)
        changes = None
        if effects:
            changes = effects_view(effects, await self.names(seen), discard_later)
        return ResultAnswer(preview, await self.table(seen, round, number), changes)

    async def bracket(self, seen: TournamentAsOf, stage: int | None) -> BracketView:
        names = await self.names(seen)
        return await self._calculator.cached(bracket_view, seen.state, stage, names)

    async def slot_names(self, seen: TournamentAsOf) -> dict[tuple[int, str], str]:
        return await self._calculator.cached(slot_names, seen.state)

    async def events(self, head: Tournament, after: int, limit: int) -> list[EventView]:
        entries = await self._log.read(head.id, after, min(head.version, after + limit))
        return await self.render_events(head, entries)

    async def render_events(self, head: Tournament, entries: Sequence[Entry]) -> list[EventView]:
        events = [ev.TOURNAMENT_EVENTS.read(entry.envelope) async for entry in paced(entries)]
        mentioned = await in_thread(mentioned_in, events)
        names = await self._tournaments.names(head, mentioned if len(mentioned) <= _FEW else None)
        players = await self._players.find(someone for someone in mentioned if someone not in names)
        called = {someone: names[someone] for someone in mentioned if someone in names}
        called |= {player.id: player.name for player in players.values()}
        hashes = {digest for event in events if (digest := getattr(event, "reason_hash", None))}
        reasons = {digest: text.body for digest, text in (await self._log.texts(hashes)).items()}
        return await in_thread(tournament_event_views, entries, events, called, reasons)


def _all_entrants(state: Tournament, names: Names, codes: Codes | None) -> list[EntrantView]:
    return [entrant_view(state, each, names, codes) for each in state.entrants.values() if not each.removed]


def _tables_by_entrant(state: Tournament) -> list[dict[str, Table]]:
    """For each published round."""
    return [{e: table for table in each.tables.values() for e in table.entrants} for each in state.played]
