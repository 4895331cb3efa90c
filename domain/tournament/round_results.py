"""Each entrant's result at each table, for the export of results and for a crosstable."""

from collections.abc import Iterator
from fractions import Fraction

from msgspec import Struct

from turnlog.domain.tournament.stage_standings import play_in
from turnlog.domain.tournament.stages import rounds_of, stage_of
from turnlog.domain.tournament.standings.scorecards import Kind, Scorecards
from turnlog.domain.tournament.state import Tournament


class RoundResult(Struct, frozen=True, kw_only=True):
    round: int
    stage: int
    group: int | None
    entrant: str
    kind: Kind
    points: Fraction | None
    """None while a table has no result, and in a bracket, which gives none."""
    table: int
    seat: int
    opponents: tuple[str, ...]
    place: int | None
    score: Fraction | None
    games_won: int | None
    games_drawn: int | None
    provisional: bool


def round_results(state: Tournament, stage: int) -> Iterator[RoundResult]:
    """By round, table and seat."""
    chosen, parts = stage_of(state, stage), play_in(state, stage)
    cards = [Scorecards(part.history, part.scoring) for part in parts]
    group_of = {entrant: index for index, part in enumerate(parts) for entrant in part.entrants}
    for index, round in enumerate(rounds_of(state, stage)):
        for table in round.tables.values():
            group, result = (
                next((group_of[each] for each in table.entrants if each in group_of), 0),
                table.result,
            )
            for seat, entrant in enumerate(table.entrants):
                line = cards[group].lines[entrant][index]
                score = result.scores[seat] if result and result.scores else None
                yield RoundResult(
                    round=round.number,
                    stage=stage,
                    group=group + 1 if chosen.groups else None,
                    entrant=entrant,
                    kind=line.kind,
                    points=None if chosen.is_bracket or not result else cards[group].exact(line.points),
                    table=table.number,
                    seat=seat,
                    opponents=tuple(each for each in table.entrants if each != entrant),
                    place=result.places[seat] if result else None,
                    score=None if score is None else Fraction(score),
                    games_won=result.games[seat] if result and result.games else None,
                    games_drawn=(result.drawn_games or 0) if result and result.games else None,
                    provisional=bool(result and result.provisional),
                )
