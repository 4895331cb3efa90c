"""Standings for callers: as a page, as a spreadsheet, and explained."""

from collections.abc import Sequence

import msgspec

from turnlog.domain.refusals import Refusal
from turnlog.domain.tournament.prospects import Briefing, briefer
from turnlog.domain.tournament.ranking import rank_explainer
from turnlog.domain.tournament.spreadsheet import write_csv
from turnlog.domain.tournament.standings import Explanation
from turnlog.domain.tournament.state import Tournament
from turnlog.infra.scheduling import in_thread
from turnlog.services.queries.tournaments import TournamentAsOf
from turnlog.services.queries.views.round_results import Crosstable, crosstable, results_csv
from turnlog.services.queries.views.standings import Row, StandingsPage, StandingView, standings_rows
from turnlog.services.runtime.calculations import Calculator
from turnlog.services.runtime.names import Names
from turnlog.services.runtime.tournaments import TournamentRepository


class StandingsQueries:
    """Standings are counted from the log, once for each version, so a director reads their own write."""

    def __init__(self, tournaments: TournamentRepository, calculator: Calculator) -> None:
        self._tournaments, self._calculator = tournaments, calculator

    async def page(
        self, seen: TournamentAsOf, start: int, limit: int, stage: int | None = None
    ) -> StandingsPage:
        state = seen.state
        rows = await self._named(seen, stage)
        total, unfinished = len(rows), await self._calculator.view(state, (), _unfinished, state)
        return StandingsPage(
            entries=rows[start : start + limit],
            next=str(start + limit) if start + limit < total else None,
            total=total,
            version=state.version,
            round=len(state.played),
            unfinished_tables=unfinished,
            final=state.finished and not unfinished,  # A ruling can reopen a match after the finish.
        )

    async def spreadsheet(
        self, seen: TournamentAsOf, stage: int | None = None, separator: str = ","
    ) -> bytes:
        return await in_thread(_as_csv, await self._named(seen, stage), separator)

    async def results_spreadsheet(self, seen: TournamentAsOf, separator: str = ",") -> bytes:
        names = await self._tournaments.names(seen.head)
        return await self._calculator.cached(results_csv, seen.state, separator, names)

    async def crosstable(self, seen: TournamentAsOf, stage: int | None = None) -> Crosstable:
        return await self._calculator.cached(
            crosstable, seen.state, stage, await self._tournaments.names(seen.head)
        )

    async def why(self, seen: TournamentAsOf, entrant_id: str) -> Explanation:
        state, names = seen.state, seen.names or await self._tournaments.names(seen.head)
        try:
            return await self._calculator.ask(rank_explainer, state, entrant_id, names)
        except Refusal as refusal:
            raise await self._tournaments.with_names(state.id, refusal) from None

    async def briefing(self, seen: TournamentAsOf, entrant_id: str) -> Briefing | None:
        """None before the first round."""
        return await self._calculator.ask(briefer, seen.state, entrant_id) if seen.state.played else None

    async def _named(self, seen: TournamentAsOf, stage: int | None) -> list[StandingView]:
        rows = await self._calculator.cached(standings_rows, seen.state, stage)
        names = seen.names or await self._tournaments.names(seen.head)
        return await self._calculator.view(seen.state, (stage, names.edition), _with_names, rows, names)


def _with_names(rows: Sequence[Row], names: Names) -> list[StandingView]:
    return [StandingView(**msgspec.structs.asdict(row), name=names[row.entrant_id]) for row in rows]


def _unfinished(state: Tournament) -> int:
    return sum(1 for _ in state.unfinished())


def _as_csv(shown: Sequence[StandingView], separator: str) -> bytes:
    tiebreaks = list(dict.fromkeys(name for row in shown for name in row.tiebreaks))
    header = ["rank", "entrant_id", "name", "points", *tiebreaks, "played", "status"]
    optional = ("group", "group_rank", "adjustment", "reached", "final_place")
    more = [name for name in optional if any(getattr(row, name) for row in shown)]
    lines = [
        [r.rank, r.entrant_id, r.name, r.points, *map(r.tiebreaks.get, tiebreaks), r.played, r.status]
        + [getattr(r, name) for name in more]
        for r in shown
    ]
    return write_csv(header + more, lines, separator)
