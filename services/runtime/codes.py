"""Invites, join codes and entrants' codes. They derive from the server's secret, so none is stored.

The first four characters of a tournament's codes find it, so a player types nothing else.
"""

import hmac

from turnlog.domain.match.state import Match
from turnlog.domain.match.terms import ADMIN
from turnlog.domain.tournament.state import Entrant, Tournament
from turnlog.services.runtime.ids import derived_code, typed_code

INVITE_LENGTH = 16
_GROUP = 4


class Codes:
    def __init__(self, secret: bytes) -> None:
        self._secret = secret

    def invite(self, match: Match) -> str | None:
        """What lets an outsider into a private match."""
        private = match.terms.private
        return derived_code(self._secret, f"invite {match.id}", INVITE_LENGTH) if private else None

    def is_invited(self, match: Match, player_id: str | None, invite: str | None) -> bool:
        if not match.terms.private or (player_id and player_id in (ADMIN, match.created_by, *match.players)):
            return True
        return invite is not None and _same(self.invite(match) or "", typed_code(invite))

    def rematch_id(self, played: Match, offer: int) -> str:
        """It derives from the match's id, so that all who ask for a rematch meet in one."""
        return "m_" + derived_code(self._secret, f"rematch {played.id} {offer}", 14).lower()

    def label(self, tournament_id: str) -> str:
        return label_of(self._prefix(tournament_id))

    def for_joining(self, state: Tournament) -> str:
        own = derived_code(self._secret, f"join {state.id} {state.code_issue}", _GROUP)
        return f"{self._prefix(state.id)}-{own}"

    def for_entrant(self, state: Tournament, entrant: Entrant) -> str:
        own = self._entrant_suffix(entrant)
        return f"{self._prefix(state.id)}-{own[:_GROUP]}-{own[_GROUP:]}"

    def opens(self, state: Tournament, typed: str) -> bool:
        return _same(typed_code(self.for_joining(state)), typed_code(typed))

    def entrant_with(self, state: Tournament, typed: str) -> Entrant | None:
        if label_of(typed) != self.label(state.id):
            return None
        own = typed_code(typed)[_GROUP:]
        return next(
            (e for e in state.entrants.values() if _same(self._entrant_suffix(e), own) and not e.removed),
            None,
        )

    def _prefix(self, tournament_id: str) -> str:
        return derived_code(self._secret, f"tournament {tournament_id}", _GROUP)

    def _entrant_suffix(self, entrant: Entrant) -> str:
        return derived_code(self._secret, f"entrant {entrant.id} {entrant.code_issue}", 2 * _GROUP)


def is_entrants(typed: str) -> bool:
    return len(typed_code(typed)) == 3 * _GROUP


def label_of(typed: str) -> str:
    """The label of the tournaments that a code may belong to."""
    return f"tournament-code:{typed_code(typed)[:_GROUP]}"


def _same(right: str, typed: str) -> bool:
    return hmac.compare_digest(right.encode(), typed.encode())
