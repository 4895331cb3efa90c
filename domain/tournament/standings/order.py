"""The standings: by points, then by each tiebreak in turn."""

from collections.abc import Collection, Mapping, Sequence
from fractions import Fraction
from functools import cache
from itertools import groupby

from msgspec import Struct

from turnlog.domain.tournament.seating.lots import drawn
from turnlog.domain.tournament.seating.rounds import PlayedRound
from turnlog.domain.tournament.standings.points import Scoring
from turnlog.domain.tournament.standings.score_tiebreaks import FROM_SCORES
from turnlog.domain.tournament.standings.scorecards import Scorecards
from turnlog.domain.tournament.standings.tiebreaks import Tiebreaks


class Standing(Struct, frozen=True):
    entrant: str
    rank: int
    points: Fraction
    tiebreaks: dict[str, Fraction]
    """In the order in which they apply, and then any that are only shown."""
    played: int
    disqualified: bool
    decided_by: str | None
    """What puts the entrant below the one above: `points`, a tiebreak, `disqualification` or `annulment`."""
    group: int | None = None
    group_rank: int | None = None


def standings(
    entrants: Sequence[str],
    history: Sequence[PlayedRound],
    scoring: Scoring,
    *,
    seed: str,
    disqualified: Collection[str] = (),
    round_robin: bool = False,
    adjustments: Mapping[str, Fraction] | None = None,
    annulled: Collection[str] = (),
) -> list[Standing]:
    """Best first, no two alike. The disqualified come last, and their results stand for everyone else."""
    scorecards = Scorecards(history, scoring)
    tiebreaks = Tiebreaks(scorecards, entrants, round_robin)
    return ranked(entrants, scorecards, tiebreaks, seed, set(disqualified), adjustments or {}, annulled)


def behind(name: str, value: int | Fraction, scoring: Scoring) -> int | Fraction:
    """A sort key that puts the better value of a criterion first."""
    return value if scoring.low_score_wins and name in FROM_SCORES else -value


def ranked(
    entrants: Sequence[str],
    scorecards: Scorecards,
    tiebreaks: Tiebreaks,
    seed: str,
    disqualified: set[str],
    adjustments: Mapping[str, Fraction],
    annulled: Collection[str],
) -> list[Standing]:
    """An adjustment changes its entrant's points, and nobody's tiebreaks."""
    scoring = scorecards.scoring
    shown = list(dict.fromkeys([*scoring.tiebreaks, "buchholz", "sonneborn-berger"]))
    values: dict[str, dict[str, int | Fraction]] = {}
    for lot, entrant in enumerate(drawn(entrants, f"{seed}\ndraw"), 1):
        values[entrant] = {
            "disqualification": entrant not in disqualified,
            "annulment": entrant not in annulled,
            "points": tiebreaks.points[entrant] + adjustments.get(entrant, 0) * scorecards.scale,
            "head-to-head": 0,
            "draw": lot * scorecards.scale,
            **tiebreaks.values(entrant, shown),
        }
    decided_by: dict[str, str] = {}

    def ordered(tied: Sequence[str], criteria: Sequence[str]) -> Sequence[str]:
        if len(tied) < 2:
            return tied
        name = criteria[0]
        if name == "head-to-head":
            for entrant, score in (tiebreaks.head_to_head(tied) or {}).items():
                values[entrant][name] = score * scorecards.scale

        def key(entrant: str) -> int | Fraction:
            return behind(name, values[entrant][name], scoring)

        order: list[str] = []
        for _, level in groupby(sorted(tied, key=key), key=key):
            group = ordered(list(level), criteria[1:])
            if order:
                decided_by[group[0]] = name
            order += group
        return order

    exact = cache(lambda units: Fraction(units, scorecards.scale))
    return [
        Standing(
            entrant=entrant,
            rank=rank,
            points=exact(values[entrant]["points"]),
            tiebreaks={name: exact(values[entrant][name]) for name in shown},
            played=sum([line.kind == "played" for line in scorecards.lines[entrant]]),
            disqualified=entrant in disqualified,
            decided_by=decided_by.get(entrant),
        )
        for rank, entrant in enumerate(
            ordered(entrants, ("disqualification", "annulment", "points", *scoring.tiebreaks)), 1
        )
    ]
