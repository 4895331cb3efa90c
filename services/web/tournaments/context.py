"""Template context shared by tournament pages."""

from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import Any, NamedTuple
from urllib.parse import urlencode

from msgspec.structs import replace

from turnlog.domain.refusals import Forbidden, NotFound, Unauthenticated
from turnlog.domain.text import duration
from turnlog.domain.tournament.scoresheets import game_to_score
from turnlog.domain.tournament.settings import MAX_ENTRANTS
from turnlog.domain.tournament.standings.wording import figure, points_text
from turnlog.services.http.paging import whole_number
from turnlog.services.http.requests import HttpRequest
from turnlog.services.queries.seasons import Roster
from turnlog.services.queries.tournaments import TournamentAsOf
from turnlog.services.queries.views.rounds import RoundView, TableView
from turnlog.services.queries.views.standings import StandingsPage, StandingView
from turnlog.services.queries.views.tournaments import EntrantPage, EntrantView, TournamentView
from turnlog.services.queries.visibility import sees_round_page
from turnlog.services.runtime.collation import alphabetical
from turnlog.services.runtime.players import Player
from turnlog.services.web.link_previews import tournament_preview
from turnlog.services.web.rendering import Page, render
from turnlog.services.web.tournaments.listing import Listing, listing
from turnlog.services.web.tournaments.result_entry import entry_context
from turnlog.services.web.tournaments.wording import FORMATS, TIEBREAK_NAMES, game_name

TOURNAMENT = "/tournaments/{tournament_id:str}"
TABLES_A_PAGE = 60
WORDING = {
    "formats": FORMATS,
    "tiebreak_names": TIEBREAK_NAMES,
    "game_name": game_name,
    "figure": figure,
    "points_text": points_text,
    "duration": duration,
}


class Seat(NamedTuple):
    name: str
    table: int | None
    """None for a bye."""
    seat: int | None


def seats_by_name(round: RoundView) -> list[Seat]:
    seats = [
        Seat(name, table.number, seat)
        for table in round.tables
        for seat, (entrant, name) in enumerate(zip(table.entrants, table.names, strict=True), 1)
        if entrant not in table.gone
    ]
    byes = [Seat(name, None, None) for name in round.bye_names]
    return sorted(seats + byes, key=lambda each: alphabetical(each.name))


def _by_group(rows: list[StandingView], tiebreaks: Sequence[str]) -> list[StandingView]:
    """`decided_by` becomes what parts a row from the one above it in its own group."""

    def parted_by(above: StandingView, row: StandingView) -> str | None:
        if (above.group, above.points) != (row.group, row.points):
            return None
        return next((n for n in tiebreaks if above.tiebreaks.get(n) != row.tiebreaks.get(n)), "draw")

    ordered = sorted(rows, key=lambda row: (-row.stage, row.group or 0, row.group_rank or 0))
    return [
        *ordered[:1],
        *(replace(row, decided_by=parted_by(above, row)) for above, row in pairwise(ordered)),
    ]


class PageContext(NamedTuple):
    request: HttpRequest
    viewer: Player | None
    seen: TournamentAsOf
    tournament: TournamentView
    at: int | None
    """The version, if the page shows the past. Nothing can be changed from there."""

    @property
    def viewer_id(self) -> str | None:
        return self.viewer.id if self.viewer else None

    @property
    def role(self) -> str | None:
        return None if self.at else self.tournament.you.role

    @property
    def scored(self) -> bool:
        """Until there is a result, the standings are only the lot, and are better not shown."""
        return any(table.result for each in self.seen.state.played for table in each.tables.values())

    def needs_staff(self) -> None:
        if self.viewer is None:
            raise Unauthenticated("This page is for the tournament's staff. Sign in first.")
        if self.role is None:
            raise Forbidden("This page is for the tournament's staff, and shows only the present.")

    def link(self, path: str = "", **query: object) -> str:
        """The address of another of the tournament's pages, at the same version."""
        given = {name: value for name, value in ({"at": self.at} | query).items() if value}
        return f"/tournaments/{self.tournament.id}{path}{'?' if given else ''}{urlencode(given)}"

    async def round(self, number: int) -> RoundView:
        if not sees_round_page(self.seen.head, self.seen.state.round(number), self.viewer_id):
            raise NotFound(f"Round {number} has not been published yet.")
        return await self.request.queries.tournaments.round(self.seen, number)

    async def current_round(self) -> RoundView | None:
        number = self.tournament.current_round
        return await self.round(number) if number else None

    async def tables(self, round: RoundView, size: int = TABLES_A_PAGE) -> Listing[TableView]:
        return await listing(self.request, round.tables, size, lambda table: (table.number, table.names))

    async def standings(self, limit: int = MAX_ENTRANTS, stage: int | None = None) -> StandingsPage:
        return await self.request.queries.standings.page(self.seen, 0, limit, stage)

    async def in_groups(self, standings: StandingsPage, stage: int | None) -> list[StandingView]:
        """Whole standings, group by group if their stage is played in groups."""
        if not self.tournament.stages[(stage or self.tournament.current_stage) - 1].groups:
            return standings.entries
        return await self.request.queries.tournaments.derived(
            self.seen, stage, _by_group, standings.entries, self.tournament.scoring.tiebreaks
        )

    async def entrants(self) -> list[EntrantView]:
        return await self.request.queries.tournaments.all_entrants(self.seen, self.viewer_id)

    async def roster(self) -> Roster | None:
        """Its season's, for a director who organizes that."""
        queries = self.request.queries.seasons
        return (
            await queries.roster_for(self.tournament.id, self.viewer_id) if self.role == "director" else None
        )

    async def _slot_names(self) -> Callable[[TableView], str]:
        """Gives "Semi-final" for a table of a bracket."""
        state = self.seen.state
        names = await self.request.queries.tournaments.slot_names(self.seen)
        return lambda table: names.get((state.round(table.round).stage, table.slot or ""), "Bracket")

    async def page(
        self, template: str, data: dict[str, Any] | None = None, *, short: bool = False, **context: Any
    ) -> Page:
        tournament, queries = self.tournament, self.request.queries.tournaments
        own, state, me = tournament.you.entrant_id, self.seen.state, None
        if own is not None and not self.at and not state.entrants[own].removed:
            me = context.get("entrant")
            if not (isinstance(me, EntrantPage) and me.id == own):
                me = await queries.entrant(self.seen, own, self.viewer_id)
        shared: dict[str, Any] = {
            "t": tournament,
            "at": self.at,
            "scored": self.scored,
            "now": self.seen.now,
            "link": self.link,
            "link_preview": tournament_preview(self.request, tournament),
            "api": f"/v1/tournaments/{tournament.id}",
            "staff": self.role is not None,
            "scoresheets": state.rules_version > 1 and game_to_score(state) is not None,
            "director": self.role == "director",
            "me": me,
            "seasons": await self.request.queries.seasons.of_tournament(tournament.id),
            "has_bracket": any(state.settings.stages[each.stage - 1].is_bracket for each in state.rounds),
            "data": {"id": tournament.id, "version": tournament.version, "past": bool(self.at)}
            | (data or {}),
        }
        shared["slot_name"] = await self._slot_names() if shared["has_bracket"] else None
        shared |= entry_context(state, self.request.query_params.get("typed"))
        return await render(
            self.request, f"tournaments/{template}.html", self.viewer, WORDING | shared | context, short=short
        )


async def page_context(request: HttpRequest, tournament_id: str) -> PageContext:
    queries, viewer = request.queries.tournaments, await request.viewer()
    at = whole_number(request.query_params.get("at"), "version") or None
    seen = await queries.with_names(await queries.load(tournament_id, at))
    return PageContext(
        request, viewer, seen, await queries.tournament(seen, viewer.id if viewer else None), at
    )
