"""Who may arbitrate a match."""

from typing import NamedTuple

from turnlog.domain.match.commands import Authority
from turnlog.domain.match.state import Match
from turnlog.domain.match.terms import ADMIN
from turnlog.domain.refusals import Forbidden


class TournamentRole(NamedTuple):
    """What a player is to the tournament of a match."""

    entrant: str | None = None
    staff: bool = False
    approved: bool = False
    """Whether the admin has approved the tournament."""

    def reserved_seat(self, match: Match) -> int | None:
        table = match.terms.table
        return table.entrants.index(self.entrant) if table and self.entrant in table.entrants else None


def authority_of(match: Match, by: str, role: TournamentRole) -> tuple[Authority, bool]:
    """By what right somebody rules on a match, and whether its tournament is approved."""
    if by == ADMIN:
        return "admin", False
    if not role.staff:
        raise Forbidden("Only the admin, or the staff of a match's own tournament, can arbitrate it.")
    if by in match.players or role.reserved_seat(match) is not None:
        raise Forbidden("Nobody arbitrates a match that they sit in.")
    return "staff", role.approved
