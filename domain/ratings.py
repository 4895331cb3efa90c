"""Ratings: openskill's Plackett-Luce model, the limit on how many matches count, and who is provisional."""

from collections.abc import Mapping, Sequence

from msgspec import Struct
from msgspec.structs import replace
from openskill.models import PlackettLuce

MATCHES_A_DAY = 50
"""Of one game, among the same players, in a UTC day. Any more leave ratings as they are."""
DAY_MS = 86_400_000
SEVERAL = 3
"""How many matches and opponents make a player experienced, and how many such opponents establish one."""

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


class Experience(Struct, frozen=True, array_like=True):
    """Whom a player has met at one game, as far as it bears on being provisional. So it stays small."""

    experienced: bool = False
    """They have played several matches, and met several opponents besides built-in bots."""
    met: tuple[str, ...] = ()
    """Everyone, until then."""
    bots_met: int = 0
    vouchers: tuple[str, ...] = ()
    """Their first few experienced opponents."""

    @property
    def provisional(self) -> bool:
        return not self.experienced or len(self.vouchers) < SEVERAL

    def after_match(self, opponents: Mapping[str, bool], played: int) -> tuple["Experience", tuple[str, ...]]:
        """`opponents` says of each whether it is a built-in bot. Also gives those whom they now vouch for."""
        if self.experienced:
            return self, tuple(opponents)
        new = [each for each in opponents if each not in self.met]
        met, bots_met = (*self.met, *new), self.bots_met + sum(opponents[each] for each in new)
        if played >= SEVERAL and len(met) - bots_met >= SEVERAL:
            return Experience(experienced=True, vouchers=self.vouchers), met
        return replace(self, met=met, bots_met=bots_met), ()

    def vouched_for_by(self, opponent: str) -> "Experience":
        enough = len(self.vouchers) >= SEVERAL or opponent in self.vouchers
        return self if enough else replace(self, vouchers=(*self.vouchers, opponent))
