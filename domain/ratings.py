"""Ratings: openskill's Plackett-Luce model, and the limit on how many matches count."""

from collections.abc import Sequence

from msgspec import Struct
from openskill.models import PlackettLuce

MATCHES_A_DAY = 50
"""Of one game, among the same players, in a UTC day. Any more leave ratings as they are."""
DAY_MS = 86_400_000

_MODEL = PlackettLuce()


class Skill(Struct, frozen=True, array_like=True):
    mu: float = _MODEL.mu
    sigma: float = _MODEL.sigma

    @property
    def rating(self) -> float:
        return self.mu - 3 * self.sigma


def rate(skills: Sequence[Skill], places: Sequence[int]) -> tuple[Skill, ...]:
    """Each player's skill after a match that ended with these places."""
    teams = [[_MODEL.rating(skill.mu, skill.sigma)] for skill in skills]
    return tuple(Skill(team[0].mu, team[0].sigma) for team in _MODEL.rate(teams, ranks=list(places)))
