"""Standings for callers: as a page, as a spreadsheet, and explained."""

import msgspec

from turnlog.domain.refusals import Refusal
from turnlog.domain.tournament.ranking import explain_rank
from turnlog.domain.tournament.spreadsheet import write_csv
from turnlog.domain.tournament.standings import Explanation
from turnlog.services.queries.tournaments import TournamentAsOf
from turnlog.services.queries.views.standings import StandingsPage, StandingView, standings_rows
from turnlog.services.runtime.calculations import Calculator
from turnlog.services.runtime.tournaments import TournamentRepository


class StandingsQueries:
    """Standings are counted from the log, once for each version, so a director reads their own write."""

    def __init__(self, tournaments: TournamentRepository, calculator: Calculator) -> None:
        self._tournaments, self._calculator = tournaments, calculator

    async def page(
        self, seen: TournamentAsOf, start: int, limit: int, stage: int | None = None
    ) -> StandingsPage:
        state = seen.state
        rows = await self._calculator.cached(standings_rows, state, stage)
        shown, total = rows[start : start + limit], len(rows)
        names = await self._tournaments.names(seen.head, [row.entrant_id for row in shown])
        unfinished = sum(1 for _ in state.unfinished())
        return StandingsPage(
            entries=[
                StandingView(**msgspec.structs.asdict(row), name=names[row.entrant_id]) for row in shown
            ],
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
        shown = await self._calculator.cached(standings_rows, seen.state, stage)
        names = await self._tournaments.names(seen.head)
        tiebreaks = list(dict.fromkeys(name for row in shown for name in row.tiebreaks))
        header = ["rank", "entrant_id", "name", "points", *tiebreaks, "played", "status"]
        lines = [
            [
                r.rank,
                r.entrant_id,
                names[r.entrant_id],
                r.points,
                *map(r.tiebreaks.get, tiebreaks),
                r.played,
                r.status,
            ]
            for r in shown
        ]
        return await self._calculator.run(seen.state, write_csv, header, lines, separator)

    async def why(self, seen: TournamentAsOf, entrant_id: str) -> Explanation:
        state = seen.state
        names = dict(await self._tournaments.names(seen.head))
        try:
            return await self._calculator.run(state, explain_rank, state, entrant_id, names)
        except Refusal as refusal:
            raise await self._tournaments.with_names(state.id, refusal) from None
