"""A season's table: each member's best tournaments added up, and the club rating."""

from collections.abc import Mapping
from fractions import Fraction
from math import inf

from msgspec import Struct

from turnlog.domain.ratings import Skill, rate
from turnlog.domain.season.events import Settings
from turnlog.domain.season.outcomes import Finish, Outcome


class Score(Struct):
    """What one tournament gave a member."""

    tournament: str
    place: int
    points: Fraction
    disqualified: bool
    counts: bool = True
    skill: Skill | None = None
    """After it, if they played a rated table there."""


class Line(Struct):
    member: str
    rank: int = 0
    points: Fraction = Fraction(0)
    scores: list[Score] = []
    skill: Skill = Skill()
    tables: int = 0
    """Those that were rated."""
    wins: int = 0


def season_table(
    settings: Settings, outcomes: Mapping[str, Outcome], member_of: Mapping[str, str]
) -> list[Line]:
    """Best first. `outcomes` are by tournament, earliest first, and `member_of` is by entrant."""
    lines: dict[str, Line] = {}
    for tournament, outcome in outcomes.items():
        for entrant, finish in outcome.finishes.items():
            if member := member_of.get(entrant):
                score = Score(tournament, finish.place, _points(settings, finish), finish.disqualified)
                lines.setdefault(member, Line(member)).scores.append(score)
        for entrants, places in outcome.tables:
            _rate([lines[member_of[entrant]] for entrant in entrants], places)
    for line in lines.values():
        for score in sorted(line.scores, key=lambda each: -each.points)[settings.best or len(line.scores) :]:
            score.counts = False
        line.points = sum((score.points for score in line.scores if score.counts), Fraction(0))
    ranked = sorted(((_order(line), line) for line in lines.values()), key=lambda pair: pair[0])
    for index, (order, line) in enumerate(ranked):
        line.rank = ranked[index - 1][1].rank if index and ranked[index - 1][0] == order else index + 1
    return [line for _, line in ranked]


def _points(settings: Settings, finish: Finish) -> Fraction:
    if finish.disqualified:
        return Fraction(0)
    by_place = settings.place_points
    return Fraction(by_place[min(finish.place, len(by_place)) - 1]) if by_place else finish.points


def _rate(seated: list[Line], places: tuple[int, ...]) -> None:
    skills = rate([line.skill for line in seated], places)
    for line, place, skill in zip(seated, places, skills, strict=True):
        line.skill = line.scores[-1].skill = skill
        line.tables += 1
        line.wins += place == min(places)


def _order(line: Line) -> tuple[Fraction, tuple[float, ...], float]:
    """Points; then more first places, more second places and so on; then the rating."""
    places = sorted(score.place for score in line.scores if not score.disqualified)
    return -line.points, (*places, inf), -line.skill.rating
