"""What a player is to a tournament."""

from turnlog.domain.match.authority import TournamentRole
from turnlog.domain.refusals import Forbidden
from turnlog.domain.tournament.state import Tournament


def role_in(state: Tournament, player_id: str) -> TournamentRole:
    return TournamentRole(
        state.by_player.get(player_id), state.role_of(player_id) is not None, state.approved
    )


def require_director(state: Tournament, by: str, to: str) -> None:
    """`to` ends the refusal's sentence."""
    if state.role_of(by) != "director":
        raise Forbidden(f"Only a director of this tournament can {to}.")
