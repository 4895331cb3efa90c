"""Reading a tournament, as it stands or as it stood, with the names that live beside its chain."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from msgspec.structs import asdict

from turnlog.domain.chain import Entry
from turnlog.domain.refusals import NotFound
from turnlog.domain.tournament import events as ev
from turnlog.domain.tournament.effects import Effects
from turnlog.domain.tournament.progress import NextRound, next_round, progress
from turnlog.domain.tournament.round_review import review_round
from turnlog.domain.tournament.state import Entrant, EntrantStatus, Tournament
from turnlog.infra.postgres.log import Log
from turnlog.infra.postgres.tournaments import LAST_POSITION, newest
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
)
from turnlog.services.queries.visibility import is_staff
from turnlog.services.runtime.calculations import Calculator
from turnlog.services.runtime.codes import Codes
from turnlog.services.runtime.matches import MatchRepository
from turnlog.services.runtime.outbox import EVERY_TOURNAMENT, member_label
from turnlog.services.runtime.players import THE_ADMIN, PlayerRepository
from turnlog.services.runtime.tournaments import TournamentRepository


class TournamentAsOf(NamedTuple):
    """A tournament at the version that was asked for."""

    state: Tournament
    head: Tournament
    """The newest state, from which names, codes and the viewer's role are taken."""
    now: int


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

    async def load(self, tournament_id: str, at: int | None = None) -> TournamentAsOf:
        head = await self._tournaments.head(tournament_id)
        if at is None:
            return TournamentAsOf(head, head, max(head.at, self._now()))
        if not 1 <= at <= head.version:
            raise NotFound(f"There is no version {at}: this tournament has 1 to {head.version}.")
        state = await self._tournaments.at(tournament_id, at)
        return TournamentAsOf(state, head, state.at)

    async def after(self, state: Tournament) -> TournamentAsOf:
        """As a command left it, so that a repeated request gets the same answer."""
        return TournamentAsOf(state, await self._tournaments.head(state.id), state.at)

    async def tournament(self, seen: TournamentAsOf, viewer: str | None) -> TournamentView:
        state, head, _ = seen
        name = (await self._tournaments.names(head, [])).tournament
        staff = await self._players.find(state.staff) | {THE_ADMIN.id: THE_ADMIN}
        code = self._codes.for_joining(state) if is_staff(head, viewer) else None
        return tournament_view(
            state, await self._calculator.cached(progress, state), name, staff, viewer, code
        )

    async def next_round(self, seen: TournamentAsOf) -> NextRound:
        return await self._calculator.cached(next_round, seen.state)

    async def listed(self, viewer: str | None, member: str | None, before: int, limit: int) -> TournamentList:
        """Newest first: all of them, or those that `member` runs or plays in."""
        label = member_label(member) if member else EVERY_TOURNAMENT
        found = await newest(self._log.database, label, before or LAST_POSITION, limit + 1)
        summaries = []
        for tournament_id, _ in found[:limit]:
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
        names = await self._tournaments.names(seen.head, [entrant.id for entrant in chosen])
        codes = self._codes if is_staff(seen.head, viewer) else None
        return [entrant_view(seen.state, entrant, names, codes) for entrant in chosen]

    async def entrant(self, seen: TournamentAsOf, entrant_id: str, viewer: str | None) -> EntrantPage:
        """An entrant, with their table in each published round."""
        state = seen.state
        (view,) = await self.entrants(seen, [state.entrant(entrant_id)], viewer)
        tables = [(round, round.table_of(entrant_id)) for round in state.played]
        names = await self._tournaments.names(seen.head, [e for _, t in tables if t for e in t.entrants])
        rounds = [
            EntrantRound(
                round.number,
                entrant_id in round.byes,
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
        return round_view(state, round, reviewed, await self._tournaments.names(seen.head), seen.now)

    async def table(self, seen: TournamentAsOf, round_number: int, number: int) -> TableView:
        round = seen.state.round(round_number)
        table = round.table(number)
        names = await self._tournaments.names(seen.head, table.entrants)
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
            changes = effects_view(effects, await self._tournaments.names(seen.head), discard_later)
        return ResultAnswer(preview, await self.table(seen, round, number), changes)

    async def bracket(self, seen: TournamentAsOf, stage: int | None) -> BracketView:
        names = await self._tournaments.names(seen.head)
        return await self._calculator.run(seen.state, bracket_view, seen.state, stage, names)

    async def events(self, head: Tournament, after: int, limit: int) -> list[EventView]:
        entries = await self._log.read(head.id, after, min(head.version, after + limit))
        return await self.render_events(head, entries)

    async def render_events(self, head: Tournament, entries: Sequence[Entry]) -> list[EventView]:
        events = [ev.TOURNAMENT_EVENTS.read(entry.envelope) for entry in entries]
        mentioned = mentioned_in(events)
        names = await self._tournaments.names(head, mentioned)
        players = await self._players.find(someone for someone in mentioned if someone not in names)
        called = {someone: names[someone] for someone in mentioned if someone in names}
        called |= {player.id: player.name for player in players.values()}
        hashes = {digest for event in events if (digest := getattr(event, "reason_hash", None))}
        reasons = {digest: text.body for digest, text in (await self._log.texts(hashes)).items()}
        return tournament_event_views(entries, events, called, reasons)
